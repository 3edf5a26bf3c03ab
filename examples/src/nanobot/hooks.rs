//! `hooks`, at the root and in each agent and server.

use std::collections::BTreeMap;

use config_core::{Context, IndexMap, LayeredConfig};

use super::Items;

/// The tools to call at each event. A key is `EVENT` or `EVENT?name=value&...`, and a target may start with `!mutate:`.
#[derive(Debug, Default, LayeredConfig)]
#[config(finalize = Hooks::normalize)]
pub struct Hooks(pub IndexMap<String, Items>);

impl Hooks {
    /// Sorts the hooks by key, and joins those whose keys differ only in spelling.
    fn normalize(&mut self, _: &mut Context<'_>) {
        for (key, mut targets) in std::mem::take(&mut self.0) {
            self.0.entry(normal_key(&key)).or_default().0.append(&mut targets.0);
        }
        self.0.sort_keys();
    }
}

/// The key with its names sorted, and the values of a repeated name joined by commas.
fn normal_key(key: &str) -> String {
    let (event, query) = key.split_once('?').unwrap_or((key, ""));
    let mut values: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        values.entry(name).or_default().push(value);
    }
    let pairs = values.iter().map(|(name, values)| (name, values.join(",")));
    match form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish() {
        query if query.is_empty() => event.to_owned(),
        query => format!("{event}?{query}"),
    }
}
