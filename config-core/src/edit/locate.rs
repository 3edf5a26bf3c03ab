//! Finds what each layer holds on the way to a key, and where that is in its file.

use std::sync::Arc;

use crate::document::{Kind, NodeId};
use crate::key::{KeyPath, Step};
use crate::layer::{Layer, Reach};
use crate::load::Stack;
use crate::resolve::node::{Node, REMOVE, REPLACE};
use crate::resolve::trace::{Seen, Trace};
use crate::shape::{Class, Field, Lone, Merge, Shape, Tagging};

/// One layer's value at one key.
#[derive(Clone)]
pub(super) struct Holder {
    /// The position in the stack of the layer, or of the one that includes it.
    pub rank: usize,
    pub layer: Arc<Layer>,
    pub node: NodeId,
    /// The path from the layer's root, spelt as it is there.
    path: KeyPath,
}

impl Holder {
    pub fn kind(&self) -> Kind {
        self.layer.document.kind(self.node)
    }

    /// Its path in its file, if edits may change that file and the value is inside it.
    pub fn file_path(&self) -> Option<KeyPath> {
        let layer = &self.layer;
        layer.file().filter(|_| layer.reach == Reach::Root && !layer.locked)?;
        let mount = if layer.included && !layer.history.escaped { 0 } else { layer.mount.steps().len() };
        let profile = layer.profile.iter().flat_map(|name| [crate::compose::PROFILES.into(), name.into()]);
        Some(KeyPath(profile.chain(self.path.steps().get(mount..)?.iter().cloned()).collect()))
    }

    /// As [`Self::file_path`], but of the key itself where its value is written in a `$replace`.
    pub fn entry_path(&self) -> Option<KeyPath> {
        let mut path = self.file_path()?;
        while path.0.pop_if(|step| step.key() == REPLACE).is_some() {}
        Some(path)
    }

    /// The keys of a map, directives aside.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let shown = self
            .layer
            .document
            .pairs(self.node)
            .filter(|(key, _)| self.layer.hidden.binary_search(key).is_err());
        shown.map(|(key, _)| self.layer.document.text(key))
    }

    /// Whether this is a map that only includes files.
    pub fn only_includes(&self) -> bool {
        self.layer.includes.contains_key(&self.node) && self.keys().next().is_none()
    }

    /// What this map's `$remove` takes back from the layers beneath.
    fn removals(&self) -> Option<Node<'_>> {
        Node::In(&self.layer, self.node).directive(REMOVE)
    }

    /// How many items this list has.
    pub fn length(&self) -> usize {
        self.layer.document.children(self.node).len()
    }

    fn item(&self, index: usize) -> Option<Holder> {
        Some(self.child(index.into(), *self.layer.document.children(self.node).get(index)?))
    }

    fn child(&self, step: Step, node: NodeId) -> Holder {
        Holder { rank: self.rank, layer: Arc::clone(&self.layer), node, path: self.path.join(step) }
    }

    /// Adds what this includes, and then this itself, or what its `$replace` holds.
    fn push_to(self, holders: &mut Vec<Holder>) {
        for layer in self.layer.includes.get(&self.node).into_iter().flatten() {
            Holder { rank: self.rank, layer: Arc::clone(layer), node: layer.root, path: KeyPath::default() }
                .push_to(holders);
        }
        let document = &self.layer.document;
        match document.node(self.node).directive.then(|| document.get(self.node, REPLACE)).flatten() {
            Some(value) => self.child(REPLACE.into(), value).push_to(holders),
            None => holders.push(self),
        }
    }

    /// Whether a part of a traced value is this one.
    pub fn is(&self, seen: &Seen) -> bool {
        let origin = &seen.origin;
        origin.span == self.layer.document.node(self.node).span
            && origin.layer.as_ref().is_some_and(|it| Arc::ptr_eq(it, &self.layer))
    }
}

/// The value at one prefix of a key.
#[derive(Default)]
pub(super) struct Level {
    /// The layers that count, lowest first.
    pub holders: Vec<Holder>,
    pub field: Option<&'static Field>,
    pub merge: Option<Merge>,
    /// For a list that the key goes into, how many items it has once merged.
    pub items: Option<usize>,
}

