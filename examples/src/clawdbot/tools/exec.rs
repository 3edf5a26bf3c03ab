//! `tools.exec`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::LayeredConfig;

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Exec {
    pub host: Option<ExecHost>,
    pub security: Option<ExecSecurity>,
    pub ask: Option<ExecAsk>,
    pub node: Option<String>,
    #[config(path = "home")]
    #[merge(concat)]
    pub path_prepend: Option<Vec<PathBuf>>,
    #[merge(concat)]
    pub safe_bins: Option<Vec<String>>,
    pub background_ms: Option<NonZeroU64>,
    pub timeout_sec: Option<NonZeroU64>,
    pub cleanup_ms: Option<NonZeroU64>,
    pub notify_on_exit: Option<bool>,
    pub apply_patch: Option<ApplyPatch>,
}

/// The `exec` of one agent, which has one more key.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct AgentExec {
    #[config(flatten)]
    pub exec: Exec,
    pub approval_running_notice_ms: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ApplyPatch {
    pub enabled: Option<bool>,
    #[merge(concat)]
    pub allow_models: Option<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ExecHost {
    Sandbox,
    Gateway,
    Node,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ExecSecurity {
    Deny,
    Allowlist,
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum ExecAsk {
    Off,
    OnMiss,
    Always,
}
