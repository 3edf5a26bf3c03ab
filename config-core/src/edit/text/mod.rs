//! Changes one key of a text by splicing, so that no other byte can change.
//!
//! Each step reads its result again, and is refused unless that means exactly what was intended.

mod batch;
mod block;
mod carry;
mod data;
pub(super) mod dotenv;
mod flow;
mod gaps;
mod lines;
pub(super) mod markdown;
mod print;
mod read;
mod tables;
mod tree;

use data::Data;
use lines::{Lines, Splice};
use print::{Style, entries};
use tree::{Entry, Layout, Node, Place};

use crate::key::{KeyPath, Step};

/// The most steps that a collection is changed in, to keep its comments, before it is replaced whole.
const MOST_STEPS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Yaml,
    Json5,
    Toml,
}

/// A text that is being changed. After an error it is not to be used.
pub(super) struct Editor {
    dialect: Dialect,
    text: String,
    root: Node,
    /// The end of the comments that opened the text before any change. They are about the whole file.
    heading: usize,
}

impl Dialect {
    fn lines(self, text: &str) -> Lines<'_> {
        Lines { text, comment: if self == Dialect::Json5 { "//" } else { "#" } }
    }
}

impl Editor {
    /// Starts on a text that has no BOM.
    pub fn new(dialect: Dialect, text: String) -> Result<Editor, String> {
        let lines = dialect.lines(&text);
        match read::read(dialect, lines) {
            Some(root) if root.data.is_map() || root.data.is_list() => {
                Ok(Editor { dialect, heading: lines.heading(), text, root })
            }
            Some(_) => Err("the file does not hold a map of keys".to_owned()),
            None => Err("the file has a syntax error".to_owned()),
        }
    }

    /// The editor of another state of this text.
    fn with_text(&self, text: String) -> Result<Editor, String> {
        Ok(Editor { heading: self.heading, ..Editor::new(self.dialect, text)? })
    }

    /// Whether this stands at the given text, and so saves parsing it.
    pub fn holds(&self, dialect: Dialect, text: &str) -> bool {
        self.dialect == dialect && self.text == text
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn lines(&self) -> Lines<'_> {
        self.dialect.lines(&self.text)
    }

    /// The entry at `path` and the layout of its parent, if the text spells it out.
    fn spelt(&self, path: &[Step]) -> Option<(&Entry, Layout)> {
        let place = self.root.find(path);
        Some((place.entry().filter(|_| place.depth + 1 == path.len())?, place.parent.layout))
    }

    fn set(&mut self, path: &[Step], value: &Data) -> Result<(), String> {
        if self.dialect == Dialect::Toml && holds_null(value) {
            return Err("TOML has no null; unset the key instead".to_owned());
        }
        let old = self.root.data.get(path);
        if old == Some(value) {
            return Ok(());
        }
        let steps = old.map(|old| steps_between(old, value)).unwrap_or_default();
        let in_steps = match self.spelt(path).map(|(entry, _)| entry.value.layout) {
            Some(Layout::Table) => value.is_map() || entries(value).all(|(_, item)| item.is_map()),
            Some(Layout::Block | Layout::Flow) => steps.len() <= MOST_STEPS,
            Some(Layout::Leaf) | None => path.is_empty(),
        };
        if in_steps && !steps.is_empty() {
            return steps.into_iter().try_for_each(|(step, value)| {
                let path = [path, &[step]].concat();
                if let Some(value) = value { self.set(&path, value) } else { self.remove(&path) }
            });
        }
        self.write(path, &self.root.data.with(path, value.clone())?)
    }

