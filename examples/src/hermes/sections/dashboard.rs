//! The dashboard and the desktop app.

use config_core::{LayeredConfig, Secret};

use super::forms::{Auto, OneOrList, OrBool};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Dashboard {
    #[config(default = 15)]
    pub compute_host_heartbeat_secs: i64,
    #[config(default = 3)]
    pub compute_host_respawn_max: i64,
    pub font: Option<String>,
    pub hidden_plugins: Vec<String>,
    #[config(default = "", env = "HERMES_DASHBOARD_PUBLIC_URL")]
    pub public_url: String,
    #[config(default = false)]
    pub show_token_analytics: bool,
    /// Known values: `default`, `midnight`, `ember`, `mono`, `cyberpunk`, `rose`.
    #[config(default = "default")]
    pub theme: String,
    #[config(default = false)]
    pub turn_isolation: bool,
    pub basic_auth: BasicAuth,
    pub drain_auth: DrainAuth,
    pub kanban: DashboardKanban,
    pub oauth: DashboardOauth,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct BasicAuth {
    #[config(default = "", env = "HERMES_DASHBOARD_BASIC_AUTH_PASSWORD")]
    pub password: Secret<String>,
    #[config(default = "", env = "HERMES_DASHBOARD_BASIC_AUTH_PASSWORD_HASH")]
    pub password_hash: Secret<String>,
    #[config(default = "", env = "HERMES_DASHBOARD_BASIC_AUTH_SECRET")]
    pub secret: Secret<String>,
    #[config(default = 0, env = "HERMES_DASHBOARD_BASIC_AUTH_TTL_SECONDS")]
    pub session_ttl_seconds: i64,
    #[config(default = "", env = "HERMES_DASHBOARD_BASIC_AUTH_USERNAME")]
    pub username: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct DrainAuth {
    #[config(default = 43)]
    pub min_secret_chars: i64,
    #[config(default = "drain")]
    pub scope: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct DashboardKanban {
    pub default_tenant: Option<String>,
    #[config(default = false)]
    pub include_archived_by_default: bool,
    #[config(default = true)]
    pub lane_by_profile: bool,
    #[config(default = true)]
    pub render_markdown: bool,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct DashboardOauth {
    #[config(default = "", env = "HERMES_DASHBOARD_OAUTH_CLIENT_ID")]
    pub client_id: String,
    #[config(default = "", env = "HERMES_DASHBOARD_PORTAL_URL")]
    pub portal_url: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Desktop {
    #[config(default = "auto")]
    pub disable_gpu: OrBool<Auto>,
    #[config(default = [])]
    pub electron_flags: OneOrList<String>,
}
