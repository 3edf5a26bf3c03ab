//! The installation itself.

use config_core::LayeredConfig;

use super::forms::{Map, OrBool};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Logging {
    #[config(default = 3)]
    pub backup_count: i64,
    /// Known values: `DEBUG`, `INFO`, `WARNING`.
    #[config(default = "INFO")]
    pub level: String,
    #[config(default = 5)]
    pub max_size_mb: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Network {
    #[config(default = false)]
    pub force_ipv4: bool,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Onboarding {
    #[config(default = "ask")]
    pub profile_build: OrBool<ProfileBuild>,
    pub seen: Map<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ProfileBuild {
    Ask,
    Off,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Updates {
    #[config(default = 5)]
    pub backup_keep: i64,
    #[config(default = "stash")]
    pub non_interactive_local_changes: LocalChanges,
    #[config(default = "quick")]
    pub pre_update_backup: OrBool<PreUpdateBackup>,
    #[config(default = true)]
    pub refresh_cua_driver: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum LocalChanges {
    Stash,
    Discard,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum PreUpdateBackup {
    Quick,
    Full,
    Zip,
    Off,
    None,
    Disabled,
}
