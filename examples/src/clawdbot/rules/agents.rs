//! The checks on agents: their ids, folders and avatars.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use config_core::{Context, IndexMap, KeyPath};

use crate::clawdbot::Clawdbot;
use crate::clawdbot::agents::{Agent, Agents};
use crate::clawdbot::load::state_folder;

/// Each agent of a broadcast must be in `agents.list`, unless that is empty.
pub fn broadcasts(config: &Clawdbot, cx: &mut Context<'_>) {
    let Some(broadcast) = &config.broadcast else { return };
    let known: HashSet<_> = config.agents.list.iter().flatten().map(|agent| &agent.id).collect();
    for (peer, ids) in broadcast.peers.iter().filter(|_| !known.is_empty()) {
        for (index, id) in ids.iter().enumerate().filter(|(_, id)| !known.contains(id)) {
            let key = KeyPath::from("broadcast").join(peer).join(index);
            cx.error(key, format!("`{id}` is not the id of an agent in `agents.list`"));
        }
    }
}

/// No two agents may keep their state in one folder.
pub fn agent_folders(config: &Clawdbot, cx: &mut Context<'_>) {
    // Each id, with the position and `agentDir` of its first entry if that has one.
    let mut agents = IndexMap::new();
    for (index, agent) in config.agents.list.iter().flatten().enumerate() {
        agents.entry(fold(&agent.id)).or_insert(chosen(&agent.agent_dir, cx).map(|folder| (index, folder)));
    }
    for binding in config.bindings.iter().flatten() {
        agents.entry(fold(&binding.agent_id)).or_default();
    }
    // Usual folders never clash with each other, so with them first each clash falls on an `agentDir`.
    agents.sort_by_key(|_, own| own.is_some());
    let (usual, mut owners) = (state_folder(cx).join("agents"), HashMap::new());
    for (id, own) in &agents {
        let folder = own.as_ref().map_or_else(|| usual.join(id).join("agent"), |(_, folder)| folder.clone());
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        let folder = if ignores_case { folder.to_string_lossy().to_lowercase().into() } else { folder };
        if let (Some(other), Some((index, _))) = (owners.insert(folder, id), own) {
            let message = format!("agents `{other}` and `{id}` share this folder; give each its own");
            cx.error(agent_key(*index).join("agentDir"), message);
        }
    }
}

/// An avatar is a `data:` or HTTP(S) URL, or a path inside its agent's workspace.
pub fn avatars(config: &Clawdbot, cx: &mut Context<'_>) {
    let default = default_id(&config.agents);
    for (index, agent) in config.agents.list.iter().flatten().enumerate() {
        let Some(avatar) = agent.identity.as_ref().and_then(|identity| identity.avatar.as_deref()) else {
            continue;
        };
        let (avatar, key) = (avatar.trim(), agent_key(index).then("identity.avatar"));
        if ["data:", "http://", "https://"].iter().any(|start| avatar.to_lowercase().starts_with(start)) {
            continue;
        }
        let workspace = workspace(&config.agents, Some(agent), fold(&agent.id) == default, cx);
        if avatar.starts_with('~') || (has_scheme(avatar) && !Path::new(avatar).is_absolute()) {
            cx.error(key, "must be a `data:` or HTTP(S) URL, or a path from the agent's workspace");
        } else if !cx.absolute(workspace.join(avatar)).starts_with(&workspace) {
            cx.error(key, "must stay inside the agent's workspace");
        }
    }
}

fn has_scheme(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+.-".contains(c));
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && rest.starts_with(':')
}

pub fn agent_key(index: usize) -> KeyPath {
    KeyPath::from("agents.list").join(index)
}

/// The first agent that is marked as the default, or else the first.
fn default_agent(agents: &Agents) -> Option<&Agent> {
    let list = agents.list.as_ref()?;
    list.iter().find(|agent| agent.default == Some(true)).or(list.first())
}

fn default_id(agents: &Agents) -> String {
    fold(default_agent(agents).map_or("", |agent| &agent.id))
}

pub fn default_workspace(agents: &Agents, cx: &Context<'_>) -> PathBuf {
    workspace(agents, default_agent(agents), true, cx)
}

fn workspace(agents: &Agents, agent: Option<&Agent>, is_default: bool, cx: &Context<'_>) -> PathBuf {
    agent.and_then(|agent| chosen(&agent.workspace, cx)).unwrap_or_else(|| match agent {
        Some(agent) if !is_default => cx.absolute(format!("~/clawd-{}", fold(&agent.id))),
        _ => chosen(&agents.defaults.workspace, cx).unwrap_or_else(|| cx.absolute("~/clawd")),
    })
}

/// A path from the config, trimmed and absolute, unless it is blank.
pub fn chosen<'p>(path: impl Into<Option<&'p PathBuf>>, cx: &Context<'_>) -> Option<PathBuf> {
    let text = path.into()?.to_string_lossy();
    (!text.trim().is_empty()).then(|| cx.absolute(text.trim()))
}

/// An id as it is used in paths: at most 64 lower-case letters, digits, `_` and `-`, and `main` if none is left.
fn fold(id: &str) -> String {
    let id = id.to_lowercase();
    let is_odd = |c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-';
    let joined = id.split(is_odd).filter(|run| !run.is_empty()).collect::<Vec<_>>().join("-");
    match joined.trim_matches('-') {
        "" => "main".to_owned(),
        folded => folded.chars().take(64).collect(),
    }
}
