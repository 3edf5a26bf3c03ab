//! Reads a list: gathers every layer's items, applies removals and patches, then hands each item its stack.

use std::collections::{HashMap, HashSet};

use super::node::{Entry, Node};
use super::{Part, Pick, Read, Reader, Slot};
use crate::document::{Document, Kind};
use crate::key::parse_index;
use crate::report::Diagnostic;
use crate::shape::{Class, Lone, Merge, Shape};
use crate::{Printer, Setting};

/// The items of a list that are still to be read.
pub(crate) struct Items {
    pub(crate) count: usize,
    /// The next item's id, first slot, and position in the result.
    id: u32,
    slot: usize,
    index: usize,
    shape: &'static Shape,
    sound: bool,
}

/// The key that items are merged by, if any, and the shape of what names an item.
type Naming = (Option<&'static str>, &'static Shape);

impl<'a> Reader<'a> {
    /// Reads the current value as a list of `T`. `lone` gives the items that a value other than a list stands for.
    pub(crate) fn list<T: Setting>(&mut self, lone: Lone) -> Option<Vec<T>> {
        let mut items = self.items(T::shape(), lone);
        let mut list = Vec::with_capacity(items.count);
        let mut seen = (self.scope.merge == Merge::ConcatUnique).then(HashSet::new);
        for _ in 0..items.count {
            let (mut value, used) = (None, self.substitutions.len());
            self.item(&mut items, &mut |reader| value = T::read(reader));
            match (value, &mut seen) {
                (None, _) => items.sound = false,
                (Some(value), seen) => {
                    if seen.as_mut().is_none_or(|seen| seen.insert(identity(&value))) {
                        list.push(value);
                    } else {
                        self.substitutions.truncate(used);
                        items.index -= 1;
                    }
                }
            }
        }
        self.end_list(&items, list.len()).then_some(list)
    }

    /// Whether the list was well formed and has a length that the field allows.
    pub(crate) fn end_list(&mut self, items: &Items, length: usize) -> bool {
        items.sound && self.check_length(length, "item")
    }

    /// Resolves the next item.
    pub(crate) fn item(&mut self, items: &mut Items, read: Read<'_, 'a>) {
        self.enter_slots(Part::Index(items.index), &mut items.slot, items.id, items.shape, Merge::Auto, read);
        items.id += 1;
        items.index += 1;
    }

