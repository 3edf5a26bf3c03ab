//! `agents.defaults`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::{LayeredConfig, Value};
use serde_json::Number;

use super::cli_backend::CliBackend;
use super::context::{Compaction, ContextPruning};
use super::heartbeat::Heartbeat;
use super::memory::MemorySearch;
use super::sandbox::Sandbox;
use crate::clawdbot::common::{Chunking, Coalescing, Map, TypingMode};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct AgentDefaults {
    pub model: Option<ModelChoice>,
    pub image_model: Option<ModelChoice>,
    /// Settings for each model, by `provider/model`.
    pub models: Option<Map<ModelEntry>>,
    /// The default agent's workspace, unless it has its own. If unset, `~/clawd`.
    #[config(path = "home")]
    pub workspace: Option<PathBuf>,
    #[config(path = "home")]
    pub repo_root: Option<PathBuf>,
    pub skip_bootstrap: Option<bool>,
    pub bootstrap_max_chars: Option<NonZeroU64>,
    pub user_timezone: Option<String>,
    pub time_format: Option<TimeFormat>,
    pub envelope_timezone: Option<String>,
    pub envelope_timestamp: Option<OnOff>,
    pub envelope_elapsed: Option<OnOff>,
    pub context_tokens: Option<NonZeroU64>,
    pub cli_backends: Option<Map<CliBackend>>,
    pub memory_search: Option<MemorySearch>,
    pub context_pruning: Option<ContextPruning>,
    pub compaction: Compaction,
    pub thinking_default: Option<Thinking>,
    pub verbose_default: Option<Verbosity>,
    pub elevated_default: Option<Elevation>,
    pub block_streaming_default: Option<OnOff>,
    pub block_streaming_break: Option<StreamingBreak>,
    pub block_streaming_chunk: Option<Chunking>,
    pub block_streaming_coalesce: Option<Coalescing>,
    pub human_delay: Option<HumanDelay>,
    pub timeout_seconds: Option<NonZeroU64>,
    #[config(range(above = 0))]
    pub media_max_mb: Option<Number>,
    pub typing_interval_seconds: Option<NonZeroU64>,
    pub typing_mode: Option<TypingMode>,
    pub heartbeat: Option<Heartbeat>,
    #[config(default = 4)]
    pub max_concurrent: NonZeroU64,
    pub subagents: SubagentDefaults,
    pub sandbox: Option<Sandbox>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ModelChoice {
    pub primary: Option<String>,
    #[merge(concat)]
    pub fallbacks: Option<Vec<String>>,
}

#[derive(Debug, Clone, Default, LayeredConfig)]
pub struct ModelEntry {
    /// A short name. Six well-known models get one if this is unset.
    pub alias: Option<String>,
    /// With an Anthropic API key, Anthropic models get a `cacheControlTtl` of `1h` here.
    #[merge(deep(concat))]
    pub params: Option<Map<Value>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct HumanDelay {
    pub mode: Option<DelayMode>,
    pub min_ms: Option<u64>,
    pub max_ms: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SubagentDefaults {
    #[config(default = 8)]
    pub max_concurrent: NonZeroU64,
    pub archive_after_minutes: Option<NonZeroU64>,
    pub model: Option<ModelRef>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum TimeFormat {
    Auto,
    #[config(rename = "12")]
    TwelveHour,
    #[config(rename = "24")]
    TwentyFourHour,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum OnOff {
    On,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Thinking {
    Off,
    Minimal,
    Low,
    Medium,
    High,
    Xhigh,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Verbosity {
    Off,
    On,
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Elevation {
    Off,
    On,
    Ask,
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum StreamingBreak {
    TextEnd,
    MessageEnd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum DelayMode {
    Off,
    Natural,
    Custom,
}

/// A model's id, or a model with its fallbacks.
#[derive(Debug, Clone, LayeredConfig)]
#[config(untagged)]
pub enum ModelRef {
    Name(String),
    Choice(ModelChoice),
}
