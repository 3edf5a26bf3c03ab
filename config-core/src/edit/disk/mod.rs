//! Writes files so that each is always whole, and a set of them changes together or not at all.

mod lock;
pub(crate) mod system;

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub(super) use lock::Locks;

/// A file, and what kept it from being written.
pub(super) type Failure = (PathBuf, io::Error);

/// The new content of one file.
pub(super) struct Replacement {
    /// The file as the config names it, which may be a symlink.
    pub path: PathBuf,
    /// What it held when it was read, if it existed.
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
    /// How many earlier versions are kept beside it.
    pub backups: usize,
    /// Whether it gains a secret, so that other users must lose access to it.
    pub private: bool,
}

/// Whether users other than its owner and group have access to a file.
pub(super) fn is_open_to_others(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| system::is_open_to_others(&found))
}

/// The file that `path` leads to, through every symlink. It need not exist, and nor need its folder.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Err(error) };
            let folder = real_path(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })?;
            match fs::read_link(path) {
                Ok(target) => real_path(&folder.join(target)),
                Err(_) => Ok(folder.join(name)),
            }
        }
        found => found,
    }
}

/// Writes every file, in order, or leaves them all as they were. Their folders must be locked.
pub(super) fn write_all(files: &[Replacement]) -> Result<(), Failure> {
    let stage = |file| Staged::new(file).map_err(|error| (PathBuf::clone(&file.path), error));
    let staged = files.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
    for (done, file) in staged.iter().enumerate() {
        if let Err(error) = file.install() {
            staged[..done].iter().rev().for_each(Staged::undo);
            return Err((file.file.path.clone(), error));
        }
    }
    Ok(())
}

/// A file whose new content and backup are on disk, under temporary names.
struct Staged<'f> {
    file: &'f Replacement,
    real: PathBuf,
    before: Option<Metadata>,
    /// None for a bind mount, which cannot be renamed over.
    content: Option<Temporary>,
    backup: Option<Temporary>,
}

impl<'f> Staged<'f> {
    fn new(file: &'f Replacement) -> io::Result<Staged<'f>> {
        let real = real_path(&file.path)?;
        let before = fs::metadata(&real).ok();
        let is_mounted = before.is_some() && system::is_mount_point(&real);
        let folder = real.parent().filter(|_| !is_mounted).map(fs::metadata).transpose()?;
        let refusal = match &before {
            Some(before) if !before.is_file() => Some("it is not a regular file"),
            Some(before) if before.permissions().readonly() => Some("it is read-only"),
            _ if cfg!(unix) && folder.is_some_and(|folder| folder.permissions().readonly()) => {
                Some("its folder is read-only")
            }
            _ if before.is_some().then(|| fs::read(&real)).transpose()? != file.old => {
                Some("another program changed it during the edit; try again")
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(io::Error::other(refusal));
        }
        if before.is_some() {
            // Renaming would succeed on a file that this user may not write.
            File::options().append(true).open(&real)?;
        }

        let keep_access =
            |new: &File| before.as_ref().map_or(Ok(()), |old| system::copy_access(new, old, file.private));
        let content = (!is_mounted).then(|| Temporary::new(&real, &file.new, keep_access)).transpose()?;
        let keep_owner = |new: &File| {
            // A backup is of use under any owner.
            before.iter().for_each(|old| drop(system::copy_owner(new, old)));
            Ok(())
        };
        let old = file.old.as_ref().filter(|_| file.backups > 0);
        let backup =
            old.map(|old| Temporary::new(&backup_path(&file.path, 0), old, keep_owner)).transpose()?;
        Ok(Staged { file, real, before, content, backup })
    }

    fn install(&self) -> io::Result<()> {
        if let Some(backup) = &self.backup {
            for age in (1..self.file.backups).rev() {
                ignore_missing(fs::rename(
                    backup_path(&self.file.path, age - 1),
                    backup_path(&self.file.path, age),
                ))?;
            }
            fs::rename(&backup.0, backup_path(&self.file.path, 0))?;
        }
        match &self.content {
            Some(content) => content.rename(&self.real),
            None => self.overwrite(&self.file.new, self.file.private).inspect_err(|_| self.undo()),
        }
    }

    fn overwrite(&self, bytes: &[u8], private: bool) -> io::Result<()> {
        let mut file = File::options().write(true).open(&self.real)?;
        if let Some(before) =
            self.before.as_ref().filter(|before| private && system::is_open_to_others(before))
        {
            system::copy_access(&file, before, true)?;
        }
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    }

    /// Puts the old content back, as far as the failing disk allows.
    fn undo(&self) {
        let undone = match (&self.file.old, &self.before) {
            (Some(old), _) if self.content.is_none() => self.overwrite(old, false),
            (Some(old), Some(before)) => {
                Temporary::new(&self.real, old, |new| system::copy_access(new, before, false))
                    .and_then(|old| old.rename(&self.real))
            }
            _ => fs::remove_file(&self.real),
        };
        drop(undone);
    }
}

/// `FILE.bak` for the newest backup, then `FILE.bak.1` and so on.
fn backup_path(path: &Path, age: usize) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(if age == 0 { ".bak".to_owned() } else { format!(".bak.{age}") });
    name.into()
}

fn ignore_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// A file beside its target, removed unless it is renamed. The lock makes a fixed name safe, and so
/// the next edit clears what a killed one left.
struct Temporary(PathBuf);

impl Temporary {
    fn new(
        target: &Path,
        bytes: &[u8],
        set_access: impl Fn(&File) -> io::Result<()>,
    ) -> io::Result<Temporary> {
        let mut name = std::ffi::OsString::from(".");
        name.extend([target.file_name().unwrap_or_default(), ".edit-tmp".as_ref()]);
        let temporary = Temporary(target.with_file_name(name));
        ignore_missing(fs::remove_file(&temporary.0))?;
        let mut file = system::private_file().create_new(true).open(&temporary.0)?;
        file.write_all(bytes)?;
        set_access(&file)?;
        file.sync_all()?;
        Ok(temporary)
    }

    fn rename(&self, target: &Path) -> io::Result<()> {
        fs::rename(&self.0, target)?;
        // Not every system can sync a folder, and the file is in place either way.
        target.parent().and_then(|folder| File::open(folder).and_then(|folder| folder.sync_all()).ok());
        Ok(())
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}
