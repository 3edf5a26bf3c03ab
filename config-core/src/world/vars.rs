//! The variables of one load: the process's, those of `.env` files, and those that the config holds.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::lock;

/// A variable's value.
#[derive(Clone)]
pub(crate) struct Var {
    pub(crate) value: String,
    /// Whether the value was valid Unicode. If not, `value` is lossy.
    pub(crate) is_text: bool,
    /// The `.env` file and line that set it.
    pub(crate) line: Option<(Arc<Path>, usize)>,
}

impl From<OsString> for Var {
    fn from(value: OsString) -> Var {
        match value.into_string() {
            Ok(value) => Var { value, is_text: true, line: None },
            Err(value) => Var { value: value.to_string_lossy().into_owned(), is_text: false, line: None },
        }
    }
}

pub(crate) struct Vars {
    /// `None` for the process's own.
    base: Option<Arc<Vec<(String, String)>>>,
    /// What this load has added over the base.
    added: Mutex<BTreeMap<String, Var>>,
}

impl Vars {
    pub(super) fn new(base: Option<Arc<Vec<(String, String)>>>) -> Vars {
        Vars { base, added: Mutex::default() }
    }

    /// A variable, even if it is empty.
    pub(crate) fn get(&self, name: &str) -> Option<Var> {
        lock(&self.added).get(name).cloned().or_else(|| match &self.base {
            Some(base) => {
                base.iter().rfind(|(key, _)| key == name).map(|(_, value)| OsString::from(value).into())
            }
            None => std::env::var_os(name).map(Var::from),
        })
    }

    /// A variable, unless it is empty.
    pub(crate) fn set(&self, name: &str) -> Option<Var> {
        self.get(name).filter(|var| !var.value.is_empty())
    }

    /// The variables whose names start with `prefix`, empty ones aside.
    pub(crate) fn starting_with(&self, prefix: &str) -> BTreeMap<String, Var> {
        let mut found = BTreeMap::new();
        match &self.base {
            Some(base) => {
                let matching = base.iter().filter(|(name, _)| name.starts_with(prefix));
                found.extend(matching.map(|(name, value)| (name.clone(), OsString::from(value).into())));
            }
            None => {
                let matching = std::env::vars_os()
                    .filter(|(name, _)| name.as_encoded_bytes().starts_with(prefix.as_bytes()));
                found.extend(
                    matching.filter_map(|(name, value)| Some((name.into_string().ok()?, value.into()))),
                );
            }
        }
        let added = lock(&self.added);
        found.extend(
            added
                .iter()
                .filter(|(name, _)| name.starts_with(prefix))
                .map(|(n, var)| (n.clone(), var.clone())),
        );
        found.retain(|_, var: &mut Var| !var.value.is_empty());
        found
    }

    pub(crate) fn insert(&self, name: &str, var: Var) {
        lock(&self.added).insert(name.to_owned(), var);
    }

    /// Sets a variable unless it has a value that is not blank.
    pub(crate) fn fill(&self, name: &str, value: &str) {
        if self.get(name).is_none_or(|var| var.value.trim().is_empty()) {
            self.insert(name, OsString::from(value).into());
        }
    }

    /// What this load has added over the base.
    pub(crate) fn added(&self) -> BTreeMap<String, String> {
        lock(&self.added).iter().map(|(name, var)| (name.clone(), var.value.clone())).collect()
    }
}
