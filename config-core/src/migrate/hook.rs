//! The editable document that a migration step works on.

use std::sync::Arc;

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::Change;
use crate::document::{Document, Kind, NodeId, Span, scalar};
use crate::key::{KeyPath, Step};
use crate::layer::Layer;
use crate::report::{Diagnostic, Severity};
use crate::shape::Shape;
use crate::world::{Context, World};

/// One file, as a migration step sees it: as written, with no defaults and with `${VAR}` unexpanded.
///
/// Keys are paths from the root of the config, such as `"agent.max_turns"`. Use [`KeyPath::join`] for a key that
/// comes from the file. Each change is recorded, so `migrate` can make it in the file's text.
///
/// ```
/// use config_core::{Format, Input, LayeredConfig, Migration};
///
/// #[derive(LayeredConfig)]
/// #[config(version = 2, migrate(to = 2, with = seconds_to_millis))]
/// struct App {
///     timeout_ms: u64,
/// }
///
/// fn seconds_to_millis(file: &mut Migration<'_>) {
///     if let Some(seconds) = file.get("timeout").and_then(|value| value.as_u64()) {
///         file.set("timeout", seconds.saturating_mul(1000));
///     }
///     file.rename("timeout", "timeout_ms");
/// }
///
/// let old = Input::text("app.yaml", Format::Yaml, "_config_version: 1\ntimeout: 3");
/// assert_eq!(App::loader().source(old).load()?.timeout_ms, 3000);
/// # Ok::<(), config_core::Error>(())
/// ```
pub struct Migration<'a> {
    pub(super) layer: &'a mut Layer,
    top: NodeId,
    shape: &'static Shape,
    context: Context<'a>,
    /// Where the file's own root stands beneath `top`.
    mount: KeyPath,
    /// The inline profile that the steps are running on, or the root.
    pub(super) base: KeyPath,
    /// Whether each change warns, as in an `always` step.
    pub(super) warns: bool,
    pub(super) changes_made: usize,
    pub(super) proven_old: bool,
    /// The maps that have lost a key.
    thinned: IndexSet<KeyPath>,
    said: Vec<(Diagnostic, Option<Span>)>,
}

/// Reading.
impl<'a> Migration<'a> {
    /// The variables and files of the load. It also takes errors and warnings, by key.
    pub fn context(&mut self) -> &mut Context<'a> {
        &mut self.context
    }

    /// Whether the key is written, even as null.
    pub fn has(&self, key: impl Into<KeyPath>) -> bool {
        let key = key.into();
        self.node(&key).is_some() || self.constant(&key).is_some()
    }

    /// Whether the key is written, and is not null.
    pub fn is_set(&self, key: impl Into<KeyPath>) -> bool {
        let key = key.into();
        self.node(&key).is_some_and(|node| !self.document().kind(node).is_null())
            || self.constant(&key).is_some()
    }

    /// A copy of the value, typed by its format.
    pub fn get(&self, key: impl Into<KeyPath>) -> Option<Json> {
        let key = key.into();
        self.constant(&key).cloned().or_else(|| self.node(&key).map(|node| self.document().to_json(node)))
    }

    /// The text of a scalar that is not null, as a string field would read it.
    pub fn text(&self, key: impl Into<KeyPath>) -> Option<String> {
        let (key, document) = (key.into(), self.document());
        let constant =
            self.constant(&key).map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        let scalar = |node: &NodeId| !document.kind(*node).is_null() && !document.kind(*node).is_container();
        constant.or_else(|| self.node(&key).filter(scalar).map(|node| document.text(node).to_owned()))
    }

    /// A scalar as a boolean field would read it.
    pub fn boolean(&self, key: impl Into<KeyPath>) -> Option<bool> {
        scalar::boolean(self.text(key)?.trim())
    }

    /// A map's keys, if the value is a map.
    pub fn keys(&self, key: impl Into<KeyPath>) -> Option<Vec<String>> {
        let document = self.document();
        let map = self.node(&key.into()).filter(|node| document.kind(*node) == Kind::Map)?;
        let shown = document.pairs(map).filter(|(key, _)| self.layer.hidden.binary_search(key).is_err());
        Some(shown.map(|(key, _)| document.text(key).to_owned()).collect())
    }

    /// The paths of a list's items, if the value is a list.
    pub fn items(&self, key: impl Into<KeyPath>) -> Option<Vec<KeyPath>> {
        let (key, document) = (key.into(), self.document());
        let list = self.node(&key).filter(|node| document.kind(*node) == Kind::List)?;
        Some((0..document.children(list).len()).map(|index| key.join(index)).collect())
    }

    fn document(&self) -> &Document {
        &self.layer.document
    }

    fn node(&self, key: &KeyPath) -> Option<NodeId> {
        self.document().find(self.document().find(self.top, self.base.steps())?, key.steps())
    }

    fn constant(&self, key: &KeyPath) -> Option<&Json> {
        let filled = self.layer.history.filled.iter().filter(|_| self.base.is_root());
        filled.into_iter().find(|(filled, _)| filled == key).map(|(_, value)| value)
    }

    /// Where the key is written; for a list item, where the item is.
    fn key_span(&self, key: &KeyPath) -> Option<Span> {
        let (document, parent) = (self.document(), self.node(&key.parent()?)?);
        let slot = document.slot(parent, key.steps().last()?)?;
        let is_map = document.kind(parent) == Kind::Map;
        Some(document.node(document.children(parent)[slot - usize::from(is_map)]).span)
    }
}

