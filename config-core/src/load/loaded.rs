//! A config that loaded, with what it was loaded from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

use super::Stack;
use super::explain::{Explainer, Explanation};
use crate::key::{KeyPath, Step};
use crate::migrate::VERSION_KEY;
use crate::report::{Diagnostic, Error, MASK, mask_passwords};
use crate::resolve::Substitution;
use crate::shape::{Shape, closest};
use crate::{LayeredConfig, Printer, Secret};

/// A config and the layers that it came from. It derefs to the config.
pub struct Loaded<T> {
    value: T,
    pub(crate) stack: Arc<Stack>,
    warnings: Vec<Diagnostic>,
    substitutions: Vec<Substitution>,
    explainer: OnceLock<Explainer>,
}

impl<T: LayeredConfig> Loaded<T> {
    pub(crate) fn resolve(stack: Arc<Stack>) -> Result<Loaded<T>, Error> {
        let (value, found) = stack.read::<T>(false);
        let problems = stack.diagnose(found.problems, &|| stack.trace::<T>());
        match value {
            _ if problems.iter().any(Diagnostic::is_error) => Err(Error(problems)),
            Some(value) => Ok(Loaded {
                value,
                stack,
                warnings: problems,
                substitutions: found.substitutions,
                explainer: OnceLock::new(),
            }),
            None => Err(Error::new("the configuration could not be resolved")),
        }
    }

    /// The config itself.
    pub fn into_inner(self) -> T {
        self.value
    }

    /// What the load warned of.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The variables that `.env` files, `variables` fields and hooks added to the process's, for child processes.
    pub fn variables(&self) -> BTreeMap<String, Secret<String>> {
        self.stack.world.vars.added().into_iter().map(|(name, value)| (name, Secret::new(value))).collect()
    }

    /// One variable as the load saw it, even if it is empty: from [`variables`](Self::variables), or the process's.
    pub fn variable(&self, name: &str) -> Option<Secret<String>> {
        self.stack.world.vars.get(name).filter(|var| var.is_text).map(|var| Secret::new(var.value))
    }

    /// The variables that the migration steps of an old file announce, and that are not set.
    pub fn new_variables(&self) -> Vec<&'static str> {
        let mut names = indexmap::IndexSet::new();
        self.stack.each_layer(&mut |layer| names.extend(layer.history.new_variables.iter().copied()));
        names.into_iter().collect()
    }

    /// The files that were read, lowest layer first.
    pub fn sources(&self) -> Vec<&Path> {
        let mut paths = indexmap::IndexSet::new();
        self.stack.each_layer(&mut |layer| paths.extend(layer.file().filter(|_| !layer.missing)));
        paths.into_iter().collect()
    }

    /// The config as data, keys spelt as in a file. Secrets and the passwords of URLs are masked, and text from
    /// `${VAR}` is its placeholder.
    pub fn to_masked(&self) -> Json {
        let mut printed = self.value.print(&Printer { reveal: false });
        self.substitutions.iter().for_each(|substitution| restore(&mut printed, substitution));
        mask_urls(&mut printed);
        self.stack.versioned(printed)
    }

    /// The config as data, with every secret in it.
    pub fn to_revealed(&self) -> Json {
        self.stack.versioned(self.value.print(&Printer::REVEALING))
    }

    /// Where the value at `key` came from, and what it overrode. For a section, or `""`, it covers every key beneath.
    pub fn explain(&self, key: &str) -> Result<Explanation, Error> {
        let explainer = self.explainer.get_or_init(|| {
            let (read, found) = self.stack.read::<T>(true);
            let unfinished = read.map(|value| self.stack.versioned(value.print(&Printer::REVEALING)));
            Explainer::new(
                found.trace.unwrap_or_default(),
                self.to_masked(),
                self.to_revealed(),
                unfinished.unwrap_or_default(),
            )
        });
        explainer.explain(self.stack.shape, &key.parse()?)
    }
}

impl Stack {
    /// Puts the version first in a printed config, if the type has one: the current one, or a newer file's.
    fn versioned(&self, mut printed: Json) -> Json {
        if let (Some(mut version), Json::Object(map)) = (self.shape.root().version, &mut printed) {
            self.each_layer(&mut |layer| version = version.max(layer.history.stated.unwrap_or(0)));
            map.shift_insert(0, VERSION_KEY.to_owned(), version.into());
        }
        printed
    }
}

