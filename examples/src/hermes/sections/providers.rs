//! Model providers: custom endpoints, and the settings of built-in ones.

use config_core::{LayeredConfig, Secret};

use super::forms::{Map, OrBool, Table, TextOr};

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ApiMode {
    #[config(rename = "")]
    Unset,
    ChatCompletions,
    CodexResponses,
    AnthropicMessages,
    BedrockConverse,
    CodexAppServer,
}

/// A custom endpoint.
#[derive(Debug, Clone, LayeredConfig)]
pub struct Provider {
    #[config(default = true)]
    pub enabled: bool,
    pub provider: Option<String>,
    pub model: Option<String>,
    pub name: Option<String>,
    pub url: Option<String>,
    #[config(alias = "baseUrl")]
    pub base_url: Option<String>,
    /// The URL of the endpoint.
    pub api: Option<String>,
    #[config(alias = "apiKey")]
    pub api_key: Option<Secret<String>>,
    /// The variable that holds the API key.
    #[config(alias = "apiKeyEnv", alias = "keyEnv")]
    pub key_env: Option<String>,
    pub api_key_env: Option<String>,
    #[config(alias = "apiMode")]
    pub api_mode: Option<ApiMode>,
    #[config(alias = "contextLength")]
    pub context_length: Option<i64>,
    #[config(alias = "defaultModel")]
    pub default_model: Option<String>,
    pub discover_models: Option<bool>,
    pub models: Option<Models>,
    #[config(alias = "rateLimitDelay")]
    pub rate_limit_delay: Option<f64>,
    pub request_timeout_seconds: Option<f64>,
    pub ssl_ca_cert: Option<String>,
    pub ssl_verify: Option<OrBool<String>>,
    pub stale_timeout_seconds: Option<f64>,
    pub transport: Option<ApiMode>,
    pub extra_body: Table,
    pub extra_headers: Map<Secret<String>>,
}

/// The models of a provider, by name or as a list.
#[derive(Debug, Clone, LayeredConfig)]
#[config(untagged)]
pub enum Models {
    Named(Map<Option<ModelDetails>>),
    Listed(Vec<TextOr<ModelDetails>>),
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ModelDetails {
    pub context_length: Option<i64>,
    #[config(rest)]
    pub other: Table,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum PoolStrategy {
    FillFirst,
    RoundRobin,
    Random,
    LeastUsed,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct OpenRouter {
    #[config(default = 0.65)]
    pub min_coding_score: f64,
    #[config(default = true, env = "HERMES_OPENROUTER_CACHE")]
    pub response_cache: bool,
    #[config(default = 300, env = "HERMES_OPENROUTER_CACHE_TTL")]
    pub response_cache_ttl: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Bedrock {
    #[config(default = "", env_fallback = "AWS_REGION")]
    pub region: String,
    pub discovery: BedrockDiscovery,
    pub guardrail: BedrockGuardrail,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct BedrockDiscovery {
    #[config(default = true)]
    pub enabled: bool,
    pub provider_filter: Vec<String>,
    #[config(default = 3600)]
    pub refresh_interval: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct BedrockGuardrail {
    #[config(default = "")]
    pub guardrail_identifier: String,
    #[config(default = "")]
    pub guardrail_version: String,
    #[config(default = "async")]
    pub stream_processing_mode: StreamProcessingMode,
    #[config(default = "disabled")]
    pub trace: GuardrailTrace,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum StreamProcessingMode {
    Sync,
    Async,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum GuardrailTrace {
    Enabled,
    Disabled,
    EnabledFull,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Vertex {
    #[config(default = "", env = "VERTEX_PROJECT_ID")]
    pub project_id: String,
    #[config(default = "global", env = "VERTEX_REGION")]
    pub region: String,
}
