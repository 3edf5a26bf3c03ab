//! The tree of a TOML text.

use toml_spanner::{Arena, Item, Table, TableStyle, Value};

use crate::document::toml::with_line_feeds;
use crate::edit::text::data::Data;
use crate::edit::text::lines::Lines;
use crate::edit::text::tree::{Entry, Layout, Node};

pub(super) fn read(lines: Lines<'_>) -> Option<Node> {
    let (text, arena) = (with_line_feeds(lines.text), Arena::new());
    let root = toml_spanner::parse(&text, &arena).ok()?;
    Some(Node::map(0..0, Layout::Table, entries(lines, root.table(), Layout::Table)))
}

fn entries(lines: Lines<'_>, table: &Table<'_>, layout: Layout) -> Vec<Entry> {
    let entries = table.iter().map(|(key, value)| {
        let span = key.span.range();
        let is_pair = lines.after(span.end, '=').is_some();
        let start =
            if layout == Layout::Table { lines.skip_spaces(lines.start(span.start)) } else { span.start };
        let value = if is_pair { inline(lines, value) } else { tables(lines, value) };
        Entry { start, key: Some((key.name.into(), span)), lead: value.span.start, value }
    });
    entries.collect()
}

/// A value that headers or dotted keys spell.
fn tables(lines: Lines<'_>, value: &Item<'_>) -> Node {
    match value.value() {
        Value::Table(table) => {
            let header = match table.style() {
                TableStyle::Header => value.span().extract_header_span(lines.text.as_bytes()).range(),
                _ => 0..0,
            };
            Node::map(header, Layout::Table, entries(lines, table, Layout::Table))
        }
        Value::Array(items) => Node::list(
            0..0,
            Layout::Table,
            items.iter().map(|item| Entry::item(tables(lines, item))).collect(),
        ),
        _ => inline(lines, value),
    }
}

/// A value after an `=`.
fn inline(lines: Lines<'_>, value: &Item<'_>) -> Node {
    let span = value.span().range();
    match value.value() {
        Value::String(text) => Node::leaf(span, Data::Text((*text).into())),
        Value::Array(items) => Node::list(
            span,
            Layout::Flow,
            items.iter().map(|item| Entry::item(inline(lines, item))).collect(),
        ),
        Value::Table(table) => {
            let node = Node::map(span, Layout::Flow, entries(lines, table, Layout::Flow));
            // Dotted keys between braces interleave the entries, so such a table is rewritten whole.
            let is_dotted = node.entries.iter().any(|entry| entry.value.layout == Layout::Table);
            if is_dotted { Node::leaf(node.span, node.data) } else { node }
        }
        _ => Node::leaf(span.clone(), Data::Bare(lines.text[span].into())),
    }
}
