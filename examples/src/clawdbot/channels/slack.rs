//! `channels.slack`.

use config_core::{Context, KeyPath, LayeredConfig, Secret};
use serde_json::Number;

use super::shared::{
    AccountBase, ChannelCommands, GroupDm, Presentation, ReactionNotifications, ReplyTo, Room,
};
use crate::clawdbot::common::{Id, Map};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", validate = http_mode_has_a_secret)]
pub struct Slack {
    #[config(flatten)]
    pub settings: SlackSettings,
    /// `http` needs a `signingSecret`.
    #[config(default = "socket")]
    pub mode: SlackMode,
    #[config(default = "/slack/events")]
    pub webhook_path: String,
    pub accounts: Option<Map<SlackAccount>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SlackAccount {
    #[config(flatten)]
    pub settings: SlackSettings,
    /// If unset, the channel's.
    pub mode: Option<SlackMode>,
    pub webhook_path: Option<String>,
}

/// The keys that the channel and each of its accounts share.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SlackSettings {
    #[config(flatten)]
    pub base: AccountBase,
    #[config(flatten)]
    pub presentation: Presentation,
    pub signing_secret: Option<Secret<String>>,
    #[merge(concat)]
    pub capabilities: Option<Vec<String>>,
    pub commands: Option<ChannelCommands>,
    pub bot_token: Option<Secret<String>>,
    pub app_token: Option<Secret<String>>,
    pub user_token: Option<Secret<String>>,
    #[config(default = true)]
    pub user_token_read_only: bool,
    pub allow_bots: Option<bool>,
    pub require_mention: Option<bool>,
    #[config(range(above = 0))]
    pub media_max_mb: Option<Number>,
    pub reaction_notifications: Option<ReactionNotifications>,
    #[merge(concat)]
    pub reaction_allowlist: Option<Vec<Id>>,
    pub reply_to_mode: Option<ReplyTo>,
    pub reply_to_mode_by_chat_type: Option<ReplyToByChatType>,
    pub thread: Option<SlackThread>,
    pub actions: Option<SlackActions>,
    pub slash_command: Option<SlashCommand>,
    pub dm: Option<SlackDm>,
    pub channels: Option<Map<SlackChannel>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ReplyToByChatType {
    pub direct: Option<ReplyTo>,
    pub group: Option<ReplyTo>,
    pub channel: Option<ReplyTo>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SlackThread {
    pub history_scope: Option<HistoryScope>,
    pub inherit_parent: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SlackActions {
    pub reactions: Option<bool>,
    pub messages: Option<bool>,
    pub pins: Option<bool>,
    pub search: Option<bool>,
    pub permissions: Option<bool>,
    pub member_info: Option<bool>,
    pub channel_info: Option<bool>,
    pub emoji_list: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SlashCommand {
    pub enabled: Option<bool>,
    pub name: Option<String>,
    pub session_prefix: Option<String>,
    pub ephemeral: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SlackDm {
    #[config(flatten)]
    pub dm: GroupDm,
    pub reply_to_mode: Option<ReplyTo>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SlackChannel {
    #[config(flatten)]
    pub room: Room,
    pub allow_bots: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum SlackMode {
    Socket,
    Http,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum HistoryScope {
    Thread,
    Channel,
}

fn http_mode_has_a_secret(slack: &Slack, cx: &mut Context<'_>) {
    const MESSAGE: &str = "is required when `mode` is `http`";
    let lacks = |mode, secret: Option<&Secret<String>>| {
        mode == SlackMode::Http && secret.is_none_or(|secret| secret.expose().is_empty())
    };
    let inherited = slack.settings.signing_secret.as_ref();
    if lacks(slack.mode, inherited) {
        cx.error("signingSecret", MESSAGE);
    }
    for (id, SlackAccount { settings, mode, .. }) in slack.accounts.iter().flatten() {
        let secret = settings.signing_secret.as_ref().or(inherited);
        if settings.base.enabled != Some(false) && lacks(mode.unwrap_or(slack.mode), secret) {
            cx.error(KeyPath::from("accounts").join(id).join("signingSecret"), MESSAGE);
        }
    }
}
