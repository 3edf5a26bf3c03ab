//! `$include`.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Composer, PROFILES};
use crate::document::{Document, Kind, NodeId};
use crate::key::{KeyPath, Step};
use crate::layer::{Layer, Origin};
use crate::report::Diagnostic;
use crate::resolve::node::{INCLUDE, REPLACE};
use crate::source::Input;

/// A file that one map includes.
pub(super) struct Included {
    map: NodeId,
    layer: Layer,
    /// The node that stands for the whole config in the file's own document.
    top: NodeId,
    directive: Origin,
}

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
                    let in_profile = has_profiles && path.len() >= 2 && path[0].key() == PROFILES;
                    directives.push((
                        map,
                        key,
                        value,
                        layer.mount.then(&path[if in_profile { 2 } else { 0 }..]),
                    ));
                }
            });
        }
        let mut included = Vec::new();
        for (map, key, value, mount) in directives {
            layer.hide_key(key);
            for (reference, directive) in self.references(layer, value, INCLUDE) {
                let opened = self.within(input, |composer| {
                    composer.open_include(layer, input, &reference, &mount, &directive)
                });
                included.extend(opened.map(|(layer, top)| Included { map, layer, top, directive }));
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
    ) -> Option<(Layer, NodeId)> {
        let input = from
            .relative(reference)
            .map_err(|error| self.fail(Diagnostic::error(error.to_string()), Some(directive)))
            .ok()?;
        let input = Input { mount: mount.clone(), unknown: from.unknown, locked: from.locked, ..input };
        let mut layer =
            self.count_document(&input, Some(directive)).then(|| self.open(&input, Some(directive)))??;
        let limit = self.world.limits().nesting;
        if mount.steps().len() + layer.document.height > limit {
            let message = format!("{} is nested deeper here than the limit of {limit} levels", input.place());
            self.fail(Diagnostic::error(message), Some(directive));
            return None;
        }
        (layer.reach, layer.included) = (includer.reach, true);
        let (top, moved) = self.prepare(&mut layer, &input, includer.history.assumed);
        layer.root =
            layer.document.find(top, moved.steps()).filter(|_| !layer.history.escaped).unwrap_or(layer.root);
        Some((layer, top))
    }

    /// Joins the included files to their maps. A file whose keys a migration has sent elsewhere, or whose map is gone,
    /// becomes a layer of its own, beneath its includer.
    pub(super) fn attach_includes(&mut self, layer: &mut Layer, top: NodeId, included: Vec<Included>) {
        let mut reachable = HashSet::new();
        let changed = !included.is_empty() && (!layer.history.changes.is_empty() || layer.history.escaped);
        if changed {
            each_container(&layer.document, top, &mut Vec::new(), &mut reachable, &mut |_, _| {});
        }
        for Included { map, layer: mut part, top, directive } in included {
            let orphaned = changed && !reachable.contains(&map);
            layer.history.escaped |= orphaned;
            if !orphaned && !part.history.escaped {
                layer.includes.entry(map).or_default().push(Arc::new(part));
            } else if part.mount.steps().iter().any(|step| matches!(step, Step::Index(_))) {
                let problem = Diagnostic::error(format!(
                    "a migration cannot move the keys of {} out of this list item",
                    part.place
                ));
                self.fail(problem.hint("write that file's keys here instead"), Some(&directive));
            } else {
                (part.root, part.history.escaped) = (top, true);
                self.out.layers.push(Arc::new(part));
            }
        }
    }
}
