//! `agents`: the list of agents, and the defaults for all of them.

pub mod cli_backend;
pub mod context;
pub mod defaults;
pub mod heartbeat;
pub mod memory;
pub mod sandbox;

use std::path::PathBuf;

use config_core::LayeredConfig;

use self::defaults::{AgentDefaults, HumanDelay, ModelRef};
use self::heartbeat::Heartbeat;
use self::memory::MemorySearch;
use self::sandbox::Sandbox;
use super::common::GroupChat;
use super::tools::AgentTools;

#[derive(Debug, Clone, LayeredConfig)]
pub struct Agents {
    pub defaults: AgentDefaults,
    #[merge(concat)]
    pub list: Option<Vec<Agent>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Agent {
    pub id: String,
    /// Marks the default agent. If none is marked, it is the first.
    pub default: Option<bool>,
    pub name: Option<String>,
    /// If unset, `~/clawd-<id>`, or for the default agent `agents.defaults.workspace`.
    #[config(path = "home")]
    pub workspace: Option<PathBuf>,
    /// A folder that no other agent uses. If unset, `agents/<id>/agent` in the state folder.
    #[config(path = "home")]
    pub agent_dir: Option<PathBuf>,
    pub model: Option<ModelRef>,
    pub memory_search: Option<MemorySearch>,
    pub human_delay: Option<HumanDelay>,
    pub heartbeat: Option<Heartbeat>,
    pub identity: Option<Identity>,
    pub group_chat: Option<GroupChat>,
    pub subagents: Option<AgentSubagents>,
    pub sandbox: Option<Sandbox>,
    pub tools: Option<AgentTools>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Identity {
    pub name: Option<String>,
    pub theme: Option<String>,
    pub emoji: Option<String>,
    /// A `data:` or HTTP(S) URL, or a path inside the agent's workspace.
    pub avatar: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct AgentSubagents {
    #[merge(concat)]
    pub allow_agents: Option<Vec<String>>,
    pub model: Option<ModelRef>,
}
