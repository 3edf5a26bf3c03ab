//! Approvals, privacy and secret stores.

use config_core::LayeredConfig;

use super::forms::{Map, OrBool, Settings};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Privacy {
    #[config(default = false)]
    pub redact_pii: bool,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Approvals {
    /// How commands are approved. `false` means `off`, and `true` means `manual`.
    #[config(default = "smart")]
    pub mode: OrBool<ApprovalMode>,
    #[config(default = "deny")]
    pub cron_mode: CronApprovalMode,
    pub deny: Vec<String>,
    #[config(default = true)]
    pub destructive_slash_confirm: bool,
    pub discord_prompt_timeout: Option<i64>,
    #[config(default = true)]
    pub mcp_reload_confirm: bool,
    #[config(default = 60)]
    pub timeout: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ApprovalMode {
    Manual,
    Smart,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum CronApprovalMode {
    Deny,
    Approve,
    Off,
    Allow,
    Yes,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Security {
    pub acked_advisories: Vec<String>,
    #[config(default = true)]
    pub allow_lazy_installs: bool,
    #[config(default = false, env = "HERMES_ALLOW_PRIVATE_URLS")]
    pub allow_private_urls: bool,
    #[config(default = true, env_fallback = "HERMES_REDACT_SECRETS")]
    pub redact_secrets: bool,
    #[config(default = true, env = "TIRITH_ENABLED")]
    pub tirith_enabled: bool,
    #[config(default = true, env = "TIRITH_FAIL_OPEN")]
    pub tirith_fail_open: bool,
    #[config(default = "tirith", env = "TIRITH_BIN")]
    pub tirith_path: String,
    #[config(default = 5, env = "TIRITH_TIMEOUT")]
    pub tirith_timeout: i64,
    pub website_blocklist: WebsiteBlocklist,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct WebsiteBlocklist {
    #[config(default = false)]
    pub enabled: bool,
    pub domains: Vec<String>,
    pub shared_files: Vec<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct SecretStores {
    pub sources: Vec<String>,
    pub bitwarden: Bitwarden,
    pub onepassword: OnePassword,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Bitwarden {
    #[config(default = false)]
    pub enabled: bool,
    #[config(default = "BWS_ACCESS_TOKEN")]
    pub access_token_env: String,
    #[config(default = true)]
    pub auto_install: bool,
    #[config(default = 300)]
    pub cache_ttl_seconds: i64,
    #[config(default = true)]
    pub override_existing: bool,
    #[config(default = "")]
    pub project_id: String,
    #[config(default = "")]
    pub server_url: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct OnePassword {
    #[config(default = false)]
    pub enabled: bool,
    #[config(default = "")]
    pub account: String,
    #[config(default = "")]
    pub binary_path: String,
    #[config(default = 300)]
    pub cache_ttl_seconds: i64,
    #[config(default = true)]
    pub override_existing: bool,
    #[config(default = "OP_SERVICE_ACCOUNT_TOKEN")]
    pub service_account_token_env: String,
    pub env: Map<String>,
}
