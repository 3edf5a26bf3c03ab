//! `contextPruning` and `compaction` in `agents.defaults`.

use config_core::LayeredConfig;

use crate::clawdbot::common::ToolPolicy;

#[derive(Debug, Clone, Default, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ContextPruning {
    /// With Anthropic credentials, `cache-ttl` if unset.
    pub mode: Option<PruningMode>,
    /// `1h` if it is unset and `mode` was filled in.
    pub ttl: Option<String>,
    pub keep_last_assistants: Option<u64>,
    #[config(range(min = 0, max = 1))]
    pub soft_trim_ratio: Option<f64>,
    #[config(range(min = 0, max = 1))]
    pub hard_clear_ratio: Option<f64>,
    pub min_prunable_tool_chars: Option<u64>,
    pub tools: Option<ToolPolicy>,
    pub soft_trim: Option<SoftTrim>,
    pub hard_clear: Option<HardClear>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SoftTrim {
    pub max_chars: Option<u64>,
    pub head_chars: Option<u64>,
    pub tail_chars: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct HardClear {
    pub enabled: Option<bool>,
    pub placeholder: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Compaction {
    #[config(default = "safeguard")]
    pub mode: CompactionMode,
    pub reserve_tokens_floor: Option<u64>,
    pub memory_flush: Option<MemoryFlush>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct MemoryFlush {
    pub enabled: Option<bool>,
    pub soft_threshold_tokens: Option<u64>,
    pub prompt: Option<String>,
    pub system_prompt: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum PruningMode {
    Off,
    CacheTtl,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum CompactionMode {
    Default,
    Safeguard,
}
