//! What the agent keeps: its context, memory, skills and sessions.

use config_core::{LayeredConfig, Secret};

use super::forms::{Map, OrBool, Settings, Table};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Compression {
    /// Whether the context is compressed.
    #[config(default = true)]
    pub enabled: bool,
    #[config(default = false)]
    pub abort_on_summary_failure: bool,
    #[config(default = "native")]
    pub codex_app_server_auto: OrBool<CodexCompression>,
    #[config(default = true)]
    pub codex_gpt55_autoraise: bool,
    #[config(default = true)]
    pub codex_gpt55_autoraise_notice: bool,
    #[config(default = 5000)]
    pub hygiene_hard_message_limit: i64,
    #[config(default = true)]
    pub in_place: bool,
    #[config(default = 3)]
    pub protect_first_n: i64,
    #[config(default = 20)]
    pub protect_last_n: i64,
    #[config(default = 0.2)]
    pub target_ratio: f64,
    /// The threshold at which the context is compressed.
    #[config(default = 0.5)]
    pub threshold: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum CodexCompression {
    Native,
    Hermes,
    Off,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ContextEngine {
    #[config(default = "compressor")]
    pub engine: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Memory {
    #[config(default = "")]
    pub provider: String,
    #[config(default = 2200)]
    pub memory_char_limit: i64,
    #[config(default = true)]
    pub memory_enabled: bool,
    #[config(default = 10)]
    pub nudge_interval: i64,
    #[config(default = 1375)]
    pub user_char_limit: i64,
    #[config(default = true)]
    pub user_profile_enabled: bool,
    /// Whether writing a memory needs approval.
    #[config(default = false)]
    pub write_approval: bool,
    pub byterover: Settings,
    pub openviking: Settings,
    pub provider_config: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Skills {
    #[config(default = 10)]
    pub creation_nudge_interval: i64,
    pub disabled: Vec<String>,
    pub external_dirs: Vec<String>,
    #[config(default = false)]
    pub guard_agent_created: bool,
    #[config(default = false)]
    pub inline_shell: bool,
    #[config(default = 10)]
    pub inline_shell_timeout: i64,
    #[config(default = true)]
    pub template_vars: bool,
    /// Whether writing a skill needs approval.
    #[config(default = false)]
    pub write_approval: bool,
    pub config: Table,
    pub platform_disabled: Map<Vec<String>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Curator {
    #[config(default = true)]
    pub enabled: bool,
    #[config(default = 90)]
    pub archive_after_days: i64,
    #[config(default = false)]
    pub consolidate: bool,
    #[config(default = 168)]
    pub interval_hours: i64,
    #[config(default = 2)]
    pub min_idle_hours: i64,
    #[config(default = true)]
    pub prune_builtins: bool,
    #[config(default = 30)]
    pub stale_after_days: i64,
    pub auxiliary: Option<CuratorModel>,
    pub backup: CuratorBackup,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct CuratorModel {
    pub provider: Option<String>,
    pub model: Option<String>,
    pub base_url: Option<String>,
    pub api_key: Option<Secret<String>>,
    pub extra_body: Table,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct CuratorBackup {
    #[config(default = true)]
    pub enabled: bool,
    #[config(default = 5)]
    pub keep: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Honcho {
    pub base_url: Option<String>,
    pub request_timeout: Option<f64>,
    pub timeout: Option<f64>,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Sessions {
    #[config(default = false)]
    pub auto_prune: bool,
    #[config(default = 24)]
    pub min_interval_hours: i64,
    #[config(default = 90)]
    pub retention_days: i64,
    #[config(default = true)]
    pub vacuum_after_prune: bool,
    #[config(default = false)]
    pub write_json_snapshots: bool,
}
