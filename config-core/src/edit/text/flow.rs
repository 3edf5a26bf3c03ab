//! Edits between brackets: JSON5, YAML's flow style, and TOML's arrays and inline tables.

use super::data::Data;
use super::lines::{Lines, Splice, deletion, insertion};
use super::print::Style;
use super::tree::{Entry, Node};

/// Writes `data` in place of an entry's value.
pub(super) fn replace(lines: Lines<'_>, style: &Style, entry: &Entry, data: &Data) -> Vec<Splice> {
    let old = entry.value.span.clone();
    let style = style.quoted_like(&lines.text[old.clone()]);
    let was_one_line = entry.value.data.has_children() && !lines.spans_lines(old.clone());
    let new = match lines.opens_line(entry.start) && !was_one_line {
        true => style.spread(data, lines.indent(entry.start)),
        false => style.inline(data, true),
    };
    let gap = if old.is_empty() && old.start == entry.lead { " " } else { "" };
    vec![(old, format!("{gap}{new}"))]
}

/// Adds an entry after the `last` of a collection. If it `is_followed` by another new one, it needs a comma.
pub(super) fn insert(
    lines: Lines<'_>,
    style: &Style,
    last: &Entry,
    (key, data): (Option<&str>, &Data),
    is_followed: bool,
) -> Vec<Splice> {
    let style =
        &if key.is_none() { style.quoted_like(&lines.text[last.value.span.clone()]) } else { style.clone() };
    if !lines.opens_line(last.start) {
        return vec![insertion(last.end(), format!(", {}{}", style.lead(key), style.inline(data, true)))];
    }
    let indent = lines.indent(last.start);
    let comma = lines.after(last.end(), ',');
    let end = comma.unwrap_or(last.end());
    let tail = if comma.is_some() || is_followed { "," } else { "" };
    let new = format!("\n{indent}{}{}{tail}", style.lead(key), style.spread(data, indent));
    let joint = comma.is_none().then(|| insertion(end, ",".to_owned()));
    joint.into_iter().chain([insertion(lines.closes_line(end).unwrap_or(end), new)]).collect()
}

/// Gives an empty collection its first entry, after any comments in it. If it `may_spread`, it grows onto new lines.
pub(super) fn fill(
    lines: Lines<'_>,
    style: &Style,
    parent: &Node,
    (key, data): (Option<&str>, &Data),
    may_spread: bool,
) -> Splice {
    let inside = parent.span.start + 1..parent.span.end - 1;
    let end = inside.start + lines.text[inside.clone()].trim_end().len();
    let outer = lines.indent(parent.span.start);
    let indent = format!("{outer}{}", style.indent);
    let comma = if style.trailing_comma { "," } else { "" };
    let own_line = format!("\n{indent}{}{}{comma}", style.lead(key), style.spread(data, &indent));
    if lines.spans_lines(end..inside.end) {
        insertion(lines.end(end), own_line)
    } else if may_spread && (key.is_some() || data.has_children()) {
        (end..inside.end, format!("{own_line}\n{outer}"))
    } else {
        let padding = style.padding(key.iter().len());
        (end..inside.end, format!("{padding}{}{}{padding}", style.lead(key), style.inline(data, true)))
    }
}

/// The end of an entry, after its comma if it has one.
pub(super) fn end(lines: Lines<'_>, entry: &Entry) -> usize {
    lines.after(entry.end(), ',').unwrap_or(entry.end())
}

/// Takes an entry out of `parent`, with the comment that ends its line if it has that line to itself.
pub(super) fn remove(lines: Lines<'_>, parent: &Node, index: usize) -> Vec<Splice> {
    let entry = &parent.entries[index];
    let end = end(lines, entry);
    let has_comma = end > entry.end();
    let range = match (lines.opens_line(entry.start), lines.closes_line(end)) {
        (true, Some(line_end)) => lines.start(entry.start)..lines.next(line_end),
        (true, None) => entry.start..lines.skip_spaces(end),
        (false, None) if index + 1 < parent.entries.len() => entry.start..lines.skip_spaces(end),
        (false, None) if index == 0 => lines.skip_spaces_back(entry.start)..lines.skip_spaces(end),
        (false, _) => lines.skip_spaces_back(entry.start)..end,
    };
    // A collection with no trailing comma does not gain one.
    let before = parent.entries[..index].last().filter(|_| !has_comma);
    let comma = before.and_then(|before| lines.after(before.end(), ','));
    comma.map(|after| after - 1..after).into_iter().chain([range]).map(deletion).collect()
}
