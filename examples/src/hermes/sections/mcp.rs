//! MCP servers.

use config_core::{LayeredConfig, Secret};

use super::forms::{Map, OneOrList, OrBool};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Mcp {
    #[config(default = true)]
    pub auto_reload_on_config_change: bool,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct McpServer {
    #[config(default = true)]
    pub enabled: bool,
    pub command: Option<String>,
    pub url: Option<String>,
    pub args: Vec<String>,
    pub auth: Option<String>,
    pub client_cert: Option<OneOrList<String>>,
    pub client_key: Option<String>,
    #[config(default = 60.0)]
    pub connect_timeout: f64,
    pub idle_timeout_seconds: Option<f64>,
    #[config(default = 180.0)]
    pub keepalive_interval: f64,
    pub max_lifetime_seconds: Option<f64>,
    #[config(default = false)]
    pub skip_preflight: bool,
    #[config(default = true)]
    pub ssl_verify: OrBool<String>,
    #[config(default = false)]
    pub supports_parallel_tool_calls: bool,
    #[config(default = 300.0)]
    pub timeout: f64,
    /// Known values: `http`, `sse`.
    #[config(default = "http")]
    pub transport: String,
    pub elicitation: Option<Elicitation>,
    pub env: Map<Secret<String>>,
    pub headers: Map<Secret<String>>,
    pub lifecycle: Option<Lifecycle>,
    pub oauth: Option<McpOauth>,
    pub sampling: Option<Sampling>,
    pub tools: Option<McpTools>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Elicitation {
    #[config(default = true)]
    pub enabled: bool,
    #[config(default = 300.0)]
    pub timeout: f64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Lifecycle {
    pub idle_timeout_seconds: Option<f64>,
    pub max_lifetime_seconds: Option<f64>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct McpOauth {
    pub client_id: Option<String>,
    pub client_name: Option<String>,
    pub client_secret: Option<Secret<String>>,
    pub redirect_host: Option<String>,
    #[config(default = 0)]
    pub redirect_port: i64,
    pub redirect_uri: Option<String>,
    pub scope: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Sampling {
    #[config(default = true)]
    pub enabled: bool,
    pub model: Option<String>,
    pub allowed_models: Vec<String>,
    #[config(default = "info")]
    pub log_level: String,
    #[config(default = 10)]
    pub max_rpm: i64,
    #[config(default = 4096)]
    pub max_tokens_cap: i64,
    #[config(default = 5)]
    pub max_tool_rounds: i64,
    #[config(default = 30.0)]
    pub timeout: f64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct McpTools {
    pub exclude: Option<OneOrList<String>>,
    pub include: Option<OneOrList<String>>,
    pub prompts: Option<bool>,
    pub resources: Option<bool>,
}
