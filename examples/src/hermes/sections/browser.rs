//! The browser and the web.

use config_core::LayeredConfig;

use super::forms::Table;

#[derive(Debug, Clone, LayeredConfig)]
pub struct Web {
    #[config(default = "")]
    pub backend: String,
    #[config(default = "")]
    pub extract_backend: String,
    #[config(default = 15_000)]
    pub extract_char_limit: i64,
    #[config(default = "")]
    pub search_backend: String,
    pub use_gateway: Option<bool>,
    pub xai: Table,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Browser {
    #[config(default = false)]
    pub allow_private_urls: bool,
    #[config(default = false)]
    pub allow_unsafe_evaluate: bool,
    #[config(default = true)]
    pub auto_local_for_private_urls: bool,
    #[config(default = "", env = "BROWSER_CDP_URL")]
    pub cdp_url: String,
    pub cloud_provider: Option<String>,
    #[config(default = 30)]
    pub command_timeout: i64,
    #[config(default = "must_respond")]
    pub dialog_policy: DialogPolicy,
    #[config(default = 300)]
    pub dialog_timeout_s: i64,
    #[config(default = "auto", env_fallback = "AGENT_BROWSER_ENGINE")]
    pub engine: BrowserEngine,
    #[config(default = false)]
    pub headed: bool,
    #[config(default = 120, env_fallback = "BROWSER_INACTIVITY_TIMEOUT")]
    pub inactivity_timeout: i64,
    #[config(default = false)]
    pub record_sessions: bool,
    #[config(default = false)]
    pub restrict_evaluate: bool,
    pub use_gateway: Option<bool>,
    pub camofox: Camofox,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum DialogPolicy {
    MustRespond,
    AutoDismiss,
    AutoAccept,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum BrowserEngine {
    Auto,
    Lightpanda,
    Chrome,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Camofox {
    #[config(default = false)]
    pub adopt_existing_tab: bool,
    #[config(default = "host.docker.internal")]
    pub loopback_host_alias: String,
    #[config(default = false)]
    pub managed_persistence: bool,
    #[config(default = false)]
    pub rewrite_loopback_urls: bool,
    #[config(default = "", env = "CAMOFOX_SESSION_KEY")]
    pub session_key: String,
    #[config(default = "", env = "CAMOFOX_USER_ID")]
    pub user_id: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct XSearch {
    #[config(default = "grok-4.5")]
    pub model: String,
    #[config(default = null)]
    pub reasoning_effort: Option<String>,
    #[config(default = 2)]
    pub retries: i64,
    #[config(default = 180)]
    pub timeout_seconds: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ComputerUse {
    #[config(default = false)]
    pub cua_telemetry: bool,
}
