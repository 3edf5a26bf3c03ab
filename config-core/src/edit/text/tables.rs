//! Edits among TOML's headers and `key = value` lines.

use std::ops::Range;

use super::data::Data;
use super::lines::{Lines, Splice, deletion, insertion};
use super::print::{Style, entries};
use super::tree::{Entry, Layout, Node};
use crate::key::Step;

/// A header or a `key = value`.
pub(super) struct Statement<'t> {
    pub span: Range<usize>,
    /// The keys that lead to it from where the search began. Headers do not spell indexes.
    pub keys: Vec<&'t str>,
    pub is_header: bool,
}

/// The statements that spell `entry`, in the order of the text.
pub(super) fn statements(entry: &Entry) -> Vec<Statement<'_>> {
    let mut found = Vec::new();
    gather(entry, &mut Vec::new(), &mut found);
    found.sort_by_key(|statement| statement.span.start);
    found
}

fn gather<'t>(entry: &'t Entry, keys: &mut Vec<&'t str>, found: &mut Vec<Statement<'t>>) {
    let is_header = entry.value.layout == Layout::Table;
    if !entry.value.span.is_empty() {
        let start = if is_header { entry.value.span.start } else { entry.start };
        found.push(Statement { span: start..entry.end(), keys: keys.clone(), is_header });
    }
    for child in entry.value.entries.iter().filter(|_| is_header) {
        let depth = keys.len();
        keys.extend(child.key.as_ref().map(|(key, _)| &**key));
        gather(child, keys, found);
        keys.truncate(depth);
    }
}

/// The keys of `path`, less the steps that are list indexes in `root`.
pub(super) fn header_keys(root: &Data, path: &[Step]) -> Vec<String> {
    let is_key = |depth: &usize| !root.get(&path[..*depth]).is_some_and(Data::is_list);
    (0..path.len()).filter(is_key).map(|depth| path[depth].key().into_owned()).collect()
}

pub(super) fn header(style: &Style, keys: &[String], is_item: bool) -> String {
    let name = keys.iter().map(|key| style.key(key, "", false)).collect::<Vec<_>>().join(".");
    if is_item { format!("[[{name}]]") } else { format!("[{name}]") }
}

fn is_table(data: &Data) -> bool {
    let is_tables = data.is_list() && entries(data).all(|(_, item)| item.is_map());
    data.has_children() && (data.is_map() || is_tables)
}

/// A table or a list of tables under headers, each after a blank line.
fn print_tables(style: &Style, keys: &[String], data: &Data, is_item: bool) -> String {
    if data.is_list() {
        return entries(data).map(|(_, item)| print_tables(style, keys, item, true)).collect();
    }
    let (tables, pairs): (Vec<_>, Vec<_>) = entries(data).partition(|(_, value)| is_table(value));
    let mut text = String::new();
    if is_item || !pairs.is_empty() || tables.is_empty() {
        text = format!("\n\n{}", header(style, keys, is_item));
    }
    text.extend(
        pairs.into_iter().map(|(key, value)| format!("\n{}{}", style.lead(key), style.inline(value, true))),
    );
    for (key, value) in tables {
        text += &print_tables(style, &[keys, &[key.unwrap_or_default().to_owned()]].concat(), value, false);
    }
    text
}

/// The last `key = value` that reaches `table` or passes through it by a dotted key.
fn last_pair<'t>(lines: Lines<'_>, table: &'t Node) -> Option<&'t Entry> {
    let pairs = table.entries.iter().filter_map(|entry| match entry.value.layout {
        Layout::Table if entry.value.span.is_empty() && entry.value.data.is_map() => {
            last_pair(lines, &entry.value).filter(|_| !lines.text[entry.start..].starts_with('['))
        }
        Layout::Table => None,
        _ => Some(entry),
    });
    pairs.max_by_key(|pair| pair.start)
}

/// Adds an entry to `parent`, a table or list of tables that the header keys `keys` name.
pub(super) fn insert(
    lines: Lines<'_>,
    style: &Style,
    (root, parent): (&Node, &Node),
    keys: &[String],
    (key, data): (Option<&str>, &Data),
) -> Vec<Splice> {
    let is_root = std::ptr::eq(root, parent);
    let has_header = !parent.span.is_empty();
    let last = last_pair(lines, parent);
    let is_dotted = !is_root && !has_header && last.is_some();
    let pair = format!("{}{}", style.lead(key), style.inline(data, true));

    if key.is_some() && (is_dotted || !is_table(data) && (is_root || has_header)) {
        let Some(last) = last else {
            let first = root.entries.iter().flat_map(statements).map(|found| found.span.start).min();
            return vec![match first {
                _ if has_header => insertion(lines.end(parent.span.end), format!("\n{pair}")),
                Some(first) => {
                    insertion(lines.comments_above(first, lines.heading()).start, format!("{pair}\n\n"))
                }
                None => lines.append(&pair),
            }];
        };
        let dots = if is_dotted { dotted_prefix(style, root, keys, last.start) } else { String::new() };
        return vec![insertion(lines.end(last.end()), format!("\n{}{dots}{pair}", lines.indent(last.start)))];
    }

    let tables = match key {
        None => print_tables(style, keys, data, true),
        Some(key) if is_table(data) => print_tables(style, &[keys, &[key.to_owned()]].concat(), data, false),
        Some(_) => format!("\n\n{}\n{pair}", header(style, keys, false)),
    };
    vec![match parent.last_end_before(usize::MAX) {
        0 => lines.append(tables.trim_start()),
        end => insertion(lines.end(end), tables),
    }]
}

/// The dotted keys that lead to the table at `keys` from the header that is in force at `at`.
fn dotted_prefix(style: &Style, root: &Node, keys: &[String], at: usize) -> String {
    let headers =
        root.entries.iter().flat_map(statements).filter(|found| found.is_header && found.span.start < at);
    let depth = headers.max_by_key(|found| found.span.start).map_or(0, |found| found.keys.len() + 1);
    keys.iter().skip(depth).map(|key| style.key(key, "", false) + ".").collect()
}

/// Takes out each line of `entry`, and the comments between a header and its last key.
pub(super) fn remove(lines: Lines<'_>, entry: &Entry) -> Vec<Splice> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for Statement { span, .. } in statements(entry) {
        let own = lines.start(span.start)..lines.next(span.end);
        match ranges.last_mut() {
            Some(last) if lines.skip_blank(last.end) == span.start => last.end = own.end,
            _ => ranges.push(own),
        }
    }
    ranges.into_iter().map(deletion).collect()
}
