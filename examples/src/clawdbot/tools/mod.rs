//! `tools`, for all agents and for one.

pub mod exec;
pub mod media;
pub mod web;

use config_core::LayeredConfig;

use self::exec::{AgentExec, Exec};
use self::media::MediaTools;
use self::web::{Links, WebTools};
use super::common::{Enabled, Id, Map, ToolPolicy};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Tools {
    #[config(flatten)]
    pub selection: ToolSelection,
    pub by_provider: Option<Map<ToolSelection>>,
    pub web: Option<WebTools>,
    pub media: Option<MediaTools>,
    pub links: Option<Links>,
    pub message: Option<MessageTool>,
    pub agent_to_agent: Option<AgentToAgent>,
    pub elevated: Option<Elevated>,
    pub exec: Option<Exec>,
    pub subagents: Option<NestedTools>,
    pub sandbox: Option<NestedTools>,
}

/// The `tools` of one agent.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct AgentTools {
    #[config(flatten)]
    pub selection: ToolSelection,
    pub by_provider: Option<Map<ToolSelection>>,
    pub elevated: Option<Elevated>,
    pub exec: Option<AgentExec>,
    pub sandbox: Option<NestedTools>,
}

/// A profile of tools, with tools to allow and to deny.
#[derive(Debug, Clone, LayeredConfig)]
pub struct ToolSelection {
    #[config(flatten)]
    pub policy: ToolPolicy,
    pub profile: Option<ToolProfile>,
}

/// The tool policy of sandboxes or of subagents.
#[derive(Debug, Clone, LayeredConfig)]
pub struct NestedTools {
    pub tools: Option<ToolPolicy>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Elevated {
    pub enabled: Option<bool>,
    #[merge(deep(concat))]
    pub allow_from: Option<Map<Vec<Id>>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct AgentToAgent {
    pub enabled: Option<bool>,
    #[merge(concat)]
    pub allow: Option<Vec<String>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct MessageTool {
    pub allow_cross_context_send: Option<bool>,
    pub cross_context: Option<CrossContext>,
    pub broadcast: Option<Enabled>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct CrossContext {
    pub allow_within_provider: Option<bool>,
    pub allow_across_providers: Option<bool>,
    pub marker: Option<Marker>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Marker {
    pub enabled: Option<bool>,
    pub prefix: Option<String>,
    pub suffix: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ToolProfile {
    Minimal,
    Coding,
    Messaging,
    Full,
}
