//! `channels.telegram`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::{Context, LayeredConfig, Secret};
use serde_json::Number;

use super::shared::{Access, AccountBase, ChannelCommands, Presentation, ReactionLevel, ReplyTo, Retry};
use crate::clawdbot::common::{Chunking, Id, Map, ToolPolicy};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Telegram {
    #[config(flatten)]
    pub base: AccountBase,
    #[config(flatten)]
    pub access: Access<Id>,
    #[config(flatten)]
    pub presentation: Presentation,
    #[merge(concat)]
    pub capabilities: Option<Capabilities>,
    pub commands: Option<ChannelCommands>,
    #[merge(concat)]
    pub custom_commands: Option<Vec<CustomCommand>>,
    pub bot_token: Option<Secret<String>>,
    #[config(path = "home")]
    pub token_file: Option<PathBuf>,
    pub reply_to_mode: Option<ReplyTo>,
    pub groups: Option<Map<TelegramGroup>>,
    pub draft_chunk: Option<Chunking>,
    #[config(default = "partial")]
    pub stream_mode: StreamMode,
    #[config(range(above = 0))]
    pub media_max_mb: Option<Number>,
    pub timeout_seconds: Option<NonZeroU64>,
    pub retry: Option<Retry>,
    pub proxy: Option<String>,
    pub webhook_url: Option<String>,
    pub webhook_secret: Option<Secret<String>>,
    pub webhook_path: Option<String>,
    pub actions: Option<TelegramActions>,
    pub reaction_notifications: Option<TelegramNotifications>,
    pub reaction_level: Option<ReactionLevel>,
    pub link_preview: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct TelegramFeatures {
    pub inline_buttons: Option<InlineButtons>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(finalize = clean, validate = is_well_formed)]
pub struct CustomCommand {
    /// 1 to 32 letters, digits or `_`. It is put in lower case and loses a leading `/`.
    pub command: String,
    pub description: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct TelegramGroup {
    #[config(flatten)]
    pub settings: Topic,
    pub tools: Option<ToolPolicy>,
    pub topics: Option<Map<Topic>>,
}

/// A topic's keys, which its group has too.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Topic {
    pub require_mention: Option<bool>,
    #[merge(concat)]
    pub skills: Option<Vec<String>>,
    pub enabled: Option<bool>,
    #[merge(concat)]
    pub allow_from: Option<Vec<Id>>,
    pub system_prompt: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct TelegramActions {
    pub reactions: Option<bool>,
    pub send_message: Option<bool>,
    pub delete_message: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum StreamMode {
    Off,
    Partial,
    Block,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum TelegramNotifications {
    Off,
    Own,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum InlineButtons {
    Off,
    Dm,
    Group,
    All,
    Allowlist,
}

/// A list of names, or a section.
#[derive(Debug, Clone, LayeredConfig)]
#[config(untagged)]
pub enum Capabilities {
    Names(Vec<String>),
    Features(TelegramFeatures),
}

fn clean(custom: &mut CustomCommand, _: &mut Context<'_>) {
    let name = custom.command.trim();
    custom.command = name.strip_prefix('/').unwrap_or(name).trim().to_lowercase();
    custom.description = custom.description.trim().to_owned();
}

fn is_well_formed(custom: &CustomCommand, cx: &mut Context<'_>) {
    let name = &custom.command;
    if !(1..=32).contains(&name.len()) || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        cx.error("command", "must be 1 to 32 letters, digits or `_`");
    }
    if custom.description.is_empty() {
        cx.error("description", "must not be blank");
    }
}
