//! The new text of one file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use serde_json::Value as Json;

use super::text::{Dialect, markdown};
use crate::document::{Format, decode};
use crate::key::KeyPath;
use crate::layer::{Layer, Place};
use crate::migrate::Change;
use crate::report::{Diagnostic, Error};
use crate::world::World;

pub(super) struct Draft {
    /// The file as the loader names it.
    pub path: PathBuf,
    /// Its bytes as they were read, if it exists.
    pub old: Option<Vec<u8>>,
    pub text: String,
    pub is_dotenv: bool,
    pub is_migrated: bool,
    /// Whether it gains a secret.
    pub private: bool,
}

impl Draft {
    pub fn open(world: &World, path: &Path) -> Result<Draft, Error> {
        let place = Place::File(path.to_owned());
        let old = match world.read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(read.map_err(|error| Diagnostic::unreadable(place.clone(), &error))?),
        };
        match decode(old.clone().unwrap_or_default()) {
            (_, Some(flaw)) => Err(Error::new(format!("cannot edit {place}: {}", flaw.message))),
            (text, None) => Ok(Draft {
                path: path.to_owned(),
                old,
                text,
                is_dotenv: false,
                is_migrated: false,
                private: false,
            }),
        }
    }

    /// The text in the encoding that the file had, with its BOM.
    pub fn bytes(&self) -> Vec<u8> {
        let old = self.old.as_deref().unwrap_or_default();
        let (encoding, bom) = Encoding::for_bom(old).unzip();
        let mut bytes = old[..bom.unwrap_or(0)].to_vec();
        match encoding {
            Some(encoding) if encoding == UTF_16LE => {
                bytes.extend(self.text.encode_utf16().flat_map(u16::to_le_bytes))
            }
            Some(encoding) if encoding == UTF_16BE => {
                bytes.extend(self.text.encode_utf16().flat_map(u16::to_be_bytes))
            }
            _ => bytes.extend_from_slice(self.text.as_bytes()),
        }
        bytes
    }

    pub fn is_changed(&self) -> bool {
        self.old.as_ref().map_or(!self.text.is_empty(), |old| *old != self.bytes())
    }

    /// Makes changes to the file that `layer` was read from, and says whether its text changed.
    ///
    /// `edit` makes them in one text: the whole file, or its front matter.
    pub fn apply(
        &mut self,
        layer: &Layer,
        changes: &[Change],
        mut edit: impl FnMut(Dialect, String, &[Change]) -> Result<String, String>,
    ) -> Result<bool, String> {
        if self.text != layer.document.source() {
            return Err("another program changed it during the edit; try again".to_owned());
        }
        let text = self.text.clone();
        self.text = match layer.format {
            Some(Format::Yaml) => edit(Dialect::Yaml, text, changes),
            Some(Format::Json5) => edit(Dialect::Json5, text, changes),
            Some(Format::Toml) => edit(Dialect::Toml, text, changes),
            Some(Format::Markdown) => changes.iter().try_fold(text, |text, change| {
                edit_markdown(layer, &text, change, |yaml| {
                    edit(Dialect::Yaml, yaml, std::slice::from_ref(change))
                })
            }),
            None => Err("its name does not say which format it is in".to_owned()),
        }?;
        Ok(self.text != layer.document.source())
    }
}

/// The body takes its key's text, unless it is empty and the front matter has that key.
fn edit_markdown(
    layer: &Layer,
    text: &str,
    change: &Change,
    edit_front: impl FnOnce(String) -> Result<String, String>,
) -> Result<String, String> {
    let in_front = |text: &str| markdown::change_front(text, edit_front);
    let Some(body_key) = &layer.body_key else { return in_front(text) };
    let document = &layer.document;
    let has_body = document.body.is_some();
    let takes_text =
        |key: &KeyPath| key == body_key && (has_body || document.find(document.root, key.steps()).is_none());
    let hides = |key: &KeyPath| has_body && (body_key.starts_with(key) || key.starts_with(body_key));
    match change {
        Change::Set(key, Json::String(body)) if takes_text(key) => markdown::replace_body(text, body),
        Change::Set(key, _) | Change::Remove(key) if hides(key) => {
            in_front(&markdown::replace_body(text, "")?)
        }
        Change::Move(from, _) if hides(from) => Err("its body cannot move to another key".to_owned()),
        _ => in_front(text),
    }
}
