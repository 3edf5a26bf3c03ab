//! `plugins`.

use std::path::PathBuf;

use config_core::LayeredConfig;

use super::common::{Install, Map, Settings};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Plugins {
    pub enabled: Option<bool>,
    /// Ids of known plugins.
    #[merge(concat)]
    pub allow: Option<Vec<String>>,
    /// Ids of known plugins.
    #[merge(concat)]
    pub deny: Option<Vec<String>>,
    pub load: Option<PluginLoad>,
    pub slots: Option<Slots>,
    /// Settings for each plugin, by its id.
    pub entries: Option<Map<PluginEntry>>,
    pub installs: Option<Map<Install>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct PluginLoad {
    /// Each is a plugin, or a folder of plugins, and must exist.
    #[config(path = "home")]
    #[merge(concat)]
    pub paths: Option<Vec<PathBuf>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Slots {
    /// The id of a known plugin, or `none`.
    pub memory: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct PluginEntry {
    pub enabled: Option<bool>,
    /// It must fit the `configSchema` in the plugin's manifest.
    #[merge(deep(concat))]
    pub config: Option<Settings>,
}
