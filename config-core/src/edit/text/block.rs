//! Edits in YAML's block style.

use super::data::Data;
use super::lines::{Lines, Splice, deletion, insertion};
use super::print::{Style, entries};
use super::tree::{Entry, Layout, Node};
use crate::document::quote::needs_escape;

/// An entry that starts at `column`: a key, or else a dash, and its value.
fn print_entry(style: &Style, (key, data): (Option<&str>, &Data), column: usize) -> String {
    match key {
        Some(key) => format!("{}:{}", style.key(key, "", false), print_value(style, data, column, false)),
        None => format!("-{}", print_value(style, data, column, true)),
    }
}

/// What follows the `:` or `-` of an entry at `column`. A `compact` collection starts on the dash's line.
fn print_value(style: &Style, data: &Data, column: usize, compact: bool) -> String {
    if !data.has_children() {
        let literal = if let Data::Text(text) = data { literal(style, text, column) } else { None };
        return format!(" {}", literal.unwrap_or_else(|| style.inline(data, false)));
    }
    let step = if data.is_list() { style.list_indent } else { style.indent.len() };
    let column = column + if compact { 2 } else { step };
    let line = |entry| format!("\n{:column$}{}", "", print_entry(style, entry, column));
    let lines: String = entries(data).map(line).collect();
    if compact { format!(" {}", lines.trim_start_matches(['\n', ' '])) } else { lines }
}

/// Text of several lines as a `|` block, where that needs no indentation or keep indicator.
fn literal(style: &Style, text: &str, column: usize) -> Option<String> {
    let body = text.strip_suffix('\n').unwrap_or(text);
    // A line of `---`, however far in, would close Markdown front matter.
    let fits = text.contains('\n') && !body.is_empty() && body.trim() == body && !body.contains("---");
    if style.careful || !fits || body.contains(|c| c != '\n' && needs_escape(c)) {
        return None;
    }
    let column = column + style.indent.len();
    let line = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("\n{:column$}{line}", "") };
    let header = if body.len() < text.len() { "|" } else { "|-" };
    Some(header.to_owned() + &body.split('\n').map(line).collect::<String>())
}

/// The end of an entry's last line. Comments below it that are indented further belong to it.
pub(super) fn end(lines: Lines<'_>, entry: &Entry) -> usize {
    let column = lines.column(entry.start);
    let mut end = lines.end(entry.end());
    loop {
        let next = lines.text.len() - lines.text[end..].trim_start_matches([' ', '\t', '\r', '\n']).len();
        if !lines.text[next..].starts_with('#') || lines.column(next) <= column {
            return end;
        }
        end = lines.end(next);
    }
}

/// Writes `data` in place of an entry's value. Its anchor, and the comment on its first line, stay.
pub(super) fn replace(lines: Lines<'_>, style: &Style, entry: &Entry, data: &Data) -> Vec<Splice> {
    let old = &entry.value;
    let old_text = &lines.text[old.span.clone()];
    let mut style = style.quoted_like(if old.layout == Layout::Leaf { old_text } else { "" });
    let is_flat_list =
        data.is_list() && old.data.is_list() && !entries(data).any(|(_, item)| item.has_children());
    let stays_flow =
        old.layout == Layout::Flow && data.has_children() && (old.data.has_children() || is_flat_list);
    let before = &lines.text[entry.lead..old.span.start];
    let properties =
        || before.lines().flat_map(|line| line.split_whitespace().take_while(|word| !word.starts_with('#')));
    let anchor = properties().find(|word| word.starts_with('&'));
    let compact = entry.key.is_none() && anchor.is_none();
    if entry.key.is_none() && !compact {
        // Beneath a dash, a list must stand in.
        style.list_indent = style.indent.len();
    }
    let mut new = match stays_flow {
        true => format!(" {}", style.inline(data, false)),
        false => print_value(&style, data, lines.column(entry.start), compact),
    };

    let was_lines = old.layout == Layout::Block || old_text.starts_with(['|', '>']);
    let is_tagged = properties().any(|word| word.starts_with('!'));
    if !(was_lines || is_tagged || data.has_children() && !stays_flow || new.contains('\n')) {
        return vec![(old.span.clone(), new.split_off(usize::from(!old_text.is_empty())))];
    }
    let last_end = lines.end(old.span.end);
    let from =
        if was_lines || lines.spans_lines(entry.lead..old.span.start) { entry.lead } else { old.span.end };
    let is_compact = old.layout == Layout::Block && !lines.spans_lines(entry.lead..old.span.start);
    let head = if is_compact { "" } else { &lines.text[from..lines.end(from)] };
    let comment = head.find('#').map_or("", |mark| &head[head[..mark].trim_end().len()..]);
    new.insert_str(new.find('\n').unwrap_or(new.len()), comment);
    vec![(entry.lead..last_end, anchor.map_or(String::new(), |anchor| format!(" {anchor}")) + &new)]
}

/// Adds an entry at the end of `parent`.
pub(super) fn insert(
    lines: Lines<'_>,
    style: &Style,
    parent: &Node,
    entry: (Option<&str>, &Data),
) -> Vec<Splice> {
    let Some(last) = parent.entries.last() else {
        // Only the root can be empty. Its span is a `null`, or the place where its keys belong.
        let (span, new) = (parent.span.clone(), print_entry(style, entry, 0));
        return vec![match span.start == lines.text.len() {
            true => lines.append(&new),
            false if span.is_empty() => (span, new + "\n"),
            false if lines.opens_line(span.start) => (lines.start(span.start)..span.end, new),
            false => (span, format!("\n{new}")),
        }];
    };
    let column = lines.column(last.start);
    let sibling = if entry.0.is_none() && !entry.1.has_children() { last.value.span.clone() } else { 0..0 };
    let new = print_entry(&style.quoted_like(&lines.text[sibling]), entry, column);
    let end = end(lines, last);
    // A line break after a `|` block that ends the text would become part of that block.
    if style.careful && end == lines.text.len() && entry.0.is_some() {
        return vec![insertion(last.start, format!("{new}\n{:column$}", ""))];
    }
    vec![insertion(end, format!("\n{:column$}{new}", ""))]
}

/// Takes an entry out of `parent`. If it was the only one, `holder` is left with empty brackets.
pub(super) fn remove(lines: Lines<'_>, parent: &Node, index: usize, holder: Option<&Entry>) -> Vec<Splice> {
    let entry = &parent.entries[index];
    let end = end(lines, entry);
    let empty = if parent.data.is_list() { "[]" } else { "{}" };
    if !lines.opens_line(entry.start) {
        // It shares the line of a dash, which passes to the next entry.
        let Some(next) = parent.entries.get(index + 1) else {
            return vec![(entry.start..end, empty.to_owned())];
        };
        let start = lines.start(entry.start);
        let dash = (lines.start(next.start)..next.start, lines.text[start..entry.start].to_owned());
        return vec![deletion(start..lines.next(end)), dash];
    }
    let mut splices = vec![deletion(lines.start(entry.start)..lines.next(end))];
    if let Some(holder) = holder.filter(|_| parent.entries.len() == 1) {
        let head = &lines.text[holder.lead..lines.end(holder.lead)];
        let properties = head.split('#').next().unwrap_or_default().trim_end();
        splices.push(insertion(holder.lead + properties.len(), format!(" {empty}")));
    }
    splices
}
