//! Inputs whose parts each set the one key that their name spells: secret files, and flags.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Input;
use super::input::What;
use crate::document::{Document, Kind, NodeId, Span};
use crate::env::names::{each_fixed, keys_named, name_of, spell};
use crate::env::typed_value;
use crate::key::KeyPath;
use crate::layer::{Layer, Origin, Place};
use crate::report::Diagnostic;
use crate::shape::{Shape, Unknown, closest};
use crate::world::{Context, World};

pub(crate) type Made = Result<Layer, Box<Diagnostic>>;

impl Input {
    /// A folder of mounted secrets, such as `/run/secrets`. Each file holds the value of the key that it is named for.
    ///
    /// A name is a dotted key (`db.password`), or that key's variable in any letter case, with or without the prefix
    /// (`db_password`). The values are never printed, whatever their keys, and edits leave the files alone. Hidden
    /// files, empty files and folders are passed over. A file that names no key is a warning, unless
    /// [`unknown`](Input::unknown) says otherwise.
    ///
    /// ```
    /// use config_core::{Input, LayeredConfig};
    ///
    /// #[derive(LayeredConfig)]
    /// struct App {
    ///     database_url: String,
    /// }
    ///
    /// let loader = App::loader().files([("/run/secrets/database_url", "postgres://app:pw@db/app\n")]);
    /// let app = loader.source(Input::secrets("/run/secrets")).load()?;
    /// assert_eq!(app.database_url, "postgres://app:pw@db/app");
    /// assert_eq!(app.to_masked()["database_url"], "********");
    /// # Ok::<(), config_core::Error>(())
    /// ```
    pub fn secrets(folder: impl Into<PathBuf>) -> Input {
        Input::new(What::Keyed(Keyed::Secrets(folder.into())))
    }

    /// A layer or a problem for each part; `None` if this input is a document.
    pub(crate) fn keyed(&self, world: &World, root: &'static Shape) -> Option<Vec<Made>> {
        let What::Keyed(keyed) = &self.what else { return None };
        let target = Target { input: self, world, root };
        Some(match keyed {
            Keyed::Secrets(folder) => target.secrets(folder),
            #[cfg(feature = "clap")]
            Keyed::Flags(flags) => flags.iter().filter_map(|flag| flag.layer(&target).transpose()).collect(),
        })
    }
}

#[derive(Clone)]
pub(crate) enum Keyed {
    Secrets(PathBuf),
    #[cfg(feature = "clap")]
    Flags(Vec<super::flags::Flag>),
}

impl Keyed {
    pub(super) fn place(&self) -> Place {
        match self {
            Keyed::Secrets(folder) => Place::File(folder.clone()),
            #[cfg(feature = "clap")]
            Keyed::Flags(_) => Place::Named("the command line".to_owned()),
        }
    }
}

/// The config that an input's parts are matched against.
pub(super) struct Target<'a> {
    input: &'a Input,
    pub(super) world: &'a World,
    root: &'static Shape,
}