    /// Sorts the items of the current entries into slots.
    pub(crate) fn items(&mut self, shape: &'static Shape, lone: Lone) -> Items {
        if lone == Lone::Split {
            self.split_text();
        }
        let first = self.slots.len();
        let fits = |entry: Entry<'a>| {
            let class = entry.node.class();
            class == Class::List || entry.amends_list() || (lone != Lone::Refused && shape.accepts(class))
        };
        let mut sound = self.all_fit(fits);
        let by = if let Merge::By(key) = self.scope.merge { Some(key) } else { None };
        let named = by.and_then(|key| shape.children(&key.into()).pop()).map_or(shape, |spot| spot.shape);
        let mut ids: HashMap<String, u32> = HashMap::new();
        let mut count = 0;
        for at in self.scope.start..self.stack.len() {
            let entry = self.stack[at];
            let is_list = entry.node.kind() == Kind::List;
            if !is_list && entry.amends_list() {
                if let Some(removals) = entry.removals() {
                    count = self.remove_items(first, removals, (by, named), &mut ids);
                }
                sound &= self.patch_items(at, &mut count);
            } else if is_list || (fits(entry) && !entry.node.kind().is_null()) {
                let mut own = by.map(|_| HashSet::new());
                for position in 0..if is_list { entry.node.len() } else { 1 } {
                    let pick = if is_list { Pick::Child(position as u32) } else { Pick::Whole };
                    let mut slot = Slot { id: count, entry: at as u32, pick };
                    if let Some(name) = by.and_then(|_| self.name_of(self.picked(slot), (by, named))) {
                        slot.id = *ids.entry(name).or_insert(count);
                        if own.as_mut().is_some_and(|own| !own.insert(slot.id)) {
                            let message = format!(
                                "an earlier item of this list has the same `{}`; keep one of them",
                                by.unwrap_or_default()
                            );
                            self.report(Diagnostic::error(message).at(self.picked(slot).origin()));
                        }
                    }
                    count += u32::from(slot.id == count);
                    self.slots.push(slot);
                }
            }
        }
        if self.slots.len() - first > count as usize {
            self.slots[first..].sort_by_key(|slot| slot.id);
        }
        Items { count: count as usize, id: 0, slot: first, index: 0, shape, sound }
    }

    /// Turns each scalar entry into the list of its parts between commas.
    fn split_text(&mut self) {
        for at in self.scope.start..self.stack.len() {
            let Node::In(layer, id) = self.stack[at].node else { continue };
            let (source, span) = (&layer.document, layer.document.node(id).span);
            if source.kind(id).is_container() || !source.text(id).contains(',') && !source.text(id).is_empty()
            {
                continue;
            }
            let mut document = Document::empty(String::new());
            let parts = source.text(id).split(',').map(str::trim).filter(|part| !part.is_empty());
            let items: Vec<_> = parts.map(|part| document.add_scalar(Kind::String, part, span)).collect();
            document.root = document.add_container(Kind::List, &items, span);
            let list = self.keep(layer.excerpted(document));
            self.stack[at].node = Node::In(list, list.root);
        }
    }

    /// What `by` and `$remove` know an item by: its text, the text at its key, or all of it.
    fn name_of(&mut self, item: Node<'a>, (by, shape): Naming) -> Option<String> {
        let start = self.stack.len();
        self.push(item);
        let named = self.stack.drain(start..).rev().find_map(|entry| match (entry.node.class(), by) {
            (Class::Map, Some(key)) => entry.get(key),
            _ => Some(entry.node),
        })?;
        Some(if named.kind().is_container() {
            named.to_json().to_string()
        } else {
            shape.spelling(&self.peek_text(named)).into_owned()
        })
    }

    /// Drops the items that a `$remove` names, numbers the others again, and returns how many they are.
    fn remove_items(
        &mut self,
        first: usize,
        removals: Node<'a>,
        by: Naming,
        ids: &mut HashMap<String, u32>,
    ) -> u32 {
        let names: HashSet<_> = removals.items().filter_map(|item| self.name_of(item, by)).collect();
        let mut slots = self.slots.split_off(first);
        slots.sort_by_key(|slot| slot.id);
        ids.clear();
        let mut count = 0;
        for item in slots.chunk_by(|a, b| a.id == b.id) {
            let name = self.name_of(self.picked(item[0]), by);
            if !name.as_ref().is_some_and(|name| names.contains(name)) {
                self.slots.extend(item.iter().map(|slot| Slot { id: count, ..*slot }));
                ids.extend(name.filter(|_| by.0.is_some()).map(|name| (name, count)));
                count += 1;
            }
        }
        count
    }

    /// Lays each value of an entry over the item at its index, or adds it if the index is the list's length.
    fn patch_items(&mut self, at: usize, count: &mut u32) -> bool {
        let mut sound = true;
        for (position, key) in self.stack[at].keys() {
            match parse_index(key.text()).filter(|index| *index <= *count as usize) {
                Some(index) => {
                    self.slots.push(Slot {
                        id: index as u32,
                        entry: at as u32,
                        pick: Pick::Child(position as u32 + 1),
                    });
                    *count = (*count).max(index as u32 + 1);
                }
                // An overridden patch is checked without the list that it was meant for.
                None if !self.scope.live => {}
                None => {
                    let message = format!("there is no item {}: the list has {count}", key.text());
                    self.report(Diagnostic::error(message).at(key.origin()).hint("items count from 0"));
                    sound = false;
                }
            }
        }
        sound
    }
}

fn identity(value: &dyn Setting) -> String {
    let mut printed = value.print(&Printer::REVEALING);
    printed.sort_all_objects();
    printed.to_string()
}
