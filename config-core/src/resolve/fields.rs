//! Reads a struct: routes each layer's keys to the fields, then hands each field its stack.

use std::fmt::Display;

use super::node::{Entry, Node};
use super::{NEEDS_COLON, Part, Pick, Read, Reader, Scope, Slot};
use crate::document::Kind;
use crate::key::{KeyPath, printable_key};
use crate::layer::Lists;
use crate::report::{Diagnostic, MASK};
use crate::shape::{Class, Field, Merge, Role, Shape, Struct, Unknown};

/// The fields of a struct, to be read in order. Generated code drives it.
pub struct Fields<'r, 'a> {
    reader: &'r mut Reader<'a>,
    section: &'static Struct,
    /// The next field, and its first slot.
    index: usize,
    slot: usize,
    /// Whether some layer holds something that is not this struct at all.
    misfit: bool,
}

impl<'a> Reader<'a> {
    /// Starts reading the current value as a struct.
    pub fn fields(&mut self, shape: &'static Shape) -> Fields<'_, 'a> {
        const EMPTY: &Struct = &Struct { name: "", docs: "", fields: &[], options: None };
        let section = if let Shape::Struct(section) = shape { section } else { EMPTY };
        let (options, slot) = (section.options(), self.slots.len());
        self.scope.unknown = options.unknown.unwrap_or(self.scope.unknown);
        self.add_default(self.scope.start, &options.default);

        let lone = if section.whole().is_some() { Some(0) } else { options.shorthand };
        let misfit = section.whole().is_none()
            && !self.all_fit(|entry| lone.is_some() || entry.node.kind() == Kind::Map);
        for at in self.scope.start..self.stack.len() {
            if section.whole().is_none() && self.stack[at].node.kind() == Kind::Map {
                self.route(shape, section, at, slot);
            } else if let Some(id) = lone {
                self.slots.push(Slot { id: id as u32, entry: at as u32, pick: Pick::Whole });
            }
        }
        if !self.slots[slot..].is_sorted_by_key(|slot| slot.id) {
            self.slots[slot..].sort_by_key(|slot| slot.id);
        }
        Fields { reader: self, section, index: 0, slot, misfit }
    }

    /// Makes a slot for each key of one entry.
    fn route(&mut self, shape: &'static Shape, section: &'static Struct, at: usize, first_slot: usize) {
        let (entry, fields) = (self.stack[at], section.fields);
        if let Some(removals) = entry.removals() {
            self.remove_fields(shape, section, removals, first_slot);
        }
        let own_slots = self.slots.len();
        // Files tend to follow the declared order, so the search starts after the last match.
        let mut next = 0;
        for (position, key) in entry.keys() {
            let name = key.text();
            let own = match fields.get(next) {
                Some(field) if field.is_named(name) => Some(next),
                _ => (next..fields.len()).chain(0..next).find(|&index| fields[index].is_named(name)),
            };
            let Some(index) = own.or_else(|| section.owner(name)) else {
                self.unknown_key(shape.suggest(name), key);
                self.note_unread(entry.node.child(position + 1));
                continue;
            };
            next = index + 1;
            if let Some(rules) = fields[index].rules.filter(|_| own.is_some()) {
                if !rules.aliases.is_empty() {
                    self.refuse_second_spelling(
                        &fields[index],
                        index as u32,
                        entry,
                        key,
                        own_slots.min(self.slots.len()),
                    );
                }
                if let Some(advice) = rules.deprecated.filter(|_| !key.is_default()) {
                    let warning =
                        Diagnostic::warning("this key is deprecated").on(KeyPath::default().join(name));
                    let warning = warning.at(key.origin());
                    self.report(if advice.is_empty() { warning } else { warning.hint(advice) });
                }
            }
            let pick =
                if own.is_some() { Pick::Child(position as u32 + 1) } else { Pick::Pair(position as u32) };
            self.slots.push(Slot { id: index as u32, entry: at as u32, pick });
        }
    }

