//! Adds nodes to a document and changes its containers. The source text never changes.

use serde_json::Value as Json;

use super::{Document, Kind, Node, NodeId, Span};
use crate::key::Step;

/// A link that no container uses yet.
const SPARE: NodeId = NodeId::MAX;

impl Document {
    /// A document that holds `value` and has no source text.
    pub(crate) fn from_json(value: &Json) -> Document {
        let mut document = Document::empty(String::new());
        document.root = document.add_json(value, Span::NOWHERE);
        document
    }

    #[inline]
    pub(super) fn push(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        (self.nodes.len() - 1) as NodeId
    }

    pub(crate) fn add_scalar(&mut self, kind: Kind, text: &str, span: Span) -> NodeId {
        let start = self.text.len() + self.buffer.len();
        self.buffer.reserve(text.len().max(64 - self.buffer.len().min(64)));
        self.buffer.push_str(text);
        self.push(Node::new(kind, span, (start..start + text.len()).into()))
    }

    pub(crate) fn add_container(&mut self, kind: Kind, children: &[NodeId], span: Span) -> NodeId {
        let id = self.push(Node::new(kind, span, Span::default()));
        self.extend(id, children);
        id
    }

    /// Adds a tree whose every node points at `span`.
    pub(crate) fn add_json(&mut self, value: &Json, span: Span) -> NodeId {
        match value {
            Json::Null => self.add_scalar(Kind::Null, "null", span),
            Json::Bool(_) => self.add_scalar(Kind::Bool, &value.to_string(), span),
            Json::Number(number) => self.add_scalar(Kind::Number, &number.to_string(), span),
            Json::String(text) => self.add_scalar(Kind::String, text, span),
            Json::Array(items) => {
                let children: Vec<_> = items.iter().map(|item| self.add_json(item, span)).collect();
                self.add_container(Kind::List, &children, span)
            }
            Json::Object(map) => {
                let pair = |(key, item): (&String, _)| {
                    [self.add_scalar(Kind::String, key, span), self.add_json(item, span)]
                };
                let children: Vec<_> = map.iter().flat_map(pair).collect();
                self.add_container(Kind::Map, &children, span)
            }
        }
    }

    /// Adds a copy of another document's tree, every node pointing at `span`.
    pub(crate) fn add_copy(&mut self, other: &Document, id: NodeId, span: Span) -> NodeId {
        match other.kind(id) {
            kind @ (Kind::List | Kind::Map) => {
                let children: Vec<_> =
                    other.children(id).iter().map(|&c| self.add_copy(other, c, span)).collect();
                self.add_container(kind, &children, span)
            }
            kind => self.add_scalar(kind, other.text(id), span),
        }
    }

    /// The value of a tree by its format's own typing. A number that is not finite stays text.
    pub(crate) fn to_json(&self, id: NodeId) -> Json {
        match self.kind(id) {
            Kind::List => self.children(id).iter().map(|&item| self.to_json(item)).collect(),
            Kind::Map => self.pairs(id).map(|(key, value)| (self.text(key), self.to_json(value))).collect(),
            kind => super::scalar::free_form(kind, self.text(id)).unwrap_or_else(|_| self.text(id).into()),
        }
    }

    /// Wraps a node in one map for each step, with keys of the given kind, and returns the outermost.
    pub(crate) fn wrap(&mut self, path: &[Step], node: NodeId, keys: Kind, span: Span) -> NodeId {
        path.iter().rfold(node, |inner, step| self.add_pair(keys, &step.key(), inner, span))
    }

    /// Adds a map with one key, of the given kind.
    pub(crate) fn add_pair(&mut self, kind: Kind, key: &str, value: NodeId, span: Span) -> NodeId {
        let key = self.add_scalar(kind, key, span);
        self.add_container(Kind::Map, &[key, value], span)
    }

    /// Adds items, or keys and values, at the end of a container.
    pub(crate) fn extend(&mut self, id: NodeId, more: &[NodeId]) {
        let mut range = self.node(id).content.range();
        let (before, after) = (range.len(), range.len() + more.len());
        let room = self.links.get(range.end..range.start + after);
        if !room.is_some_and(|room| room.iter().all(|link| *link == SPARE)) {
            // With as much room again, a container that keeps growing is seldom moved.
            let start = self.links.len();
            self.links.extend_from_within(range);
            self.links.resize(start + after + before, SPARE);
            range = start..start + before;
        }
        self.links[range.end..range.start + after].copy_from_slice(more);
        let directive =
            self.kind(id) == Kind::Map && more.iter().step_by(2).any(|&k| self.text(k).starts_with('$'));
        self.has_directives |= directive;
        let node = &mut self.nodes[id as usize];
        node.directive |= directive;
        node.content = (range.start..range.start + after).into();
        self.index_more(id, before);
    }

    pub(crate) fn replace_child(&mut self, id: NodeId, slot: usize, child: NodeId) {
        let at = self.node(id).content.range().start + slot;
        self.links[at] = child;
    }

    /// Removes an item, or a value with its key.
    pub(crate) fn remove_child(&mut self, id: NodeId, slot: usize) {
        let width = if self.kind(id) == Kind::Map { 2 } else { 1 };
        let range = self.node(id).content.range();
        let after = range.start + slot + 1;
        let content = &mut self.nodes[id as usize].content;
        if after - width == range.start {
            content.start += width as u32;
        } else {
            self.links.copy_within(after..range.end, after - width);
            content.end -= width as u32;
        }
    }

    /// Notes that a node has more than one parent.
    pub(crate) fn share(&mut self, id: NodeId) {
        self.nodes[id as usize].shared = true;
    }

    /// The child in a slot, copied first if it has other parents, so that it can be changed alone.
    pub(crate) fn own_child(&mut self, id: NodeId, slot: usize) -> NodeId {
        let child = self.children(id)[slot];
        let node = *self.node(child);
        if !node.shared || !node.kind.is_container() {
            return child;
        }
        let children = self.children(child).to_vec();
        children.iter().for_each(|&grandchild| self.share(grandchild));
        let copy = self.add_container(node.kind, &children, node.span);
        self.replace_child(id, slot, copy);
        copy
    }
}
