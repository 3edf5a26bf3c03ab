//! The agent loop and its personalities.

use config_core::LayeredConfig;

use super::forms::{Auto, Effort, Map, ModelSwitch, OneOrList, OrBool, Table, TextOr};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Agent {
    /// The most iterations of the agent loop.
    #[config(default = 90, env_fallback = "HERMES_MAX_ITERATIONS")]
    pub max_turns: i64,
    #[config(default = 3)]
    pub api_max_retries: i64,
    #[config(default = 3600)]
    pub clarify_timeout: i64,
    #[config(default = "auto")]
    pub coding_context: OrBool<CodingContext>,
    #[config(default = "")]
    pub coding_instructions: OneOrList<String>,
    pub disabled_toolsets: Vec<String>,
    #[config(default = "", env = "HERMES_ENVIRONMENT_HINT")]
    pub environment_hint: String,
    #[config(default = true)]
    pub environment_probe: bool,
    #[config(default = 3600, env_fallback = "HERMES_AUTO_CONTINUE_FRESHNESS")]
    pub gateway_auto_continue_freshness: i64,
    #[config(default = 180, env_fallback = "HERMES_AGENT_NOTIFY_INTERVAL")]
    pub gateway_notify_interval: i64,
    #[config(default = 1800, env_fallback = "HERMES_AGENT_TIMEOUT")]
    pub gateway_timeout: i64,
    #[config(default = 900, env_fallback = "HERMES_AGENT_TIMEOUT_WARNING")]
    pub gateway_timeout_warning: i64,
    #[config(default = "auto")]
    pub image_input_mode: ImageInputMode,
    #[config(default = "auto")]
    pub intent_ack_continuation: ModelSwitch,
    #[config(default = 900, env = "HERMES_LOCAL_STREAM_STALE_TIMEOUT")]
    pub local_stream_stale_timeout: i64,
    #[config(default = 3)]
    pub max_verify_nudges: i64,
    #[config(default = true)]
    pub parallel_tool_call_guidance: bool,
    #[config(default = "")]
    pub prefill_messages_file: String,
    /// How hard the model reasons. `false` means `none`.
    #[config(default = "")]
    pub reasoning_effort: OrBool<Effort>,
    #[config(default = 0, env_fallback = "HERMES_RESTART_DRAIN_TIMEOUT")]
    pub restart_drain_timeout: i64,
    #[config(default = "")]
    pub service_tier: OrBool<ServiceTier>,
    #[config(default = "", env = "HERMES_EPHEMERAL_SYSTEM_PROMPT")]
    pub system_prompt: String,
    #[config(default = true)]
    pub task_completion_guidance: bool,
    #[config(default = "auto")]
    pub tool_use_enforcement: ModelSwitch,
    #[config(default = false)]
    pub verbose: bool,
    #[config(default = true)]
    pub verify_guidance: bool,
    #[config(default = "auto", env = "HERMES_VERIFY_ON_STOP")]
    pub verify_on_stop: OrBool<Auto>,
    pub personalities: Map<TextOr<Table>>,
    pub reasoning_overrides: Map<OrBool<Effort>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum CodingContext {
    Auto,
    Focus,
    Strict,
    Lean,
    On,
    Always,
    Off,
    Never,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ImageInputMode {
    Auto,
    Native,
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ServiceTier {
    #[config(rename = "")]
    Unset,
    Normal,
    Default,
    Standard,
    Off,
    None,
    Fast,
    Priority,
    On,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Goals {
    #[config(default = 20)]
    pub max_turns: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct PlatformHint {
    pub append: Option<String>,
    pub replace: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Personality {
    pub description: Option<String>,
    pub style: Option<String>,
    pub system_prompt: Option<String>,
    pub tone: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Clarify {
    #[config(default = 120)]
    pub timeout: i64,
}
