//! How a loader's files are written.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::key::KeyPath;
use crate::report::Error;
use crate::world::{Context, World};

type Hook<R> = Arc<dyn Fn(&Context<'_>) -> R + Send + Sync>;

/// How a loader's files are written. Pass it to [`Loader::editing`](crate::Loader::editing).
///
/// ```
/// use config_core::Editing;
///
/// let editing = Editing::new()
///     .backups(5)
///     .stamp("meta.written_by", |_| env!("CARGO_PKG_VERSION"))
///     .refuse_if(|cx| cx.var("APP_MANAGED").map(|by| format!("{by} manages this installation")))
///     .dotenv(".env")
///     .refuse_variables(["PATH", "LD_*"]);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Editing {
    pub(super) backups: usize,
    pub(super) stamps: Vec<(KeyPath, Hook<Json>)>,
    refusals: Vec<Hook<Option<String>>>,
    pub(super) dotenv: Option<PathBuf>,
    variable_suffixes: Vec<String>,
    refused_variables: Vec<String>,
}

impl Editing {
    /// No backups but that of a migration, no stamps, and no `.env` file.
    pub fn new() -> Editing {
        Editing::default()
    }

    /// Keeps this many earlier versions of each config file: `FILE.bak`, then `FILE.bak.1` and so on.
    pub fn backups(self, count: usize) -> Editing {
        Editing { backups: count, ..self }
    }

    /// Sets `key` to what `value` gives, whenever an edit changes a config file.
    pub fn stamp<V: Into<Json>>(
        mut self,
        key: impl Into<KeyPath>,
        value: impl Fn(&Context<'_>) -> V + Send + Sync + 'static,
    ) -> Editing {
        self.stamps.push((key.into(), Arc::new(move |context| value(context).into())));
        self
    }

    /// Refuses every write while `reason` gives one, as for a home that a package manager owns.
    pub fn refuse_if(
        mut self,
        reason: impl Fn(&Context<'_>) -> Option<String> + Send + Sync + 'static,
    ) -> Editing {
        self.refusals.push(Arc::new(reason));
        self
    }

    /// Names the `.env` file that takes variables and secrets. The loader must read it too.
    ///
    /// A key in capitals that the type does not declare is then a variable. If the type has `${VAR}` on, a secret goes
    /// under the variable that its key refers to, or else a new one, and the config file holds the reference.
    pub fn dotenv(self, path: impl Into<PathBuf>) -> Editing {
        Editing { dotenv: Some(path.into()), ..self }
    }

    /// Takes a key with one of these endings for a variable in any letter case, and writes it in capitals.
    pub fn variable_suffixes(mut self, suffixes: impl IntoIterator<Item = impl Into<String>>) -> Editing {
        self.variable_suffixes.extend(suffixes.into_iter().map(Into::into));
        self
    }

    /// Refuses to set these variables. A `*` at the end of a name stands for any ending.
    pub fn refuse_variables(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Editing {
        self.refused_variables.extend(names.into_iter().map(Into::into));
        self
    }

    pub(super) fn check_allowed(&self, world: &World) -> Result<(), Error> {
        let reason = self.refusals.iter().find_map(|reason| reason(&Context::new(world)));
        reason.map_or(Ok(()), |reason| Err(Error::new(format!("the config cannot be changed: {reason}"))))
    }

    /// The variable that a word stands for, if it looks like one and there is a file for it.
    pub(super) fn variable(&self, word: &str) -> Option<String> {
        let name = word.to_ascii_uppercase();
        let is_meant = name == word || self.variable_suffixes.iter().any(|end| name.ends_with(end));
        (self.dotenv.is_some() && is_meant && is_variable_name(&name)).then_some(name)
    }

    pub(super) fn refuses(&self, name: &str) -> bool {
        let name = name.to_ascii_uppercase();
        let mut refused = self.refused_variables.iter().map(|refused| refused.to_ascii_uppercase());
        refused
            .any(|refused| refused.strip_suffix('*').map_or(refused == name, |start| name.starts_with(start)))
    }
}

pub(super) fn is_variable_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