/// Changing.
impl<'a> Migration<'a> {
    /// Moves a value, and says whether it moved. If `to` is set it keeps its value, and `from` is dropped.
    ///
    /// Nothing changes if a scalar or list stands where a parent of `to` must be.
    pub fn rename(&mut self, from: impl Into<KeyPath>, to: impl Into<KeyPath>) -> bool {
        let (from, to) = (from.into(), to.into());
        for (key, _) in self.layer.history.filled.iter_mut().filter(|(key, _)| key.starts_with(&from)) {
            *key = to.then(&key.steps()[from.steps().len()..]);
        }
        let (Some(node), Some(span)) = (self.node(&from), self.key_span(&from)) else { return false };
        let nested = to.starts_with(&from) || from.starts_with(&to);
        if from == to || to.is_root() || !(to.starts_with(&from) || self.can_hold(&to)) {
            return false;
        }
        let target = self.node(&to).filter(|_| !nested);
        if target.is_some_and(|target| !self.document().kind(target).is_null())
            || (from.starts_with(&to) && self.keys(&to).is_some_and(|keys| keys.len() > 1))
        {
            self.retire(&from, format!("this key is now `{to}`, which is set too and wins"));
            self.take(&from);
            self.record(Change::Remove(from));
            return false;
        }
        self.retire(&from, format!("this key is now `{to}`"));
        self.take(&from);
        if from.starts_with(&to) {
            // The value takes the place of its own parent.
            self.put(&to, node, span);
            self.record(Change::Set(to, self.document().to_json(node)));
            return true;
        }
        if target.is_some() {
            self.take(&to);
            self.record(Change::Remove(to.clone()));
        }
        self.put(&to, node, span);
        self.record(Change::Move(from, to));
        true
    }

    /// Moves a value as [`rename`](Self::rename) does, but where both are maps it moves each key that `to` lacks.
    pub fn merge(&mut self, from: impl Into<KeyPath>, to: impl Into<KeyPath>) {
        let (from, to) = (from.into(), to.into());
        let Some(keys) = self.keys(&from).filter(|_| self.keys(&to).is_some() && !to.starts_with(&from))
        else {
            self.rename(from, to);
            return;
        };
        self.retire(&from, format!("this key is now `{to}`"));
        let warns = std::mem::replace(&mut self.warns, false);
        keys.iter().for_each(|key| self.merge(from.join(key), to.join(key)));
        if self.keys(&from).is_some_and(|left| left.is_empty()) {
            self.remove(from);
        }
        self.warns = warns;
    }

    /// Drops a key or a list item, and says whether it was there.
    pub fn remove(&mut self, key: impl Into<KeyPath>) -> bool {
        let key = key.into();
        self.layer.history.filled.retain(|(filled, _)| !filled.starts_with(&key));
        let Some(node) = self.node(&key).filter(|_| !key.is_root()) else { return false };
        // What an emptied section held has been warned of already.
        if !self.thinned.contains(&key) || !self.document().children(node).is_empty() {
            self.retire(&key, "this key is no longer used".to_owned());
        }
        self.take(&key);
        self.record(Change::Remove(key));
        true
    }

