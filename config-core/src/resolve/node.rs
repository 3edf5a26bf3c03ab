//! A value in a layer or in a literal default, and its entry on the stack.

use std::sync::Arc;

use serde_json::Value as Json;

use crate::document::{Kind, NodeId, scalar};
use crate::key::parse_index;
use crate::layer::{Layer, Lists, Origin};
use crate::shape::{Class, Literal};

pub(crate) const INCLUDE: &str = "$include";
pub(crate) const REPLACE: &str = "$replace";
pub(crate) const REMOVE: &str = "$remove";

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    In(&'a Arc<Layer>, NodeId),
    Literal(&'static Literal),
}

impl<'a> Node<'a> {
    #[inline]
    pub(crate) fn layer(self) -> Option<&'a Arc<Layer>> {
        match self {
            Node::In(layer, _) => Some(layer),
            Node::Literal(_) => None,
        }
    }

    #[inline]
    pub(crate) fn kind(self) -> Kind {
        match self {
            Node::In(layer, id) => layer.document.kind(id),
            Node::Literal(Literal::Bool(_)) => Kind::Bool,
            Node::Literal(Literal::Number(_)) => Kind::Number,
            Node::Literal(Literal::String(_)) => Kind::String,
            Node::Literal(Literal::List(_)) => Kind::List,
            Node::Literal(Literal::Map(_)) => Kind::Map,
            Node::Literal(_) => Kind::Null,
        }
    }

    #[inline]
    pub(crate) fn class(self) -> Class {
        match self.kind() {
            Kind::List => Class::List,
            Kind::Map => Class::Map,
            _ => Class::Scalar,
        }
    }

    /// A scalar's text, with `${VAR}` as written.
    #[inline(always)]
    pub(crate) fn text(self) -> &'a str {
        match self {
            Node::In(layer, id) => layer.document.text(id),
            Node::Literal(Literal::Number(text) | Literal::String(text)) => text,
            Node::Literal(Literal::Bool(true)) => "true",
            Node::Literal(Literal::Bool(false)) => "false",
            Node::Literal(_) => "",
        }
    }

    /// The number of a list's items, or of a map's keys and values together.
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self {
            Node::In(layer, id) => layer.document.children(id).len(),
            Node::Literal(Literal::List(items)) => items.len(),
            Node::Literal(Literal::Map(pairs)) => pairs.len() * 2,
            Node::Literal(_) => 0,
        }
    }

    /// The child at a position below [`Node::len`].
    #[inline(always)]
    pub(crate) fn child(self, at: usize) -> Node<'a> {
        match self {
            Node::In(layer, id) => Node::In(layer, layer.document.children(id)[at]),
            Node::Literal(Literal::List(items)) => Node::Literal(&items[at]),
            Node::Literal(Literal::Map(pairs)) if at.is_multiple_of(2) => Node::Literal(&pairs[at / 2].0),
            Node::Literal(Literal::Map(pairs)) => Node::Literal(&pairs[at / 2].1),
            Node::Literal(_) => self,
        }
    }

    /// A list's items; any other value is its own only item.
    pub(crate) fn items(self) -> impl Iterator<Item = Node<'a>> {
        let is_list = self.kind() == Kind::List;
        (0..if is_list { self.len() } else { 1 }).map(move |at| if is_list { self.child(at) } else { self })
    }

    /// The value of one of a map's directives.
    #[inline]
    pub(crate) fn directive(self, name: &str) -> Option<Node<'a>> {
        let Node::In(layer, id) = self else { return None };
        layer.document.node(id).directive.then(|| Some(Node::In(layer, layer.document.get(id, name)?)))?
    }

    pub(crate) fn is_default(self) -> bool {
        self.layer().is_none_or(|layer| layer.is_default)
    }

    #[inline]
    pub(crate) fn is_secret(self) -> bool {
        self.layer().is_some_and(|layer| layer.secret)
    }

    pub(crate) fn is_shared(self) -> bool {
        matches!(self, Node::In(layer, id) if layer.document.node(id).shared)
    }

    pub(crate) fn is_suspect(self) -> bool {
        matches!(self, Node::In(layer, id) if layer.document.node(id).suspect)
    }

    /// Whether this is a YAML scalar without quotes that goes on in the next line.
    pub(crate) fn is_folded(self) -> bool {
        let Node::In(layer, id) = self else { return false };
        let written = layer.document.source().get(layer.document.node(id).span.range());
        self.kind() == Kind::Plain && written.is_some_and(|written| written.contains(['\n', '\r']))
    }

    pub(crate) fn patches(self) -> bool {
        self.layer().is_some_and(|layer| layer.patches)
    }

    pub(crate) fn lists(self) -> Lists {
        self.layer().map_or(Lists::ByStrategy, |layer| layer.lists)
    }

    pub(crate) fn origin(self) -> Origin {
        match self {
            Node::In(layer, id) => Origin::new(layer, layer.document.node(id).span),
            Node::Literal(_) => Origin::default(),
        }
    }

    /// The value as written, by its format's own typing.
    pub(crate) fn to_json(self) -> Json {
        let pair = |at: usize| (self.child(at).text(), self.child(at + 1).to_json());
        match self.kind() {
            Kind::List => self.items().map(Node::to_json).collect(),
            Kind::Map => (0..self.len()).step_by(2).map(pair).collect(),
            kind => scalar::free_form(kind, self.text()).unwrap_or_else(|_| self.text().into()),
        }
    }
}

/// One layer's part in a value.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) node: Node<'a>,
    /// The position of the one key that this entry stands for, if it is a part of a map.
    pub(crate) only: Option<u32>,
    /// Whether it forms a group with the entry beneath, as the parts of an `$include` do.
    pub(crate) joined: bool,
    /// Whether it was written as `$replace`.
    pub(crate) replaces: bool,
}

impl<'a> Entry<'a> {
    #[inline]
    pub(crate) fn new(node: Node<'a>) -> Self {
        Entry { node, only: None, joined: false, replaces: false }
    }

    /// The position and node of each key of a map, directives and masked keys aside.
    #[inline]
    pub(crate) fn keys(self) -> impl Iterator<Item = (usize, Node<'a>)> {
        let pairs = match self.only {
            Some(at) => at as usize / 2..at as usize / 2 + 1,
            None if self.node.kind() == Kind::Map => 0..self.node.len() / 2,
            None => 0..0,
        };
        let (hidden, directives): (&[NodeId], bool) = match self.node {
            Node::In(layer, id) => (&layer.hidden, layer.document.node(id).directive),
            Node::Literal(_) => (&[], false),
        };
        pairs.map(move |pair| (pair * 2, self.node.child(pair * 2))).filter(move |(_, key)| {
            let masked = matches!(key, Node::In(_, id) if hidden.binary_search(id).is_ok());
            !(masked || directives && key.text() == REMOVE)
        })
    }

    pub(crate) fn get(self, key: &str) -> Option<Node<'a>> {
        self.keys().find(|(_, name)| name.text() == key).map(|(at, _)| self.node.child(at + 1))
    }

    /// What the entry's `$remove` names.
    #[inline]
    pub(crate) fn removals(self) -> Option<Node<'a>> {
        self.node.directive(REMOVE).filter(|_| self.only.is_none())
    }

    /// Whether this map can change a list beneath it: it only removes, or it sets items by index.
    pub(crate) fn amends_list(self) -> bool {
        let mut keys = self.keys().peekable();
        match keys.peek() {
            None => self.removals().is_some(),
            Some(_) => self.node.patches() && keys.all(|(_, key)| parse_index(key.text()).is_some()),
        }
    }
}
