//! Inline profiles.

use std::sync::Arc;

use super::{Composer, EXTENDS, PROFILES};
use crate::document::{Kind, NodeId};
use crate::key::KeyPath;
use crate::layer::{Layer, Origin};
use crate::migrate::History;
use crate::report::Diagnostic;
use crate::shape::closest;

/// A chosen profile's name, and whether it is optional.
fn parse(chosen: &str) -> (&str, bool) {
    chosen.split_once('?').map_or((chosen.trim(), false), |(name, _)| (name.trim(), true))
}

impl Composer<'_> {
    fn profiles_node(&self, layer: &Layer) -> Option<NodeId> {
        let applies = self.shape.root().profiles && layer.mount.is_root() && !layer.included;
        layer
            .document
            .get(layer.root, PROFILES)
            .filter(|node| applies && !layer.document.kind(*node).is_null())
    }

    /// The path of each of the layer's profiles that holds keys.
    pub(super) fn profile_paths(&self, layer: &Layer) -> Vec<KeyPath> {
        let document = &layer.document;
        let profiles = self.profiles_node(layer).into_iter().flat_map(|node| document.pairs(node));
        let with_keys = profiles.filter(|(_, value)| document.kind(*value) == Kind::Map);
        with_keys.map(|(name, _)| KeyPath::from(PROFILES).join(document.text(name))).collect()
    }

    /// Makes a layer of each of a file's profiles.
    pub(super) fn gather_profiles(&mut self, layer: &Layer, is_whole_file: bool) {
        let Some(profiles) = self.profiles_node(layer).filter(|_| is_whole_file) else { return };
        let document = &layer.document;
        let at = |node: NodeId| Origin::within(layer, document.node(node).span);
        if document.kind(profiles) != Kind::Map {
            let problem = Diagnostic::error("expected a map of profiles by name").on(PROFILES.into());
            return self.fail(problem, Some(&at(profiles)));
        }
        let template = Layer { history: History::default(), ..layer.clone() };
        for (name, root) in
            document.pairs(profiles).filter(|(key, _)| layer.hidden.binary_search(key).is_err())
        {
            let name = document.text(name);
            let mut profile = Layer { root, profile: Some(name.to_owned()), ..template.clone() };
            for (key, _) in document.pairs(root) {
                let directive = document.text(key);
                if directive == PROFILES || (directive == EXTENDS && self.shape.root().extends) {
                    profile.hide_key(key);
                    let warning = Diagnostic::warning("this has no effect inside a profile").at(at(key));
                    self.out.problems.push(warning.on(KeyPath::from(PROFILES).join(name).join(directive)));
                }
            }
            self.profile_names.push(name.to_owned());
            self.profiles.push((name.to_owned(), Arc::new(profile)));
        }
    }

    /// Lays the chosen profiles over the current source, in the order asked for, a parent's part first.
    pub(super) fn apply_profiles(&mut self) {
        let profiles = std::mem::take(&mut self.profiles);
        let chosen = || self.chosen.iter().map(|chosen| parse(chosen).0);
        for chosen in chosen() {
            let parts = profiles.iter().filter(|(name, _)| name == chosen);
            self.out.layers.extend(parts.map(|(_, layer)| Arc::clone(layer)));
        }
        let idle = profiles.into_iter().filter(|(name, _)| !chosen().any(|chosen| name == chosen));
        self.out.idle.extend(idle.map(|(_, layer)| layer));
    }

    /// Reports each required profile that no source has.
    pub(super) fn require_profiles(&mut self) {
        for (name, optional) in self.chosen.iter().map(|chosen| parse(chosen)) {
            if !optional && !self.out.partial && !self.profile_names.iter().any(|known| known == name) {
                let problem = Diagnostic::error(format!("no source has the profile `{name}`"));
                let problem = problem.hint(format!("write `{name}?` if it need not exist"));
                self.out
                    .problems
                    .push(problem.suggest(closest(name, self.profile_names.iter().map(String::as_str))));
            }
        }
    }
}