impl Level {
    /// Whether a layer that sets anything in this value has to hold all of it, or all of an item.
    pub fn is_whole(&self) -> bool {
        self.items.is_some() || self.merge == Some(Merge::Replace)
    }

    pub fn joins_lists(&self) -> bool {
        self.merge.is_some_and(Merge::joins_lists)
    }

    /// Whether this is one layer's list, which no default joins. That much is known without a trace.
    pub fn is_one_list(&self) -> bool {
        self.field.is_some_and(|field| matches!((field.shape)().core().shape, Shape::List(_)))
            && matches!(self.merge, Some(Merge::Auto | Merge::Replace))
            && matches!(&self.holders[..], [only] if only.kind() == Kind::List)
    }

    /// The top holder that edits may change.
    pub fn writable(&self) -> Option<&Holder> {
        self.holders.iter().rfind(|holder| holder.file_path().is_some() && !holder.only_includes())
    }
}

/// What the layers hold on the way to a key.
pub(super) struct Located {
    /// The key with no aliases, and with an index exactly where there is a list.
    pub key: KeyPath,
    /// One level for the root and one for each step.
    pub levels: Vec<Level>,
    /// Why the key cannot be edited.
    pub obstacle: Option<String>,
}

impl Located {
    /// What holds the key itself.
    pub fn holders(&self) -> &[Holder] {
        self.levels.last().map_or(&[], |level| &level.holders)
    }
}

/// Follows `key` through the layers. Only a list, or layers that compete, need the `trace`.
pub(super) fn locate<'t>(stack: &Stack, key: &KeyPath, trace: &dyn Fn() -> &'t Trace) -> Located {
    let mut holders = Vec::new();
    for (rank, layer) in stack.layers.iter().enumerate() {
        Holder { rank, layer: Arc::clone(layer), node: layer.root, path: KeyPath::default() }
            .push_to(&mut holders);
    }
    let mut found = Located { key: KeyPath::default(), levels: Vec::new(), obstacle: None };
    let mut level = Level { holders, ..Level::default() };
    for (depth, step) in stack.shape.canonical(key).steps().iter().enumerate() {
        let shape = stack.shape.at(&found.key).map_or(&Shape::Any, |spot| spot.shape);
        let top = level.holders.iter().rfind(|holder| !holder.kind().is_null() && !holder.only_includes());
        let is_list = match top {
            Some(top) => top.kind() == Kind::List,
            None => {
                shape.accepts(Class::List) && (matches!(step, Step::Index(_)) || !shape.accepts(Class::Map))
            }
        };
        let mut next = match (step.index(), top) {
            (Some(index), _) if is_list => {
                let items = level.enter_item(&found.key, index, (!level.is_one_list()).then(trace));
                found.key.0.push(Step::Index(index));
                items
            }
            // A lone value in place of a list is its first item.
            (Some(index), Some(lone)) if declares_list(shape) => {
                if index > 0 || splits(shape) || lone.removals().is_some() {
                    found.obstacle =
                        Some(format!("`{}` is not written as a list; set it whole, or append", found.key));
                }
                continue;
            }
            _ => {
                found.key.0.push(Step::Key(step.key().into_owned()));
                level.enter_key(shape, &step.key())
            }
        };
        let is_last = depth + 1 == key.steps().len();
        let sets_it = |holder: &&Holder| !holder.kind().is_null() && (is_last || holder.kind() != Kind::Map);
        if let Some(locked) = next.holders.iter().filter(sets_it).find(|holder| holder.layer.locked) {
            found.obstacle = Some(format!("it is set by {}, which is locked", locked.layer.place));
        }
        // A layer whose parent counts can be overridden only by another that has this key too.
        if next.holders.len() > 1 {
            let seen = trace().keys.get(&found.key).map_or(&[][..], Vec::as_slice);
            let is_seen =
                |holder: &Holder, live: bool| seen.iter().any(|it| it.live == live && holder.is(it));
            next.holders.retain(|holder| is_seen(holder, true) || !is_seen(holder, false));
        }
        found.levels.push(std::mem::replace(&mut level, next));
    }
    found.levels.push(level);
    found
}