impl Target<'_> {
    /// The key that a part's name spells, and its shape; `None` if the part is masked or may be unknown.
    pub(super) fn key(
        &self,
        name: &str,
        place: &Place,
        unknown: Unknown,
    ) -> Result<Option<(KeyPath, &'static Shape)>, Box<Diagnostic>> {
        if self.input.masks.contains(&name.into()) {
            return Ok(None);
        }
        let problem = match (self.keys(name).as_slice(), self.input.unknown.unwrap_or(unknown)) {
            ([key], _)
                if self.input.masks.iter().any(|mask| key.starts_with(&self.input.mount.then(mask))) =>
            {
                return Ok(None);
            }
            ([key], _) => return Ok(self.root.at(key).ok().map(|spot| (key.clone(), spot.shape))),
            ([], Unknown::Allow) => return Ok(None),
            ([], Unknown::Warn) => {
                Diagnostic::warning(format!("`{name}` matches no key, ignored")).suggest(self.meant(name))
            }
            ([], Unknown::Deny) => {
                Diagnostic::error(format!("`{name}` matches no key")).suggest(self.meant(name))
            }
            ([first, second, ..], _) => {
                Diagnostic::error(format!("`{name}` matches both `{first}` and `{second}`"))
                    .hint("name it with dots between the sections")
            }
        };
        Err(problem.at(Origin::of(place.clone())).into())
    }

    /// What a name can mean: a dotted key, else the keys with that variable.
    fn keys(&self, name: &str) -> Vec<KeyPath> {
        let (root, mount) = (self.root, &self.input.mount);
        let dotted = root.canonical(&mount.then(name));
        if root.at(&dotted).is_ok() {
            return vec![dotted];
        }
        let (variable, mut keys) = (spell(name).collect::<String>(), Vec::new());
        let Ok(section) = root.at(mount) else { return keys };
        keys_named(section.shape, &format!("_{variable}"), &mut mount.steps().to_vec(), &mut keys);
        let prefix = root.root().env_prefix.filter(|_| keys.is_empty());
        if let Some(rest) = prefix.and_then(|prefix| variable.strip_prefix(prefix.trim_end_matches('_'))) {
            keys_named(root, rest, &mut Vec::new(), &mut keys);
        }
        if keys.is_empty() {
            each_fixed(root, &mut |fixed| {
                let bound = fixed
                    .field
                    .rules()
                    .env
                    .iter()
                    .filter(|binding| binding.name.eq_ignore_ascii_case(&variable));
                keys.extend(bound.map(|binding| fixed.key().then(binding.key)));
            });
            keys.dedup();
        }
        keys.retain(|key| key.starts_with(mount) && !key.is_root());
        keys
    }

    fn meant(&self, name: &str) -> Option<String> {
        let mut names = BTreeMap::new();
        let section = self.root.at(&self.input.mount).ok()?.shape;
        each_fixed(section, &mut |fixed| {
            drop(names.insert(name_of("", fixed.path), fixed.key().to_string()))
        });
        names.get(closest(&spell(name).collect::<String>(), names.keys().map(String::as_str))?).cloned()
    }

    /// The layer that sets `key` to the value that `add` puts in its document.
    pub(super) fn layer(
        key: KeyPath,
        place: Place,
        add: impl FnOnce(&mut Document) -> Result<NodeId, String>,
    ) -> Made {
        let mut document = Document::empty(String::new());
        let refuse = |message| Diagnostic::error(message).on(key.clone()).at(Origin::of(place.clone()));
        let value = add(&mut document).map_err(refuse)?;
        document.root = document.wrap(key.steps(), value, Kind::Typed, Span::NOWHERE);
        Ok(Layer { patches: true, locked: true, ..Layer::new(document, place) })
    }

    fn secrets(&self, folder: &Path) -> Vec<Made> {
        let paths = match self.world.list(folder) {
            Ok(paths) => paths,
            Err(error) if error.kind() == ErrorKind::NotFound && self.input.optional => Vec::new(),
            Err(error) => return vec![Err(Diagnostic::unreadable(self.input.place(), &error).into())],
        };
        let mut made = Vec::new();
        // Ordered by key, so that the file for a map lies beneath those for its entries.
        let mut files = BTreeMap::new();
        for path in paths {
            let (name, place) =
                (path.file_name().unwrap_or_default().to_string_lossy(), Place::File(path.clone()));
            if name.starts_with('.') || self.world.is_folder(&path) == Some(true) {
                continue;
            }
            match self.key(&name, &place, Unknown::Warn) {
                Ok(Some((key, shape))) => {
                    if let Some((other, _)) = files.insert(key.clone(), (path.clone(), shape)) {
                        let problem =
                            Diagnostic::error(format!("{} sets this key too; keep one", other.display()));
                        made.push(Err(problem.on(key).at(Origin::of(place)).into()));
                    }
                }
                Ok(None) => {}
                Err(problem) => made.push(Err(problem)),
            }
        }
        made.extend(files.into_iter().filter_map(|(key, (path, shape))| self.secret(key, shape, path)));
        made
    }

    fn secret(&self, key: KeyPath, shape: &'static Shape, path: PathBuf) -> Option<Made> {
        let text = match Context::new(self.world).read(&path) {
            Ok(text) => text,
            Err(error) => return Some(Err(Diagnostic::unreadable(Place::File(path), &error).on(key).into())),
        };
        let text = Some(text.trim_end_matches(['\n', '\r'])).filter(|text| !text.is_empty())?;
        // The parser's message could repeat a part of the secret.
        let add = |document: &mut Document| {
            typed_value(document, text, shape, self.world.limits())
                .map_err(|_| "this is not valid JSON5".to_owned())
        };
        Some(Target::layer(key, Place::File(path), add).map(|layer| Layer { secret: true, ..layer }))
    }
}
