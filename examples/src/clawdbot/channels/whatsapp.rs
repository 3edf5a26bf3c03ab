//! `channels.whatsapp`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::LayeredConfig;

use super::shared::{Access, ChannelBase, Group, Presentation};
use crate::clawdbot::common::Map;

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct WhatsApp {
    #[config(flatten)]
    pub settings: WhatsAppSettings,
    #[config(default = 50)]
    pub media_max_mb: NonZeroU64,
    pub actions: Option<WhatsAppActions>,
    pub accounts: Option<Map<WhatsAppAccount>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct WhatsAppAccount {
    #[config(flatten)]
    pub settings: WhatsAppSettings,
    pub media_max_mb: Option<NonZeroU64>,
    pub name: Option<String>,
    pub enabled: Option<bool>,
    #[config(path = "home")]
    pub auth_dir: Option<PathBuf>,
}

/// The keys that the channel and each of its accounts share.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct WhatsAppSettings {
    #[config(flatten)]
    pub base: ChannelBase,
    #[config(flatten)]
    pub access: Access<String>,
    #[config(flatten)]
    pub presentation: Presentation,
    #[merge(concat)]
    pub capabilities: Option<Vec<String>>,
    pub send_read_receipts: Option<bool>,
    pub message_prefix: Option<String>,
    pub self_chat_mode: Option<bool>,
    pub block_streaming: Option<bool>,
    pub groups: Option<Map<Group>>,
    pub ack_reaction: Option<AckReaction>,
    #[config(default = 0)]
    pub debounce_ms: u64,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct WhatsAppActions {
    pub reactions: Option<bool>,
    pub send_message: Option<bool>,
    pub polls: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct AckReaction {
    pub emoji: Option<String>,
    #[config(default = true)]
    pub direct: bool,
    #[config(default = "mentions")]
    pub group: GroupAck,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum GroupAck {
    Always,
    Mentions,
    Never,
}
