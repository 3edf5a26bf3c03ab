//! The models for side tasks.

use config_core::{LayeredConfig, Secret};

use super::forms::{Effort, Map, OrBool, Table};

/// A model for each side task, so that it can be cheaper or faster than the main one. Tasks do not inherit
/// from each other.
#[derive(Debug, Clone, LayeredConfig)]
pub struct Auxiliary {
    #[config(default = 2)]
    pub transient_retries: i64,
    /// Approval decisions.
    #[config(default = { timeout: 30 })]
    #[config(env_fallback(
        "api_key" = "AUXILIARY_APPROVAL_API_KEY",
        "base_url" = "AUXILIARY_APPROVAL_BASE_URL",
        "model" = "AUXILIARY_APPROVAL_MODEL",
        "provider" = "AUXILIARY_APPROVAL_PROVIDER",
    ))]
    pub approval: AuxiliaryTask,
    #[config(default = { timeout: 120 })]
    pub background_review: AuxiliaryTask,
    /// Context compression.
    #[config(default = { timeout: 120 })]
    pub compression: CompressionTask,
    #[config(default = { timeout: 600 })]
    pub curator: AuxiliaryTask,
    #[config(default = { timeout: 60 })]
    pub goal_judge: GoalJudgeTask,
    #[config(default = { timeout: 180 })]
    pub kanban_decomposer: AuxiliaryTask,
    #[config(default = { timeout: 30 })]
    pub mcp: AuxiliaryTask,
    #[config(default = { timeout: 8 })]
    pub memory_query_rewrite: AuxiliaryTask,
    #[config(default = { timeout: 900 })]
    pub moa_aggregator: AuxiliaryTask,
    #[config(default = { timeout: 900 })]
    pub moa_reference: AuxiliaryTask,
    #[config(default = { timeout: 60 })]
    pub monitor: AuxiliaryTask,
    #[config(default = { timeout: 60 })]
    pub profile_describer: AuxiliaryTask,
    #[config(deprecated = "Hermes no longer reads it; remove it")]
    pub session_search: Option<SessionSearchTask>,
    #[config(default = { timeout: 30 })]
    pub skills_hub: AuxiliaryTask,
    #[config(default = { timeout: 30 })]
    pub title_generation: TitleTask,
    #[config(default = { timeout: 120 })]
    pub triage_specifier: AuxiliaryTask,
    #[config(default = { timeout: 30 })]
    pub tts_audio_tags: AuxiliaryTask,
    /// Image analysis.
    #[config(default = { timeout: 120 })]
    #[config(env_fallback(
        "api_key" = "AUXILIARY_VISION_API_KEY",
        "base_url" = "AUXILIARY_VISION_BASE_URL",
        "model" = "AUXILIARY_VISION_MODEL",
        "provider" = "AUXILIARY_VISION_PROVIDER",
    ))]
    pub vision: VisionTask,
    /// Extraction from web pages.
    #[config(default = { timeout: 360 })]
    #[config(env_fallback(
        "api_key" = "AUXILIARY_WEB_EXTRACT_API_KEY",
        "base_url" = "AUXILIARY_WEB_EXTRACT_BASE_URL",
        "model" = "AUXILIARY_WEB_EXTRACT_MODEL",
        "provider" = "AUXILIARY_WEB_EXTRACT_PROVIDER",
    ))]
    pub web_extract: AuxiliaryTask,
    /// Further tasks, by name.
    #[config(rest)]
    pub other: Map<AuxiliaryTask>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct CompressionTask {
    #[config(flatten)]
    pub task: AuxiliaryTask,
    pub context_length: Option<i64>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct GoalJudgeTask {
    #[config(flatten)]
    pub task: AuxiliaryTask,
    pub max_tokens: Option<i64>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct SessionSearchTask {
    #[config(flatten)]
    pub task: AuxiliaryTask,
    pub max_concurrency: Option<i64>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct TitleTask {
    #[config(flatten)]
    pub task: AuxiliaryTask,
    #[config(default = true)]
    pub enabled: bool,
    #[config(default = "")]
    pub language: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct VisionTask {
    #[config(flatten)]
    pub task: AuxiliaryTask,
    #[config(default = 30.0)]
    pub download_timeout: f64,
    pub max_concurrency: Option<i64>,
    #[config(default = 0.1)]
    pub temperature: f64,
}

/// The model of one side task.
#[derive(Debug, Clone, LayeredConfig)]
pub struct AuxiliaryTask {
    /// The task's provider. `auto` starts from the main model.
    #[config(default = "auto")]
    pub provider: String,
    /// The task's model. Empty or `auto` leaves the choice to the provider.
    #[config(default = "")]
    pub model: String,
    /// A custom endpoint, used when there is a key for it.
    #[config(default = "")]
    pub base_url: String,
    /// The key for `base_url`.
    #[config(default = "")]
    pub api_key: Secret<String>,
    /// The variable that holds the key, if `api_key` is empty.
    pub key_env: Option<String>,
    pub api_key_env: Option<String>,
    pub api_mode: Option<String>,
    #[config(default = "")]
    pub reasoning_effort: OrBool<Effort>,
    pub timeout: Option<f64>,
    pub extra_body: Table,
}
