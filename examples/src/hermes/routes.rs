//! Which model a subagent, a side task or a fallback uses. These rules apply at use, so loaded values stay empty.

use std::collections::HashSet;

use config_core::Secret;

use super::Hermes;
use super::sections::auxiliary::AuxiliaryTask;
use super::sections::delegation::Delegation;
use super::sections::fallback::Fallback;
use super::sections::forms::{Effort, OneOrList, OrBool};
use super::sections::model::Model;

/// Where requests go. What is `None` is left to the provider: its own model, URL or credentials.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Route {
    pub provider: Option<String>,
    pub model: Option<String>,
    pub base_url: Option<String>,
    pub api_key: Option<Secret<String>>,
}

const CUSTOM: &str = "custom";

/// The text, trimmed, unless it is blank.
fn given(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// As [`given`], with `auto` counting as blank.
fn chosen(text: &str) -> Option<String> {
    given(text).filter(|text| !text.eq_ignore_ascii_case("auto"))
}

fn given_key(key: &Secret<String>) -> Option<Secret<String>> {
    given(key.expose()).map(Secret::new)
}

impl Model {
    /// The route of the main agent.
    pub fn route(&self) -> Route {
        Route {
            provider: self.provider.as_deref().and_then(chosen),
            model: given(&self.default),
            base_url: self.base_url.as_deref().and_then(given),
            api_key: self.api_key.as_ref().and_then(given_key),
        }
    }
}

impl Delegation {
    /// The route of a subagent whose parent uses `parent`.
    pub fn route(&self, parent: &Route) -> Route {
        let model = given(&self.model).or_else(|| parent.model.clone());
        match (given(&self.base_url), given(&self.provider)) {
            (base_url @ Some(_), _) => {
                let api_key = given_key(&self.api_key).or_else(|| parent.api_key.clone());
                Route { provider: Some(CUSTOM.into()), model, base_url, api_key }
            }
            (None, provider @ Some(_)) => Route { provider, model, ..Route::default() },
            (None, None) => Route { model, ..parent.clone() },
        }
    }

    /// How hard a subagent reasons when its parent uses `parent`.
    pub fn effort(&self, parent: Effort) -> Effort {
        match self.reasoning_effort {
            OrBool::Word(Effort::Unset) | OrBool::Bool(true) => parent,
            OrBool::Bool(false) => Effort::None,
            OrBool::Word(effort) => effort,
        }
    }
}

impl AuxiliaryTask {
    /// The route of this task beside the `main` one. `variable` looks up the name in `key_env`.
    pub fn route(&self, main: &Route, variable: impl FnOnce(&str) -> Option<Secret<String>>) -> Route {
        let name = [&self.key_env, &self.api_key_env].into_iter().flatten().find_map(|name| given(name));
        let api_key = given_key(&self.api_key).or_else(|| given_key(&variable(&name?)?));
        let (model, base_url) = (chosen(&self.model), given(&self.base_url));
        match chosen(&self.provider) {
            _ if base_url.is_some() && api_key.is_some() => {
                Route { provider: Some(CUSTOM.into()), model, base_url, api_key }
            }
            provider @ Some(_) => Route { provider, model, base_url, api_key },
            None => Route { model: model.or_else(|| main.model.clone()), ..main.clone() },
        }
    }
}

impl Hermes {
    /// `fallback_providers` and then `fallback_model`, less repeats and entries that lack a provider or a model.
    pub fn fallbacks(&self) -> Vec<&Fallback> {
        let identity = |entry: &Fallback| {
            let text = |value: &Option<String>| value.as_deref().and_then(given);
            Some((text(&entry.provider)?, text(&entry.model)?, text(&entry.base_url)))
        };
        let mut seen = HashSet::new();
        std::iter::once(&self.fallback_providers)
            .chain(&self.fallback_model)
            .flat_map(OneOrList::as_slice)
            .filter(|entry| identity(entry).is_some_and(|identity| seen.insert(identity)))
            .collect()
    }
}
