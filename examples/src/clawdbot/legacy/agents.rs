//! The single `agent` and `identity` of earlier releases, and their flat lists of models.

use config_core::{KeyPath, Migration, Value, json};
use serde_json::Map;

use super::trimmed;

/// Models that were named by plain strings and lists become `{ primary, fallbacks }` and entries of `models`.
pub fn models(file: &mut Migration<'_>) {
    for agent in ["agent", "agents.defaults"].map(KeyPath::from) {
        let models = agent.join("models");
        allowed_models(file, &agent.join("allowedModels"), &models);
        model_aliases(file, &agent.join("modelAliases"), &models);
        for (model, fallbacks) in [("model", "modelFallbacks"), ("imageModel", "imageModelFallbacks")] {
            let (model, fallbacks) = (agent.join(model), agent.join(fallbacks));
            for key in std::iter::once(model.clone()).chain(file.items(&fallbacks).unwrap_or_default()) {
                let entry = trimmed(file, key).map(|id| models.join(id));
                if let Some(entry) = entry.filter(|entry| !file.is_set(entry)) {
                    file.set(entry, json!({}));
                }
            }
            model_choice(file, &model, &fallbacks);
        }
    }
}

fn allowed_models(file: &mut Migration<'_>, old: &KeyPath, models: &KeyPath) {
    let Some(items) = file.items(old) else { return };
    let entries = items.into_iter().filter_map(|item| Some((trimmed(file, item)?, json!({})))).collect();
    add_models(file, old, entries, models);
}

/// Of two aliases for one model, the first counts.
fn model_aliases(file: &mut Migration<'_>, old: &KeyPath, models: &KeyPath) {
    let Some(aliases) = file.keys(old) else { return };
    let mut entries = Map::new();
    for alias in aliases {
        if let Some(id) = trimmed(file, old.join(&alias)) {
            entries.entry(id).or_insert(json!({ "alias": alias }));
        }
    }
    add_models(file, old, entries, models);
}

/// Moves `old` into `models`, as the entries that it stands for.
fn add_models(file: &mut Migration<'_>, old: &KeyPath, entries: Map<String, Value>, models: &KeyPath) {
    if entries.is_empty() {
        file.remove(old);
    } else {
        file.set(old, entries);
        file.merge(old, models);
    }
}

fn model_choice(file: &mut Migration<'_>, model: &KeyPath, old_fallbacks: &KeyPath) {
    let was_text = file.text(model).is_some() && file.rename(model, model.join("primary"));
    let fallbacks = model.join("fallbacks");
    if file.has(old_fallbacks) && file.items(&fallbacks).is_some_and(|items| items.is_empty()) {
        file.remove(&fallbacks);
    }
    if !file.rename(old_fallbacks, &fallbacks) && was_text {
        file.set(fallbacks, json!([]));
    }
}

/// `agent` is shared out between `tools` and `agents.defaults`.
pub fn agent(file: &mut Migration<'_>) {
    if file.keys("agent").is_none() {
        return;
    }
    file.rename("agent.tools.allow", "tools.allow");
    file.rename("agent.tools.deny", "tools.deny");
    file.remove("agent.tools");
    file.rename("agent.elevated", "tools.elevated");
    file.rename("agent.bash", "tools.exec");
    file.merge("agent.sandbox.tools", "tools.sandbox.tools");
    file.merge("agent.subagents.tools", "tools.subagents.tools");
    file.merge("agent", "agents.defaults");
}

/// `identity` goes to the default agent.
pub fn identity(file: &mut Migration<'_>) {
    if file.keys("identity").is_some() {
        let first = file.items("agents.list").and_then(|list| list.into_iter().next());
        let agent = marked_default(file).or(first).unwrap_or_else(|| add_agent(file, 0, "main"));
        file.rename("identity", agent.join("identity"));
    }
}

pub fn marked_default(file: &Migration<'_>) -> Option<KeyPath> {
    file.items("agents.list")?.into_iter().find(|agent| file.boolean(agent.join("default")) == Some(true))
}

/// Appends an agent to a list that has `length` of them.
pub fn add_agent(file: &mut Migration<'_>, length: usize, id: &str) -> KeyPath {
    let agent = KeyPath::from("agents.list").join(length);
    file.set(&agent, json!({ "id": id }));
    agent
}
