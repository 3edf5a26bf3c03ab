//! `channels.discord`.

use std::num::NonZeroU64;

use config_core::{LayeredConfig, Secret};
use serde_json::Number;

use super::shared::{
    AccountBase, ChannelCommands, Group, GroupDm, Presentation, ReactionNotifications, ReplyTo, Retry, Room,
};
use crate::clawdbot::common::{Id, Map};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Discord {
    #[config(flatten)]
    pub base: AccountBase,
    #[config(flatten)]
    pub presentation: Presentation,
    #[merge(concat)]
    pub capabilities: Option<Vec<String>>,
    pub commands: Option<ChannelCommands>,
    pub token: Option<Secret<String>>,
    pub allow_bots: Option<bool>,
    pub max_lines_per_message: Option<NonZeroU64>,
    #[config(range(above = 0))]
    pub media_max_mb: Option<Number>,
    pub retry: Option<Retry>,
    pub actions: Option<DiscordActions>,
    pub reply_to_mode: Option<ReplyTo>,
    pub dm: Option<GroupDm>,
    pub guilds: Option<Map<Guild>>,
    pub exec_approvals: Option<DiscordApprovals>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct DiscordActions {
    pub reactions: Option<bool>,
    pub stickers: Option<bool>,
    pub emoji_uploads: Option<bool>,
    pub sticker_uploads: Option<bool>,
    pub polls: Option<bool>,
    pub permissions: Option<bool>,
    pub messages: Option<bool>,
    pub threads: Option<bool>,
    pub pins: Option<bool>,
    pub search: Option<bool>,
    pub member_info: Option<bool>,
    pub role_info: Option<bool>,
    pub roles: Option<bool>,
    pub channel_info: Option<bool>,
    pub voice_status: Option<bool>,
    pub events: Option<bool>,
    pub moderation: Option<bool>,
    pub channels: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Guild {
    #[config(flatten)]
    pub group: Group,
    pub slug: Option<String>,
    pub reaction_notifications: Option<ReactionNotifications>,
    #[merge(concat)]
    pub users: Option<Vec<Id>>,
    pub channels: Option<Map<GuildChannel>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct GuildChannel {
    #[config(flatten)]
    pub room: Room,
    pub auto_thread: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct DiscordApprovals {
    pub enabled: Option<bool>,
    #[merge(concat)]
    pub approvers: Option<Vec<Id>>,
    #[merge(concat)]
    pub agent_filter: Option<Vec<String>>,
    #[merge(concat)]
    pub session_filter: Option<Vec<String>>,
}
