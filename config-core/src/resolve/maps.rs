//! Reads a map: groups every layer's values by key, then hands each value its stack.

use std::borrow::Cow;
use std::collections::HashMap;

use super::node::{Entry, Node};
use super::{NEEDS_COLON, Part, Pick, Read, Reader, Scope, Slot};
use crate::Setting;
use crate::document::Kind;
use crate::env::names::spell;
use crate::key::KeyPath;
use crate::report::Diagnostic;
use crate::shape::{Merge, Scalar, Shape};

/// The entries of a map that are still to be read.
pub(crate) struct Pairs {
    /// The next key's first slot, and the end of the map's slots.
    pub(super) slot: usize,
    end: usize,
    shape: &'static Shape,
    keys: &'static Shape,
    pub(crate) sound: bool,
}

/// What a variable's name can spell of a key.
fn fold(key: &str) -> String {
    key.to_lowercase().replace(['-', '.'], "_")
}

/// The folded names that stand for a key: `maxTurns` is `maxturns`, and `max_turns` too.
fn spellings(key: &str) -> [String; 2] {
    [fold(&spell(key).collect::<String>()), fold(key)]
}

impl<'a> Reader<'a> {
    /// Reads the current value as a map, in the order in which keys first appear.
    pub(crate) fn map<K: Setting, V: Setting>(&mut self, mut insert: impl FnMut(K, V)) -> Option<()> {
        let mut pairs = self.pairs(V::shape());
        let mut length = 0;
        while let Some(name) = self.next_key(&mut pairs) {
            let (mut key, mut value) = (None, None);
            self.read_key(name, K::shape(), &mut |reader| key = K::read(reader));
            self.value(&mut pairs, name, &mut |reader| value = V::read(reader));
            match (key, value) {
                (Some(key), Some(value)) => insert(key, value),
                _ => pairs.sound = false,
            }
            length += 1;
        }
        (pairs.sound && self.check_length(length, "key")).then_some(())
    }

    /// The shape of the current map's keys.
    fn key_shape(&self) -> &'static Shape {
        if let Shape::Map(keys, _) = self.scope.shape.bare().shape { keys() } else { String::shape() }
    }

    /// Sorts the values of the current entries into slots.
    pub(crate) fn pairs(&mut self, shape: &'static Shape) -> Pairs {
        let first = self.slots.len();
        let sound = self.all_fit(|entry| entry.node.kind() == Kind::Map);
        let keys = self.key_shape();
        // Two keys can be one: in two layers, or as two spellings of a number or a word.
        let layered = self.entries().len() > 1 || !matches!(keys, Shape::Scalar(Scalar::String));
        let mut ids: HashMap<Cow<'a, str>, u32> = HashMap::new();
        let mut folded: Option<HashMap<String, u32>> = None;
        // For each id, the last entry that has it, unless a `$remove` has taken it back.
        let mut holders: Vec<Option<usize>> = Vec::new();
        let mut count = 0;
        for at in self.scope.start..self.stack.len() {
            let entry = self.stack[at];
            for name in entry.removals().into_iter().flat_map(Node::items) {
                ids.remove(&keys.spelling(name.text()))
                    .into_iter()
                    .for_each(|id| holders[id as usize] = None);
            }
            for (position, key) in entry.keys() {
                if key.is_suspect() && !matches!(shape, Shape::Any) {
                    let problem = Diagnostic::error("this key has no value").at(key.origin());
                    self.report(problem.hint(NEEDS_COLON));
                    continue;
                }
                let name = if layered { keys.spelling(key.text()) } else { Cow::default() };
                let spelt_by_variable = layered && key.kind() == Kind::Typed && !ids.contains_key(&name);
                let id = match spelt_by_variable {
                    true => *folded
                        .get_or_insert_with(|| {
                            ids.iter().flat_map(|(key, id)| spellings(key).map(|name| (name, *id))).collect()
                        })
                        .entry(fold(&name))
                        .or_insert(count),
                    false if layered => *ids.entry(name.clone()).or_insert(count),
                    false => count,
                };
                if id == count {
                    count += 1;
                    holders.extend(layered.then_some(Some(at)));
                    ids.extend(spelt_by_variable.then_some((name, id)));
                } else if holders[id as usize]
                    .as_mut()
                    .is_some_and(|holder| std::mem::replace(holder, at) == at)
                {
                    let problem =
                        Diagnostic::error("this key is another spelling of an earlier one; keep one of them");
                    self.report(problem.on(KeyPath::default().join(key.text())).at(key.origin()));
                }
                self.slots.push(Slot { id, entry: at as u32, pick: Pick::Child(position as u32 + 1) });
            }
        }
        if layered {
            let mut slots = self.slots.split_off(first);
            slots.retain(|slot| holders[slot.id as usize].is_some());
            slots.sort_by_key(|slot| slot.id);
            self.slots.append(&mut slots);
        }
        Pairs { slot: first, end: self.slots.len(), shape, keys, sound }
    }

    /// The next key. One that holds only nulls, which change nothing, is passed over.
    pub(crate) fn next_key(&mut self, pairs: &mut Pairs) -> Option<Node<'a>> {
        loop {
            let slots = &self.slots[pairs.slot..pairs.end];
            let first = *slots.first()?;
            let mut run = slots.iter().take_while(|slot| slot.id == first.id);
            let takes_null = || {
                pairs.shape.bare().optional || matches!(pairs.shape.bare().shape, Shape::Any | Shape::Foreign)
            };
            if run.all(|slot| self.picked(*slot).kind().is_null()) && !takes_null() {
                self.skip_value(pairs);
            } else if let Pick::Child(value) = first.pick {
                return Some(self.stack[first.entry as usize].node.child(value as usize - 1));
            } else {
                return None;
            }
        }
    }

    /// Whether every layer leaves the key that [`Reader::next_key`] gave bare.
    pub(super) fn is_left_bare(&self, pairs: &Pairs) -> bool {
        let run = self.slots[pairs.slot..pairs.end].chunk_by(|a, b| a.id == b.id).next().unwrap_or_default();
        run.iter().all(|slot| self.picked(*slot).kind() == Kind::Bare)
    }

    /// Passes over the value of the key that [`Reader::next_key`] gave.
    pub(crate) fn skip_value(&self, pairs: &mut Pairs) {
        pairs.slot +=
            self.slots[pairs.slot..pairs.end].chunk_by(|a, b| a.id == b.id).next().map_or(0, <[_]>::len);
    }

    /// Resolves a key as a scalar of the map's key type.
    pub(crate) fn read_key(&mut self, key: Node<'a>, shape: &'static Shape, read: Read<'_, 'a>) {
        let start = self.stack.len();
        self.stack.push(Entry::new(key));
        let scope = self.child_scope(start, shape, Merge::Auto);
        self.enter(
            Some(Part::Key(key.text())),
            Scope { is_key: true, secret: false, rules: self.rules.len(), ..scope },
            read,
        );
    }

    /// Resolves the value of the key that [`Reader::next_key`] gave.
    pub(crate) fn value(&mut self, pairs: &mut Pairs, key: Node<'a>, read: Read<'_, 'a>) {
        let (id, merge) = (self.slots[pairs.slot].id, self.scope.merge.for_values());
        // `explain` asks for a word as it is printed.
        let name = if let Cow::Borrowed(word) = pairs.keys.spelling(key.text()) { word } else { key.text() };
        self.enter_slots(Part::Key(name), &mut pairs.slot, id, pairs.shape, merge, read);
    }
}
