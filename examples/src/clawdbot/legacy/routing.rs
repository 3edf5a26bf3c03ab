//! The `routing` section of earlier releases.

use std::collections::HashMap;

use config_core::{KeyPath, Migration};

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
    let old = KeyPath::from("routing.defaultAgentId");
    if let Some(id) = trimmed(file, &old) {
        let flag = marked_default(file).unwrap_or_else(|| agent_with_id(file, &id)).join("default");
        file.set(if file.is_set(&flag) { &flag } else { &old }, true);
        file.rename(&old, flag);
    }
    file.remove(old);
}

/// A transcription command becomes the one audio model, if there is none and its program is `whisper`.
fn transcription(file: &mut Migration<'_>, old: &KeyPath) {
    let words = file.items(old.join("command")).unwrap_or_default();
    let program = words.first().and_then(|program| trimmed(file, program));
    let has_models = file.items("tools.media.audio.models").is_some_and(|models| !models.is_empty());
    if let Some(program) =
        program.filter(|path| !has_models && path.rsplit(['/', '\\']).next() == Some("whisper"))
    {
        let args: Vec<_> = words.iter().skip(1).filter_map(|word| file.text(word)).collect();
        file.set(old.join("type"), "cli");
        file.set(old.join("command"), program);
        if !args.is_empty() {
            file.set(old.join("args"), args);
        }
        file.set("tools.media.audio.enabled", true);
        file.rename(old, "tools.media.audio.models[0]");
    }
    file.remove(old);
}
