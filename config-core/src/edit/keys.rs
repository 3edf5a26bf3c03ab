//! Sets, appends to and removes keys, each in the file that it belongs to.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::locate::{Holder, Level, Located, shorthand, splits};
use super::session::Session;
use super::{no_file, refusal, value};
use crate::compose::{EXTENDS, PROFILES};
use crate::document::{Document, Kind};
use crate::key::{KeyPath, Step};
use crate::layer::{Layer, Reach};
use crate::migrate::{Change, VERSION_KEY};
use crate::report::{Diagnostic, Error};
use crate::resolve::node::{INCLUDE, Node, REPLACE};
use crate::resolve::trace::Seen;
use crate::shape::{Class, Literal, Shape};

impl Session<'_> {
    pub fn set(&mut self, key: &KeyPath, text: &str) -> Result<(), Error> {
        if let Some(name) = self.variable(key) {
            return self.set_variable(&name, Some(text));
        }
        if *key == KeyPath::from(VERSION_KEY) && self.stack.shape.root().version.is_some() {
            return self.state_version(text);
        }
        let shape = self.declared(key)?;
        let mut value =
            value::read(text, shape, self.stack.world.limits()).map_err(|reason| refusal(key, reason))?;
        let mut found = self.locate_editable(key)?;
        // A lone value must not wipe out the other keys of its section.
        let is_section = found.holders().last().is_some_and(|holder| holder.kind() == Kind::Map);
        if let Some(inner) = shorthand(shape).filter(|_| is_section && !value.is_object() && !value.is_null())
        {
            found = self.locate(&found.key.join(inner));
        }
        let key = found.key;
        let private = self.store_secrets(&key, &mut value)?;
        self.put(&key, value.clone(), private)?;

        // A list that joins those beneath it would not read back as it was set.
        if value.is_array() && self.joins_others(&key) {
            self.put(&key, json!({ REPLACE: value }), private)?;
        }
        self.keys.push(key);
        Ok(())
    }

    /// Whether the list at `key` has items from more than its top layer.
    fn joins_others(&self, key: &KeyPath) -> bool {
        let found = self.locate(key);
        if found.levels.last().is_some_and(Level::is_one_list) {
            return false;
        }
        let mut parts = self.trace().keys.get(key).into_iter().flatten();
        let is_other = |seen: &Seen| found.holders().last().is_some_and(|own| !own.is(seen));
        parts.any(|seen| seen.live && is_other(seen) && seen.written.as_deref() != Some("[]"))
    }

    pub fn append(&mut self, key: &KeyPath, text: &str) -> Result<(), Error> {
        let shape = self.declared(key)?;
        if !shape.accepts(Class::List) {
            return Err(refusal(key, "this is not a list, so nothing can be appended to it"));
        }
        let limits = *self.stack.world.limits();
        let items = value::read_items(text, shape, &limits).map_err(|reason| refusal(key, reason))?;
        let found = self.locate(key);
        if let Some(lone) = found
            .holders()
            .last()
            .filter(|it| !it.kind().is_null() && it.kind() != Kind::List && !it.only_includes())
        {
            let old = match lone.layer.document.to_json(lone.node) {
                Json::String(text) if splits(shape) => {
                    value::read_items(&text, shape, &limits).map_err(Error::new)?
                }
                other => vec![other],
            };
            self.put(key, old.into(), false)?;
        }
        for mut item in items {
            let end = self.locate(&key.join(0)).levels.iter().rev().nth(1).and_then(|list| list.items);
            let place =
                found.key.join(end.ok_or_else(|| refusal(key, "the file does not hold a list here"))?);
            let private = self.store_secrets(&place, &mut item)?;
            self.put(&place, item, private)?;
        }
        self.keys.push(found.key);
        Ok(())
    }

    pub fn unset(&mut self, key: &KeyPath) -> Result<(), Error> {
        if key.is_root() {
            return Err(empty_key());
        }
        let found = self.locate_editable(key)?;
        let is_filled = |holder: &&Holder| holder.layer.reach == Reach::Filled;
        let set_in: Vec<&Holder> = found.holders().iter().filter(|holder| !is_filled(holder)).collect();
        let fills = |layer: &Arc<Layer>| layer.history.filled.iter().any(|(filled, _)| *filled == found.key);
        if let Some(rank) = self.stack.layers.iter().rposition(|layer| is_writable(layer) && fills(layer))
            && self.upgrade(rank)?
        {
            return self.unset(key);
        }
        let Some(holder) = set_in.iter().rfind(|holder| holder.file_path().is_some()) else {
            return match set_in.last() {
                Some(holder) => Err(refusal(
                    key,
                    format!("it comes from {}, which is not edited; set it instead", holder.layer.place),
                )),
                None => self.unset_elsewhere(key),
            };
        };
        let Some(path) = holder.entry_path().filter(|path| !path.is_root()) else {
            return Err(refusal(
                key,
                format!("this is the whole of {}; delete that file instead", holder.layer.place),
            ));
        };
        if self.upgrade(holder.rank)? {
            return self.unset(key);
        }
        self.is_effective |= self.change(&holder.layer, key, &[Change::Remove(path)])?;
        self.reload();
        if let (Some(Step::Key(_)), Some(next)) =
            (found.key.steps().last(), self.locate(key).holders().last())
        {
            self.notes.push(format!("{key} is still set, by {}", next.layer.place));
        }
        self.keys.push(found.key);
        Ok(())
    }

    /// Removes a key that no layer holds: a variable, a directive, or one that migration moves away.
    fn unset_elsewhere(&mut self, key: &KeyPath) -> Result<(), Error> {
        if let Some(name) = self.variable(key) {
            return self.set_variable(&name, None);
        }
        let stack = Arc::clone(&self.stack);
        let mut layers = Vec::new();
        stack.each_layer(&mut |layer| {
            layers.extend(Some(layer).filter(|it| is_writable(it) && key.starts_with(&it.mount)))
        });
        for layer in layers.into_iter().rev() {
            let path = KeyPath::from(&key.steps()[layer.mount.steps().len()..]);
            self.check_not_newer(layer)?;
            if !path.is_root()
                && path != VERSION_KEY.into()
                && self.change(layer, key, &[Change::Remove(path)])?
            {
                self.is_effective = true;
                self.reload();
                return Ok(());
            }
        }
        self.declared(key)?;
        self.notes.push(format!("{key} is not set in any file"));
        self.keys.push(key.clone());
        Ok(())
    }

    /// The shape of a key that the type declares.
    fn declared(&self, key: &KeyPath) -> Result<&'static Shape, Error> {
        match self.stack.shape.at(key) {
            _ if key.is_root() => Err(empty_key()),
            _ if key.steps().len() > self.stack.world.limits().nesting => {
                Err(Error::new("the key has too many parts"))
            }
            Ok(spot) => Ok(spot.shape),
            Err(_) if self.is_directive(key) => {
                Err(refusal(key, "this is a directive, not a setting; change it in the file by hand"))
            }
            Err(undeclared) => Err(match self.successor(key) {
                Some(new) => refusal(key, format!("this key is retired; it is now `{new}`")),
                None => {
                    Diagnostic::error("unknown key").on(key.clone()).suggest(undeclared.suggestion).into()
                }
            }),
        }
    }

    /// Whether a key is, or lies in, one that says how its file is read.
    fn is_directive(&self, key: &KeyPath) -> bool {
        let root = self.stack.shape.root();
        let is_first = |name: &str| key.starts_with(&name.into());
        is_first(VERSION_KEY) && root.version.is_some()
            || is_first(EXTENDS) && root.extends
            || is_first(PROFILES) && root.profiles
            || key.steps().contains(&INCLUDE.into()) && root.include
    }

    /// Finds a key, unless something stands in the way or a whole source could not be read.
    pub(super) fn locate_editable(&self, key: &KeyPath) -> Result<Located, Error> {
        let is_unread = |problem: &Diagnostic| problem.origin.is_none() && problem.key.is_root();
        if let Some(error) = self.errors_where(is_unread).filter(|_| self.stack.mode.partial) {
            return Err(error);
        }
        let found = self.locate(key);
        match &found.obstacle {
            Some(obstacle) => Err(refusal(key, obstacle)),
            None => Ok(found),
        }
    }

    /// Makes the files hold `value` at `key`. It is `private` if it holds a secret.
    pub(super) fn put(&mut self, key: &KeyPath, value: Json, private: bool) -> Result<(), Error> {
        let found = self.locate_editable(key)?;
        if let Some((whole, mut inherited)) = self.inherited(&found)? {
            let has_secret = !value::secrets(self.stack.shape, &whole, &mut inherited).is_empty();
            self.write(&self.locate(&whole), inherited, has_secret)?;
            if self.inherited(&self.locate(key))?.is_some_and(|(again, _)| again == whole) {
                return Err(refusal(
                    &whole,
                    "a layer that cannot be edited sets it, and would win over the file",
                ));
            }
            return self.put(key, value, private);
        }
        self.write(&found, value, private)
    }

    /// A list, or a value that is replaced whole, that the key goes into and that no editable file holds.
    /// A file has to hold what it inherits of that before a part can change.
    fn inherited(&self, found: &Located) -> Result<Option<(KeyPath, Json)>, Error> {
        let steps = found.key.steps();
        for (depth, level) in
            found.levels[..steps.len()].iter().enumerate().filter(|(_, level)| level.is_whole())
        {
            let whole = KeyPath::from(&steps[..depth]);
            if let (Some(count), Some(index)) = (level.items, steps[depth].index()) {
                if index > count {
                    return Err(refusal(
                        &whole,
                        format!("there is no item {index}: the list has {count}, counted from 0"),
                    ));
                }
                if index < count && level.joins_lists() && found.levels[depth + 1].writable().is_none() {
                    return Err(refusal(
                        &whole,
                        format!(
                            "item {index} is inherited, not in a file that can be edited; set the whole list"
                        ),
                    ));
                }
            }
            let top = level.holders.last().filter(|holder| !holder.kind().is_null());
            let value = match (top, level.field.map(|field| &field.default)) {
                _ if level.writable().is_some_and(|holder| !holder.kind().is_null()) => continue,
                _ if level.joins_lists() => json!([]),
                (Some(holder), _) => holder.layer.document.to_json(holder.node),
                _ if level.items.is_none_or(|count| count == 0) => continue,
                (None, Some(Literal::Computed(compute))) => compute(),
                (None, Some(default @ Literal::List(_))) => Node::Literal(default).to_json(),
                (None, _) => {
                    return Err(refusal(&whole, "this list comes from the defaults; set the whole list"));
                }
            };
            return Ok(Some((whole, value)));
        }
        Ok(None)
    }

    fn write(&mut self, found: &Located, value: Json, private: bool) -> Result<(), Error> {
        let (key, (holder, depth)) = (&found.key, target(found).ok_or_else(no_file)?);
        if self.upgrade(holder.rank)? {
            return self.write(&self.locate(key), value, private);
        }
        let changes = self.changes(found, holder, depth, value);
        let changed = self.change(&holder.layer, key, &changes)?;
        if let Some(path) = holder.layer.file().filter(|_| changed) {
            self.draft(path)?.private |= private;
            self.is_effective = true;
            self.reload();
            self.check_current(&holder.layer, key)?;
        }
        if self.stack.layers.iter().skip(holder.rank + 1).all(|layer| is_writable(layer)) {
            return Ok(());
        }
        match self.locate(key).holders().iter().rfind(|top| !top.kind().is_null() && !top.only_includes()) {
            Some(top) if top.file_path().is_none() && top.rank > holder.rank && top.kind() != Kind::Map => {
                Err(refusal(key, format!("{} sets it too, and would win over the file", top.layer.place)))
            }
            _ => Ok(()),
        }
    }

    /// The changes to the file of `holder`, which holds the first `depth` steps of the key.
    fn changes(&self, found: &Located, holder: &Holder, depth: usize, value: Json) -> Vec<Change> {
        let (layer, mut path) = (&holder.layer, holder.file_path().unwrap_or_default());
        let document: &Document = &layer.document;
        let (above, mut rest) =
            (KeyPath::from(&found.key.steps()[..depth]), found.key.steps()[depth..].to_vec());
        let mut changes = Vec::new();
        let is_new = document.children(document.root).is_empty() && layer.mount.is_root() && !layer.included;
        let version = self.stack.shape.root().version.filter(|_| is_new);
        changes.extend(version.map(|version| Change::Set(VERSION_KEY.into(), version.into())));

        let inner = self.stack.shape.at(&above).ok().and_then(|spot| shorthand(spot.shape));
        match (rest.first_mut(), holder.kind(), inner) {
            (Some(Step::Index(index)), Kind::List, _) => *index = holder.length(),
            (Some(_), kind, Some(inner)) if kind != Kind::Map && !kind.is_null() => {
                changes.push(Change::Move(path.clone(), path.join(inner)))
            }
            _ => {}
        }
        path.0.extend(rest);
        match value {
            // Key by key, so that the map's directives stay.
            Json::Object(map) if depth == found.key.steps().len() && holder.kind() == Kind::Map => {
                let gone: Vec<_> = holder
                    .keys()
                    .filter(|key| !map.contains_key(*key))
                    .map(|key| Change::Remove(path.join(key)))
                    .collect();
                changes.extend(
                    map.into_iter().map(|(key, value)| Change::Set(path.join(key), value)).chain(gone),
                );
            }
            value => changes.push(Change::Set(path, value)),
        }
        changes
    }
}