    fn refuse_second_spelling(
        &mut self,
        field: &Field,
        id: u32,
        entry: Entry<'a>,
        key: Node<'a>,
        own_slots: usize,
    ) {
        // The parts of one map reach a flattened struct as separate entries.
        let same_map = |slot: &Slot| {
            entry.joined
                && entry.only.is_some()
                && self.stack[slot.entry as usize].node.origin() == entry.node.origin()
        };
        let (earlier, own) = self.slots.split_at(own_slots);
        let start = self.scope.start as u32;
        let mut earlier = earlier.iter().rev().take_while(|slot| slot.entry >= start && same_map(slot));
        if own.iter().any(|slot| slot.id == id) || earlier.any(|slot| slot.id == id) {
            let message = format!("`{}` is set twice here, under two of its names; keep one", field.key);
            self.report(Diagnostic::error(message).on(KeyPath::default().join(key.text())).at(key.origin()));
        }
    }

    /// Drops the slots that sources have filled so far for the keys that a `$remove` names.
    fn remove_fields(
        &mut self,
        shape: &'static Shape,
        section: &'static Struct,
        removals: Node<'a>,
        first_slot: usize,
    ) {
        for name in removals.items() {
            let Some(index) = section.owner(name.text()) else {
                self.unknown_key(shape.suggest(name.text()), name);
                continue;
            };
            let mut slots = self.slots.split_off(first_slot);
            slots.retain(|slot| {
                let parent = self.stack[slot.entry as usize].node;
                let other_key =
                    matches!(slot.pick, Pick::Pair(at) if parent.child(at as usize).text() != name.text());
                slot.id as usize != index || other_key || parent.is_default()
            });
            self.slots.append(&mut slots);
        }
    }

    #[cold]
    pub(super) fn unknown_key(&mut self, suggestion: Option<&str>, key: Node<'a>) {
        let chosen = key.layer().and_then(|layer| layer.unknown).or(self.mode.unknown);
        let problem = match chosen.unwrap_or(self.scope.unknown) {
            _ if key.is_default() => Diagnostic::error("a default sets this unknown key"),
            Unknown::Deny => Diagnostic::error("unknown key"),
            Unknown::Warn => Diagnostic::warning("unknown key, ignored"),
            Unknown::Allow => return,
        };
        let (name, shown) = (key.text(), printable_key(key.text()));
        let (problem, name) = match name[shown.len()..].chars().next() {
            None if key.is_suspect() => (problem.hint(NEEDS_COLON), MASK.to_owned()),
            None => (problem, name.to_owned()),
            Some(':' | '=') => (problem.hint(NEEDS_COLON), format!("{shown}…")),
            Some(_) => (problem, format!("{shown}…")),
        };
        self.report(problem.on(KeyPath::default().join(name)).at(key.origin()).suggest(suggestion));
    }
}

