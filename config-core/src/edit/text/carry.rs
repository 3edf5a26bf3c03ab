//! Moves a value to another key, with its own text and its comments.

use std::ops::Range;

use super::data::Data;
use super::lines::{Lines, Splice, deletion, insertion, reindent};
use super::print::Style;
use super::tree::{Entry, Layout};
use super::{Dialect, Editor, block, flow, tables};
use crate::key::{KeyPath, Step};
use crate::migrate::Change;

/// A value that fits anywhere, to hold a place.
const PLACEHOLDER: u8 = 0;

/// An entry's text, lifted out of its place and its indentation.
#[derive(Default)]
struct Lifted {
    /// The comment lines above it, each with its line break.
    above: String,
    /// What follows its `:`, as a YAML map would hold it.
    value: Option<String>,
    /// The comment beside it.
    beside: String,
    /// The comments within `value`, as lines, for when that text does not fit its new place.
    within: String,
}

impl Editor {
    pub(super) fn carry(&mut self, from: &[Step], to: &[Step]) -> Result<(), String> {
        let Some(data) = self.root.data.get(from).filter(|_| !from.is_empty()).cloned() else {
            return Ok(());
        };
        let shared = from.iter().zip(to).take_while(|(from, to)| from.key() == to.key()).count();
        if shared == to.len() {
            return self.set(to, &data);
        }
        if shared == from.len() && self.root.data.get(&from[..shared - 1]).is_some_and(Data::is_map) {
            return self.sink(from, to, data);
        }
        let wanted = self.root.data.without(from).with(to, data.clone())?;
        if self.rename(from, to, &wanted).is_some_and(|splices| self.adopt(splices, &wanted).is_ok()) {
            return Ok(());
        }

        let (lifted, comments) = self.lift(from);
        self.remove_with(from, vec![deletion(comments)])?;
        self.place(to, data, &lifted)
    }

    /// Whether a move takes a written key to another map, so that its two halves can be made in either order.
    pub(super) fn is_between_maps(&self, from: &[Step], to: &[Step]) -> bool {
        self.spelt(from).is_some_and(|(entry, _)| entry.key.is_some())
            && self.root.find(to).parent.data.is_map()
            && from.iter().zip(to).any(|(from, to)| from.key() != to.key())
            && !self.is_rename(from, to)
    }

    /// Makes moves between maps that do not touch each other, taking each step of [`Self::carry`] for all at once.
    pub(super) fn carry_together(&mut self, moves: &[(&KeyPath, &KeyPath)]) -> Result<(), String> {
        let (mut loads, mut comments) = (Vec::new(), Vec::new());
        for (from, to) in moves {
            let (lifted, above) = self.lift(from.steps());
            loads.extend(self.root.data.get(from.steps()).map(|data| (to.steps(), data.clone(), lifted)));
            comments.push(deletion(above));
        }
        self.adopt(comments, &self.root.data.clone())?;
        self.apply_by_collection(
            moves.iter().map(|(_, to)| Change::Set((*to).clone(), PLACEHOLDER.into())).collect(),
        )?;
        self.apply_by_collection(moves.iter().map(|(from, _)| Change::Remove((*from).clone())).collect())?;

        let mut wanted = self.root.data.clone();
        for (to, data, _) in &loads {
            *wanted.slot(to)? = data.clone();
        }
        let pastes = loads.iter().filter_map(|(to, _, lifted)| self.paste(to, lifted.value.as_ref()?));
        if self.adopt(pastes.collect(), &wanted).is_err() {
            return loads.into_iter().try_for_each(|(to, data, lifted)| self.place(to, data, &lifted));
        }
        let comments = loads.iter().flat_map(|(to, _, it)| self.comments(to, it.above.clone(), &it.beside));
        self.adopt(comments.collect(), &wanted)
    }

    /// Whether a move changes only a name: of a key that stays in its map, or of a TOML table in each of its headers.
    pub(super) fn is_rename(&self, from: &[Step], to: &[Step]) -> bool {
        let stays = from.split_last().zip(to.split_last()).is_some_and(|(from, to)| from.1 == to.1);
        self.spelt(from).is_some_and(|(entry, _)| {
            entry.value.layout == Layout::Table
                || entry.key.is_some() && stays && self.root.data.get(to).is_none()
        })
    }