fn empty_key() -> Error {
    Error::new("the key is empty")
}

pub(super) fn is_writable(layer: &Layer) -> bool {
    layer.file().is_some() && layer.reach == Reach::Root && !layer.locked && layer.profile.is_none()
}

/// The holder whose file takes a key, and how many steps of the key it holds.
///
/// That is the top one that sets the key. A new key goes to the top file, or to what that includes for its section.
pub(super) fn target(found: &Located) -> Option<(&Holder, usize)> {
    let end = found.levels.len() - 1;
    if let Some(holder) = found.levels[end].writable() {
        return Some((holder, end));
    }
    let levels = &found.levels;
    let is_whole = |depth: usize| levels[depth].is_whole() || depth > 0 && levels[depth - 1].items.is_some();
    let floor = (0..end).rfind(|depth| is_whole(*depth) && levels[*depth].writable().is_some());
    let holders = (floor.unwrap_or(0)..end)
        .flat_map(|depth| levels[depth].holders.iter().map(move |holder| (holder, depth)));
    let eligible = holders.filter(|(holder, _)| {
        let layer = &holder.layer;
        let is_optional_part =
            layer.profile.is_some() && floor.is_none() || layer.missing && !layer.mount.is_root();
        holder.file_path().is_some() && !is_optional_part
    });
    eligible.max_by_key(|(holder, depth)| (holder.rank, *depth, !holder.only_includes()))
}
