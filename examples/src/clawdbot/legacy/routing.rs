//! The `routing` section of earlier releases.

use std::collections::HashMap;

use config_core::{KeyPath, Migration, json};

use super::agents::{add_agent, marked_default};
use super::{remove_if_empty, trimmed};

/// Moves what is left of `routing` once the channels have taken their keys.
pub fn routing(file: &mut Migration<'_>) {
    if !file.has("routing") {
        return;
    }
    agents(file);
    file.rename("routing.bindings", "bindings");
    file.rename("routing.agentToAgent", "tools.agentToAgent");
    file.rename("routing.queue", "messages.queue");
    file.rename("routing.groupChat.mentionPatterns", "messages.groupChat.mentionPatterns");
    file.rename("routing.groupChat.historyLimit", "messages.groupChat.historyLimit");
    transcription(file, &"routing.transcribeAudio".into());
    transcription(file, &"audio.transcription".into());
    for section in ["audio", "routing.agents", "routing.groupChat", "routing"] {
        remove_if_empty(file, section);
    }
}

/// `routing.agents` was a map by id, and `defaultAgentId` named one of them.
fn agents(file: &mut Migration<'_>) {
    let list = file.items("agents.list").unwrap_or_default();
    let mut length = list.len();
    let mut by_id: HashMap<_, _> =
        list.into_iter().rev().filter_map(|agent| Some((trimmed(file, agent.join("id"))?, agent))).collect();
    let mut agent_with_id = |file: &mut Migration<'_>, id: &str| {
        let agent = by_id.entry(id.to_owned()).or_insert_with(|| {
            length += 1;
            add_agent(file, length - 1, id)
        });
        agent.clone()
    };
    for id in file.keys("routing.agents").unwrap_or_default() {
        let old = KeyPath::from("routing.agents").join(&id);
        if id.trim().is_empty() || file.keys(&old).is_none() {
            file.remove(old);
            continue;
        }
        let agent = agent_with_id(file, id.trim());
        file.rename(old.join("mentionPatterns"), agent.then("groupChat.mentionPatterns"));
        file.merge(old.then("sandbox.tools"), agent.then("tools.sandbox.tools"));
        file.merge(old, agent);
    }
    if let Some(id) = trimmed(file, "routing.defaultAgentId").filter(|_| marked_default(file).is_none()) {
        let agent = agent_with_id(file, &id);
        file.set(agent.join("default"), true);
    }
    file.remove("routing.defaultAgentId");
}

/// A transcription command becomes the one audio model, if there is none and its program is `whisper`.
fn transcription(file: &mut Migration<'_>, old: &KeyPath) {
    let words = file.items(old.join("command")).unwrap_or_default();
    let program = words.first().and_then(|program| trimmed(file, program));
    let has_models = file.items("tools.media.audio.models").is_some_and(|models| !models.is_empty());
    if let Some(program) =
        program.filter(|path| !has_models && path.rsplit(['/', '\\']).next() == Some("whisper"))
    {
        let model = KeyPath::from("tools.media.audio.models").join(0);
        let args: Vec<_> = words.iter().skip(1).filter_map(|word| file.text(word)).collect();
        file.set("tools.media.audio.enabled", true);
        file.set(&model, json!({ "type": "cli", "command": program }));
        if !args.is_empty() {
            file.set(model.join("args"), args);
        }
        file.copy(old.join("timeoutSeconds"), model.join("timeoutSeconds"));
    }
    file.remove(old);
}