fn mask_urls(value: &mut Json) {
    match value {
        Json::Array(items) => items.iter_mut().for_each(mask_urls),
        Json::Object(map) => map.values_mut().for_each(mask_urls),
        Json::String(text) => {
            if let Cow::Owned(masked) = mask_passwords(text) {
                *text = masked;
            }
        }
        _ => {}
    }
}

/// Puts a value's placeholder back, unless the value is masked.
fn restore(printed: &mut Json, substitution: &Substitution) {
    let Some((last, parents)) = substitution.key.steps().split_last() else { return };
    let steps = substitution.key.steps();
    let found =
        steps.iter().scan(&*printed, |value, step| child(value, step).map(|next| *value = next)).count();
    let Some(parent) = steps[..found.min(parents.len())].iter().try_fold(printed, child_mut) else { return };
    let is_it = |item: &Json| {
        item.as_str().map_or_else(|| Cow::Owned(item.to_string()), Cow::Borrowed) == substitution.expanded
    };
    let target = match parent {
        // Another crate's type may print the key under another name.
        _ if found < steps.len() => return restore_within(parent, substitution, &is_it),
        // A set, or a hook, may have moved the item.
        Json::Array(items)
            if !last.index().and_then(|index| items.get(index)).is_some_and(is_it)
                && items.iter().any(is_it) =>
        {
            items.iter_mut().find(|item| is_it(item))
        }
        _ => child_mut(parent, last),
    };
    if let Some(target) = target.filter(|target| **target != MASK) {
        *target = substitution.written.as_str().into();
    }
}

/// Puts a placeholder back wherever its value is found.
fn restore_within(value: &mut Json, substitution: &Substitution, is_it: &dyn Fn(&Json) -> bool) {
    match value {
        Json::Array(items) => items.iter_mut().for_each(|item| restore_within(item, substitution, is_it)),
        Json::Object(map) => map.values_mut().for_each(|item| restore_within(item, substitution, is_it)),
        _ if is_it(value) => *value = substitution.written.as_str().into(),
        Json::String(text) => *text = substitution.scrub(std::mem::take(text)),
        _ => {}
    }
}

fn child_mut<'v>(value: &'v mut Json, step: &Step) -> Option<&'v mut Json> {
    match value {
        Json::Array(items) => items.get_mut(step.index()?),
        _ => value.get_mut(&*step.key()),
    }
}

pub(crate) fn child<'v>(value: &'v Json, step: &Step) -> Option<&'v Json> {
    match value {
        Json::Array(items) => items.get(step.index()?),
        _ => value.get(&*step.key()),
    }
}

/// The value at a key of a printed config, and the key as the trace spells it. A declared key that is unset is null.
pub(crate) fn lookup<'v>(
    printed: &'v Json,
    shape: &'static Shape,
    key: &KeyPath,
) -> Result<(&'v Json, KeyPath), Error> {
    let (mut value, mut found) = (printed, KeyPath::default());
    for step in shape.canonical(key).steps() {
        let is_entry = shape
            .at(&found)
            .is_ok_and(|spot| !matches!(spot.shape.bare().shape, Shape::Struct(_) | Shape::Enum(_)));
        let spelt = if value.is_array() {
            step.index().map_or(step.clone(), Step::Index)
        } else {
            Step::Key(step.key().into())
        };
        value = match (child(value, step), shape.at(key)) {
            (Some(child), _) => child,
            (None, Err(undeclared)) => {
                return Err(Diagnostic::error("unknown key")
                    .on(key.clone())
                    .suggest(undeclared.suggestion)
                    .into());
            }
            (None, Ok(_)) if is_entry || value.is_array() => {
                let meant = closest(
                    &step.key(),
                    value.as_object().into_iter().flatten().map(|(key, _)| key.as_str()),
                );
                return Err(Diagnostic::error("there is no such entry")
                    .on(found.join(spelt))
                    .suggest(meant)
                    .into());
            }
            (None, Ok(_)) => &Json::Null,
        };
        found.0.push(spelt);
    }
    Ok((value, found))
}

impl<T> Deref for Loaded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Prints the masked data, so that `#[config(secret)]` fields and text from `${VAR}` stay hidden too.
impl<T: LayeredConfig> fmt::Debug for Loaded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_masked(), f)
    }
}
