//! The main model, and the routes to others.

use config_core::{LayeredConfig, Secret};

use super::forms::{Map, OrBool, Table};
use super::providers::ApiMode;

/// The main model. A string stands for `default`.
#[derive(Debug, Clone, LayeredConfig)]
#[config(shorthand = "default")]
pub struct Model {
    /// The provider that serves the model.
    #[config(env_fallback = "HERMES_INFERENCE_PROVIDER")]
    pub provider: Option<String>,
    /// The name of the model, such as `anthropic/claude-sonnet-4`.
    #[config(default = "")]
    pub default: String,
    /// The URL of the provider's API.
    pub base_url: Option<String>,
    pub api_key: Option<Secret<String>>,
    pub api_mode: Option<ApiMode>,
    pub auth_mode: Option<String>,
    pub context_length: Option<i64>,
    #[config(default = "explicit")]
    pub lmstudio_load_mode: String,
    #[config(env = "HERMES_MAX_TOKENS")]
    pub max_tokens: Option<i64>,
    pub ollama_num_ctx: Option<i64>,
    #[config(default = false)]
    pub persist_switch_by_default: bool,
    pub aliases: Map<String>,
    pub default_headers: Map<Secret<String>>,
    pub entra: Option<Entra>,
    pub extra_headers: Map<Secret<String>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Entra {
    pub scope: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct PromptCaching {
    #[config(default = "5m")]
    pub cache_ttl: CacheTtl,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum CacheTtl {
    #[config(rename = "5m")]
    FiveMinutes,
    #[config(rename = "1h")]
    OneHour,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Moa {
    #[config(default = true)]
    pub enabled: bool,
    #[config(default = "")]
    pub active_preset: String,
    #[config(default = "default")]
    pub default_preset: String,
    #[config(default = false)]
    pub save_traces: bool,
    #[config(default = "")]
    pub trace_dir: String,
    #[config(default = { default: {
        enabled: true,
        max_tokens: 4096,
        aggregator: { provider: "openrouter", model: "anthropic/claude-opus-4.8" },
        reference_models: [
            { provider: "openai-codex", model: "gpt-5.5" },
            { provider: "openrouter", model: "deepseek/deepseek-v4-pro" },
        ],
    } })]
    pub presets: Map<MoaPreset>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct MoaPreset {
    pub enabled: Option<bool>,
    pub aggregator_temperature: Option<f64>,
    #[config(default = "per_iteration")]
    pub fanout: Fanout,
    pub max_tokens: Option<i64>,
    pub reference_max_tokens: Option<i64>,
    pub reference_models: Vec<MoaModel>,
    pub reference_temperature: Option<f64>,
    pub aggregator: Option<MoaModel>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum Fanout {
    PerIteration,
    UserTurn,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct MoaModel {
    pub provider: Option<String>,
    pub model: Option<String>,
    pub reasoning_effort: Option<OrBool<String>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ModelCatalog {
    #[config(default = true)]
    pub enabled: bool,
    #[config(default = "https://hermes-agent.nousresearch.com/docs/api/model-catalog.json")]
    pub url: String,
    pub excluded_providers: Vec<String>,
    #[config(default = 1)]
    pub ttl_hours: i64,
    pub providers: Map<Table>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ModelAlias {
    pub provider: Option<String>,
    pub model: Option<String>,
    pub base_url: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ProviderRouting {
    pub data_collection: Option<String>,
    pub ignore: Vec<String>,
    pub only: Vec<String>,
    pub order: Vec<String>,
    #[config(default = false)]
    pub require_parameters: bool,
    pub sort: Option<ProviderSort>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ProviderSort {
    Price,
    Throughput,
    Latency,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct SmartModelRouting {
    pub enabled: Option<bool>,
    #[config(rest)]
    pub other: Table,
}
