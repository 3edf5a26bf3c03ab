//! Keeps writers apart. The lock is on a file's folder, so it outlives a rename and needs no file.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Failure, real_path, system};

const PATIENCE: Duration = Duration::from_secs(60);

/// Locked folders. The system releases them when this is dropped or the process dies.
#[derive(Default)]
pub(in crate::edit) struct Locks(BTreeMap<PathBuf, File>);

impl Locks {
    /// Locks the folder of `file` if that can be done without creating anything.
    pub fn near(file: Option<&Path>) -> Result<Locks, Failure> {
        let mut locks = Locks::default();
        if let Some(folder) = file.and_then(|file| folder_of(file).ok()).filter(|folder| folder.is_dir()) {
            match lock(&folder) {
                Ok(lock) => drop(locks.0.insert(folder, lock)),
                Err(error) if error.kind() == io::ErrorKind::TimedOut => return Err((folder, error)),
                Err(_) => {}
            }
        }
        Ok(locks)
    }

    /// Whether the folders of `files` are locked already. If not, they are made and locked, and whatever
    /// was read before may be stale.
    pub fn cover<'p>(&mut self, files: impl IntoIterator<Item = &'p Path>) -> Result<bool, Failure> {
        let folders = files.into_iter().map(|file| folder_of(file).map_err(|error| (file.to_owned(), error)));
        let mut folders = folders.collect::<Result<Vec<_>, _>>()?;
        if folders.iter().all(|folder| self.0.contains_key(folder)) {
            return Ok(true);
        }
        // Every writer takes its locks in one order, so none waits for another in a circle.
        folders.extend(std::mem::take(&mut self.0).into_keys());
        folders.sort();
        folders.dedup();
        for folder in folders {
            match system::create_folder(&folder).and_then(|()| lock(&folder)) {
                Ok(lock) => self.0.insert(folder, lock),
                Err(error) => return Err((folder, error)),
            };
        }
        Ok(false)
    }
}

fn folder_of(file: &Path) -> io::Result<PathBuf> {
    let mut folder = real_path(file)?;
    folder.pop();
    Ok(folder)
}

fn lock(folder: &Path) -> io::Result<File> {
    File::open(folder).and_then(wait_for).or_else(|error| match error.kind() {
        io::ErrorKind::TimedOut => Err(error),
        // Windows and NFS lock only a file that is open for writing.
        _ => wait_for(system::private_file().create(true).open(folder.join(".edit-lock"))?),
    })
}

fn wait_for(file: File) -> io::Result<File> {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if start.elapsed() > PATIENCE => {
                return Err(io::Error::new(
                    io::ErrorKind::TimedOut,
                    "another program has kept it locked for a minute",
                ));
            }
            Err(TryLockError::WouldBlock) => {
                std::thread::sleep(
                    (start.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(20)),
                );
            }
        }
    }
}
