//! `session`.

use std::num::NonZeroU64;

use config_core::{Context, LayeredConfig};

use super::common::{Map, Policy, TypingMode};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", finalize = force_main_key)]
pub struct Session {
    pub scope: Option<SessionScope>,
    pub dm_scope: Option<DmScope>,
    #[merge(deep(concat))]
    pub identity_links: Option<Map<Vec<String>>>,
    #[merge(concat)]
    pub reset_triggers: Option<Vec<String>>,
    pub idle_minutes: Option<NonZeroU64>,
    pub reset: Option<Reset>,
    pub reset_by_type: Option<ResetByType>,
    pub reset_by_channel: Option<Map<Reset>>,
    pub store: Option<String>,
    pub typing_interval_seconds: Option<NonZeroU64>,
    pub typing_mode: Option<TypingMode>,
    /// Always read as `main`.
    pub main_key: Option<String>,
    pub send_policy: Option<Policy>,
    pub agent_to_agent: Option<PingPong>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Reset {
    pub mode: Option<ResetMode>,
    #[config(range(max = 23))]
    pub at_hour: Option<u32>,
    pub idle_minutes: Option<NonZeroU64>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ResetByType {
    pub dm: Option<Reset>,
    pub group: Option<Reset>,
    pub thread: Option<Reset>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct PingPong {
    #[config(range(max = 5))]
    pub max_ping_pong_turns: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum SessionScope {
    PerSender,
    Global,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum DmScope {
    Main,
    PerPeer,
    PerChannelPeer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ResetMode {
    Daily,
    Idle,
}

fn force_main_key(session: &mut Session, cx: &mut Context<'_>) {
    let Some(key) = &mut session.main_key else { return };
    if !matches!(key.trim(), "" | "main") {
        cx.warn("mainKey", "this value is ignored: the key of the main session is always `main`");
    }
    *key = "main".to_owned();
}
