//! `channels.signal`.

use std::num::NonZeroU64;

use config_core::LayeredConfig;

use super::shared::{
    Access, AccountBase, Presentation, ReactionActions, ReactionLevel, ReactionNotifications,
};
use crate::clawdbot::common::{Id, Port, Program};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Signal {
    #[config(flatten)]
    pub base: AccountBase,
    #[config(flatten)]
    pub access: Access<Id>,
    #[config(flatten)]
    pub presentation: Presentation,
    #[merge(concat)]
    pub capabilities: Option<Vec<String>>,
    pub account: Option<String>,
    pub http_url: Option<String>,
    pub http_host: Option<String>,
    pub http_port: Option<Port>,
    pub cli_path: Option<Program>,
    pub auto_start: Option<bool>,
    #[config(range(min = 1000, max = 120_000))]
    pub startup_timeout_ms: Option<u32>,
    pub receive_mode: Option<ReceiveMode>,
    pub ignore_attachments: Option<bool>,
    pub ignore_stories: Option<bool>,
    pub send_read_receipts: Option<bool>,
    pub media_max_mb: Option<NonZeroU64>,
    pub reaction_notifications: Option<ReactionNotifications>,
    #[merge(concat)]
    pub reaction_allowlist: Option<Vec<Id>>,
    pub actions: Option<ReactionActions>,
    pub reaction_level: Option<ReactionLevel>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum ReceiveMode {
    OnStart,
    Manual,
}
