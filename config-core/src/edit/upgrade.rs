//! Writes back what migration did to old files in memory.

use std::collections::HashSet;
use std::sync::Arc;

use super::keys::{is_writable, target};
use super::session::{Session, is_in};
use super::{no_file, refusal};
use crate::document::{Kind, scalar};
use crate::key::KeyPath;
use crate::layer::{Layer, Reach};
use crate::migrate::{Change, VERSION_KEY};
use crate::report::Error;
use crate::shape::Action;

/// A file and every file that it includes. Those take their version from it, so they migrate together.
fn with_includes(layer: &Arc<Layer>) -> Vec<&Arc<Layer>> {
    std::iter::once(layer).chain(layer.includes.values().flatten().flat_map(with_includes)).collect()
}

impl Session<'_> {
    pub fn migrate(&mut self) -> Result<(), Error> {
        self.locate_editable(&KeyPath::default())?;
        let stack = Arc::clone(&self.stack);
        let (own, others): (Vec<_>, Vec<_>) = stack.layers.iter().partition(|layer| is_writable(layer));
        let own: Vec<_> = own.into_iter().flat_map(with_includes).collect();
        if let Some(error) = self.errors_where(|problem| own.iter().any(|layer| is_in(problem, layer))) {
            return Err(error);
        }
        let left =
            others.into_iter().filter(|layer| layer.file().is_some() && !layer.history.changes.is_empty());
        self.notes.extend(
            left.map(|layer| {
                format!("{} is old, and is left as it is: it is a parent, or locked", layer.place)
            }),
        );
        self.is_effective |= self.write_back(&own)?;
        Ok(())
    }

    /// Migrates the file at this rank of the stack if it is old, and says whether it was.
    pub(super) fn upgrade(&mut self, rank: usize) -> Result<bool, Error> {
        let stack = Arc::clone(&self.stack);
        // A profile is a layer of its own, and migrates with its file.
        let file = stack.layers[..=rank]
            .iter()
            .rfind(|layer| is_writable(layer) && layer.file() == stack.layers[rank].file());
        self.write_back(&with_includes(file.ok_or_else(no_file)?))
    }

    pub(super) fn check_not_newer(&self, layer: &Layer) -> Result<(), Error> {
        match layer
            .history
            .stated
            .zip(self.stack.shape.root().version)
            .filter(|(stated, current)| stated > current)
        {
            Some((stated, current)) => Err(Error::new(format!(
                "{} is version {stated}, and this program writes versions up to {current}; upgrade the program",
                layer.place
            ))),
            None => Ok(()),
        }
    }

    /// Brings the files of `layers` up to date, and says whether any changed.
    fn write_back(&mut self, layers: &[&Arc<Layer>]) -> Result<bool, Error> {
        let (before, root) = (Arc::clone(&self.stack), KeyPath::default());
        let (mut seen, mut changed) = (HashSet::new(), false);
        for layer in layers {
            self.check_not_newer(layer)?;
            let changes = self.steps(layer);
            let Some(path) = layer.file().filter(|_| !changes.is_empty() || layer.history.escaped) else {
                continue;
            };
            // An include that is missing or broken may be old too.
            if let Some(error) = self.errors_where(|problem| layers.iter().any(|layer| is_in(problem, layer)))
            {
                return Err(error);
            }
            if layer.history.escaped {
                let reason = "its old keys belong in another file, or it includes a file under such a key";
                return Err(Error::new(format!(
                    "cannot migrate {}: {reason}; move them by hand",
                    layer.place
                )));
            }
            if seen.insert(before.world.identity(path)) && self.change(layer, &root, &changes)? {
                self.draft(path)?.is_migrated = true;
                changed = true;
            }
        }
        if changed {
            self.reload();
            let [old, new] = [&before, &self.stack].map(|stack| (self.reads.print)(stack));
            // An `always` step that finds more to do each time would never finish.
            let (files, mut is_settled) =
                (layers.iter().map(|layer| layer.file()).collect::<HashSet<_>>(), true);
            self.stack.each_layer(&mut |layer| {
                is_settled &= layer.history.changes.is_empty() || !files.contains(&layer.file());
            });
            if !is_settled || old.is_some() && old != new {
                return Err(Error::new(
                    "the migrated files would not load as the old ones do, so nothing was written",
                ));
            }
        }
        Ok(changed)
    }

    /// The changes that bring one file up to date.
    fn steps(&self, layer: &Layer) -> Vec<Change> {
        let history = &layer.history;
        let mut changes = history.changes.clone();
        for (key, value) in &history.filled {
            let is_optional = self.stack.shape.at(key).is_ok_and(|spot| spot.shape.bare().optional);
            let found = self.locate(key);
            let mut others = found.holders().iter().filter(|holder| holder.layer.reach != Reach::Filled);
            if !others.any(|holder| is_optional || !holder.kind().is_null()) {
                changes.extend(
                    key.steps()
                        .get(layer.mount.steps().len()..)
                        .map(|path| Change::Set(path.into(), value.clone())),
                );
            }
        }
        let document = &layer.document;
        let has_keys = document.pairs(document.root).next().is_some() || !changes.is_empty();
        let takes_version = has_keys
            && document.kind(document.root) == Kind::Map
            && (!layer.included || history.stated.is_some());
        let current = self
            .stack
            .shape
            .root()
            .version
            .filter(|current| takes_version && history.assumed != Some(*current));
        changes.extend(current.map(|current| Change::Set(VERSION_KEY.into(), current.into())));
        changes
    }

    /// Refuses a key that a step moves away as soon as it is written. A value in an old form takes its new one.
    pub(super) fn check_current(&mut self, written: &Layer, key: &KeyPath) -> Result<(), Error> {
        let stack = Arc::clone(&self.stack);
        let mut layers = Vec::new();
        stack.each_layer(&mut |layer| {
            layers.extend(Some(layer).filter(|it| is_writable(it) && it.file() == written.file()))
        });
        for layer in &layers {
            let moved = layer.history.changes.iter().find_map(|change| match change {
                Change::Move(from, to) if !to.starts_with(from) => {
                    Some(format!("; it is now `{}`", layer.mount.then(to)))
                }
                Change::Remove(_) => Some(String::new()),
                _ => None,
            });
            if let Some(successor) = moved.or(layer.history.escaped.then(String::new)) {
                return Err(refusal(key, format!("this key is retired{successor}")));
            }
        }
        self.write_back(&layers).map(drop)
    }

    /// Where a `rename` step sends a key.
    pub(super) fn successor(&self, key: &KeyPath) -> Option<KeyPath> {
        let actions = self.stack.shape.root().migrations.iter().flat_map(|step| step.actions);
        let moved = actions.fold(key.clone(), |key, action| match action {
            Action::Rename(from, to) if key.starts_with(&(*from).into()) => {
                KeyPath::from(*to).then(&key.steps()[KeyPath::from(*from).steps().len()..])
            }
            _ => key,
        });
        (moved != *key).then_some(moved)
    }

    /// Gives the top file the version that it was written for, which only its user may know.
    pub(super) fn state_version(&mut self, text: &str) -> Result<(), Error> {
        let key = KeyPath::from(VERSION_KEY);
        let found = self.locate_editable(&key)?;
        let top = target(&found)
            .map(|(holder, _)| Arc::clone(&self.stack.layers[holder.rank]))
            .ok_or_else(no_file)?;
        if let Some(stated) = top.history.stated {
            return Err(refusal(
                &key,
                format!("{} is version {stated}, and only a migration changes that", top.place),
            ));
        }
        let current = self.stack.shape.root().version.unwrap_or(0);
        let version = scalar::number(text.trim())
            .ok()
            .and_then(|number| number.as_u64())
            .filter(|it| *it <= current.into());
        let version =
            version.ok_or_else(|| refusal(&key, format!("expected a whole number up to {current}")))?;
        self.is_effective |= self.change(&top, &key, &[Change::Set(key.clone(), version.into())])?;
        self.reload();
        Ok(())
    }
}
