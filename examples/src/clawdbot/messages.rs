//! `messages`.

use std::num::NonZeroU64;

use config_core::LayeredConfig;

use super::common::{GroupChat, Map};
use super::speech::Tts;

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Messages {
    pub message_prefix: Option<String>,
    pub response_prefix: Option<String>,
    pub group_chat: Option<GroupChat>,
    pub queue: Option<Queue>,
    pub inbound: Option<Inbound>,
    pub ack_reaction: Option<String>,
    #[config(default = "group-mentions")]
    pub ack_reaction_scope: AckScope,
    pub remove_ack_after_reply: Option<bool>,
    pub tts: Option<Tts>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Queue {
    pub mode: Option<QueueMode>,
    pub by_channel: Option<QueueByChannel>,
    pub debounce_ms: Option<u64>,
    pub debounce_ms_by_channel: Option<Map<u64>>,
    pub cap: Option<NonZeroU64>,
    pub drop: Option<QueueDrop>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct QueueByChannel {
    pub whatsapp: Option<QueueMode>,
    pub telegram: Option<QueueMode>,
    pub discord: Option<QueueMode>,
    pub slack: Option<QueueMode>,
    pub mattermost: Option<QueueMode>,
    pub signal: Option<QueueMode>,
    pub imessage: Option<QueueMode>,
    pub msteams: Option<QueueMode>,
    pub webchat: Option<QueueMode>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Inbound {
    pub debounce_ms: Option<u64>,
    pub by_channel: Option<Map<u64>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum AckScope {
    GroupMentions,
    GroupAll,
    Direct,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum QueueMode {
    Steer,
    Followup,
    Collect,
    SteerBacklog,
    #[config(rename = "steer+backlog")]
    SteerPlusBacklog,
    Queue,
    Interrupt,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum QueueDrop {
    Old,
    New,
    Summarize,
}
