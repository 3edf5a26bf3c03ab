//! Brings one file up to the current version, in memory, and records how.

mod hook;

use std::sync::Arc;

use serde_json::Value as Json;

pub use hook::Migration;

use crate::document::{Kind, NodeId, Span, scalar};
use crate::key::KeyPath;
use crate::layer::{Layer, Origin};
use crate::report::Diagnostic;
use crate::shape::{Action, MigrationStep, Shape};
use crate::world::World;

/// The key that states a file's version.
pub(crate) const VERSION_KEY: &str = "_config_version";

/// One change to a file, with paths from the file's own root.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Change {
    /// Sets a key, making its parents. An index equal to a list's length appends.
    Set(KeyPath, Json),
    Remove(KeyPath),
    /// Moves a value to a key that is absent, making its parents. The second path holds once the first is removed.
    Move(KeyPath, KeyPath),
}

/// What migration did to one file.
#[derive(Debug, Clone, Default)]
pub(crate) struct History {
    /// The `_config_version` that the file states.
    pub(crate) stated: Option<u32>,
    /// The version that it was taken to have: its own, its includer's, or `unversioned`.
    pub(crate) assumed: Option<u32>,
    pub(crate) changes: Vec<Change>,
    /// The constants that steps filled in for absent keys, with paths from the root of the config.
    pub(crate) filled: Vec<(KeyPath, Json)>,
    /// The variables that its steps announce and that are not set.
    pub(crate) new_variables: Vec<&'static str>,
    /// Whether a change reached outside the file, so that `changes` cannot be written back.
    pub(crate) escaped: bool,
}

/// The version that a file states.
pub(crate) fn stated_version(layer: &Layer, problems: &mut Vec<Diagnostic>) -> Option<u32> {
    let document = &layer.document;
    let node = document.get(document.root, VERSION_KEY).filter(|node| !document.kind(*node).is_null())?;
    let version = scalar::integer(document.text(node).trim()).ok().filter(|(negative, _)| !negative);
    let version = version.and_then(|(_, version)| u32::try_from(version).ok());
    if version.is_none() {
        let problem = Diagnostic::error("expected a whole number, 0 or more").on(VERSION_KEY.into());
        problems.push(problem.at(Origin::within(layer, document.node(node).span)));
    }
    version
}

/// Runs the steps on `layer`, whose own root stands at `layer.mount` beneath `top`, and on each of its inline profiles.
/// Returns where that root stands afterwards.
pub(crate) fn migrate(
    layer: &mut Layer,
    top: NodeId,
    profiles: &[KeyPath],
    shape: &'static Shape,
    world: &World,
    problems: &mut Vec<Diagnostic>,
) -> KeyPath {
    let (root, version) = (shape.root(), layer.history.assumed);
    let mut said = Vec::new();
    if let (Some(stated), Some(current)) = (layer.history.stated, root.version)
        && stated > current
    {
        let message =
            format!("this file is version {stated}, and this program knows versions up to {current}");
        let problem =
            if root.allow_newer { Diagnostic::warning(message) } else { Diagnostic::error(message) };
        let span =
            layer.document.get(layer.document.root, VERSION_KEY).map(|node| layer.document.node(node).span);
        said.push((problem.on(VERSION_KEY.into()).hint("upgrade the program"), span));
    }
    let due = |step: &&MigrationStep| step.to.zip(version).is_none_or(|(to, version)| to > version);
    let mut migration = Migration::new(layer, top, shape, world);
    for base in std::iter::once(&KeyPath::default()).chain(profiles) {
        migration.base = base.clone();
        for step in root.migrations.iter().filter(due) {
            let changes = migration.changes_made;
            migration.warns = step.to.is_none();
            step.actions.iter().for_each(|action| match action {
                Action::Rename(from, to) => drop(migration.rename(*from, *to)),
                Action::Remove(key) => drop(migration.remove(*key)),
                Action::With(hook) => hook(&mut migration),
            });
            if let Some(to) = step
                .to
                .filter(|_| version.is_none() && !migration.proven_old && migration.changes_made > changes)
            {
                let message = format!(
                    "this file states no version, and version {to} changed the meaning of what it holds"
                );
                let hint = format!(
                    "add `{VERSION_KEY}` with the version that it was written for; the current one is {}",
                    root.version.unwrap_or(to)
                );
                said.push((Diagnostic::error(message).hint(hint), None));
                break;
            }
            let is_old = version.is_some() || migration.proven_old;
            let unset: Vec<_> =
                step.new_variables.iter().copied().filter(|name| world.vars.set(name).is_none()).collect();
            if is_old && base.is_root() {
                migration.layer.history.new_variables.extend(unset);
            }
        }
        migration.prune();
    }
    let (mount, more) = migration.finish();
    said.extend(more);
    if !said.is_empty() {
        let origin = Origin::within(layer, Span::NOWHERE);
        problems.extend(said.into_iter().map(|(problem, span)| {
            problem.at(Origin { span: span.unwrap_or(Span::NOWHERE), ..origin.clone() })
        }));
    }
    mount
}

/// Wraps the layer's root so that it stands at `layer.mount`, as the only item of each list on the way.
pub(crate) fn wrap_at_mount(layer: &mut Layer) -> NodeId {
    if layer.mount.is_root() {
        return layer.root;
    }
    let document = Arc::make_mut(&mut layer.document);
    let span = document.node(layer.root).span;
    layer.mount.steps().iter().rev().fold(layer.root, |inner, step| match step {
        crate::key::Step::Index(_) => document.add_container(Kind::List, &[inner], span),
        key => document.wrap(std::slice::from_ref(key), inner, Kind::String, span),
    })
}
