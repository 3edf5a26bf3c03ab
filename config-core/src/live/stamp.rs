//! What the file system says of a file, to tell cheaply that it changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(PartialEq)]
pub(super) struct Stamp {
    length: u64,
    pub(super) modified: Option<SystemTime>,
    /// The device, inode and change time, which give away a swapped file whose length and time were copied.
    #[cfg(unix)]
    inode: (u64, u64, i64, i64),
}

impl Stamp {
    /// The stamp of what a path leads to, through any links.
    pub(super) fn of(path: &Path) -> Option<Stamp> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let found = fs::metadata(path).ok()?;
        Some(Stamp {
            length: found.len(),
            modified: found.modified().ok(),
            #[cfg(unix)]
            inode: (found.dev(), found.ino(), found.ctime(), found.ctime_nsec()),
        })
    }
}

pub(super) fn stamps(paths: &[PathBuf]) -> Vec<Option<Stamp>> {
    paths.iter().map(|path| Stamp::of(path)).collect()
}
