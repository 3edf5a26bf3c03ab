//! Where each key and value stands in a text, in one form for every format.

use std::ops::Range;
use std::rc::Rc;

use super::data::Data;
use crate::key::Step;

/// How a value is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// As one piece, which is replaced whole: a scalar or an alias.
    Leaf,
    /// Between brackets, with commas.
    Flow,
    /// By indentation, as in YAML.
    Block,
    /// By headers and dotted keys, as in TOML. The span is that of the header, or empty.
    Table,
}

#[derive(Debug)]
pub(super) struct Node {
    /// The value's own text, after any anchor or tag.
    pub span: Range<usize>,
    pub layout: Layout,
    pub entries: Vec<Entry>,
    pub data: Data,
}

/// A key with its value, or an item of a list.
#[derive(Debug)]
pub(super) struct Entry {
    /// Its first byte.
    pub start: usize,
    /// Its key, and where that is written.
    pub key: Option<(Rc<str>, Range<usize>)>,
    /// The byte after the `:`, `=` or `-` that leads to the value.
    pub lead: usize,
    pub value: Node,
}

impl Entry {
    /// An item with nothing before its value.
    pub fn item(value: Node) -> Entry {
        Entry { start: value.span.start, key: None, lead: value.span.start, value }
    }

    pub fn end(&self) -> usize {
        self.value.span.end
    }
}

/// The entry that a path leads to, as far as the text spells it out.
pub(super) struct Place<'t> {
    /// The last collection on the path.
    pub parent: &'t Node,
    /// The entry that holds `parent`, and its layout there, unless that is the root.
    pub holder: Option<(&'t Entry, Layout)>,
    /// How many steps lead to `parent`.
    pub depth: usize,
    /// The position in `parent` of the next step, if it is written.
    pub index: Option<usize>,
}

impl<'t> Place<'t> {
    pub fn entry(&self) -> Option<&'t Entry> {
        self.parent.entries.get(self.index?)
    }
}

impl Node {
    pub fn leaf(span: Range<usize>, data: Data) -> Node {
        Node { span, layout: Layout::Leaf, entries: Vec::new(), data }
    }

    pub fn list(span: Range<usize>, layout: Layout, entries: Vec<Entry>) -> Node {
        let data = Data::List(Rc::new(entries.iter().map(|entry| entry.value.data.clone()).collect()));
        Node { span, layout, entries, data }
    }

    pub fn map(span: Range<usize>, layout: Layout, entries: Vec<Entry>) -> Node {
        let pairs = entries
            .iter()
            .filter_map(|entry| Some((entry.key.as_ref()?.0.clone(), entry.value.data.clone())));
        Node { span, layout, data: Data::Map(Rc::new(pairs.collect())), entries }
    }

    /// Whether this map takes keys from others through `<<`.
    pub fn has_merge(&self) -> bool {
        self.entries.iter().any(|entry| entry.key.as_ref().is_some_and(|(key, _)| &**key == "<<"))
    }

    fn position(&self, step: &Step) -> Option<usize> {
        if self.data.is_list() {
            return step.index().filter(|index| *index < self.entries.len());
        }
        let wanted = step.key();
        self.entries.iter().rposition(|entry| entry.key.as_ref().is_some_and(|(key, _)| **key == *wanted))
    }

    /// Follows `path` from this root until it ends, meets a leaf, or names what is not written.
    pub fn find(&self, path: &[Step]) -> Place<'_> {
        let mut place = Place { parent: self, holder: None, depth: 0, index: None };
        for (depth, step) in path.iter().enumerate() {
            place.index = place.parent.position(step);
            match place.entry() {
                Some(entry) if depth + 1 < path.len() && entry.value.layout != Layout::Leaf => {
                    let holder = Some((entry, place.parent.layout));
                    place = Place { parent: &entry.value, holder, depth: depth + 1, index: None };
                }
                _ => break,
            }
        }
        place
    }

    /// The first answer that `ask` gives for an entry, here or beneath.
    pub fn search<T>(&self, ask: &impl Fn(&Entry) -> Option<T>) -> Option<T> {
        self.entries.iter().find_map(|entry| ask(entry).or_else(|| entry.value.search(ask)))
    }

    /// The end of the last value that closes at or before `at`.
    pub fn last_end_before(&self, at: usize) -> usize {
        let inner = self.entries.iter().map(|entry| entry.value.last_end_before(at));
        inner.chain(Some(self.span.end).filter(|end| *end <= at)).max().unwrap_or(0)
    }
}
