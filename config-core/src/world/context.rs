//! What a hook can see and say.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::World;
use crate::document::decode;
use crate::key::KeyPath;
use crate::report::Diagnostic;

/// A hook's view of the variables, files and working folder of a load. It also takes errors and warnings by key.
///
/// ```
/// use config_core::{Context, LayeredConfig};
///
/// #[derive(Debug, LayeredConfig)]
/// #[config(validate = ordered)]
/// struct Pool {
///     #[config(default = 1)]
///     min: u32,
///     #[config(default = 8)]
///     max: u32,
/// }
///
/// fn ordered(pool: &Pool, cx: &mut Context<'_>) {
///     if pool.min > pool.max {
///         cx.error("min", format!("must not be above max, which is {}", pool.max));
///     }
/// }
///
/// let error = Pool::loader().set("min=9").load().unwrap_err();
/// assert!(error.to_string().contains("min: must not be above max, which is 8"));
/// ```
pub struct Context<'a> {
    pub(crate) world: &'a World,
    /// What the hook has reported, with keys relative to its own value.
    pub(crate) said: Vec<Diagnostic>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        Context { world, said: Vec::new() }
    }

    /// Reports an error at a key beneath the hook's value; `""` is the value itself.
    pub fn error(&mut self, key: impl Into<KeyPath>, message: impl Display) {
        self.said.push(Diagnostic::error(message.to_string()).on(key.into()));
    }

    /// Reports a warning at a key beneath the hook's value; `""` is the value itself.
    pub fn warn(&mut self, key: impl Into<KeyPath>, message: impl Display) {
        self.said.push(Diagnostic::warning(message.to_string()).on(key.into()));
    }

    /// A variable, unless it is empty or not Unicode.
    pub fn var(&self, name: &str) -> Option<String> {
        self.raw_var(name).filter(|value| !value.is_empty())
    }

    /// A variable, even if it is empty.
    pub fn raw_var(&self, name: &str) -> Option<String> {
        self.world.vars.get(name).filter(|var| var.is_text).map(|var| var.value)
    }

    /// Sets a variable for later hooks and [`Loaded::variables`](crate::Loaded::variables), unless it has a value.
    pub fn export(&mut self, name: &str, value: &str) {
        self.world.vars.fill(name, value);
    }

    /// Reads a `.env` file, if it exists, for the variables that are not yet set.
    ///
    /// It is [`Loader::dotenv`](crate::Loader::dotenv) for a [`Source`](crate::Source) that finds the file by a variable.
    pub fn dotenv(&mut self, path: impl AsRef<Path>) {
        self.world.add_dotenv(path.as_ref(), false, &mut self.said);
    }

    /// The value of this type that was given to [`Loader::give`](crate::Loader::give).
    pub fn given<V: 'static>(&self) -> Option<&'a V> {
        self.world.around.given.iter().rev().find_map(|value| value.downcast_ref())
    }

    /// The user's home folder.
    pub fn home(&self) -> Option<PathBuf> {
        self.world.home()
    }

    /// A path made absolute and clean: `~` expands, and a relative path starts at the working folder.
    pub fn absolute(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        path.to_str()
            .and_then(|text| self.world.expand_home(text))
            .unwrap_or_else(|| self.world.absolute(path))
    }

    /// The text of a file, decoded and limited as a source is.
    pub fn read(&self, path: impl AsRef<Path>) -> io::Result<String> {
        match decode(self.world.read(path.as_ref())?) {
            (text, None) => Ok(text),
            (_, Some(flaw)) => Err(io::Error::new(io::ErrorKind::InvalidData, flaw.message)),
        }
    }

    /// What a folder directly holds, in byte order of name.
    pub fn list(&self, folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
        self.world.list(folder.as_ref())
    }

    /// Whether a file or folder exists.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        self.world.is_folder(path.as_ref()).is_some()
    }

    /// Whether a folder exists.
    pub fn is_folder(&self, path: impl AsRef<Path>) -> bool {
        self.world.is_folder(path.as_ref()) == Some(true)
    }
}
