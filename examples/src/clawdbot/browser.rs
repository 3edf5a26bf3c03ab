//! `browser` and `nodeHost`.

use std::path::PathBuf;

use config_core::{Context, IndexMap, LayeredConfig, Secret};

use super::common::{Color, Port};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Browser {
    pub enabled: Option<bool>,
    pub control_url: Option<String>,
    pub control_token: Option<Secret<String>>,
    pub cdp_url: Option<String>,
    pub remote_cdp_timeout_ms: Option<u64>,
    pub remote_cdp_handshake_timeout_ms: Option<u64>,
    pub color: Option<String>,
    #[config(path = "home")]
    pub executable_path: Option<PathBuf>,
    pub headless: Option<bool>,
    pub no_sandbox: Option<bool>,
    pub attach_only: Option<bool>,
    pub default_profile: Option<String>,
    pub snapshot_defaults: Option<SnapshotDefaults>,
    pub profiles: Option<IndexMap<ProfileName, BrowserProfile>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct SnapshotDefaults {
    pub mode: Option<SnapshotMode>,
}

/// A browser to drive. It needs `cdpPort` or `cdpUrl`.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", validate = has_an_endpoint)]
pub struct BrowserProfile {
    pub cdp_port: Option<Port>,
    pub cdp_url: Option<String>,
    pub driver: Option<Driver>,
    pub color: Color,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct NodeHost {
    pub browser_proxy: Option<BrowserProxy>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct BrowserProxy {
    pub enabled: Option<bool>,
    #[merge(concat)]
    pub allow_profiles: Option<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum SnapshotMode {
    Efficient,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Driver {
    Clawd,
    Extension,
}

/// Lower-case letters, digits and `-`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, LayeredConfig)]
pub struct ProfileName(#[config(pattern = "^[a-z0-9-]+$")] pub String);

fn has_an_endpoint(profile: &BrowserProfile, cx: &mut Context<'_>) {
    if profile.cdp_port.is_none() && profile.cdp_url.as_deref().is_none_or(str::is_empty) {
        cx.error("", "a profile needs `cdpPort` or `cdpUrl`");
    }
}
