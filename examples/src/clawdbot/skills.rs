//! `skills`.

use config_core::{LayeredConfig, Secret};

use super::common::{Map, SecretMap, Settings};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Skills {
    #[merge(concat)]
    pub allow_bundled: Option<Vec<String>>,
    pub load: Option<SkillLoad>,
    pub install: Option<SkillInstall>,
    pub entries: Option<Map<Skill>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SkillLoad {
    #[merge(concat)]
    pub extra_dirs: Option<Vec<String>>,
    pub watch: Option<bool>,
    pub watch_debounce_ms: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SkillInstall {
    pub prefer_brew: Option<bool>,
    pub node_manager: Option<NodeManager>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Skill {
    pub enabled: Option<bool>,
    pub api_key: Option<Secret<String>>,
    pub env: Option<SecretMap>,
    #[merge(deep(concat))]
    pub config: Option<Settings>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum NodeManager {
    Npm,
    Pnpm,
    Yarn,
    Bun,
}
