//! Makes one parsed document ready to be read: hides its directives, mounts it, and migrates it.

use std::sync::Arc;

use super::include::Detached;
use super::{Composer, EXTENDS, PROFILES};
use crate::document::{Document, Kind, NodeId, Span};
use crate::key::KeyPath;
use crate::layer::{Layer, Place, Reach};
use crate::migrate::{self, VERSION_KEY};
use crate::source::Input;

/// What preparing a layer gives, besides the layer.
pub(super) struct Prepared {
    /// The node that stands for the whole config.
    pub(super) top: NodeId,
    /// Where the file's own root is beneath `top`.
    pub(super) mount: KeyPath,
    /// Lowest first.
    pub(super) detached: Vec<Detached>,
}

impl Layer {
    /// Hides the key at a path beneath `from`, if it is there.
    pub(super) fn hide(&mut self, from: NodeId, key: &KeyPath) {
        let Some((last, parents)) = key.steps().split_last() else { return };
        let parent =
            self.document.find(from, parents).filter(|parent| self.document.kind(*parent) == Kind::Map);
        if let Some((parent, slot)) =
            parent.and_then(|parent| Some((parent, self.document.slot(parent, last)?)))
        {
            self.hide_key(self.document.children(parent)[slot - 1]);
        }
    }

    pub(super) fn hide_key(&mut self, key: NodeId) {
        if let Err(at) = self.hidden.binary_search(&key) {
            self.hidden.insert(at, key);
        }
    }

    /// Makes a Markdown file's body the value of its key, over what the front matter has there.
    fn place_body(&mut self) {
        let (Some(key), Some(body)) = (self.body_key.clone(), self.document.body) else { return };
        let Some((last, parents)) = key.steps().split_last() else { return };
        let document = Arc::make_mut(&mut self.document);
        let span = document.node(body).span;
        let mut parent = self.root;
        for step in parents.iter().chain([last]) {
            let existing = document
                .find(parent, std::slice::from_ref(step))
                .filter(|node| document.kind(*node) == Kind::Map);
            let child = if std::ptr::eq(step, last) {
                body
            } else {
                existing.unwrap_or_else(|| document.add_container(Kind::Map, &[], span))
            };
            match document.slot(parent, step) {
                _ if document.kind(parent) != Kind::Map => return,
                Some(slot) => document.replace_child(parent, slot, child),
                None => {
                    let name = document.add_scalar(Kind::String, &step.key(), span);
                    document.extend(parent, &[name, child]);
                }
            }
            parent = child;
        }
    }
}

impl Composer<'_> {
    /// Follows the layer's includes and migrates it, as a file of version `unstated` if it states none.
    pub(super) fn prepare(&mut self, layer: &mut Layer, input: &Input, unstated: Option<u32>) -> Prepared {
        let root = self.shape.root();
        // A Markdown file is an entry even if it has no front matter.
        if layer.body_key.is_some() && layer.document.kind(layer.root).is_null() && !layer.missing {
            let document = Arc::make_mut(&mut layer.document);
            document.root = document.add_container(Kind::Map, &[], Span::default());
            layer.root = document.root;
        }
        layer.place_body();
        let is_whole_file = layer.mount.is_root() && !input.is_value();
        let document = Arc::clone(&layer.document);
        for (key, _) in document.pairs(layer.root) {
            let reserved = match document.text(key) {
                "$schema" => {
                    is_whole_file
                        || matches!(
                            self.shape.at(&layer.mount).map(|spot| spot.shape.bare().shape),
                            Ok(crate::shape::Shape::Struct(_))
                        )
                }
                VERSION_KEY => root.version.is_some(),
                EXTENDS => root.extends && is_whole_file && !layer.included,
                PROFILES => root.profiles && is_whole_file && !layer.included,
                _ => false,
            };
            if reserved {
                layer.hide_key(key);
            }
        }
        drop(document);
        input.masks.iter().for_each(|key| layer.hide(layer.root, key));

        layer.history.stated =
            root.version.and_then(|_| migrate::stated_version(layer, &mut self.out.problems));
        layer.history.assumed = layer.history.stated.or(unstated);
        let included =
            if root.include && !input.is_value() { self.open_includes(layer, input) } else { Vec::new() };

        let own_root = layer.root;
        let top = migrate::wrap_at_mount(layer);
        let is_empty = layer.document.children(own_root).is_empty() && layer.mount.is_root();
        let mut mount = layer.mount.clone();
        if (root.version.is_some() || !root.migrations.is_empty())
            && !is_empty
            && !input.is_value()
            && layer.document.kind(top) == Kind::Map
        {
            let profiles = self.profile_paths(layer);
            mount = migrate::migrate(layer, top, &profiles, self.shape, self.world, &mut self.out.problems);
        }
        for (key, value) in &layer.history.filled {
            let mut document = Document::from_json(value);
            document.root = document.wrap(key.steps(), document.root, Kind::String, Span::NOWHERE);
            let place = Place::Named(format!("the migration of {}", layer.place));
            self.filled.push(Arc::new(Layer { reach: Reach::Filled, ..Layer::new(document, place) }));
        }
        Prepared { top, mount, detached: self.attach_includes(layer, top, included) }
    }
}