    /// Sets a value that is rewritten, or derived from the file's own. It ranks as the file does.
    ///
    /// Missing parents are made. An index equal to a list's length appends.
    pub fn set(&mut self, key: impl Into<KeyPath>, value: impl Into<Json>) {
        let (key, value) = (key.into(), value.into());
        if self.constant(&key).is_some() {
            self.layer.history.filled.retain(|(filled, _)| *filled != key);
            return self.fill(key, value);
        }
        let old = self.node(&key);
        if key.is_root()
            || !self.can_hold(&key)
            || old.is_some_and(|old| self.document().to_json(old) == value)
        {
            return;
        }
        if let Some(span) = self.key_span(&key).filter(|_| self.warns) {
            self.said.push((
                legacy(&key, "this value has an old form, and is read in its new one".to_owned()),
                Some(span),
            ));
        }
        let nearest =
            std::iter::successors(Some(key.clone()), KeyPath::parent).find_map(|key| self.node(&key));
        let span = nearest.map_or(Span::NOWHERE, |node| self.document().node(node).span);
        let node = Arc::make_mut(&mut self.layer.document).add_json(&value, span);
        self.put(&key, node, span);
        self.record(Change::Set(key, value));
    }

    /// Sets `to` to the value at `from`, with its position, unless `to` is set.
    pub fn copy(&mut self, from: impl Into<KeyPath>, to: impl Into<KeyPath>) {
        let (from, to) = (from.into(), to.into());
        let (Some(node), Some(span)) = (self.node(&from), self.key_span(&from)) else { return };
        let taken = self.node(&to).is_some_and(|target| !self.document().kind(target).is_null());
        if !taken && !to.starts_with(&from) && self.can_hold(&to) {
            Arc::make_mut(&mut self.layer.document).share(node);
            self.put(&to, node, span);
            self.record(Change::Set(to, self.document().to_json(node)));
        }
    }

    /// Gives a constant to a key that is absent or null. It ranks just above the defaults, so any other layer wins.
    /// Inside a list item it ranks as the file does.
    pub fn fill(&mut self, key: impl Into<KeyPath>, value: impl Into<Json>) {
        let key = key.into();
        let mut above = std::iter::successors(key.parent(), KeyPath::parent);
        if self.is_set(&key) {
        } else if above
            .any(|parent| self.node(&parent).is_some_and(|node| self.document().kind(node) == Kind::List))
        {
            self.set(key, value);
        } else if self.base.is_root() && key.starts_with(&self.mount) {
            self.layer.history.filled.push((key, value.into()));
            self.changes_made += 1;
        }
    }

    /// Notes that an old key is going, which proves that the file is old.
    fn retire(&mut self, key: &KeyPath, message: String) {
        self.proven_old = true;
        // The maps around a mounted file's root are not in its text.
        if self.warns && !self.mount.starts_with(&self.base.then(key)) {
            self.said.push((legacy(key, message), self.key_span(key)));
        }
    }

    /// Whether every parent of `key` is a map, a list that has or can append the item, or absent.
    fn can_hold(&self, key: &KeyPath) -> bool {
        let (document, mut node) = (self.document(), self.node(&KeyPath::default()));
        key.steps().iter().all(|step| {
            let parent = node.filter(|node| !document.kind(*node).is_null());
            node = parent.and_then(|parent| document.find(parent, std::slice::from_ref(step)));
            match parent.map(|parent| (document.kind(parent), document.children(parent).len())) {
                None => !matches!(step, Step::Index(1..)),
                Some((Kind::List, length)) => step.index().is_some_and(|index| index <= length),
                Some((kind, _)) => kind == Kind::Map,
            }
        })
    }

    /// Detaches the value at a key that exists.
    fn take(&mut self, key: &KeyPath) {
        let path = self.base.then(key);
        let document = Arc::make_mut(&mut self.layer.document);
        let Some((last, parents)) = path.steps().split_last() else { return };
        let parent = parents
            .iter()
            .try_fold(self.top, |node, step| Some(document.own_child(node, document.slot(node, step)?)));
        if let Some((parent, slot)) = parent.and_then(|parent| Some((parent, document.slot(parent, last)?))) {
            document.remove_child(parent, slot);
        }
        self.thinned.extend(key.parent());
    }

