//! A folder of files to edit.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use config_core::{Edit, LayeredConfig, Loader, Value};

/// A config that takes any keys.
#[derive(LayeredConfig)]
pub struct Free {
    #[config(rest)]
    pub keys: BTreeMap<String, Value>,
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of what the folder directly holds, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A loader that works in this folder, with no source, variable or output yet.
    pub fn loader<T: LayeredConfig>(&self) -> Loader<T> {
        let nothing: [(&str, &str); 0] = [];
        T::loader().cwd(self.0.path()).vars(nothing).on_warning(|_| {})
    }

    /// The report of an edit that must be refused, and must leave the folder as it was.
    #[track_caller]
    pub fn refused(&self, edit: Edit<'_>) -> String {
        let content = || -> Vec<_> {
            self.names().into_iter().map(|name| (fs::read(self.path(&name)).ok(), name)).collect()
        };
        let before = content();
        let report = edit.commit().unwrap_err().to_string();
        assert_eq!(content(), before, "after {report}");
        report
    }
}

/// The text of one file after an edit.
#[track_caller]
pub fn edited<T: LayeredConfig>(name: &str, text: &str, edit: impl Fn(Edit<'_>) -> Edit<'_>) -> String {
    let folder = Folder::with(&[(name, text)]);
    edit(folder.loader::<T>().file(name).edit()).commit().unwrap();
    folder.read(name)
}
