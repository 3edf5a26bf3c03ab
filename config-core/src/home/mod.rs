//! An application's own folder, with isolated named profiles.
//!
//! ```
//! use config_core::LayeredConfig;
//! use config_core::home::AppHome;
//!
//! const HOME: AppHome = AppHome::new("pond").variable("POND_HOME");
//!
//! #[derive(LayeredConfig)]
//! struct Pond {
//!     depth: u32,
//! }
//!
//! let loader = Pond::loader()
//!     .vars([("POND_HOME", "/srv/pond")])
//!     .files([("/srv/pond/profiles/work/config.yaml", "depth: 3")]);
//! let folder = HOME.locate(&loader)?.choose(Some("work"))?;
//! assert_eq!(loader.file(folder.join("config.yaml")).load()?.depth, 3);
//! # Ok::<(), config_core::Error>(())
//! ```

mod draft;
mod profiles;

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use draft::Draft;
pub use profiles::Home;

use crate::world::{Context, World};
use crate::{Error, Loader};

/// Says where an application's home is.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct AppHome {
    name: &'static str,
    variable: Option<&'static str>,
    folder: Option<&'static str>,
    reserved: &'static [&'static str],
}

impl AppHome {
    /// The folder `name` in `$XDG_CONFIG_HOME` or `~/.config`, or on Windows in `%APPDATA%`.
    pub const fn new(name: &'static str) -> AppHome {
        AppHome { name, variable: None, folder: None, reserved: &[] }
    }

    /// Lets a variable, unless it is blank, name another folder.
    pub const fn variable(self, name: &'static str) -> AppHome {
        AppHome { variable: Some(name), ..self }
    }

    /// Uses this folder, such as `~/.app`, instead of the platform's.
    pub const fn folder(self, folder: &'static str) -> AppHome {
        AppHome { folder: Some(folder), ..self }
    }

    /// Refuses these names, in lower case, for profiles.
    pub const fn reserve(self, names: &'static [&'static str]) -> AppHome {
        AppHome { reserved: names, ..self }
    }

    /// Finds the home with the variables, files and working folder of `loader`. It need not exist.
    pub fn locate<T>(&self, loader: &Loader<T>) -> Result<Home, Error> {
        let world = World::new(&loader.plan.around);
        let (usual, named) = (self.usual(&world), self.named(&world)?);
        let folder = named.or_else(|| usual.clone()).ok_or_else(|| {
            let remedy = self.variable.map(|name| format!("; set {name}")).unwrap_or_default();
            Error::new(format!("cannot tell where the user's home folder is{remedy}"))
        })?;
        Ok(Home::new(&world, folder, usual, self.reserved))
    }

    /// The folder that the variable names.
    fn named(&self, world: &World) -> Result<Option<PathBuf>, Error> {
        let Some((name, var)) = self.variable.and_then(|name| Some((name, world.vars.get(name)?))) else {
            return Ok(None);
        };
        if !var.is_text {
            return Err(Error::new(format!("{name} is not valid Unicode")));
        }
        let path = Some(var.value.trim()).filter(|path| !path.is_empty());
        Ok(path.map(|path| Context::new(world).absolute(path)))
    }

    /// The home when the variable is unset.
    fn usual(&self, world: &World) -> Option<PathBuf> {
        match self.folder {
            Some(folder) if folder.starts_with('~') => world.expand_home(folder),
            Some(folder) => Some(world.absolute(Path::new(folder))),
            None => Some(platform_folder(world)?.join(self.name)),
        }
    }
}

fn platform_folder(world: &World) -> Option<PathBuf> {
    if world.around.vars.is_none() {
        return etcetera::choose_base_strategy().ok().map(|platform| platform.config_dir());
    }
    // etcetera reads only the process's variables.
    let (name, usual) =
        if cfg!(windows) { ("APPDATA", "AppData/Roaming") } else { ("XDG_CONFIG_HOME", ".config") };
    let named = Context::new(world).var(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    named.or_else(|| Some(world.home()?.join(usual)))
}

fn failure(action: &str, path: &Path, error: &std::io::Error) -> Error {
    Error::new(format!("cannot {action} {}: {error}", path.display()))
}
