//! Subagents.

use config_core::{LayeredConfig, Secret};

use super::forms::{Effort, OrBool};

/// The model and limits of subagents. What is left empty comes from the parent agent.
#[derive(Debug, Clone, LayeredConfig)]
pub struct Delegation {
    /// The subagents' provider, whose own credentials then apply.
    #[config(default = "")]
    pub provider: String,
    /// The subagents' model. Empty means the parent's.
    #[config(default = "")]
    pub model: String,
    /// A custom endpoint for subagents. It makes the provider `custom`.
    #[config(default = "")]
    pub base_url: String,
    /// The key for `base_url`. Empty means the parent's.
    #[config(default = "")]
    pub api_key: Secret<String>,
    #[config(default = "")]
    pub api_mode: DelegationApiMode,
    #[config(default = 0, env_fallback = "DELEGATION_CHILD_TIMEOUT_SECONDS")]
    pub child_timeout_seconds: i64,
    #[config(default = true)]
    pub inherit_mcp_toolsets: bool,
    /// The most subagents that run at once.
    #[config(default = 3, env_fallback = "DELEGATION_MAX_CONCURRENT_CHILDREN")]
    pub max_concurrent_children: i64,
    /// The iteration limit of each subagent.
    #[config(default = 50)]
    pub max_iterations: i64,
    #[config(default = 1)]
    pub max_spawn_depth: i64,
    #[config(default = 24_000)]
    pub max_summary_chars: i64,
    #[config(default = true)]
    pub orchestrator_enabled: bool,
    /// How hard subagents reason. Empty means as the parent does.
    #[config(default = "")]
    pub reasoning_effort: OrBool<Effort>,
    #[config(default = false)]
    pub subagent_auto_approve: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum DelegationApiMode {
    #[config(rename = "")]
    Unset,
    ChatCompletions,
    CodexResponses,
    AnthropicMessages,
}
