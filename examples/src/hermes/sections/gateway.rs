//! The gateway, which serves the messaging platforms.

use config_core::{LayeredConfig, Secret};

use super::forms::{Id, Map, OneOrList, OrBool};
use super::platforms::Platform;
use super::stt::Stt;

/// The gateway's own settings. It also takes a number of the root's keys, in the same shape.
#[derive(Debug, Clone, LayeredConfig)]
pub struct Gateway {
    pub always_log_local: Option<bool>,
    #[config(default = true)]
    pub delivery_ledger: bool,
    pub filter_silence_narration: Option<bool>,
    pub group_sessions_per_user: Option<bool>,
    pub max_concurrent_sessions: Option<i64>,
    #[config(default = 134_217_728)]
    pub max_inbound_media_bytes: i64,
    pub max_live_sessions: Option<i64>,
    #[config(env_fallback = "HERMES_MEDIA_ALLOW_DIRS")]
    pub media_delivery_allow_dirs: Vec<String>,
    pub multiplex_profiles: Option<bool>,
    #[config(default = 30, env = "HERMES_GATEWAY_PLATFORM_CONNECT_TIMEOUT")]
    pub platform_connect_timeout: i64,
    pub profile_routes: Option<Vec<ProfileRoute>>,
    #[config(env = "GATEWAY_PROXY_URL")]
    pub proxy_url: Option<String>,
    pub relay_endpoint: Option<String>,
    pub relay_id: Option<String>,
    pub relay_instance_id: Option<String>,
    pub relay_route_keys: Option<OneOrList<String>>,
    pub relay_secret: Option<Secret<String>>,
    pub relay_url: Option<String>,
    pub relay_wake_url: Option<String>,
    pub reset_triggers: Option<Vec<String>>,
    #[config(default = false, env_fallback = "HERMES_MEDIA_DELIVERY_STRICT")]
    pub strict: bool,
    pub stt_echo_transcripts: Option<bool>,
    #[config(default = 0)]
    pub systemd_watchdog_seconds: i64,
    pub thread_sessions_per_user: Option<bool>,
    #[config(default = true, env_fallback = "HERMES_MEDIA_TRUST_RECENT_FILES")]
    pub trust_recent_files: bool,
    #[config(default = 600, env_fallback = "HERMES_MEDIA_TRUST_RECENT_SECONDS")]
    pub trust_recent_files_seconds: i64,
    pub unauthorized_dm_behavior: Option<UnauthorizedDmBehavior>,
    #[config(default = true)]
    pub write_sessions_json: bool,
    pub api_server: ApiServer,
    pub idp: Option<IdentityProvider>,
    pub message_timestamps: MessageTimestamps,
    pub platforms: Map<Platform>,
    pub quick_commands: Map<QuickCommand>,
    pub respawn_storm: RespawnStorm,
    pub restart_loop_guard: RestartLoopGuard,
    pub scale_to_zero: ScaleToZero,
    pub session_reset: Option<SessionReset>,
    pub streaming: Option<Streaming>,
    pub stt: Option<Stt>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ApiServer {
    #[config(default = 10)]
    pub max_concurrent_runs: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct IdentityProvider {
    pub client_id: Option<String>,
    pub client_secret: Option<Secret<String>>,
    pub scope: Option<String>,
    pub token_url: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct MessageTimestamps {
    #[config(default = false)]
    pub enabled: bool,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct RespawnStorm {
    #[config(default = 5, env = "HERMES_GATEWAY_MAX_STARTS")]
    pub max_starts: i64,
    #[config(default = 120, env = "HERMES_GATEWAY_START_WINDOW_S")]
    pub window_seconds: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct RestartLoopGuard {
    #[config(default = 3)]
    pub max_restarts: i64,
    #[config(default = 60)]
    pub window_seconds: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ScaleToZero {
    #[config(default = 5)]
    pub idle_timeout_minutes: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct HumanDelay {
    #[config(default = "off")]
    pub mode: OrBool<HumanDelayMode>,
    #[config(default = 2500)]
    pub max_ms: i64,
    #[config(default = 800)]
    pub min_ms: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum HumanDelayMode {
    Off,
    Natural,
    Custom,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct QuickCommand {
    #[config(rename = "type")]
    pub kind: Option<QuickCommandKind>,
    pub command: Option<String>,
    pub description: Option<String>,
    pub target: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum QuickCommandKind {
    Exec,
    Alias,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Streaming {
    #[config(default = false)]
    pub enabled: bool,
    #[config(default = 24)]
    pub buffer_threshold: i64,
    #[config(default = " ▉")]
    pub cursor: String,
    #[config(default = 0.8)]
    pub edit_interval: f64,
    #[config(default = 0.0)]
    pub fresh_final_after_seconds: f64,
    #[config(default = "auto")]
    pub transport: OrBool<StreamingTransport>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum StreamingTransport {
    Auto,
    Draft,
    Edit,
    Off,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ProfileRoute {
    #[config(default = true)]
    pub enabled: bool,
    pub name: Option<String>,
    pub chat_id: Option<Id>,
    pub guild_id: Option<Id>,
    pub platform: Option<String>,
    pub profile: Option<String>,
    pub thread_id: Option<Id>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct SessionReset {
    #[config(default = "none")]
    pub mode: ResetMode,
    #[config(default = 4)]
    pub at_hour: i64,
    #[config(default = 24)]
    pub bg_process_max_age_hours: i64,
    #[config(default = 1440)]
    pub idle_minutes: i64,
    #[config(default = true)]
    pub notify: bool,
    #[config(default = ["api_server", "webhook"])]
    pub notify_exclude_platforms: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ResetMode {
    Daily,
    Idle,
    Both,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum UnauthorizedDmBehavior {
    Pair,
    Ignore,
}
