//! The single `agent` and `identity` of earlier releases, and their flat lists of models.

use config_core::{KeyPath, Migration, json};

use super::trimmed;

/// Models that were named by plain strings and lists become `{ primary, fallbacks }` and entries of `models`.
pub fn models(file: &mut Migration<'_>) {
    for agent in ["agent", "agents.defaults"].map(KeyPath::from) {
        let choices = [("model", "modelFallbacks"), ("imageModel", "imageModelFallbacks")]
            .map(|(model, fallbacks)| (agent.join(model), agent.join(fallbacks)));
        let (allowed, aliases) = (agent.join("allowedModels"), agent.join("modelAliases"));

        let mut named: Vec<KeyPath> = choices.iter().map(|(model, _)| model.clone()).collect();
        let lists = std::iter::once(&allowed).chain(choices.iter().map(|(_, fallbacks)| fallbacks));
        named.extend(lists.filter_map(|list| file.items(list)).flatten());
        for key in named {
            let entry = trimmed(file, key).map(|id| agent.join("models").join(id));
            if let Some(entry) = entry.filter(|entry| !file.is_set(entry)) {
                file.set(entry, json!({}));
            }
        }
        for alias in file.keys(&aliases).unwrap_or_default() {
            let key =
                trimmed(file, aliases.join(&alias)).map(|id| agent.join("models").join(id).join("alias"));
            if let Some(key) = key.filter(|key| !file.has(key)) {
                file.set(key, alias);
            }
        }
        for (model, fallbacks) in &choices {
            model_choice(file, model, fallbacks);
        }
        // One of another type stays, and is reported.
        if file.items(&allowed).is_some() {
            file.remove(allowed);
        }
        if file.keys(&aliases).is_some() {
            file.remove(aliases);
        }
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
