//! Where each value came from.

use std::fmt;

use serde_json::Value as Json;

use super::loaded::{child, lookup};
use crate::key::{KeyPath, Step};
use crate::layer::Origin;
use crate::migrate::VERSION_KEY;
use crate::report::{Error, escape};
use crate::resolve::trace::{Seen, Trace};
use crate::shape::Shape;

/// Where the values at and beneath one key came from.
///
/// One value prints as `150 from app.yaml:4:14, over the default 90`, and a section as one such line for each key.
#[derive(Debug, Clone)]
pub struct Explanation {
    asked: KeyPath,
    values: Vec<Provenance>,
}

/// Where one value came from.
#[derive(Clone)]
pub struct Provenance {
    key: KeyPath,
    value: Json,
    computed: bool,
    seen: Vec<Seen>,
}

impl Explanation {
    /// Each scalar, and each list of scalars, at or beneath the key.
    pub fn values(&self) -> &[Provenance] {
        &self.values
    }
}

impl Provenance {
    /// The value's key.
    pub fn key(&self) -> &KeyPath {
        &self.key
    }

    /// The value, masked.
    pub fn value(&self) -> &Json {
        &self.value
    }

    /// Whether a `finalize` hook set or changed it.
    pub fn is_computed(&self) -> bool {
        self.computed
    }

    /// The layers that make up the value, lowest first. Only a merged list has more than one.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.parts(true).map(|seen| &seen.origin)
    }

    /// The layers that it overrode, from the top down.
    pub fn overridden(&self) -> impl Iterator<Item = &Origin> {
        self.parts(false).map(|seen| &seen.origin)
    }

    fn parts(&self, live: bool) -> impl Iterator<Item = &Seen> {
        self.seen.iter().filter(move |seen| seen.live == live)
    }
}

pub(super) struct Explainer {
    trace: Trace,
    masked: Json,
    /// The config after and before its `finalize` hooks.
    finished: Json,
    unfinished: Json,
}

impl Explainer {
    pub(super) fn new(trace: Trace, masked: Json, finished: Json, unfinished: Json) -> Explainer {
        Explainer { trace, masked, finished, unfinished }
    }

    pub(super) fn explain(&self, shape: &'static Shape, key: &KeyPath) -> Result<Explanation, Error> {
        let (value, asked) = lookup(&self.masked, shape, key)?;
        let mut values = Vec::new();
        self.leaves(value, asked.clone(), &mut values);
        Ok(Explanation { asked, values })
    }

    fn leaves(&self, value: &Json, key: KeyPath, out: &mut Vec<Provenance>) {
        match value {
            Json::Object(map) if !map.is_empty() => {
                let own = map.iter().filter(|(name, _)| !key.is_root() || *name != VERSION_KEY);
                own.for_each(|(name, value)| self.leaves(value, key.join(name), out));
            }
            Json::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
                items.iter().enumerate().for_each(|(index, item)| self.leaves(item, key.join(index), out));
            }
            _ => {
                let at =
                    |printed| key.steps().iter().try_fold(printed, |value, step: &Step| child(value, step));
                let computed = at(&self.finished) != at(&self.unfinished);
                let seen = self.trace.keys.get(&key).cloned().unwrap_or_default();
                out.push(Provenance { key, value: value.clone(), computed, seen });
            }
        }
    }
}

fn plain(value: &Json) -> String {
    match value {
        Json::String(text) if !text.is_empty() => text.clone(),
        Json::Array(items) => format!("[{}]", items.iter().map(plain).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}

fn describe(seen: &Seen) -> String {
    match (&seen.written, seen.origin.is_default()) {
        (Some(written), true) => format!("the default {written}"),
        (Some(written), false) => format!("{written} from {}", seen.origin),
        (None, _) => seen.origin.to_string(),
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = plain(&self.value);
        let live: Vec<&Seen> = self.parts(true).collect();
        let joined = || live.iter().map(|seen| describe(seen)).collect::<Vec<_>>().join(" and ");
        let mut line = match live.as_slice() {
            [] if self.computed => format!("{value}, computed"),
            _ if self.computed => format!("{value}, computed from {}", joined()),
            [] if self.value.is_null() => "not set".to_owned(),
            [] => format!("{value} from the default"),
            [only] => format!("{value} from {}", only.origin),
            _ => format!("{value}, joined from {}", joined()),
        };
        self.parts(false).for_each(|seen| line.extend([", over ", &describe(seen)]));
        f.write_str(&escape(&line))
    }
}

impl fmt::Debug for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {self}", escape(&self.key.to_string()))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.values.as_slice() {
            [only] if only.key == self.asked => only.fmt(f),
            values => values
                .iter()
                .enumerate()
                .try_for_each(|(at, value)| write!(f, "{}{value:?}", if at > 0 { "\n" } else { "" })),
        }
    }
}
