//! Builds a new profile beside its place, so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use super::failure;
use crate::Error;
use crate::edit::disk::system::{create_folder, private_file};

/// A profile that is being made, from [`Home::draft`](super::Home::draft). Dropping it leaves no profile.
///
/// Only the owner has access to its folders (0700) and files (0600, or 0700 for a copied program).
#[derive(Debug)]
#[must_use]
pub struct Draft {
    temporary: TempDir,
    target: PathBuf,
}

impl Draft {
    pub(super) fn new(profiles: &Path, name: &str) -> Result<Draft, Error> {
        let target = profiles.join(name);
        if target.symlink_metadata().is_ok() {
            return Err(Error::new(format!("the profile `{name}` exists already, at {}", target.display())));
        }
        let builder = &mut tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(PermissionsExt::from_mode(0o700));
        match create_folder(profiles).and_then(|()| builder.tempdir_in(profiles)) {
            Ok(temporary) => Ok(Draft { temporary, target }),
            Err(error) => Err(failure("create", &target, &error)),
        }
    }

    /// Adds a folder.
    pub fn folder(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.add(path.as_ref(), create_folder)
    }

    /// Adds a file, unless the draft has it already.
    pub fn file(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<(), Error> {
        self.add(path.as_ref(), |new| {
            if new.exists() { Ok(()) } else { create_file(new)?.write_all(content.as_ref()) }
        })
    }

    /// Copies the file or folder at `path` in another profile, if it is there.
    ///
    /// A link is replaced by what it leads to, so the profiles share nothing. Broken or circular links, pipes
    /// and sockets are passed over.
    pub fn copy(&self, profile: &Path, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.add(path, |new| copy(&profile.join(path), new, &mut vec![self.temporary.path().canonicalize()?]))
    }

    /// Puts the profile in place, and returns its folder.
    pub fn finish(mut self) -> Result<PathBuf, Error> {
        fs::rename(&self.temporary, &self.target).map_err(|error| failure("create", &self.target, &error))?;
        self.temporary.disable_cleanup(true);
        Ok(self.target)
    }

    fn add(&self, path: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), Error> {
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Error::new(format!("{} is not a path inside the profile", path.display())));
        }
        make(&self.temporary.path().join(path))
            .map_err(|error| failure("create", &self.target.join(path), &error))
    }
}

/// Copies a tree, less the folders in `open`: the draft, and those that are being copied.
fn copy(from: &Path, to: &Path, open: &mut Vec<PathBuf>) -> io::Result<()> {
    let found = match fs::metadata(from) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Err(error) if error.kind() != ErrorKind::PermissionDenied && from.is_symlink() => return Ok(()),
        found => found?,
    };
    if found.is_file() {
        let mut new = create_file(to)?;
        io::copy(&mut File::open(from)?, &mut new)?;
        #[cfg(unix)]
        new.set_permissions(PermissionsExt::from_mode(0o600 | (found.permissions().mode() & 0o100)))?;
        return new.sync_all();
    }
    let real = from.canonicalize()?;
    if !found.is_dir() || open.iter().any(|folder| folder.starts_with(&real)) {
        return Ok(());
    }
    open.push(real);
    create_folder(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name), open)?;
    }
    open.pop();
    Ok(())
}

fn create_file(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), create_folder)?;
    private_file().create_new(true).open(path)
}