impl Level {
    /// The level of a key in this map.
    fn enter_key(&self, shape: &'static Shape, name: &str) -> Level {
        let mut next = Level::default();
        shape.each_key(&mut |key, _, field| next.field = next.field.or(field.filter(|_| key == name)));
        let inherited =
            self.merge.filter(|_| matches!(shape.bare().shape, Shape::Map(..))).map(Merge::for_values);
        next.merge = next.field.map(|field| field.rules().merge).or(inherited);
        let stands_for = shorthand(shape) == Some(name);
        let removes =
            |holder: &Holder| holder.removals().is_some_and(|all| all.items().any(|it| it.text() == name));
        for holder in &self.holders[self.holders.iter().rposition(removes).unwrap_or(0)..] {
            value(holder, name, next.field, stands_for)
                .into_iter()
                .for_each(|it| it.push_to(&mut next.holders));
        }
        next
    }

    /// The level of an item of this list, which stands at `key`. It also counts the items.
    fn enter_item(&mut self, key: &KeyPath, index: usize, trace: Option<&Trace>) -> Level {
        let seen =
            |index: usize| trace.and_then(|it| it.keys.get(&key.join(index))).map_or(&[][..], Vec::as_slice);
        let traced = (0..).take_while(|index| seen(*index).iter().any(|it| it.live)).count();
        let mut lists = self.holders.iter().filter(|holder| holder.kind() == Kind::List);
        let mut next = Level::default();
        if traced > 0 {
            lists
                .filter_map(|list| item(list, index, seen(index)))
                .for_each(|it| it.push_to(&mut next.holders));
            self.items = Some(traced);
        } else {
            // The list stands alone, or the load did not look inside, so the top one is all that counts.
            let top = lists.next_back();
            top.and_then(|list| list.item(index)).into_iter().for_each(|it| it.push_to(&mut next.holders));
            self.items = Some(top.map_or(0, Holder::length));
        }
        next
    }
}

/// Whether a list is among the declared forms of this shape.
fn declares_list(shape: &'static Shape) -> bool {
    let is_list = |shape: &'static Shape| matches!(shape.bare().shape, Shape::List(_));
    match shape.bare().shape {
        Shape::Enum(choice) => choice.tagging == Tagging::Untagged && choice.contents().any(is_list),
        _ => is_list(shape),
    }
}

/// Whether lone text holds this list's items between commas.
pub(super) fn splits(shape: &'static Shape) -> bool {
    matches!(shape.bare().shape, Shape::List(list) if list.lone == Lone::Split)
}

/// The key that a lone value of this shape stands for.
pub(super) fn shorthand(shape: &'static Shape) -> Option<&'static str> {
    let Shape::Struct(section) = shape.bare().shape else { return None };
    Some(section.fields.get(section.options().shorthand?)?.key)
}

/// The value of a map at a key, under any of its field's names. A lone value may itself stand for that key.
fn value(holder: &Holder, name: &str, field: Option<&Field>, stands_for: bool) -> Option<Holder> {
    if holder.kind() != Kind::Map {
        return (stands_for && !holder.kind().is_null()).then(|| holder.clone());
    }
    let spelt = holder.keys().find(|key| *key == name || field.is_some_and(|field| field.is_named(key)))?;
    Some(holder.child(spelt.into(), holder.layer.document.get(holder.node, spelt)?))
}

/// The part that one list has in the item at `index` of the merged list.
fn item(list: &Holder, index: usize, seen: &[Seen]) -> Option<Holder> {
    let is_meant = |item: &Holder| {
        let mut parts = Vec::new();
        item.clone().push_to(&mut parts);
        seen.iter().any(|seen| seen.live && parts.iter().any(|part| part.is(seen)))
    };
    // Aliases of one anchor look alike, so the same position is tried first.
    std::iter::once(index).chain(0..list.length()).filter_map(|at| list.item(at)).find(is_meant)
}
