//! Builds a document from a parser's events, within the limits.

use std::collections::HashSet;

use super::{Document, Flaw, Kind, Node, NodeId, Span, content, hash};
use crate::Limits;
use crate::key::{KeyPath, Step, printable_key};

/// Text counts as one more node for each run of this many bytes.
const BYTES_PER_NODE: usize = 256;

pub(super) struct Builder<'t> {
    pub(super) source: &'t str,
    /// The document so far, without its text.
    pub(super) document: Document,
    pub(super) limits: &'t Limits,
    /// The children of every open container.
    pub(super) pending: Vec<NodeId>,
    open: Vec<Open>,
    /// Whether any scalar so far starts with `$`.
    dollar: bool,
    /// Room to look for repeated keys.
    hashes: Vec<u64>,
}

struct Open {
    kind: Kind,
    start: u32,
    first_child: usize,
    weight_before: usize,
    /// The height of the tallest child so far.
    height: usize,
}

/// A finished node, and what repeating it would cost.
#[derive(Clone, Copy)]
pub(super) struct Built {
    pub(super) id: NodeId,
    pub(super) weight: usize,
    pub(super) height: usize,
}

impl<'t> Builder<'t> {
    pub(super) fn new(source: &'t str, limits: &'t Limits) -> Self {
        let mut document = Document::empty(String::new());
        let expected = (source.len() / 8).min(1 << 16);
        document.nodes.reserve(expected);
        document.links.reserve(expected);
        Builder {
            source,
            document,
            limits,
            pending: Vec::with_capacity(64),
            open: Vec::with_capacity(8),
            dollar: false,
            hashes: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn text(&self, id: NodeId) -> &str {
        content(self.source, &self.document.buffer, self.document.node(id).content)
    }

    /// The kind of the innermost open container, and where its children start in `pending`.
    #[inline]
    pub(super) fn parent(&self) -> Option<(Kind, usize)> {
        self.open.last().map(|open| (open.kind, open.first_child))
    }

    #[cfg(feature = "yaml")]
    #[inline]
    pub(super) fn expects_key(&self) -> bool {
        self.parent()
            .is_some_and(|(kind, first)| kind == Kind::Map && (self.pending.len() - first).is_multiple_of(2))
    }

    /// Makes a scalar that no container holds yet.
    #[inline]
    pub(super) fn detached(&mut self, kind: Kind, text: &str, span: Span) -> NodeId {
        let offset = text.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        let start = if offset < self.source.len() {
            offset
        } else {
            self.document.buffer.push_str(text);
            self.source.len() + self.document.buffer.len() - text.len()
        };
        let content = Span::from(start..start + text.len());
        self.document.push(Node::new(kind, span, content))
    }

    #[inline]
    pub(super) fn scalar(&mut self, kind: Kind, text: &str, span: Span) -> Built {
        let built =
            Built { id: self.detached(kind, text, span), weight: 1 + text.len() / BYTES_PER_NODE, height: 0 };
        self.document.weight += built.weight;
        self.dollar |= text.starts_with('$');
        self.pending.push(built.id);
        built
    }

    pub(super) fn open(&mut self, kind: Kind, span: Span) -> Result<(), Flaw> {
        self.check_depth(1, span)?;
        let (first_child, weight_before) = (self.pending.len(), self.document.weight);
        self.open.push(Open { kind, start: span.start, first_child, weight_before, height: 0 });
        Ok(())
    }

    fn check_depth(&self, more: usize, span: Span) -> Result<(), Flaw> {
        if self.open.len() + more > self.limits.nesting {
            return Err(self.too_deep(span));
        }
        Ok(())
    }

    pub(super) fn too_deep(&self, span: Span) -> Flaw {
        Flaw::new(span, format!("this is nested deeper than the limit of {} levels", self.limits.nesting))
    }

    pub(super) fn close(&mut self, end: u32) -> Built {
        let Some(open) = self.open.pop() else { return Built { id: 0, weight: 0, height: 0 } };
        let mut keys = self.pending[open.first_child..].iter().step_by(2);
        let directive =
            self.dollar && open.kind == Kind::Map && keys.any(|&key| self.text(key).starts_with('$'));
        let document = &mut self.document;
        let first = document.links.len();
        document.links.extend_from_slice(&self.pending[open.first_child..]);
        self.pending.truncate(open.first_child);
        document.has_directives |= directive;
        document.weight += 1;
        let span = Span { start: open.start, end: end.max(open.start) };
        let content = Span::from(first..document.links.len());
        let id = document.push(Node { directive, ..Node::new(open.kind, span, content) });
        let built = Built { id, weight: document.weight - open.weight_before, height: open.height + 1 };
        self.attach(built);
        built
    }

    fn attach(&mut self, built: Built) {
        self.pending.push(built.id);
        let tallest = self.open.last_mut().map_or(&mut self.document.height, |open| &mut open.height);
        *tallest = built.height.max(*tallest);
    }

    /// Adds a finished node again, as an alias does.
    #[cfg(feature = "yaml")]
    pub(super) fn repeat(&mut self, built: Built, span: Span) -> Result<(), Flaw> {
        self.check_depth(built.height, span)?;
        self.document.weight += built.weight;
        self.document.repeated += built.weight;
        let limit = self.limits.repeated_nodes;
        if self.document.repeated > limit {
            return Err(Flaw::new(span, format!("aliases add more than the limit of {limit} nodes")));
        }
        self.document.share(built.id);
        self.attach(built);
        Ok(())
    }

    /// Reports and drops each repeat of a key in the innermost open map.
    pub(super) fn drop_repeated_keys(&mut self) {
        let Some((Kind::Map, first)) = self.parent() else { return };
        let pairs = self.pending[first..].chunks_exact(2);
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend(pairs.clone().map(|pair| hash(self.text(pair[0]))));
        hashes.sort_unstable();
        self.hashes = hashes;
        if self.hashes.windows(2).all(|pair| pair[0] != pair[1]) {
            return;
        }
        let mut seen = HashSet::new();
        let repeats: Vec<bool> = pairs.map(|pair| !seen.insert(self.text(pair[0]))).collect();
        let (path, pairs) = (self.path(), self.pending.split_off(first));
        for (pair, repeat) in pairs.chunks_exact(2).zip(repeats) {
            if repeat {
                let (span, key) =
                    (self.document.node(pair[0]).span, path.join(printable_key(self.text(pair[0]))));
                (pair[0]..=pair[1]).for_each(|id| self.document.nodes[id as usize].suspect = true);
                let message = "this key is a duplicate of an earlier one; keep one of them".to_owned();
                self.document.flaws.push(Flaw { span, key, message });
            } else {
                self.pending.extend(pair);
            }
        }
    }

    /// The path of the innermost open container.
    fn path(&self) -> KeyPath {
        let step = |pair: &[Open]| match pair[0].kind {
            Kind::Map => Step::from(self.text(self.pending[pair[1].first_child - 1])),
            _ => Step::Index(pair[1].first_child - pair[0].first_child),
        };
        KeyPath(self.open.windows(2).map(step).collect())
    }

    pub(super) fn finish(mut self) -> Document {
        self.document.root = self.pending.first().copied().unwrap_or(0);
        self.document.parsed = self.document.nodes.len() as NodeId;
        self.document
    }
}
