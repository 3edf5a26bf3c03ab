//! Reads files and folders, from the disk or from what a test supplies.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{World, lock};

#[derive(Clone, Default)]
pub(crate) enum Files {
    #[default]
    Disk,
    Supplied(Arc<Vec<(PathBuf, Vec<u8>)>>),
}

impl World {
    fn touch(&self, path: &Path) -> PathBuf {
        let path = self.locate(path);
        lock(&self.touched).push(path.clone());
        path
    }

    fn draft(&self, path: &Path) -> Option<&[u8]> {
        let identity = self.around.drafts.first().map(|_| self.identity(path))?;
        self.around.drafts.iter().find(|(file, _)| *file == identity).map(|(_, bytes)| &**bytes)
    }

    /// The bytes of a regular file within the size limit. A device or a pipe is refused unopened.
    pub(crate) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = self.touch(path);
        if let Some(draft) = self.draft(&path) {
            return self.take(draft, draft.len() as u64);
        }
        if let Files::Supplied(files) = &self.around.files {
            let wanted = self.absolute(&path);
            let found = files.iter().rfind(|(name, _)| self.absolute(name) == wanted);
            return self.take(found.ok_or(ErrorKind::NotFound)?.1.as_slice(), 0);
        }
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
            Ok(found) => self.take(fs::File::open(&path)?, found.len()),
            Err(error) if error.kind() == ErrorKind::NotFound && path.is_symlink() => {
                Err(io::Error::other("it is a link to a file that does not exist"))
            }
            Err(error) => Err(error),
        }
    }

    /// Reads to the end, within the size limit.
    pub(crate) fn take(&self, reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
        let limit = self.limits().most_bytes();
        let mut bytes = Vec::new();
        if expected <= limit as u64 {
            bytes.reserve_exact(expected as usize + 1);
            if reader.take(limit as u64 + 1).read_to_end(&mut bytes)? <= limit {
                return Ok(bytes);
            }
        }
        let size = if limit.is_multiple_of(1 << 20) {
            format!("{} MiB", limit >> 20)
        } else {
            format!("{limit} bytes")
        };
        Err(io::Error::other(format!("it is larger than the limit of {size}")))
    }

    /// What a folder directly holds, in byte order of name. Each path starts with `path`.
    pub(crate) fn list(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        let folder = self.touch(path);
        let names: BTreeSet<_> = match &self.around.files {
            Files::Disk => {
                fs::read_dir(&folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?
            }
            Files::Supplied(files) => {
                let folder = self.absolute(&folder);
                let first = |name: &Path| {
                    Some(self.absolute(name).strip_prefix(&folder).ok()?.iter().next()?.to_owned())
                };
                let names: BTreeSet<_> = files.iter().filter_map(|(name, _)| first(name)).collect();
                Some(names).filter(|names| !names.is_empty()).ok_or(ErrorKind::NotFound)?
            }
        };
        Ok(names.into_iter().map(|name| path.join(name)).collect())
    }

    /// `Some(true)` for a folder, `Some(false)` for anything else that exists.
    pub(crate) fn is_folder(&self, path: &Path) -> Option<bool> {
        let path = self.touch(path);
        if self.draft(&path).is_some() {
            return Some(false);
        }
        let Files::Supplied(files) = &self.around.files else {
            return fs::metadata(path).ok().map(|m| m.is_dir());
        };
        let wanted = self.absolute(&path);
        files
            .iter()
            .map(|(name, _)| self.absolute(name))
            .find(|name| name.starts_with(&wanted))
            .map(|name| name != wanted)
    }

    /// One spelling for all the paths of a file.
    pub(crate) fn identity(&self, path: &Path) -> PathBuf {
        let on_disk =
            matches!(self.around.files, Files::Disk).then(|| fs::canonicalize(self.locate(path)).ok());
        on_disk.flatten().unwrap_or_else(|| self.absolute(path))
    }
}
