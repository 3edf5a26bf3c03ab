//! Makes changes in different collections together, so that a step over every item of a list is one parse.

use std::collections::{HashSet, VecDeque};

use super::Editor;
use super::data::Data;
use super::lines::Splice;
use super::tree::Layout;
use crate::key::Step;
use crate::migrate::Change;

/// How many waiting changes in a row end the search for more that are free.
const PATIENCE: usize = 64;

/// The collections that earlier changes touch.
#[derive(Default)]
struct Taken {
    own: HashSet<Vec<String>>,
    above: HashSet<Vec<String>>,
}

impl Taken {
    /// Takes the collection at `path`, and says whether it was clear of all the others.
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
            let (mut taken, mut free, mut later, mut misses) = (Taken::default(), Vec::new(), Vec::new(), 0);
            while let Some(change) = (misses < PATIENCE).then(|| waiting.pop_front()).flatten() {
                let is_free = taken.take(self.scope(change));
                misses = if is_free { 0 } else { misses + 1 };
                if is_free { &mut free } else { &mut later }.push(change);
            }
            later.into_iter().rev().for_each(|change| waiting.push_front(change));
            self.apply_together(free)?;
        }
        Ok(())
    }

    /// The deepest collection in the text that holds all that a change touches.
    fn scope<'c>(&self, change: &'c Change) -> &'c [Step] {
        let parent = |path: &'c crate::KeyPath| &path.steps()[..self.root.find(path.steps()).depth];
        match change {
            Change::Set(path, _) | Change::Remove(path) => parent(path),
            Change::Move(from, to) => {
                let (from, to) = (parent(from), parent(to));
                &from[..from.iter().zip(to).take_while(|(from, to)| from.key() == to.key()).count()]
            }
        }
    }

    /// Makes changes that touch different collections: the simple ones at once, if that works, and then the rest.
    fn apply_together(&mut self, mut changes: Vec<&Change>) -> Result<(), String> {
        if changes.len() > 1 {
            let (mut wanted, mut splices, mut rest) = (self.root.data.clone(), Vec::new(), Vec::new());
            for change in &changes {
                let scope = self.scope(change);
                match self.simple(change).and_then(|(own, data)| Some((own, data.get(scope)?.clone()))) {
                    Some((own, data)) => {
                        wanted = wanted.with(scope, data)?;
                        splices.extend(own);
                    }
                    None => rest.push(*change),
                }
            }
            if self.adopt(splices, &wanted).is_ok() {
                changes = rest;
            }
        }
        changes.into_iter().try_for_each(|change| match change {
            Change::Set(path, value) => self.set(path.steps(), &value.into()),
            Change::Remove(path) => self.remove(path.steps()),
            Change::Move(from, to) => self.carry(from.steps(), to.steps()),
        })
    }

    /// The splices of a change that takes one step, and what the text then means.
    fn simple(&self, change: &Change) -> Option<(Vec<Splice>, Data)> {
        let data = &self.root.data;
        match change {
            Change::Set(path, value) => {
                let (path, value) = (path.steps(), Data::from(value));
                data.get(path).is_none_or(|old| *old != value && !old.has_children()).then_some(())?;
                let wanted = data.with(path, value).ok()?;
                Some((self.splices(path, &wanted, false).ok()?, wanted))
            }
            Change::Remove(path) => {
                let (place, path) = (self.root.find(path.steps()), path.steps());
                self.spelt(path)
                    .filter(|(_, layout)| *layout != Layout::Table || place.parent.entries.len() > 1)?;
                Some((self.removal(&place, place.index?), data.without(path).ok()?))
            }
            Change::Move(from, to) => {
                let (from, to) = (from.steps(), to.steps());
                let wanted = data.without(from).ok()?.with(to, data.get(from)?.clone()).ok()?;
                Some((self.rename(from, to, &wanted)?, wanted))
            }
        }
    }
}