impl<'a> Fields<'_, 'a> {
    /// Reads the next field into `value`.
    #[inline(never)]
    pub fn read<T>(&mut self, value: &mut Option<T>, read: fn(&mut Reader<'_>) -> Option<T>) {
        self.next(&mut |reader| *value = read(reader), false);
    }

    /// Reads each layer of the next field by itself, and folds the values from the lowest up.
    pub fn fold<T>(
        &mut self,
        value: &mut Option<T>,
        read: fn(&mut Reader<'_>) -> Option<T>,
        merge: fn(T, T) -> T,
    ) {
        let mut values = Vec::new();
        self.next(&mut |reader| values.extend(Some(read(reader)).filter(|_| reader.scope.live)), true);
        *value = values.into_iter().reduce(|lower, upper| Some(merge(lower?, upper?))).flatten();
    }

    /// Runs a `validate` function on the field that was just read, and drops a value that it refuses.
    pub fn check<T, E: Display>(&mut self, value: &mut Option<T>, check: fn(&T) -> Result<(), E>) {
        let field = self.section.fields.get(self.index.wrapping_sub(1)).filter(|_| !self.misfit);
        let (Some(field), Some(read)) = (field, &*value) else { return };
        let key = if field.rules().role == Role::Key {
            KeyPath::default().join(field.key)
        } else {
            KeyPath::default()
        };
        if !self.reader.hook(&mut |cx| check(read).unwrap_or_else(|error| cx.error(&key, error))) {
            *value = None;
        }
    }

    /// Ends the struct, and says whether its fields' values may be used.
    pub fn close(self) -> bool {
        !self.misfit
    }

    /// Resolves the next field.
    fn next(&mut self, read: Read<'_, 'a>, each_layer: bool) {
        let Some(field) = self.section.fields.get(self.index) else { return };
        let (reader, shape) = (&mut *self.reader, (field.shape)());
        match reader.lone_scalar(self.slot, self.index as u32, shape).filter(|_| field.rules.is_none()) {
            Some(node) => {
                (self.slot, self.index) = (self.slot + 1, self.index + 1);
                reader.enter_scalar(Part::Key(field.key), node, shape, reader.rules.len(), read);
            }
            None => self.layered(field, shape, read, each_layer),
        }
    }

    /// Resolves a field from its default, its fallback variables and its slots.
    #[inline(never)]
    fn layered(
        &mut self,
        field: &'static Field,
        shape: &'static Shape,
        read: Read<'_, 'a>,
        each_layer: bool,
    ) {
        let (reader, rules) = (&mut *self.reader, field.rules());
        let (start, outer_rules) = (reader.stack.len(), reader.rules.len());
        reader.push_slots(&mut self.slot, self.index as u32);
        self.index += 1;

        // A scalar's default is beneath whatever sets it, and matters only to `explain`.
        let overridden = matches!(shape, Shape::Scalar(_)) && reader.trace.is_none() && !each_layer;
        if !(overridden && reader.stack[start..].iter().any(|entry| !entry.node.kind().is_null())) {
            reader.add_default(start, &field.default);
        }
        let mut scope = Scope { rules: outer_rules, ..reader.child_scope(start, shape, rules.merge) };
        // A missing value proves nothing in a struct that was written as something else.
        let partial = reader.mode.partial;
        reader.mode.partial |= self.misfit;
        if field.rules.is_some() {
            scope.secret |= rules.secret;
            reader.add_fallbacks(start, shape, scope.secret, rules.env);
            reader.rules.push(rules);
        }
        if rules.role == Role::Whole {
            let outer = reader.scope;
            let merge = if outer.merge == Merge::Auto { rules.merge } else { outer.merge };
            scope = Scope { merge, rules: outer.rules, len_rules: outer.len_rules, ..scope };
        }

        let part = (rules.role == Role::Key).then_some(Part::Key(field.key));
        let absent =
            rules.required && reader.stack[start..].last().is_none_or(|top| top.node.kind().is_null());
        if absent {
            reader.enter(part, scope, &mut |reader| reader.missing());
        } else if each_layer {
            reader.enter_each_layer(part, scope, read);
        } else {
            reader.enter(part, scope, read);
        }
        reader.rules.truncate(outer_rules);
        reader.mode.partial = partial;
    }
}

impl<'a> Reader<'a> {
    /// Resolves each group of the entries from `scope.start` on as a value of its own.
    fn enter_each_layer(&mut self, part: Option<Part<'a>>, scope: Scope, read: Read<'_, 'a>) {
        let entries = self.stack.split_off(scope.start);
        let cuts = |entry: &Entry<'a>| {
            let is_exact = entry.node.lists() == Lists::Replace
                && entry.node.class() != Class::Map
                && !entry.node.kind().is_null();
            is_exact || entry.replaces || (entry.node.kind() == Kind::Null && scope.shape.core().optional)
        };
        let live_from = entries.iter().rposition(cuts).unwrap_or(0);
        let (mut at, mut any) = (0, false);
        // A variable or an override that sets one key belongs to the layer beneath.
        for group in entries
            .chunk_by(|_, upper| upper.joined || (upper.node.patches() && upper.node.class() == Class::Map))
        {
            at += group.len();
            if group.iter().any(|entry| !entry.node.kind().is_null()) {
                any |= at > live_from;
                self.stack.extend(group);
                self.enter(
                    part,
                    Scope { merge: Merge::Auto, live: scope.live && at > live_from, ..scope },
                    read,
                );
            }
        }
        if !any {
            self.enter(part, scope, read);
        }
    }
}