    /// The splices of a move, if it changes only a name.
    pub(super) fn rename(&self, from: &[Step], to: &[Step], wanted: &Data) -> Option<Vec<Splice>> {
        let (entry, layout) = self.spelt(from).filter(|_| self.is_rename(from, to))?;
        let style = Style::of(self, self.root.find(from).parent, false);
        if entry.value.layout == Layout::Table {
            let keys = tables::header_keys(wanted, to);
            let in_list = wanted.get(to.split_last()?.1)?.is_list();
            let headers = tables::statements(entry).into_iter().filter(|statement| statement.is_header);
            let renamed = headers.map(|header| {
                let is_item = self.text[header.span.clone()].starts_with("[[");
                let is_item = if header.span == entry.value.span { in_list } else { is_item };
                let keys: Vec<_> =
                    keys.iter().cloned().chain(header.keys.iter().map(|key| key.to_string())).collect();
                (header.span, tables::header(&style, &keys, is_item))
            });
            return Some(renamed.collect());
        }
        let ((_, span), name) = (entry.key.as_ref()?, to.last()?.key());
        Some(vec![(span.clone(), style.key(&name, &self.text[span.clone()], layout == Layout::Flow))])
    }

    /// Moves a value beneath its own key, which keeps its place and its comments.
    fn sink(&mut self, from: &[Step], to: &[Step], data: Data) -> Result<(), String> {
        let mut lifted = Lifted { above: String::new(), beside: String::new(), ..self.lift(from).0 };
        if let Some((entry, Layout::Block)) = self.spelt(from) {
            // The comment on the key's line stays there, so it is not carried as well.
            let is_inline = entry.value.layout != Layout::Block
                && !self.text[entry.value.span.clone()].starts_with(['|', '>']);
            let head = |value: &String| value.find('\n').unwrap_or(value.len());
            let comment = lifted
                .value
                .as_ref()
                .filter(|_| !is_inline)
                .and_then(|it| Some(it[..head(it)].find(" #")?..head(it)));
            lifted
                .value
                .iter_mut()
                .zip(comment)
                .for_each(|(value, comment)| value.replace_range(comment, ""));
        }
        let wanted = self.root.data.with(from, Data::Null)?.with(to, placeholder())?;
        self.write(from, &wanted)?;
        self.place(to, data, &lifted)
    }

    /// The text of the entry at `path`, and where the comments above it are.
    fn lift(&self, path: &[Step]) -> (Lifted, Range<usize>) {
        let Some((entry, layout)) = self.spelt(path) else { return (Lifted::default(), 0..0) };
        let (lines, value) = (self.lines(), &entry.value);
        let is_table = value.layout == Layout::Table;
        let start = if is_table {
            tables::statements(entry).first().map_or(0, |first| first.span.start)
        } else {
            entry.start
        };
        let opens_line = lines.opens_line(start);
        let floor = self.root.last_end_before(start).max(self.heading);
        let comments = if opens_line { lines.comments_above(start, floor) } else { 0..0 };
        let column = if layout == Layout::Block { lines.column(start) } else { lines.indent(start).len() };
        let lifted = |range: Range<usize>| reindent(&self.text[range], column, "");
        let above = lifted(comments.clone()).trim_start().to_owned();

        let is_lines = value.layout == Layout::Block || self.text[value.span.clone()].starts_with(['|', '>']);
        let ranges = match value.layout {
            Layout::Table => tables::remove(lines, entry).into_iter().map(|(range, _)| range).collect(),
            _ => std::iter::once(entry.lead..if is_lines { block::end(lines, entry) } else { entry.end() })
                .collect::<Vec<_>>(),
        };
        let within = comments_within(lines, entry, &ranges);
        let (value, beside) = match layout {
            _ if is_table => (None, String::new()),
            Layout::Block if value.layout == Layout::Block && !lines.opens_line(value.span.start) => {
                let step = lines.column(value.span.start) - column;
                (
                    Some(format!("\n{:step$}{}", "", lifted(value.span.start..block::end(lines, entry)))),
                    String::new(),
                )
            }
            Layout::Block if is_lines => (Some(lifted(entry.lead..block::end(lines, entry))), String::new()),
            Layout::Block => {
                (Some(lifted(entry.lead..entry.end())), lifted(entry.end()..block::end(lines, entry)))
            }
            _ => {
                let end = flow::end(lines, entry);
                let beside =
                    lines.closes_line(end).filter(|_| opens_line).map(|line_end| lifted(end..line_end));
                (Some(format!(" {}", lifted(value.span.clone()))), beside.unwrap_or_default())
            }
        };
        (Lifted { above, value, beside, within }, comments)
    }

