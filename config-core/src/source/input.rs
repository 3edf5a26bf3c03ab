//! One thing to read, and how.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value as Json;

use super::SourceError;
use super::keyed::Keyed;
use crate::document::Format;
use crate::key::KeyPath;
use crate::layer::Place;
use crate::shape::Unknown;

#[derive(Clone)]
pub(crate) enum What {
    File(PathBuf),
    /// A folder, and whether each file is mounted at its own name.
    Folder(PathBuf, bool),
    #[cfg(feature = "http")]
    Url(String),
    Keyed(Keyed),
    Text(String, Arc<str>),
    Value(String, Result<Arc<Json>, String>),
}

/// One thing to read: a file, a folder, a URL, text or a value. Pass it to [`Loader::source`](crate::Loader::source).
///
/// ```
/// use config_core::Input;
///
/// let database = Input::file("db.toml").at("database").optional();
/// let agents = Input::folder("agents").at("agents").body("instructions");
/// ```
#[derive(Clone)]
#[must_use]
pub struct Input {
    pub(crate) what: What,
    pub(crate) format: Option<Format>,
    pub(crate) optional: bool,
    pub(crate) mount: KeyPath,
    pub(crate) masks: Vec<KeyPath>,
    pub(crate) body_key: Option<KeyPath>,
    pub(crate) unknown: Option<Unknown>,
    pub(crate) unversioned: Option<u32>,
    pub(crate) locked: bool,
    /// Whether it may read variables even if it is remote.
    pub(crate) allows_variables: bool,
    /// What goes between it and its parents, lowest first.
    pub(crate) beneath: Vec<Input>,
}

impl Input {
    pub(crate) fn new(what: What) -> Input {
        Input {
            what,
            format: None,
            optional: false,
            mount: KeyPath::default(),
            masks: Vec::new(),
            body_key: None,
            unknown: None,
            unversioned: None,
            locked: false,
            allows_variables: false,
            beneath: Vec::new(),
        }
    }

    /// A file, in the format that its extension names.
    pub fn file(path: impl Into<PathBuf>) -> Input {
        Input::new(What::File(path.into()))
    }

    /// A folder as a map: each file is the value at its name, less the extension.
    ///
    /// Hidden files, `README.md` and files in no known format are passed over.
    pub fn folder(path: impl Into<PathBuf>) -> Input {
        Input::new(What::Folder(path.into(), true))
    }

    /// A folder of layers, such as `conf.d`: each YAML, JSON5 or TOML file, in byte order of name.
    pub fn conf_d(path: impl Into<PathBuf>) -> Input {
        Input::new(What::Folder(path.into(), false))
    }

    /// A document fetched over HTTP or HTTPS, in the format that its extension names, or else its `Content-Type`.
    ///
    /// A user and password in the URL are sent as Basic authentication. They and the query are never printed.
    /// The document can name no local file, and its `${VAR}` stays as typed.
    #[cfg(feature = "http")]
    pub fn url(url: impl Into<String>) -> Input {
        Input::new(What::Url(url.into()))
    }

    /// Lets a remote document, and those that it names, read and set variables as a local file does.
    #[cfg(feature = "http")]
    pub fn allow_variables(self) -> Input {
        Input { allows_variables: true, ..self }
    }

    /// Text, such as a file embedded with `include_str!`. Errors and `explain` call it by `name`.
    pub fn text(name: impl Into<String>, format: Format, text: impl Into<Arc<str>>) -> Input {
        Input::new(What::Text(name.into(), text.into())).format(format)
    }

    /// Any serializable value, in which `None` sets nothing. It needs no migration, and has no directives or `${VAR}`.
    pub fn value(name: impl Into<String>, value: &impl serde::Serialize) -> Input {
        fn drop_nulls(value: &mut Json) -> bool {
            let Json::Object(map) = value else { return !value.is_null() };
            let was_empty = map.is_empty();
            map.retain(|_, value| drop_nulls(value));
            was_empty || !map.is_empty()
        }
        let value = serde_json::to_value(value).map_err(|error| error.to_string()).map(|mut value| {
            drop_nulls(&mut value);
            Arc::new(value)
        });
        Input::new(What::Value(name.into(), value))
    }

    /// Lets the file or folder be missing, or the server answer 404 or 410.
    pub fn optional(self) -> Input {
        Input { optional: true, ..self }
    }

    /// Reads it in this format, whatever its name. For a folder, takes only the files in this format.
    pub fn format(self, format: Format) -> Input {
        Input { format: Some(format), ..self }
    }

    /// Mounts it: its root is the value at `key`.
    pub fn at(self, key: impl Into<KeyPath>) -> Input {
        Input { mount: key.into(), ..self }
    }

    /// Leaves out one of its own keys, by its path from the input's own root.
    pub fn mask(mut self, key: impl Into<KeyPath>) -> Input {
        self.masks.push(key.into());
        self
    }

    /// Names the key that a Markdown file's trimmed body sets, unless the body is empty.
    pub fn body(self, key: impl Into<KeyPath>) -> Input {
        Input { body_key: Some(key.into()), ..self }
    }

    /// Says what an unknown key in it means, over the loader's and the type's choice.
    pub fn unknown(self, unknown: Unknown) -> Input {
        Input { unknown: Some(unknown), ..self }
    }

    /// Gives the version that it has if it states none, over the type's `unversioned`.
    pub fn unversioned(self, version: u32) -> Input {
        Input { unversioned: Some(version), ..self }
    }

    /// Keeps edits away from it, as for an administrator's file.
    pub fn locked(self) -> Input {
        Input { locked: true, ..self }
    }

    /// Lays it directly over `lower`, which thus comes after this input's parents.
    pub fn over(mut self, lower: Input) -> Input {
        self.beneath.insert(0, lower);
        self
    }

    /// The URL of a remote document, without credentials or query.
    pub fn remote(&self) -> Option<String> {
        Some(self.place()).filter(|place| matches!(place, Place::Remote(_))).map(|place| place.to_string())
    }

    /// The path of a file or folder.
    pub fn path(&self) -> Option<&Path> {
        match &self.what {
            What::File(path) | What::Folder(path, _) => Some(path),
            _ => None,
        }
    }

    /// What a reference inside this input names: a file, or from a URL, another document on the same server.
    /// From text or a value it starts at the working folder.
    pub fn relative(&self, reference: &str) -> Result<Input, SourceError> {
        let (named, path) = match &self.what {
            _ if reference.trim().is_empty() => return Err("the path is empty".into()),
            #[cfg(feature = "http")]
            What::Url(base) => {
                let path = reference.split(['?', '#']).next().unwrap_or(reference);
                (Input::url(super::http::join(base, reference)?), path)
            }
            _ if reference.contains("://") => return Err("a local file can name only local files".into()),
            _ => {
                let folder = self.path().and_then(Path::parent).unwrap_or(Path::new(""));
                (Input::file(folder.join(reference.strip_prefix("./").unwrap_or(reference))), reference)
            }
        };
        Ok(Input {
            format: Format::of(path).or(self.format.filter(|format| *format != Format::Markdown)),
            allows_variables: self.allows_variables,
            ..named
        })
    }

    pub(crate) fn place(&self) -> Place {
        match &self.what {
            What::File(path) | What::Folder(path, _) => Place::File(path.clone()),
            #[cfg(feature = "http")]
            What::Url(url) => Place::Remote(url.clone()),
            What::Keyed(keyed) => keyed.place(),
            What::Text(name, _) | What::Value(name, _) => Place::Named(name.clone()),
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.place().to_string()).finish()
    }
}
