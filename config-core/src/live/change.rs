//! What subscribers are told.

use std::fmt;

use serde_json::Value as Json;

use crate::report::escape;
use crate::{Error, KeyPath, LayeredConfig, Loaded};

/// What a reload came to. A reload that changes no value sends nothing.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Event {
    /// A new config is in place, and differs at these keys.
    Changed(Vec<Change>),
    /// The sources are not valid, and the last good config stays.
    Rejected(Error),
}

impl Event {
    /// Whether the value at `key`, or any beneath it, may have changed.
    pub fn affects(&self, key: impl Into<KeyPath>) -> bool {
        let (Event::Changed(changes), key) = (self, key.into()) else { return false };
        changes.iter().any(|change| change.key.starts_with(&key) || key.starts_with(&change.key))
    }
}

/// One key whose value changed. A list counts as one value. It prints as `server.port: 80 -> 8080`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The key.
    pub key: KeyPath,
    /// Its earlier value, masked as by [`Loaded::to_masked`]; `None` if it had none.
    pub before: Option<Json>,
    /// Its value now, masked likewise; `None` if it has none.
    pub after: Option<Json>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show =
            |value: &Option<Json>| value.as_ref().map_or_else(|| "(unset)".to_owned(), Json::to_string);
        f.write_str(&escape(&format!("{}: {} -> {}", self.key, show(&self.before), show(&self.after))))
    }
}

/// A value as it is, to compare, and as it may be shown.
#[derive(Clone, Copy)]
struct Side<'v> {
    real: &'v Json,
    shown: &'v Json,
}

impl<'v> Side<'v> {
    fn keys(self) -> impl Iterator<Item = &'v String> {
        self.shown.as_object().into_iter().flat_map(|map| map.keys())
    }

    fn get(self, key: &str) -> Option<Side<'v>> {
        Some(Side { real: self.real.get(key).filter(|real| !real.is_null())?, shown: self.shown.get(key)? })
    }
}

pub(super) fn changes<T: LayeredConfig>(old: &Loaded<T>, new: &Loaded<T>) -> Vec<Change> {
    let (before, after, mut found) = (old.to_revealed(), new.to_revealed(), Vec::new());
    if before != after {
        let (old, new) =
            (Side { real: &before, shown: &old.to_masked() }, Side { real: &after, shown: &new.to_masked() });
        compare(Some(old), Some(new), &KeyPath::default(), &mut found);
    }
    found
}

/// Adds the differences between two values that are known to differ.
fn compare(old: Option<Side<'_>>, new: Option<Side<'_>>, key: &KeyPath, found: &mut Vec<Change>) {
    let known = found.len();
    if [old, new].iter().flatten().all(|side| side.shown.is_object()) {
        let keys: indexmap::IndexSet<_> = new.into_iter().chain(old).flat_map(Side::keys).collect();
        for name in keys {
            let (old, new) = (old.and_then(|side| side.get(name)), new.and_then(|side| side.get(name)));
            if old.map(|side| side.real) != new.map(|side| side.real) {
                compare(old, new, &key.join(name), found);
            }
        }
    }
    if found.len() == known {
        let shown = |side: Side<'_>| side.shown.clone();
        found.push(Change { key: key.clone(), before: old.map(shown), after: new.map(shown) });
    }
}
