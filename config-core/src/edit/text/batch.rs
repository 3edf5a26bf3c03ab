//! Makes changes that do not touch each other together, so that many of them take few parses.

use std::collections::{HashSet, VecDeque};
use std::mem::discriminant;

use indexmap::IndexSet;

use super::Editor;
use super::data::Data;
use super::tree::Layout;
use crate::key::{KeyPath, Step};
use crate::migrate::Change;

/// How many waiting changes in a row end the search for more that are free.
const PATIENCE: usize = 64;

/// The values that earlier changes touch.
#[derive(Default)]
struct Taken {
    own: HashSet<Vec<String>>,
    above: HashSet<Vec<String>>,
}

impl Taken {
    /// Takes the value at `path`, and says whether it was clear of all the others.
    fn take(&mut self, path: &[Step]) -> bool {
        let keys: Vec<String> = path.iter().map(|step| step.key().into_owned()).collect();
        let prefixes = || (0..=keys.len()).map(|depth| &keys[..depth]);
        let is_free = !self.above.contains(&keys) && !prefixes().any(|prefix| self.own.contains(prefix));
        self.above.extend(prefixes().map(<[_]>::to_vec));
        self.own.insert(keys);
        is_free
    }
}

impl Editor {
    /// Makes the changes as if in order, or says why not.
    pub fn apply(&mut self, changes: &[Change]) -> Result<(), String> {
        let mut waiting: VecDeque<&Change> = changes.iter().collect();
        while !waiting.is_empty() {
            let free = self.take_free(&mut waiting);
            self.apply_together(free)?;
        }
        Ok(())
    }

    /// Takes the changes that need not wait for another. Each collection gives one, or a run of one kind at
    /// different keys, so that new keys keep their order.
    fn take_free<'c>(&self, waiting: &mut VecDeque<&'c Change>) -> Vec<&'c Change> {
        let (mut collections, mut keys) = (Taken::default(), Taken::default());
        let (mut free, mut later, mut misses, mut run) = (Vec::new(), Vec::new(), 0, None);
        while let Some(change) = (misses < PATIENCE).then(|| waiting.pop_front()).flatten() {
            let scope = self.scope(change);
            let own_run = self.is_apart(change, &mut keys).then_some((scope, discriminant(change)));
            let is_free = collections.take(scope) || own_run.is_some() && own_run == run;
            (run, misses) = if is_free { (own_run, 0) } else { (None, misses + 1) };
            if is_free { &mut free } else { &mut later }.push(change);
        }
        later.into_iter().rev().for_each(|change| waiting.push_front(change));
        free
    }

    /// The deepest collection in the text that holds all that a change touches.
    fn scope<'c>(&self, change: &'c Change) -> &'c [Step] {
        let parent = |path: &'c KeyPath| &path.steps()[..self.root.find(path.steps()).depth];
        match change {
            Change::Set(path, _) | Change::Remove(path) => parent(path),
            Change::Move(from, to) => {
                let (from, to) = (parent(from), parent(to));
                &from[..from.iter().zip(to).take_while(|(from, to)| from.key() == to.key()).count()]
            }
        }
    }

    /// Takes the keys of a change, and says whether it leaves the entries beside them alone. It does not if it
    /// shifts a list's items, fills empty brackets, or removes an entry that a comma or a dash depends on.
    fn is_apart(&self, change: &Change, keys: &mut Taken) -> bool {
        let mut take = |path: &KeyPath| {
            let place = self.root.find(path.steps());
            let is_free = keys.take(path.steps());
            Some(place).filter(|it| is_free && it.parent.data.is_map() && !it.parent.entries.is_empty())
        };
        match change {
            Change::Set(path, _) => take(path).is_some(),
            Change::Move(from, to) => take(from).zip(take(to)).is_some(),
            Change::Remove(path) => take(path).is_some_and(|place| {
                place.index.is_some_and(|index| index + 1 < place.parent.entries.len())
                    && place.entry().is_some_and(|entry| self.lines().opens_line(entry.start))
            }),
        }
    }

    /// Makes changes that do not touch each other: those that can be at once, if that works, and then the rest.
    fn apply_together(&mut self, mut changes: Vec<&Change>) -> Result<(), String> {
        let (simple, rest): (Vec<_>, Vec<_>) = changes.iter().partition(|change| self.is_simple(change));
        if simple.len() > 1 && self.splice_together(&simple).is_some() {
            changes = rest;
        }
        let moves = changes.iter().filter_map(|change| match change {
            Change::Move(from, to) if self.is_between_maps(from.steps(), to.steps()) => Some((from, to)),
            _ => None,
        });
        let moves: Vec<_> = moves.collect();
        if moves.len() > 1 {
            let saved = self.text.clone();
            match self.carry_together(&moves) {
                Ok(()) => {
                    let moved: HashSet<_> = moves.iter().map(|(from, _)| *from).collect();
                    changes.retain(|change| !matches!(change, Change::Move(from, _) if moved.contains(from)));
                }
                Err(_) => *self = self.with_text(saved)?,
            }
        }
        changes.into_iter().try_for_each(|change| match change {
            Change::Set(path, value) => self.set(path.steps(), &value.into()),
            Change::Remove(path) => self.remove(path.steps()),
            Change::Move(from, to) => self.carry(from.steps(), to.steps()),
        })
    }

    /// Makes changes whose order matters only within each collection.
    pub(super) fn apply_by_collection(&mut self, mut changes: Vec<Change>) -> Result<(), String> {
        changes.sort_by_cached_key(|change| self.scope(change).to_vec());
        self.apply(&changes)
    }

    /// Whether a change takes one step.
    fn is_simple(&self, change: &Change) -> bool {
        match change {
            Change::Set(path, value) => {
                self.root.data.get(path.steps()).is_none_or(|old| !old.has_children() && *old != value.into())
            }
            Change::Remove(path) => self.spelt(path.steps()).is_some_and(|(_, layout)| {
                layout != Layout::Table || self.root.find(path.steps()).parent.entries.len() > 1
            }),
            Change::Move(from, to) => self.is_rename(from.steps(), to.steps()),
        }
    }

    /// Makes simple changes with one parse, or else changes nothing.
    fn splice_together(&mut self, changes: &[&Change]) -> Option<()> {
        let mut wanted = self.root.data.clone();
        for change in changes {
            match change {
                Change::Set(path, value) => *wanted.slot(path.steps()).ok()? = Data::from(value),
                Change::Remove(path) => drop(wanted.take(path.steps())),
                Change::Move(from, to) => *wanted.slot(to.steps()).ok()? = wanted.take(from.steps())?,
            }
        }
        // New neighbours ask for the same comma, and the keys of a new section are written with it.
        let (mut splices, mut written) = (IndexSet::new(), HashSet::new());
        for change in changes {
            splices.extend(match change {
                Change::Set(path, _) => {
                    if !written.insert(path.steps().get(..=self.scope(change).len())?) {
                        continue;
                    }
                    self.splices(path.steps(), &wanted, false).ok()?
                }
                Change::Remove(path) => {
                    let place = self.root.find(path.steps());
                    self.removal(&place, place.index?)
                }
                Change::Move(from, to) => self.rename(from.steps(), to.steps(), &wanted)?,
            });
        }
        self.adopt(splices.into_iter().collect(), &wanted).ok()
    }
}
