//! One source's part in a load, and the origin of a value.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Document, Format, NodeId, Span};
use crate::key::KeyPath;
use crate::migrate::History;
use crate::report::without_credentials;
use crate::shape::{Unknown, Variant};
use crate::world::clean;

/// Where a layer's values come from.
#[derive(Debug, Clone)]
pub(crate) enum Place {
    /// An expression default.
    Default,
    File(PathBuf),
    /// A URL, which may hold credentials.
    #[cfg_attr(not(feature = "http"), expect(dead_code))]
    Remote(String),
    /// Text or a value that the program supplies, by its name.
    Named(String),
    /// A variable, and the `.env` line that sets it, if one does.
    Variable(String, Option<(Arc<Path>, usize)>),
    Override,
}

/// How a layer's lists treat the lists beneath them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lists {
    /// As the field's strategy says.
    ByStrategy,
    Replace,
    Append,
}

/// How a layer came into the load.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// The loader names it, or a folder that it names holds it.
    Root,
    /// Through `extends`, directly or not.
    Parent,
    /// It holds the constants that a migration filled in.
    Filled,
}

#[derive(Clone)]
pub(crate) struct Layer {
    pub(crate) document: Arc<Document>,
    /// The node that stands for this layer's value: the whole config, or what an `$include` yields.
    pub(crate) root: NodeId,
    pub(crate) place: Place,
    #[cfg_attr(not(feature = "edit"), expect(dead_code))]
    pub(crate) format: Option<Format>,
    pub(crate) reach: Reach,
    /// Whether an `$include` names it.
    pub(crate) included: bool,
    /// The key of the config at which the file's own root stands.
    pub(crate) mount: KeyPath,
    /// The inline profile that `root` is, if it is one.
    pub(crate) profile: Option<String>,
    /// The key, beneath `mount`, that a Markdown body sets.
    pub(crate) body_key: Option<KeyPath>,
    /// Whether this stands for an optional file that does not exist.
    pub(crate) missing: bool,
    /// Whether edits must leave this file, and the keys that it sets, alone.
    #[cfg_attr(not(feature = "edit"), expect(dead_code))]
    pub(crate) locked: bool,
    /// Whether its values are secret, whatever their keys.
    pub(crate) secret: bool,
    /// Whether it ranks with the defaults.
    pub(crate) is_default: bool,
    /// Whether it sets single keys, so that its maps never replace and may hold list indexes.
    pub(crate) patches: bool,
    /// The variants that other layers must choose for it to count, as for a variable bound inside one.
    pub(crate) variants: Vec<&'static Variant>,
    pub(crate) lists: Lists,
    pub(crate) interpolates: bool,
    pub(crate) unknown: Option<Unknown>,
    /// The key nodes of directives and masked paths, in rising order.
    pub(crate) hidden: Vec<NodeId>,
    /// What the `$include` of each map yields.
    pub(crate) includes: BTreeMap<NodeId, Vec<Arc<Layer>>>,
    pub(crate) history: History,
    /// The layer whose text the spans point into, if this one was cut from a scalar of it.
    pub(crate) cut_from: Option<Arc<Layer>>,
}

impl Layer {
    pub(crate) fn new(document: impl Into<Arc<Document>>, place: Place) -> Layer {
        let document = document.into();
        Layer {
            root: document.root,
            document,
            is_default: matches!(place, Place::Default),
            patches: matches!(place, Place::Variable(..) | Place::Override),
            place,
            format: None,
            reach: Reach::Root,
            included: false,
            mount: KeyPath::default(),
            profile: None,
            body_key: None,
            missing: false,
            locked: false,
            secret: false,
            variants: Vec::new(),
            lists: Lists::ByStrategy,
            interpolates: false,
            unknown: None,
            hidden: Vec::new(),
            includes: BTreeMap::new(),
            history: History::default(),
            cut_from: None,
        }
    }

    /// A layer for the parts of one of this layer's scalars.
    pub(crate) fn excerpted(self: &Arc<Layer>, parts: Document) -> Layer {
        let Layer { is_default, secret, lists, interpolates, .. } = **self;
        Layer {
            is_default,
            secret,
            lists,
            interpolates,
            cut_from: Some(Arc::clone(self)),
            ..Layer::new(parts, Place::Override)
        }
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            _ => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Default => f.write_str("the default"),
            Place::File(path) => clean(path).display().fmt(f),
            Place::Remote(url) => f.write_str(&without_credentials(url)),
            Place::Named(name) => f.write_str(name),
            Place::Variable(name, None) => write!(f, "variable {name}"),
            Place::Variable(name, Some((file, line))) => {
                write!(f, "variable {name} ({}:{line})", file.display())
            }
            Place::Override => f.write_str("--set"),
        }
    }
}

/// Where a value was written. It prints as `app.yaml:4:14`, `variable APP_PORT`, `--set` or `the default`.
#[derive(Clone, Default)]
pub struct Origin {
    /// `None` for a literal default.
    pub(crate) layer: Option<Arc<Layer>>,
    pub(crate) span: Span,
}

impl Origin {
    pub(crate) fn new(layer: &Arc<Layer>, span: Span) -> Origin {
        Origin { layer: Some(Arc::clone(layer.cut_from.as_ref().unwrap_or(layer))), span }
    }

    /// An origin in a layer that is still being put together.
    pub(crate) fn within(layer: &Layer, span: Span) -> Origin {
        Origin::new(&Arc::new(Layer::new(Arc::clone(&layer.document), layer.place.clone())), span)
    }

    /// A place as a whole.
    pub(crate) fn of(place: Place) -> Origin {
        Origin::new(&Arc::new(Layer::new(Document::empty(String::new()), place)), Span::NOWHERE)
    }

    pub(crate) fn place(&self) -> &Place {
        self.layer.as_ref().map_or(&Place::Default, |layer| &layer.place)
    }

    /// Whether the value is a default of the type.
    pub fn is_default(&self) -> bool {
        matches!(self.place(), Place::Default)
    }

    /// The local file, by the path that it was read from.
    pub fn file(&self) -> Option<&Path> {
        self.layer.as_ref()?.file()
    }

    /// The URL of the remote document, without credentials or query.
    pub fn url(&self) -> Option<String> {
        matches!(self.place(), Place::Remote(_)).then(|| self.place().to_string())
    }

    /// The name of the text or value that the program supplied.
    pub fn name(&self) -> Option<&str> {
        match self.place() {
            Place::Named(name) => Some(name),
            _ => None,
        }
    }

    /// The variable's name.
    pub fn variable(&self) -> Option<&str> {
        match self.place() {
            Place::Variable(name, _) => Some(name),
            _ => None,
        }
    }

    /// Whether both values were written in the same layer. A profile is a layer apart from its file.
    pub fn same_layer(&self, other: &Origin) -> bool {
        self.layer.as_ref().map(Arc::as_ptr) == other.layer.as_ref().map(Arc::as_ptr)
    }

    /// The line and column in the source. Both count from 1, the column in characters.
    pub fn position(&self) -> Option<(usize, usize)> {
        let layer = self.layer.as_ref().filter(|_| self.span != Span::NOWHERE)?;
        Some(layer.document.position(self.span.start as usize))
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Origin) -> bool {
        self.span == other.span && self.same_layer(other)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place().fmt(f)?;
        self.position().map_or(Ok(()), |(line, column)| write!(f, ":{line}:{column}"))
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.to_string())
    }
}