    /// Makes the text mean `wanted`, which differs from it only at `path`.
    fn write(&mut self, path: &[Step], wanted: &Data) -> Result<(), String> {
        if path.is_empty() {
            return Err("the file must hold a map of keys".to_owned());
        }
        if self.root.layout == Layout::Leaf {
            // A JSON5 text with no value yet.
            let text = Style::of(self, &self.root, false).spread(wanted, "");
            return self.adopt(vec![self.lines().append(&text)], wanted);
        }
        let place = self.root.find(path);
        let in_tables = place.parent.layout == Layout::Table && place.parent.data.is_list();
        if in_tables && !wanted.get(&path[..=place.depth]).is_some_and(Data::is_map) {
            return Err("a list of TOML tables takes only tables".to_owned());
        }
        if place.entry().is_some_and(|entry| entry.value.layout == Layout::Table) {
            self.remove(&path[..=place.depth])?;
            return self.write(path, wanted);
        }
        let splices = self.splices(path, wanted, false)?;
        self.adopt(splices, wanted).or_else(|_| self.adopt(self.splices(path, wanted, true)?, wanted))
    }

    /// Writes what `wanted` holds at the first step of `path` that the text does not spell as a collection.
    fn splices(&self, path: &[Step], wanted: &Data, careful: bool) -> Result<Vec<Splice>, String> {
        let (lines, place) = (self.lines(), self.root.find(path));
        let Place { parent, holder, depth, .. } = place;
        let style = &Style::of(self, parent, careful);
        let inherited = || "it is inherited through `<<`; change the map that it comes from".to_owned();
        let data = wanted.get(&path[..=depth]).ok_or_else(inherited)?;
        let name = path[depth].key();
        let new = (parent.data.is_map().then_some(&*name), data);
        Ok(match (place.entry(), parent.layout, holder) {
            (Some(entry), Layout::Block, _) => block::replace(lines, style, entry, data),
            (Some(entry), ..) => flow::replace(lines, style, entry, data),
            (None, Layout::Block, _) => block::insert(lines, style, parent, new),
            (None, Layout::Table, _) => tables::insert(
                lines,
                style,
                (&self.root, parent),
                &tables::header_keys(wanted, &path[..depth]),
                new,
            ),
            // Block style has no other way to write an empty collection, so these brackets are not a choice.
            (None, _, Some((holder, Layout::Block))) if parent.span.len() == 2 => {
                block::replace(lines, style, holder, wanted.get(&path[..depth]).ok_or_else(inherited)?)
            }
            (None, ..) => match parent.entries.last() {
                Some(last) => {
                    // One of several new keys may have another after it.
                    let final_key = wanted.get(&path[..depth]).and_then(Data::last_key);
                    let is_new = self.root.data.get(&path[..=depth]).is_none();
                    flow::insert(lines, style, last, new, is_new && final_key != new.0)
                }
                None => {
                    let has_line = holder.is_none_or(|(holder, _)| lines.opens_line(holder.start));
                    vec![flow::fill(lines, style, parent, new, has_line && self.dialect == Dialect::Json5)]
                }
            },
        })
    }

    /// Removes the entry at `path`. A key that is written twice goes twice.
    fn remove(&mut self, path: &[Step]) -> Result<(), String> {
        self.remove_with(path, Vec::new())?;
        while self.spelt(path).is_some_and(|(entry, _)| entry.key.is_some())
            && self.root.data.get(path).is_some()
        {
            self.remove_with(path, Vec::new())?;
        }
        Ok(())
    }

    /// Removes the entry at `path`, and makes the `splices` that go with that.
    fn remove_with(&mut self, path: &[Step], mut splices: Vec<Splice>) -> Result<(), String> {
        let Some((_, above)) = path.split_last() else { return self.set(path, &Data::empty_map()) };
        if self.root.data.get(path).is_none() {
            return Ok(());
        }
        let (wanted, place) = (self.root.data.without(path), self.root.find(path));
        let Some(index) = place.index.filter(|_| place.depth == above.len()) else {
            return self.write(path, &wanted);
        };
        let parent = place.parent;
        splices.extend(self.removal(&place, index));
        let (is_map, is_table) = (parent.data.is_map(), parent.layout == Layout::Table);
        let has_merge = parent.has_merge();
        let edited = self.spliced(splices)?;
        match edited.root.data.get(path) {
            // A repeat of the key, or the one that `<<` brings, shows instead.
            Some(other) if is_map && (has_merge || edited.spelt(path).is_some()) => {
                let wanted = wanted.with(path, other.clone())?;
                self.accept(edited, &wanted)
            }
            // A table with no header of its own went with its last key, and is put back empty.
            None if is_table && edited.root.data.get(above).is_none() => {
                *self = edited;
                self.write(above, &wanted)
            }
            _ => self.accept(edited, &wanted),
        }
    }

