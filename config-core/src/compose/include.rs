//! `$include`.

use std::collections::HashSet;
use std::sync::Arc;

use super::prepare::Prepared;
use super::{Composer, PROFILES};
use crate::document::{Document, Kind, NodeId};
use crate::key::{KeyPath, Step};
use crate::layer::{Layer, Origin, Place};
use crate::report::Diagnostic;
use crate::resolve::node::{INCLUDE, REPLACE};
use crate::source::Input;

/// A file that one map includes.
pub(super) struct Included {
    map: NodeId,
    /// The inline profile that the map is in.
    profile: Option<String>,
    layer: Layer,
    prepared: Prepared,
    directive: Origin,
}

/// An included file that has become a layer of its own, beneath its includer or the named profile of it.
pub(super) type Detached = (Option<String>, Arc<Layer>);

/// Calls `visit` once with each container beneath `node`, and its path.
fn each_container(
    document: &Document,
    node: NodeId,
    path: &mut Vec<Step>,
    seen: &mut HashSet<NodeId>,
    visit: &mut dyn FnMut(NodeId, &[Step]),
) {
    if !document.kind(node).is_container() || !seen.insert(node) {
        return;
    }
    visit(node, path);
    let is_map = document.kind(node) == Kind::Map;
    let children = document.children(node);
    for (at, &child) in children.iter().enumerate().filter(|(_, child)| document.kind(**child).is_container())
    {
        let depth = path.len();
        let step = if is_map { document.text(children[at - 1]).into() } else { Step::Index(at) };
        path.extend(Some(step).filter(|step| step.key() != REPLACE));
        each_container(document, child, path, seen, visit);
        path.truncate(depth);
    }
}

impl Composer<'_> {
    /// Reads what each `$include` of the layer names. Each file migrates where the includer, as written, puts it.
    pub(super) fn open_includes(&mut self, layer: &mut Layer, input: &Input) -> Vec<Included> {
        let mut directives = Vec::new();
        let document = &*layer.document;
        if document.has_directives {
            let has_profiles = self.shape.root().profiles && !layer.included && layer.mount.is_root();
            each_container(document, layer.root, &mut Vec::new(), &mut HashSet::new(), &mut |map, path| {
                let pairs = document.pairs(map).take_while(|_| document.node(map).directive);
                if let Some((key, value)) = pairs.into_iter().find(|(key, _)| document.text(*key) == INCLUDE)
                {
                    let (profile, path) = match path {
                        [first, name, rest @ ..] if has_profiles && first.key() == PROFILES => {
                            (Some(name.key().into_owned()), rest)
                        }
                        _ => (None, path),
                    };
                    directives.push((map, key, value, profile, layer.mount.then(path)));
                }
            });
        }
        let mut included = Vec::new();
        for (map, key, value, profile, mount) in directives {
            layer.hide_key(key);
            for (reference, directive) in self.references(layer, value, INCLUDE) {
                let opened = self.within(input, |composer| {
                    composer.open_include(layer, input, &reference, &mount, &directive)
                });
                match opened {
                    Some((layer, prepared)) => {
                        included.push(Included { map, profile: profile.clone(), layer, prepared, directive });
                    }
                    // An empty part keeps the directive's own map from being taken for the value.
                    None => {
                        let nothing = Layer::new(Document::empty(String::new()), Place::Default);
                        layer.includes.entry(map).or_default().push(Arc::new(nothing));
                    }
                }
            }
        }
        included
    }

    fn open_include(
        &mut self,
        includer: &Layer,
        from: &Input,
        reference: &str,
        mount: &KeyPath,
        directive: &Origin,
    ) -> Option<(Layer, Prepared)> {
        let input = from
            .relative(reference)
            .map_err(|error| self.fail(Diagnostic::error(error.to_string()), Some(directive)))
            .ok()?;
        let input = Input { mount: mount.clone(), unknown: from.unknown, locked: from.locked, ..input };
        if !self.count_document(&input, Some(directive)) || !self.may_name(&input, Some(directive)) {
            return None;
        }
        let mut layer = self.open(&input, Some(directive))?;
        let limit = self.world.limits().nesting;
        if mount.steps().len() + layer.document.height > limit {
            let message = format!("{} is nested deeper here than the limit of {limit} levels", input.place());
            self.fail(Diagnostic::error(message), Some(directive));
            return None;
        }
        (layer.reach, layer.included) = (includer.reach, true);
        let prepared = self.prepare(&mut layer, &input, includer.history.assumed);
        layer.root = layer
            .document
            .find(prepared.top, prepared.mount.steps())
            .filter(|_| !layer.history.escaped)
            .unwrap_or(layer.root);
        Some((layer, prepared))
    }

    /// Joins the included files to their maps. A file whose keys a migration has sent elsewhere, or whose map is gone,
    /// is detached instead, and so is each file that has to stay beneath it.
    pub(super) fn attach_includes(
        &mut self,
        layer: &mut Layer,
        top: NodeId,
        included: Vec<Included>,
    ) -> Vec<Detached> {
        let mut reachable = HashSet::new();
        let changed = !included.is_empty() && (!layer.history.changes.is_empty() || layer.history.escaped);
        if changed {
            each_container(&layer.document, top, &mut Vec::new(), &mut reachable, &mut |_, _| {});
        }
        let mut detached = Vec::new();
        // From the top down, the profile and mount of each file that is detached or includes one that is.
        let mut above: Vec<(Option<String>, KeyPath)> = Vec::new();
        for Included { map, profile, layer: mut part, prepared, directive } in included.into_iter().rev() {
            let orphaned = changed && !reachable.contains(&map);
            let covered =
                above.iter().any(|(other, mount)| *other == profile && mount.starts_with(&part.mount));
            let detaches = orphaned || covered || part.history.escaped;
            if detaches || !prepared.detached.is_empty() {
                above.push((profile.clone(), part.mount.clone()));
                // A profile that is not chosen is out of sight of `migrate`, which must not leave its files behind.
                layer.history.escaped |= orphaned || profile.is_some();
            }
            if !detaches {
                layer.includes.entry(map).or_default().insert(0, Arc::new(part));
            } else if part.mount.steps().iter().any(|step| matches!(step, Step::Index(_))) {
                let problem = Diagnostic::error(format!(
                    "a migration cannot move the keys of {} out of this list item",
                    part.place
                ));
                self.fail(problem.hint("write that file's keys here instead"), Some(&directive));
            } else {
                (part.root, part.history.escaped) = (prepared.top, true);
                detached.push((profile.clone(), Arc::new(part)));
            }
            detached.extend(prepared.detached.into_iter().rev().map(|(_, inner)| (profile.clone(), inner)));
        }
        detached.reverse();
        detached
    }
}
