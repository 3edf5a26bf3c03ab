//! Turns an input into a parsed layer.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use super::input::What;
use super::{Cache, Input};
use crate::document::{Document, Format};
use crate::layer::Layer;
use crate::world::World;

impl Format {
    /// This format, unless the feature that reads it is off.
    pub(super) fn switched_on(self) -> io::Result<Format> {
        let off = |feature| io::Error::other(format!("its format needs config-core's `{feature}` feature"));
        self.missing_feature().map_or(Ok(self), |feature| Err(off(feature)))
    }
}

impl Input {
    /// The files that a folder stands for; `None` for any other input.
    pub(crate) fn files(&self, world: &World) -> Option<io::Result<Vec<Input>>> {
        let What::Folder(folder, as_map) = &self.what else { return None };
        let file = |path: &Path| {
            let (name, format) = (path.file_stem()?.to_string_lossy(), Format::of(path)?);
            let is_note = format == Format::Markdown && (!as_map || name.eq_ignore_ascii_case("readme"));
            let wanted = !name.starts_with('.') && !is_note && self.format.is_none_or(|only| only == format);
            let mount = if *as_map { self.mount.join(&*name) } else { self.mount.clone() };
            let what = What::File(path.to_owned());
            let input = Input { what, mount, optional: false, beneath: Vec::new(), ..self.clone() };
            (wanted && world.is_folder(path) != Some(true)).then_some(input)
        };
        Some(match world.list(folder) {
            Ok(paths) => Ok(paths.iter().filter_map(|path| file(path)).collect()),
            Err(error) if error.kind() == ErrorKind::NotFound && self.optional => Ok(Vec::new()),
            Err(error) => Err(error),
        })
    }

    /// Reads and parses the input. A missing optional file gives an empty layer.
    pub(crate) fn open(&self, world: &World, cache: Option<&mut Cache>) -> io::Result<Layer> {
        let (document, format, missing) = match self.parse(world, cache) {
            Ok((document, format)) => (document, format, false),
            Err(error) if error.kind() == ErrorKind::NotFound && self.optional => {
                (Arc::new(Document::empty(String::new())), self.named_format(), true)
            }
            Err(error) => return Err(error),
        };
        Ok(Layer {
            format,
            missing,
            mount: self.mount.clone(),
            body_key: self.body_key.clone(),
            locked: self.locked,
            unknown: self.unknown,
            interpolates: !self.is_value() && (self.allows_variables || self.remote().is_none()),
            ..Layer::new(document, self.place())
        })
    }

    fn named_format(&self) -> Option<Format> {
        self.format.or_else(|| Format::of(self.path()?))
    }

    fn parse(&self, world: &World, cache: Option<&mut Cache>) -> io::Result<(Arc<Document>, Option<Format>)> {
        let (limits, format) = (world.limits(), self.named_format());
        let unnamed = || io::Error::other("its name must end in .yaml, .yml, .json, .json5, .toml or .md");
        let readable = || format.ok_or_else(unnamed)?.switched_on();
        let document = match &self.what {
            What::File(path) | What::Folder(path, _) => match (world.read(path)?, cache) {
                (bytes, Some(cache)) => cache.parse(path, bytes, readable()?, limits),
                (bytes, None) => Arc::new(Document::read(bytes, readable()?, limits)),
            },
            #[cfg(feature = "http")]
            What::Url(url) => {
                let fetched = cache.unwrap_or(&mut Cache::default()).fetch(url, format, world)?;
                return Ok((fetched.document, Some(fetched.format)));
            }
            What::Keyed(_) => return Err(io::Error::other("it is not one document")),
            What::Text(_, text) => {
                Arc::new(Document::read(world.take(text.as_bytes(), text.len() as u64)?, readable()?, limits))
            }
            What::Value(_, value) => Arc::new(Document::from_json(
                value.as_ref().map_err(|error| io::Error::other(error.clone()))?,
            )),
        };
        Ok((document, format))
    }

    pub(crate) fn is_value(&self) -> bool {
        matches!(self.what, What::Value(..))
    }
}
