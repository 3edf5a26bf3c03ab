//! `commands` and `approvals`.

use config_core::LayeredConfig;

use super::common::{Id, Switch};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Commands {
    #[config(default = "auto")]
    pub native: Switch,
    #[config(default = "auto")]
    pub native_skills: Switch,
    pub text: Option<bool>,
    pub bash: Option<bool>,
    #[config(range(max = 30_000))]
    pub bash_foreground_ms: Option<u32>,
    pub config: Option<bool>,
    pub debug: Option<bool>,
    pub restart: Option<bool>,
    pub use_access_groups: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Approvals {
    pub exec: Option<ExecApprovals>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ExecApprovals {
    pub enabled: Option<bool>,
    pub mode: Option<ApprovalMode>,
    #[merge(concat)]
    pub agent_filter: Option<Vec<String>>,
    #[merge(concat)]
    pub session_filter: Option<Vec<String>>,
    #[merge(concat)]
    pub targets: Option<Vec<ApprovalTarget>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ApprovalTarget {
    #[config(len(min = 1))]
    pub channel: String,
    #[config(len(min = 1))]
    pub to: String,
    pub account_id: Option<String>,
    pub thread_id: Option<Id>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ApprovalMode {
    Session,
    Targets,
    Both,
}
