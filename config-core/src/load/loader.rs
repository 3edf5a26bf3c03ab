//! The builder that says what a load reads.

use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Loaded, Stack};
use crate::report::{Diagnostic, Error, to_stderr};
use crate::shape::Unknown;
use crate::source::{Cache, Input, Source};
use crate::world::{Context, Files, Surroundings, World};
use crate::{LayeredConfig, Limits};

/// One thing that adds layers.
#[derive(Clone)]
pub(crate) enum Stage {
    Source(Arc<dyn Source>),
    Env,
    /// `key=value` or `key+=value`.
    Override(String),
}

type WarningHandler = Arc<dyn Fn(&Diagnostic) + Send + Sync>;

/// Everything that a loader is told, whatever its type.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    pub(crate) stages: Vec<Stage>,
    /// Each `.env` file, and whether it beats the variables before it.
    pub(crate) dotenvs: Vec<(PathBuf, bool)>,
    pub(crate) profiles: Vec<String>,
    pub(crate) unknown: Option<Unknown>,
    pub(crate) around: Surroundings,
    #[cfg(feature = "edit")]
    pub(crate) editing: crate::Editing,
    on_warning: Option<WarningHandler>,
}

impl Plan {
    /// Hands each warning to the handler, or without one, to stderr.
    pub(crate) fn warn(&self, warnings: &[Diagnostic]) {
        match &self.on_warning {
            Some(handler) => warnings.iter().for_each(&**handler),
            None => to_stderr(warnings),
        }
    }
}

/// Says what to read for a `T`. Layers apply in the order in which they are added, later over earlier.
///
/// ```
/// use config_core::LayeredConfig;
///
/// #[derive(LayeredConfig)]
/// #[config(env_prefix = "APP")]
/// struct App {
///     host: String,
///     port: u16,
/// }
///
/// let app = App::loader()
///     .files([("app.yaml", "host: example.org\nport: 80")])
///     .vars([("APP_PORT", "8080")])
///     .file("app.yaml")
///     .env()
///     .load()?;
/// assert_eq!((app.host.as_str(), app.port), ("example.org", 8080));
/// # Ok::<(), config_core::Error>(())
/// ```
#[must_use]
pub struct Loader<T> {
    pub(crate) plan: Plan,
    config: PhantomData<fn() -> T>,
}

impl<T> Clone for Loader<T> {
    fn clone(&self) -> Self {
        Loader { plan: self.plan.clone(), config: PhantomData }
    }
}

impl<T: LayeredConfig> Loader<T> {
    pub(crate) fn new() -> Self {
        Loader { plan: Plan::default(), config: PhantomData }
    }

    /// Adds a file, in the format that its extension names. It must exist.
    pub fn file(self, path: impl Into<PathBuf>) -> Self {
        self.source(Input::file(path))
    }

    /// Adds a file if it exists.
    pub fn optional_file(self, path: impl Into<PathBuf>) -> Self {
        self.source(Input::file(path).optional())
    }

    /// Adds an [`Input`], or a [`Source`] of your own.
    pub fn source(mut self, source: impl Source) -> Self {
        self.plan.stages.push(Stage::Source(Arc::new(source)));
        self
    }

    /// Adds the variables that `env_prefix` and `env` name, and turns `env_fallback` on.
    pub fn env(mut self) -> Self {
        self.plan.stages.push(Stage::Env);
        self
    }

    /// Adds an override: `key=value` sets a scalar or list exactly and merges a map, and `key+=value` appends.
    pub fn set(mut self, assignment: impl Into<String>) -> Self {
        self.plan.stages.push(Stage::Override(assignment.into()));
        self
    }

    /// Reads a `.env` file, if it exists, for the variables that are not yet set.
    pub fn dotenv(mut self, path: impl Into<PathBuf>) -> Self {
        self.plan.dotenvs.push((path.into(), false));
        self
    }

    /// Reads a `.env` file, if it exists, over the process's variables and those of earlier files.
    pub fn dotenv_override(mut self, path: impl Into<PathBuf>) -> Self {
        self.plan.dotenvs.push((path.into(), true));
        self
    }

    /// Chooses an inline profile, over those chosen before. With a trailing `?` it need not exist.
    pub fn profile(mut self, name: impl Into<String>) -> Self {
        self.plan.profiles.push(name.into());
        self
    }

    /// Says what an unknown key means, over the type's choice.
    pub fn unknown(mut self, unknown: Unknown) -> Self {
        self.plan.unknown = Some(unknown);
        self
    }

    /// Sends warnings to `handler` instead of stderr.
    pub fn on_warning(mut self, handler: impl Fn(&Diagnostic) + Send + Sync + 'static) -> Self {
        self.plan.on_warning = Some(Arc::new(handler));
        self
    }

    /// Sets the limits on what a load takes in.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.plan.around.limits = limits;
        self
    }

    /// Gives hooks a value, which they ask for by type with [`Context::given`].
    pub fn give(mut self, value: impl Send + Sync + 'static) -> Self {
        self.plan.around.given.push(Arc::new(value));
        self
    }

    /// Uses these variables instead of the process's.
    pub fn vars(mut self, vars: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        self.plan.around.vars =
            Some(Arc::new(vars.into_iter().map(|(name, value)| (name.into(), value.into())).collect()));
        self
    }

    /// Uses these files, by path and content, instead of the disk.
    pub fn files(
        mut self,
        files: impl IntoIterator<Item = (impl Into<PathBuf>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let files = files.into_iter().map(|(path, content)| (path.into(), content.into()));
        self.plan.around.files = Files::Supplied(Arc::new(files.collect()));
        self
    }

    /// Uses this working folder instead of the process's.
    pub fn cwd(mut self, folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        self.plan.around.cwd = Some(std::path::absolute(&folder).unwrap_or(folder));
        self
    }

    /// Looks at this loader's variables and files, to decide what to read. No `.env` file is read yet.
    pub fn inspect<R>(&self, look: impl FnOnce(&Context<'_>) -> R) -> R {
        look(&Context::new(&World::new(&self.plan.around)))
    }

    /// Reads every source and resolves the config, or reports everything that is wrong. It writes nothing.
    pub fn load(&self) -> Result<Loaded<T>, Error> {
        self.load_quietly(None).inspect(|loaded| self.plan.warn(loaded.warnings()))
    }

    /// Loads without announcing the warnings.
    pub(crate) fn load_quietly(&self, cache: Option<&mut Cache>) -> Result<Loaded<T>, Error> {
        Loaded::resolve(Arc::new(Stack::compose(&self.plan, T::shape(), cache)))
    }
}
