//! The tree of a TOML text.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::document::toml::with_line_feeds;
use crate::edit::text::data::Data;
use crate::edit::text::lines::Lines;
use crate::edit::text::tree::{Entry, Layout, Node};

pub(super) fn read(lines: Lines<'_>) -> Option<Node> {
    let text = with_line_feeds(lines.text);
    let root = DeTable::parse(&text).ok()?;
    Some(Node::map(0..0, Layout::Table, entries(lines, root.get_ref(), Layout::Table)))
}

fn entries(lines: Lines<'_>, table: &DeTable<'_>, layout: Layout) -> Vec<Entry> {
    let entries = table.iter().map(|(key, value)| {
        let span = key.span();
        let is_pair = lines.after(span.end, '=').is_some();
        let start =
            if layout == Layout::Table { lines.skip_spaces(lines.start(span.start)) } else { span.start };
        let value = if is_pair { inline(lines, value) } else { tables(lines, value) };
        Entry { start, key: Some((key.get_ref().as_ref().into(), span)), lead: value.span.start, value }
    });
    let mut entries: Vec<Entry> = entries.collect();
    entries.sort_by_key(|entry| entry.start);
    entries
}

/// A value that headers or dotted keys spell.
fn tables(lines: Lines<'_>, value: &Spanned<DeValue<'_>>) -> Node {
    match value.get_ref() {
        DeValue::Table(table) => {
            let header = if lines.text[value.span()].starts_with('[') { value.span() } else { 0..0 };
            Node::map(header, Layout::Table, entries(lines, table, Layout::Table))
        }
        DeValue::Array(items) => Node::list(
            0..0,
            Layout::Table,
            items.iter().map(|item| Entry::item(tables(lines, item))).collect(),
        ),
        _ => inline(lines, value),
    }
}

/// A value after an `=`.
fn inline(lines: Lines<'_>, value: &Spanned<DeValue<'_>>) -> Node {
    let span = value.span();
    match value.get_ref() {
        DeValue::String(text) => Node::leaf(span, Data::Text(text.as_ref().into())),
        DeValue::Array(items) => Node::list(
            span,
            Layout::Flow,
            items.iter().map(|item| Entry::item(inline(lines, item))).collect(),
        ),
        DeValue::Table(table) => {
            let node = Node::map(span, Layout::Flow, entries(lines, table, Layout::Flow));
            // Dotted keys between braces interleave the entries, so such a table is rewritten whole.
            let is_dotted = node.entries.iter().any(|entry| entry.value.layout == Layout::Table);
            if is_dotted { Node::leaf(node.span, node.data) } else { node }
        }
        _ => Node::leaf(span.clone(), Data::Bare(lines.text[span].into())),
    }
}
