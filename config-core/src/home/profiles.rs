//! Chooses, lists and deletes the profiles of a home.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::{Draft, failure};
use crate::Error;
use crate::edit::replace_file;
use crate::world::{Context, Surroundings, World};

/// The name of the root as a profile.
const DEFAULT: &str = "default";
const PROFILES: &str = "profiles";
/// The file that holds the selected profile's name.
const SELECTED: &str = "active_profile";

/// An application's home. The root is the profile `default`, and each other profile is `profiles/NAME` in it.
///
/// A name is trimmed and lower-cased. It then has 1 to 64 of `a-z`, `0-9`, `_` and `-`, and starts with a letter
/// or a digit, so it cannot leave the folder. Reading goes through the loader's files; changes go to the disk.
#[derive(Clone)]
pub struct Home {
    around: Surroundings,
    root: PathBuf,
    /// What the variable names, or else the root.
    folder: PathBuf,
    reserved: &'static [&'static str],
}

impl Home {
    pub(super) fn new(
        world: &World,
        folder: PathBuf,
        usual: Option<PathBuf>,
        reserved: &'static [&'static str],
    ) -> Home {
        let root = usual.filter(|usual| folder.starts_with(usual));
        let root = root.unwrap_or_else(|| root_of_profile(&folder).unwrap_or(&folder).to_owned());
        Home { around: world.around.clone(), root, folder, reserved }
    }

    /// The folder that holds the profiles: the usual home if the variable points inside it, the home above
    /// a profile that the variable names, or else the variable's own folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder to load from: the profile `name`, else a profile that the variable names, else the selected
    /// profile, else the home itself.
    pub fn choose(&self, name: Option<&str>) -> Result<PathBuf, Error> {
        if let Some(name) = name {
            return self.profile(name);
        }
        if root_of_profile(&self.folder).is_some() {
            return Ok(self.folder.clone());
        }
        let Some(name) = self.selected()? else { return Ok(self.folder.clone()) };
        self.profile(&name).map_err(|mut error| {
            let hint = format!("{} selects it; select another profile", self.root.join(SELECTED).display());
            error.0.iter_mut().for_each(|problem| problem.hint = Some(hint.clone()));
            error
        })
    }

    /// The folder of a profile, which must exist unless it is `default`.
    pub fn profile(&self, name: &str) -> Result<PathBuf, Error> {
        let Some(name) = self.name(name)? else { return Ok(self.root.clone()) };
        let folder = self.root.join(PROFILES).join(&name);
        match World::new(&self.around).is_folder(&folder) {
            Some(true) => Ok(folder),
            _ => {
                Err(Error::new(format!("there is no profile `{name}`: {} is not a folder", folder.display())))
            }
        }
    }

    /// `default`, and then the other profiles in order of name.
    pub fn list(&self) -> Result<Vec<String>, Error> {
        let profiles = self.root.join(PROFILES);
        let folders = match World::new(&self.around).list(&profiles) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            found => found.map_err(|error| failure("read", &profiles, &error))?,
        };
        let names = folders.iter().filter_map(|folder| {
            folder.file_name()?.to_str().filter(|name| self.profile(name).is_ok_and(|found| found == *folder))
        });
        Ok(std::iter::once(DEFAULT).chain(names).map(str::to_owned).collect())
    }

    /// Starts a new profile, which exists once the draft is finished.
    pub fn draft(&self, name: &str) -> Result<Draft, Error> {
        let name = self.name(name)?.ok_or_else(|| Error::new("the profile `default` always exists"))?;
        Draft::new(&self.root.join(PROFILES), &name)
    }

    /// Makes a profile the one that [`choose`](Self::choose) gives from now on, and returns its folder.
    pub fn select(&self, name: &str) -> Result<PathBuf, Error> {
        let (folder, file) = (self.profile(name)?, self.root.join(SELECTED));
        match self.name(name)? {
            Some(name) => replace_file(&file, format!("{name}\n").into_bytes())?,
            None if !file.exists() => {}
            None => fs::remove_file(&file).map_err(|error| failure("delete", &file, &error))?,
        }
        Ok(folder)
    }

    /// Deletes a profile and all that it holds, and selects `default` if it was selected. No link is followed.
    pub fn delete(&self, name: &str) -> Result<(), Error> {
        let name = self.name(name)?.ok_or_else(|| Error::new("the profile `default` cannot be deleted"))?;
        let folder = self.profile(&name)?;
        if self.selected()?.is_some_and(|selected| selected.eq_ignore_ascii_case(&name)) {
            self.select(DEFAULT)?;
        }
        fs::remove_dir_all(&folder).map_err(|error| failure("delete", &folder, &error))
    }

    /// The selected name as written, unless it is blank or `default`.
    fn selected(&self) -> Result<Option<String>, Error> {
        let file = self.root.join(SELECTED);
        let text = match Context::new(&World::new(&self.around)).read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            text => text.map_err(|error| failure("read", &file, &error))?,
        };
        Ok(Some(text.trim().to_owned())
            .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case(DEFAULT)))
    }

    /// A name as its folder spells it, or `None` for `default`.
    fn name(&self, typed: &str) -> Result<Option<String>, Error> {
        let name = typed.trim().to_ascii_lowercase();
        let fits = name.len() <= 64
            && name.starts_with(|letter: char| letter.is_ascii_alphanumeric())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'));
        let why = match name.as_str() {
            DEFAULT => return Ok(None),
            _ if !fits => "use up to 64 letters, digits, `_` and `-`, starting with a letter or a digit",
            name if self.reserved.contains(&name) => "it is reserved",
            _ => return Ok(Some(name)),
        };
        Err(Error::new(format!("`{typed}` cannot name a profile: {why}")))
    }
}

/// The root above a folder that is `profiles/NAME`.
fn root_of_profile(folder: &Path) -> Option<&Path> {
    folder.parent().filter(|parent| parent.ends_with(PROFILES))?.parent()
}

impl fmt::Debug for Home {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Home").field(&self.folder).finish()
    }
}