    /// Sets `to`, spelt as `lifted` where that means the same there, and gives it the comments.
    fn place(&mut self, to: &[Step], data: Data, lifted: &Lifted) -> Result<(), String> {
        let wanted = self.root.data.with(to, data.clone())?;
        // A TOML list of tables has no place for a bare word.
        let in_tables = self.dialect == Dialect::Toml && self.root.find(to).parent.layout == Layout::Table;
        let is_item = to.split_last().and_then(|(_, parent)| wanted.get(parent)).is_some_and(Data::is_list);
        let mut is_pasted = false;
        if let Some(value) = lifted.value.as_ref().filter(|_| !(in_tables && is_item)) {
            self.set(to, &placeholder())?;
            is_pasted = self.paste(to, value).is_some_and(|splice| self.adopt(vec![splice], &wanted).is_ok());
        }
        self.set(to, &data)?;
        let above = lifted.above.clone() + if is_pasted { "" } else { &lifted.within };
        let comments = self.comments(to, above, &lifted.beside);
        if comments.is_empty() { Ok(()) } else { self.adopt(comments, &wanted) }
    }

    /// Puts a lifted value in place of the scalar at `to`.
    fn paste(&self, to: &[Step], value: &str) -> Option<Splice> {
        let (lines, (entry, layout)) = (self.lines(), self.spelt(to)?);
        if layout != Layout::Block {
            return Some((
                entry.value.span.clone(),
                reindent(value.trim_start(), 0, lines.indent(entry.start)),
            ));
        }
        let indent = " ".repeat(lines.column(entry.start));
        let text = match value.strip_prefix('\n').filter(|_| entry.key.is_none()) {
            Some(below) => {
                let first = below.trim_start_matches(' ');
                format!(" {}", reindent(first, below.len() - first.len(), &format!("{indent}  ")))
            }
            None => reindent(value, 0, &indent),
        };
        Some((entry.lead..entry.end(), text))
    }

    /// Puts comments around the entry at `to`. If it shares its line they all go above that.
    fn comments(&self, to: &[Step], mut above: String, beside: &str) -> Vec<Splice> {
        let (lines, place) = (self.lines(), self.root.find(to));
        let Some(entry) = place.entry() else { return Vec::new() };
        let mut splices = Vec::new();
        let (start, end) = match entry.value.layout {
            Layout::Table => {
                tables::statements(entry).first().map_or((0, 0), |first| (first.span.start, first.span.end))
            }
            _ => (entry.start, flow::end(lines, entry)),
        };
        let indent = lines.indent(start);
        let has_line = place.parent.layout != Layout::Flow || lines.opens_line(start);
        let is_block = self.text[entry.value.span.clone()].starts_with(['|', '>']);
        match lines.closes_line(end).filter(|_| has_line && !is_block) {
            _ if beside.trim().is_empty() => {}
            Some(line_end) => splices.push(insertion(line_end, reindent(beside, 0, indent))),
            None => above = format!("{above}{}\n", beside.trim()),
        }
        if !above.is_empty() {
            splices.push(insertion(lines.start(start), format!("{indent}{}", reindent(&above, 0, indent))));
        }
        splices
    }
}

/// The comments in `ranges`, which spell `entry`, each on a line.
fn comments_within(lines: Lines<'_>, entry: &Entry, ranges: &[Range<usize>]) -> String {
    let mut words = Vec::new();
    gather_words(lines, entry, &mut words);
    words.sort_by_key(|word| word.start);
    let mut words = words.into_iter().peekable();
    let mut comments = String::new();
    for range in ranges {
        let mut at = range.start;
        while at < range.end {
            let rest = &lines.text[at..];
            at = match words.next_if(|word| word.start <= at) {
                Some(word) => word.end.max(at),
                None if rest.starts_with(lines.comment) || rest.starts_with("/*") => {
                    let end = lines.skip_comments(at).max(at + 1);
                    comments.extend([&*reindent(lines.text[at..end].trim_end(), 0, ""), "\n"]);
                    end
                }
                None => at + rest.chars().next().map_or(1, char::len_utf8),
            };
        }
    }
    comments
}

/// The keys, headers and scalars of an entry, in which a comment mark is only text.
fn gather_words(lines: Lines<'_>, entry: &Entry, words: &mut Vec<Range<usize>>) {
    let span = entry.value.span.clone();
    words.extend(entry.key.as_ref().map(|(_, key)| entry.start..key.end));
    match entry.value.layout {
        Layout::Leaf if lines.text[span.clone()].starts_with(['|', '>']) => {
            words.push(lines.end(span.start)..span.end)
        }
        Layout::Leaf | Layout::Table => words.push(span),
        Layout::Flow | Layout::Block => {}
    }
    entry.value.entries.iter().for_each(|child| gather_words(lines, child, words));
}

fn placeholder() -> Data {
    Data::from(&PLACEHOLDER.into())
}