    fn removal(&self, place: &Place<'_>, index: usize) -> Vec<Splice> {
        let (lines, parent) = (self.lines(), place.parent);
        match parent.layout {
            Layout::Block => block::remove(lines, parent, index, place.holder.map(|(holder, _)| holder)),
            Layout::Table => tables::remove(lines, &parent.entries[index]),
            _ => flow::remove(lines, parent, index),
        }
    }

    fn spliced(&self, splices: Vec<Splice>) -> Result<Editor, String> {
        self.with_text(self.lines().spliced(splices)).map_err(|_| match self.dialect {
            Dialect::Yaml => {
                "the file would no longer parse; an alias may need an anchor that is in this value".to_owned()
            }
            _ => "the file would no longer parse".to_owned(),
        })
    }

    /// Makes `splices` if the result means `wanted`, and otherwise changes nothing.
    fn adopt(&mut self, splices: Vec<Splice>, wanted: &Data) -> Result<(), String> {
        self.accept(self.spliced(splices)?, wanted)
    }

    fn accept(&mut self, edited: Editor, wanted: &Data) -> Result<(), String> {
        if edited.root.data == *wanted {
            *self = edited;
            return Ok(());
        }
        let other: KeyPath = edited.root.data.difference(wanted);
        let place = self.root.find(other.steps());
        let is_shared = match place.entry() {
            Some(entry) => entry.value.has_merge() || self.text[entry.value.span.clone()].starts_with('*'),
            None => place.parent.has_merge(),
        };
        Err(match is_shared && !other.is_root() {
            true => format!("the change would spread to `{other}` through an anchor"),
            false => "the file's layout gives no safe way to write it".to_owned(),
        })
    }
}

fn holds_null(data: &Data) -> bool {
    *data == Data::Null || entries(data).any(|(_, value)| holds_null(value))
}

/// The children to set, and then those to remove, to turn one collection into another of its kind.
fn steps_between<'d>(old: &Data, new: &'d Data) -> Vec<(Step, Option<&'d Data>)> {
    match (old, new) {
        (Data::Map(old), Data::Map(new)) => {
            let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
            let gone = old.keys().filter(|key| !new.contains_key(*key));
            let steps = changed.map(|(key, value)| (key, Some(value))).chain(gone.map(|key| (key, None)));
            steps.map(|(key, value)| (Step::from(&**key), value)).collect()
        }
        (Data::List(old), Data::List(new)) => {
            // Items that change where they stand keep their comments, unless they only trade places.
            let changed = || new.iter().enumerate().filter(|(index, item)| old.get(*index) != Some(item));
            let is_few = old.len() == new.len() && changed().count() <= MOST_STEPS;
            if is_few && !changed().any(|(_, item)| old.contains(item)) {
                return changed().map(|(index, item)| (index.into(), Some(item))).collect();
            }
            let mut added = new.iter().peekable();
            let gone: Vec<_> =
                (0..old.len()).filter(|index| added.next_if_eq(&&old[*index]).is_none()).collect();
            let added = added.zip(old.len()..).map(|(value, index)| (index.into(), Some(value)));
            added.chain(gone.into_iter().rev().map(|index| (index.into(), None))).collect()
        }
        _ => Vec::new(),
    }
}
