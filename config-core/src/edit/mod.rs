//! Edits the text of config files, and writes it safely.
//!
//! An edit is worked out on drafts: `locate` finds the file that holds a key, `text` splices the change in, and
//! `session` loads the drafts to check them. Only then does `disk` write them.

pub(crate) mod disk;
mod draft;
mod keys;
mod locate;
mod options;
mod outcome;
mod session;
mod text;
mod upgrade;
mod value;
mod variables;

use std::path::{Path, PathBuf};

pub use options::Editing;
pub use outcome::Outcome;

use self::disk::{Failure, Locks, Replacement};
use self::session::{Reads, Session};
use crate::document::Format;
use crate::key::KeyPath;
use crate::load::{Plan, Stage};
use crate::report::{Diagnostic, Error};
use crate::source::What;
use crate::world::{Context, Files, World};
use crate::{LayeredConfig, Loader};

#[derive(Clone)]
enum Request {
    Set(KeyPath, String),
    Append(KeyPath, String),
    Unset(KeyPath),
    Migrate,
}

/// Changes to a loader's files, which are made together or not at all.
///
/// Only the bytes of each key change. A change is refused if it would add an error to the config, but errors that are
/// there already do not block it.
///
/// ```
/// use config_core::LayeredConfig;
///
/// #[derive(LayeredConfig)]
/// struct App {
///     port: u16,
///     hosts: Vec<String>,
/// }
///
/// let loader = App::loader().files([("app.yaml", "port: 80\nhosts: [a]\n")]).file("app.yaml");
/// let edit = loader.edit().set("port", "8080").append("hosts", "b");
/// assert!(edit.preview()?.diff().ends_with("+port: 8080\n+hosts: [a, b]\n"));
/// assert!(loader.edit().set("port", "eighty").preview().is_err());
/// # Ok::<(), config_core::Error>(())
/// ```
#[must_use = "nothing is written before `commit`"]
#[derive(Clone)]
pub struct Edit<'l> {
    plan: &'l Plan,
    reads: Reads,
    requests: Vec<Request>,
}

impl<T: LayeredConfig> Loader<T> {
    /// Says how this loader's files are written.
    pub fn editing(mut self, editing: Editing) -> Self {
        self.plan.editing = editing;
        self
    }

    /// Starts a set of changes to this loader's files.
    pub fn edit(&self) -> Edit<'_> {
        Edit::new::<T>(&self.plan)
    }

    /// Creates this loader's top file, for its owner alone, with the text that `content` gives for its format.
    ///
    /// It returns the file's path, and never replaces a file that exists.
    pub fn create_file(
        &self,
        content: impl FnOnce(Format) -> Result<String, Error>,
    ) -> Result<PathBuf, Error> {
        let world = World::new(&self.plan.around);
        self.plan.editing.check_allowed(&world)?;
        check_on_disk(&self.plan)?;
        let (path, format) = top_file(&self.plan, &world)?.ok_or_else(no_file)?;
        create_file(&world.locate(&path), content(format)?.into_bytes())?;
        Ok(path)
    }
}

impl<'l> Edit<'l> {
    pub(crate) fn new<T: LayeredConfig>(plan: &'l Plan) -> Self {
        Edit { plan, reads: Reads::of::<T>(), requests: Vec::new() }
    }

    /// Sets a key. `text` is read as a variable's is (`-1`, `a,b`, JSON5), and a `${VAR}` in it is stored as typed.
    pub fn set(self, key: impl Into<KeyPath>, text: impl Into<String>) -> Self {
        self.and(Request::Set(key.into(), text.into()))
    }

    /// Adds one item, or several, at the end of a list.
    pub fn append(self, key: impl Into<KeyPath>, text: impl Into<String>) -> Self {
        self.and(Request::Append(key.into(), text.into()))
    }

    /// Removes a key, known to the type or not, from the top file that sets it.
    pub fn unset(self, key: impl Into<KeyPath>) -> Self {
        self.and(Request::Unset(key.into()))
    }

