//! `hooks` and `cron`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::{LayeredConfig, Secret};

use super::common::{Install, Map, Port, SecretMap, TailscaleMode};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Hooks {
    pub enabled: Option<bool>,
    pub path: Option<String>,
    pub token: Option<Secret<String>>,
    pub max_body_bytes: Option<NonZeroU64>,
    #[merge(concat)]
    pub presets: Option<Vec<String>>,
    #[config(path = "home")]
    pub transforms_dir: Option<PathBuf>,
    #[merge(concat)]
    pub mappings: Option<Vec<Mapping>>,
    pub gmail: Option<Gmail>,
    pub internal: Option<InternalHooks>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Mapping {
    pub id: Option<String>,
    #[config(rename = "match")]
    pub when: Option<MappingMatch>,
    pub action: Option<HookAction>,
    pub wake_mode: Option<WakeMode>,
    pub name: Option<String>,
    pub session_key: Option<String>,
    pub message_template: Option<String>,
    pub text_template: Option<String>,
    pub deliver: Option<bool>,
    pub channel: Option<HookChannel>,
    pub to: Option<String>,
    pub model: Option<String>,
    pub thinking: Option<String>,
    pub timeout_seconds: Option<NonZeroU64>,
    pub transform: Option<Transform>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(unknown = "warn")]
pub struct MappingMatch {
    pub path: Option<String>,
    pub source: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Transform {
    pub module: String,
    pub export: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Gmail {
    pub account: Option<String>,
    pub label: Option<String>,
    pub topic: Option<String>,
    pub subscription: Option<String>,
    pub push_token: Option<Secret<String>>,
    pub hook_url: Option<String>,
    pub include_body: Option<bool>,
    pub max_bytes: Option<NonZeroU64>,
    pub renew_every_minutes: Option<NonZeroU64>,
    pub serve: Option<GmailServe>,
    pub tailscale: Option<GmailTailscale>,
    pub model: Option<String>,
    pub thinking: Option<GmailThinking>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct GmailServe {
    pub bind: Option<String>,
    pub port: Option<Port>,
    pub path: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct GmailTailscale {
    pub mode: Option<TailscaleMode>,
    pub path: Option<String>,
    pub target: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct InternalHooks {
    pub enabled: Option<bool>,
    #[merge(concat)]
    pub handlers: Option<Vec<Handler>>,
    pub entries: Option<Map<HookEntry>>,
    pub load: Option<HookLoad>,
    pub installs: Option<Map<HookInstall>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Handler {
    pub event: String,
    pub module: String,
    pub export: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct HookEntry {
    pub enabled: Option<bool>,
    pub env: Option<SecretMap>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct HookLoad {
    #[merge(concat)]
    pub extra_dirs: Option<Vec<String>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct HookInstall {
    #[config(flatten)]
    pub install: Install,
    #[merge(concat)]
    pub hooks: Option<Vec<String>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Cron {
    pub enabled: Option<bool>,
    pub store: Option<String>,
    pub max_concurrent_runs: Option<NonZeroU64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum HookAction {
    Wake,
    Agent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum WakeMode {
    Now,
    NextHeartbeat,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum HookChannel {
    Last,
    Whatsapp,
    Telegram,
    Discord,
    Slack,
    Signal,
    Imessage,
    Msteams,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum GmailThinking {
    Off,
    Minimal,
    Low,
    Medium,
    High,
}
