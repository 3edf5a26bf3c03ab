//! The tree of a JSON5 text, whose document has every span that an edit needs.

use crate::Limits;
use crate::document::{Document, Format, Kind, NodeId};
use crate::edit::text::data::Data;
use crate::edit::text::lines::Lines;
use crate::edit::text::tree::{Entry, Layout, Node};

pub(super) fn read(lines: Lines<'_>) -> Option<Node> {
    // The loader holds the result to its own limit.
    let limits = Limits { nesting: 512, ..Limits::default() };
    let document = Document::parse(lines.text.to_owned(), Format::Json5, &limits);
    match document.kind(document.root) {
        _ if document.broken => None,
        Kind::Bare => Some(Node::leaf(lines.text.len()..lines.text.len(), Data::empty_map())),
        _ => Some(node(&document, document.root)),
    }
}

fn node(document: &Document, id: NodeId) -> Node {
    let span = document.node(id).span.range();
    match document.kind(id) {
        Kind::Bare | Kind::Null => Node::leaf(span, Data::Null),
        Kind::String => Node::leaf(span, Data::Text(document.text(id).into())),
        Kind::List => {
            let items = document.children(id).iter().map(|item| Entry::item(node(document, *item)));
            Node::list(span, Layout::Flow, items.collect())
        }
        Kind::Map => {
            let entries = document.pairs(id).map(|(key, value)| {
                let (name, value) = (document.node(key).span.range(), node(document, value));
                Entry {
                    start: name.start,
                    key: Some((document.text(key).into(), name)),
                    lead: value.span.start,
                    value,
                }
            });
            Node::map(span, Layout::Flow, entries.collect())
        }
        _ => Node::leaf(span, Data::Bare(document.text(id).into())),
    }
}