    /// Writes the migration steps back to every old file, and leaves a `FILE.bak` of each.
    pub fn migrate(self) -> Self {
        self.and(Request::Migrate)
    }

    fn and(mut self, request: Request) -> Self {
        self.requests.push(request);
        self
    }

    /// Works out and checks the changes, and writes nothing.
    pub fn preview(&self) -> Result<Outcome, Error> {
        let mut session = Session::new(self.plan, self.reads);
        for request in &self.requests {
            match request {
                Request::Set(key, text) => session.set(key, text),
                Request::Append(key, text) => session.append(key, text),
                Request::Unset(key) => session.unset(key),
                Request::Migrate => session.migrate(),
            }?;
        }
        session.finish()
    }

    /// Makes the changes. Other edits of these files wait from before they are read until they are written.
    pub fn commit(&self) -> Result<Outcome, Error> {
        let world = World::new(&self.plan.around);
        self.plan.editing.check_allowed(&world)?;
        check_on_disk(self.plan)?;
        let top = top_file(self.plan, &world)?.map(|(path, _)| world.locate(&path));
        let mut locks = Locks::near(top.as_deref()).map_err(unwritable)?;
        loop {
            let outcome = self.preview()?;
            let files = outcome.replacements();
            if locks.cover(files.iter().map(|file| file.path.as_path())).map_err(unwritable)? {
                disk::write_all(&files).map_err(unwritable)?;
                return Ok(outcome);
            }
        }
    }
}

/// Writes a file that does not exist yet, with its folders, for its owner alone.
pub(crate) fn create_file(path: &Path, content: Vec<u8>) -> Result<(), Error> {
    let mut locks = Locks::default();
    locks.cover([path]).map_err(unwritable)?;
    if path.exists() {
        return Err(Error::new(format!("{} exists already", path.display())));
    }
    let file = Replacement { path: path.to_owned(), old: None, new: content, backups: 0, private: true };
    disk::write_all(&[file]).map_err(unwritable)
}

/// Writes a small file whole, whatever it held.
#[cfg(feature = "home")]
pub(crate) fn replace_file(path: &Path, content: Vec<u8>) -> Result<(), Error> {
    let mut locks = Locks::default();
    locks.cover([path]).map_err(unwritable)?;
    let old = path.is_file().then(|| std::fs::read(path).ok()).flatten();
    let file = Replacement { path: path.to_owned(), old, new: content, backups: 0, private: false };
    disk::write_all(&[file]).map_err(unwritable)
}

/// The last whole file that the loader names and that edits may change, whether it exists or not.
fn top_file(plan: &Plan, world: &World) -> Result<Option<(PathBuf, Format)>, Error> {
    for stage in plan.stages.iter().rev() {
        let Stage::Source(source) = stage else { continue };
        let inputs = source.inputs(&mut Context::new(world)).map_err(Error::new)?;
        let whole = inputs.into_iter().rev().filter(|input| input.mount.is_root() && !input.locked);
        let mut files = whole.filter_map(|input| match input.what {
            What::File(path) => input.format.or(Format::of(&path)).map(|format| (path, format)),
            _ => None,
        });
        if let Some(file) = files.next() {
            return Ok(Some(file));
        }
    }
    Ok(None)
}

fn check_on_disk(plan: &Plan) -> Result<(), Error> {
    match plan.around.files {
        Files::Disk => Ok(()),
        Files::Supplied(_) => {
            Err(Error::new("this loader's files are supplied in memory, and cannot be written"))
        }
    }
}

fn no_file() -> Error {
    Error::new("the config is read from no file that can be edited")
}

fn unwritable((path, error): Failure) -> Error {
    Error::new(format!("cannot write {}: {error}", path.display()))
}

/// The error for an edit of `key` that is not made.
fn refusal(key: &KeyPath, message: impl Into<String>) -> Error {
    Diagnostic::error(message).on(key.clone()).into()
}
