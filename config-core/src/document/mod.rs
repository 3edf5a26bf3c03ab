//! A parsed source: a compact tree of spans into the text that it owns.

mod build;
mod change;
mod decode;
mod doubts;
mod find;
mod format;
mod json5;
mod lines;
#[cfg(any(feature = "describe", feature = "edit"))]
pub(crate) mod quote;
pub(crate) mod scalar;
#[cfg(feature = "toml")]
pub(crate) mod toml;
#[cfg(feature = "yaml")]
mod yaml;

use std::ops::Range;
use std::sync::OnceLock;

pub(crate) use decode::decode;
pub use format::Format;
#[cfg(feature = "edit")]
pub(crate) use format::front_matter;

use crate::key::KeyPath;

/// A node's place in its document.
pub(crate) type NodeId = u32;

/// What a node is, as far as its source says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Nothing after a YAML key.
    Bare,
    Null,
    Bool,
    Number,
    String,
    /// An unquoted YAML scalar, whose text decides its kind.
    Plain,
    /// The text of a variable or an override, which decides its kind.
    Typed,
    List,
    Map,
}

impl Kind {
    pub(crate) fn is_null(self) -> bool {
        matches!(self, Kind::Bare | Kind::Null)
    }

    pub(crate) fn is_container(self) -> bool {
        matches!(self, Kind::List | Kind::Map)
    }
}

/// A range of bytes in a source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// The span of a node that no source text stands for.
    pub(crate) const NOWHERE: Span = Span { start: u32::MAX, end: u32::MAX };

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    /// Whether this is a map with a key that starts with `$`.
    pub(crate) directive: bool,
    /// Whether more than one parent may hold this node, so that a change must copy it.
    pub(crate) shared: bool,
    /// Whether a slip may have made a key of what was meant as a value, so that it is never quoted.
    pub(crate) suspect: bool,
    pub(crate) span: Span,
    /// A container's range of `links`. A scalar's range of `text`, or past its end, of `buffer`.
    content: Span,
}

impl Node {
    #[inline]
    fn new(kind: Kind, span: Span, content: Span) -> Node {
        Node { kind, directive: false, shared: false, suspect: false, span, content }
    }
}

/// Something wrong with a source's text.
#[derive(Debug, Clone)]
pub(crate) struct Flaw {
    pub(crate) span: Span,
    pub(crate) key: KeyPath,
    pub(crate) message: String,
}

impl Flaw {
    pub(crate) fn new(span: impl Into<Span>, message: impl Into<String>) -> Flaw {
        Flaw { span: span.into(), key: KeyPath::default(), message: message.into() }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Document {
    text: String,
    /// Scalars whose text is not in the source as it stands.
    buffer: String,
    nodes: Vec<Node>,
    /// The items of each list, and the keys and values of each map in turn.
    links: Vec<NodeId>,
    pub(crate) root: NodeId,
    /// The text after Markdown front matter.
    pub(crate) body: Option<NodeId>,
    pub(crate) flaws: Vec<Flaw>,
    /// What is worth a warning.
    pub(crate) doubts: Vec<Flaw>,
    /// Whether a flaw stopped the parser, so that the root is empty.
    pub(crate) broken: bool,
    /// Whether any map has a key that starts with `$`.
    pub(crate) has_directives: bool,
    /// The deepest nesting.
    pub(crate) height: usize,
    /// The size in nodes with aliases expanded, and how much of that the aliases add.
    pub(crate) weight: usize,
    pub(crate) repeated: usize,
    /// The nodes below this id came from the parser.
    pub(crate) parsed: NodeId,
    lines: OnceLock<lines::Lines>,
    index: OnceLock<find::Index>,
}

impl Document {
    /// A document over `text` whose root is bare.
    pub(crate) fn empty(text: String) -> Document {
        // Room for a variable's value and the keys above it.
        let mut nodes = Vec::with_capacity(8);
        nodes.push(Node::new(Kind::Bare, Span::NOWHERE, Span::default()));
        Document {
            text,
            buffer: String::new(),
            nodes,
            links: Vec::new(),
            root: 0,
            body: None,
            flaws: Vec::new(),
            doubts: Vec::new(),
            broken: false,
            has_directives: false,
            height: 0,
            weight: 0,
            repeated: 0,
            parsed: 0,
            lines: OnceLock::new(),
            index: OnceLock::new(),
        }
    }

    /// The decoded source, without a BOM.
    pub(crate) fn source(&self) -> &str {
        &self.text
    }

    #[inline]
    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline]
    pub(crate) fn kind(&self, id: NodeId) -> Kind {
        self.node(id).kind
    }

    /// A scalar's text, with quotes and escapes decoded. A container has none.
    #[inline(always)]
    pub(crate) fn text(&self, id: NodeId) -> &str {
        let node = self.node(id);
        if node.kind.is_container() { "" } else { content(&self.text, &self.buffer, node.content) }
    }

    /// A list's items, or a map's keys and values in turn. A scalar has none.
    #[inline]
    pub(crate) fn children(&self, id: NodeId) -> &[NodeId] {
        let node = self.node(id);
        if node.kind.is_container() { &self.links[node.content.range()] } else { &[] }
    }

    /// A map's keys and values. Anything else has none.
    pub(crate) fn pairs(&self, id: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> {
        let children = if self.kind(id) == Kind::Map { self.children(id) } else { &[] };
        children.chunks_exact(2).map(|pair| (pair[0], pair[1]))
    }

    /// The value at one key of a map.
    pub(crate) fn get(&self, map: NodeId, key: &str) -> Option<NodeId> {
        self.pairs(map).find(|&(name, _)| self.text(name) == key).map(|(_, value)| value)
    }

    /// The keys of every map, reachable or not.
    pub(crate) fn keys(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len() as NodeId).flat_map(|id| self.pairs(id).map(|(key, _)| key))
    }
}

#[inline(always)]
fn content<'d>(text: &'d str, buffer: &'d str, span: Span) -> &'d str {
    let Range { start, end } = span.range();
    match start.checked_sub(text.len()) {
        Some(start) => &buffer[start..end - text.len()],
        None => &text[start..end],
    }
}

/// A hash of a key that is cheap rather than strong. Keys with the same hash are still compared.
#[inline]
fn hash(key: &str) -> u64 {
    key.bytes().fold(0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
