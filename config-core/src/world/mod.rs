//! What a load can see of the outside: variables, files and the working folder.

mod context;
pub(crate) mod dotenv;
mod files;
mod vars;

use std::any::Any;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use context::Context;
pub(crate) use files::Files;
pub(crate) use vars::{Var, Vars};

use crate::Limits;

/// What the loader was told about the outside.
#[derive(Clone, Default)]
pub(crate) struct Surroundings {
    /// `None` for the process's own.
    pub(crate) vars: Option<Arc<Vec<(String, String)>>>,
    pub(crate) files: Files,
    /// What an edit is about to write, by the identity of each file. It is read in place of that file.
    pub(crate) drafts: Vec<(PathBuf, Arc<[u8]>)>,
    /// `None` for the process's own.
    pub(crate) cwd: Option<PathBuf>,
    pub(crate) limits: Limits,
    /// Values for hooks, by type.
    pub(crate) given: Vec<Arc<dyn Any + Send + Sync>>,
}

/// The outside, during one load.
pub(crate) struct World {
    pub(crate) around: Surroundings,
    pub(crate) vars: Vars,
    /// Every file and folder that the load looked for, found or not.
    touched: Mutex<Vec<PathBuf>>,
}

impl World {
    pub(crate) fn new(around: &Surroundings) -> World {
        World { vars: Vars::new(around.vars.clone()), around: around.clone(), touched: Mutex::default() }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.around.limits
    }

    /// Every file and folder that the load looked for, found or not.
    #[cfg(feature = "live")]
    pub(crate) fn touched(&self) -> Vec<PathBuf> {
        lock(&self.touched).clone()
    }

    /// The path to hand to the file system: as given, unless the loader has a working folder of its own.
    pub(crate) fn locate(&self, path: &Path) -> PathBuf {
        self.around.cwd.as_ref().map_or_else(|| path.to_owned(), |cwd| cwd.join(path))
    }

    /// A path from the working folder, absolute and clean.
    pub(crate) fn absolute(&self, path: &Path) -> PathBuf {
        let path = self.locate(path);
        clean(&if path.is_absolute() { path } else { std::env::current_dir().unwrap_or_default().join(path) })
    }

    pub(crate) fn home(&self) -> Option<PathBuf> {
        let name = if cfg!(windows) { "USERPROFILE" } else { "HOME" };
        self.vars.set(name).filter(|var| var.is_text).map(|var| var.value.into()).or_else(std::env::home_dir)
    }

    /// Expands `~`, `~/...` and `~\...`, ignoring white space around them. `None` for any other text.
    pub(crate) fn expand_home(&self, text: &str) -> Option<PathBuf> {
        let rest =
            text.trim().strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(['/', '\\']))?;
        Some(clean(&self.home()?.join(rest.trim_start_matches(['/', '\\']))))
    }
}

/// Folds `.` and `..` without asking the file system.
pub(crate) fn clean(path: &Path) -> PathBuf {
    let mut cleaned = PathBuf::new();
    for component in path.components() {
        match (component, cleaned.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(cleaned.pop()),
            _ => cleaned.push(component),
        }
    }
    if cleaned.as_os_str().is_empty() { ".".into() } else { cleaned }
}

/// Locks a mutex whose content stays valid when a holder panics.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