    /// Attaches a node at a key that can hold it. New keys point at `span`.
    fn put(&mut self, key: &KeyPath, node: NodeId, span: Span) {
        self.layer.history.filled.retain(|(filled, _)| !filled.starts_with(key));
        let path = self.base.then(key);
        let document = Arc::make_mut(&mut self.layer.document);
        let mut parent = self.top;
        for (depth, step) in path.steps().iter().enumerate() {
            let slot = document.slot(parent, step);
            let child = match (path.steps().get(depth + 1), slot) {
                (None, _) => node,
                (Some(_), Some(slot)) if document.kind(document.children(parent)[slot]).is_container() => {
                    document.own_child(parent, slot)
                }
                (Some(Step::Index(_)), _) => document.add_container(Kind::List, &[], span),
                (Some(_), _) => document.add_container(Kind::Map, &[], span),
            };
            match slot {
                Some(slot) => document.replace_child(parent, slot, child),
                None if document.kind(parent) == Kind::List => document.extend(parent, &[child]),
                None => {
                    let name = document.add_scalar(Kind::String, &step.key(), span);
                    document.extend(parent, &[name, child]);
                }
            }
            parent = child;
        }
    }

    /// Records a change with paths from the file's own root, following that root if it moves.
    fn record(&mut self, change: Change) {
        self.changes_made += 1;
        let (base, mount) = (&self.base, &self.mount);
        let depth = mount.steps().len();
        let own = |key: &KeyPath| {
            let key = base.then(key);
            (key.starts_with(mount) && key.steps().len() > depth)
                .then(|| KeyPath::from(&key.steps()[depth..]))
        };
        let within = match &change {
            Change::Move(from, to) if base.is_root() && mount.starts_with(from) => {
                self.mount = to.then(&mount.steps()[from.steps().len()..]);
                return;
            }
            Change::Remove(key) if own(key).is_none() && !mount.starts_with(key) => return,
            Change::Move(from, to) => own(from).zip(own(to)).map(|(from, to)| Change::Move(from, to)),
            Change::Remove(key) => own(key).map(Change::Remove),
            Change::Set(key, value) => own(key).map(|key| Change::Set(key, value.clone())),
        };
        self.layer.history.escaped |= within.is_none();
        self.layer.history.changes.extend(within);
    }

    pub(super) fn new(layer: &'a mut Layer, top: NodeId, shape: &'static Shape, world: &'a World) -> Self {
        let first_item =
            |step: &Step| if matches!(step, Step::Index(_)) { Step::Index(0) } else { step.clone() };
        Migration {
            mount: KeyPath(layer.mount.steps().iter().map(first_item).collect()),
            layer,
            top,
            shape,
            context: Context::new(world),
            base: KeyPath::default(),
            warns: false,
            changes_made: 0,
            proven_old: false,
            thinned: IndexSet::new(),
            said: Vec::new(),
        }
    }

    /// Removes the sections that the steps emptied and that the type does not declare.
    pub(super) fn prune(&mut self) {
        self.warns = false;
        while let Some(key) = self.thinned.pop() {
            let empty = self.node(&key).is_some_and(|node| {
                self.document().kind(node) == Kind::Map && self.document().children(node).is_empty()
            });
            if empty && self.shape.at(&key).is_err() {
                self.remove(key);
            }
        }
    }

    /// Where the file's root stands now, and what the steps had to say.
    pub(super) fn finish(mut self) -> (KeyPath, Vec<(Diagnostic, Option<Span>)>) {
        self.base = KeyPath::default();
        for said in std::mem::take(&mut self.context.said) {
            let span = self
                .node(&said.key)
                .filter(|_| !said.key.is_root())
                .map(|node| self.document().node(node).span);
            self.said.push((said, span));
        }
        (self.mount, self.said)
    }
}

fn legacy(key: &KeyPath, message: String) -> Diagnostic {
    Diagnostic::new(Severity::Legacy, message).on(key.clone())
}
