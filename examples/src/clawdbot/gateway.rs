//! `gateway` and `discovery`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::{LayeredConfig, Secret};

use super::common::{Enabled, Port, RunMode, TailscaleMode};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Gateway {
    /// `CLAWDBOT_GATEWAY_PORT` beats it. With neither, the gateway uses 18789.
    pub port: Option<Port>,
    pub mode: Option<RunMode>,
    pub bind: Option<Bind>,
    pub control_ui: Option<ControlUi>,
    pub auth: Option<GatewayAuth>,
    #[merge(concat)]
    pub trusted_proxies: Option<Vec<String>>,
    pub tailscale: Option<Tailscale>,
    pub remote: Option<RemoteGateway>,
    pub reload: Option<Reload>,
    pub tls: Option<Tls>,
    pub http: Option<Http>,
    pub nodes: Option<Nodes>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ControlUi {
    pub enabled: Option<bool>,
    pub base_path: Option<String>,
    pub allow_insecure_auth: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct GatewayAuth {
    pub mode: Option<GatewayAuthMode>,
    pub token: Option<Secret<String>>,
    pub password: Option<Secret<String>>,
    pub allow_tailscale: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Tailscale {
    pub mode: Option<TailscaleMode>,
    pub reset_on_exit: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct RemoteGateway {
    pub url: Option<String>,
    pub transport: Option<Transport>,
    pub token: Option<Secret<String>>,
    pub password: Option<Secret<String>>,
    pub tls_fingerprint: Option<String>,
    pub ssh_target: Option<String>,
    pub ssh_identity: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Reload {
    pub mode: Option<ReloadMode>,
    pub debounce_ms: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", unknown = "warn")]
pub struct Tls {
    pub enabled: Option<bool>,
    pub auto_generate: Option<bool>,
    #[config(path = "home")]
    pub cert_path: Option<PathBuf>,
    #[config(path = "home")]
    pub key_path: Option<PathBuf>,
    #[config(path = "home")]
    pub ca_path: Option<PathBuf>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Http {
    pub endpoints: Option<Endpoints>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Endpoints {
    pub chat_completions: Option<Enabled>,
    pub responses: Option<Responses>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Responses {
    pub enabled: Option<bool>,
    pub max_body_bytes: Option<NonZeroU64>,
    pub files: Option<FileUploads>,
    pub images: Option<Uploads>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct FileUploads {
    #[config(flatten)]
    pub uploads: Uploads,
    pub max_chars: Option<NonZeroU64>,
    pub pdf: Option<Pdf>,
}

/// The keys that images and files share.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Uploads {
    pub allow_url: Option<bool>,
    #[merge(concat)]
    pub allowed_mimes: Option<Vec<String>>,
    pub max_bytes: Option<NonZeroU64>,
    pub max_redirects: Option<u64>,
    pub timeout_ms: Option<NonZeroU64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Pdf {
    pub max_pages: Option<NonZeroU64>,
    pub max_pixels: Option<NonZeroU64>,
    pub min_text_chars: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Nodes {
    pub browser: Option<NodeBrowser>,
    #[merge(concat)]
    pub allow_commands: Option<Vec<String>>,
    #[merge(concat)]
    pub deny_commands: Option<Vec<String>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct NodeBrowser {
    pub mode: Option<NodeBrowserMode>,
    pub node: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Discovery {
    pub wide_area: Option<Enabled>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Bind {
    Auto,
    Lan,
    Loopback,
    Custom,
    Tailnet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum GatewayAuthMode {
    Token,
    Password,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Transport {
    Ssh,
    Direct,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ReloadMode {
    Off,
    Restart,
    Hot,
    Hybrid,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum NodeBrowserMode {
    Auto,
    Manual,
    Off,
}
