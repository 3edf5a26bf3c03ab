//! `channels`: the nine typed chat services, and those that plugins add.

pub mod discord;
pub mod googlechat;
pub mod imessage;
pub mod msteams;
pub mod shared;
pub mod signal;
pub mod slack;
pub mod telegram;
pub mod whatsapp;

use config_core::LayeredConfig;

use self::discord::Discord;
use self::googlechat::GoogleChat;
use self::imessage::{BlueBubbles, IMessage};
use self::msteams::MsTeams;
use self::shared::{GroupPolicy, HeartbeatVisibility, WithAccounts};
use self::signal::Signal;
use self::slack::Slack;
use self::telegram::Telegram;
use self::whatsapp::WhatsApp;
use super::common::Settings;

#[derive(Debug, Clone, LayeredConfig)]
pub struct Channels {
    pub defaults: Option<ChannelDefaults>,
    pub whatsapp: Option<WhatsApp>,
    pub telegram: Option<WithAccounts<Telegram>>,
    pub discord: Option<WithAccounts<Discord>>,
    pub googlechat: Option<GoogleChat>,
    pub slack: Option<Slack>,
    pub signal: Option<WithAccounts<Signal>>,
    pub imessage: Option<WithAccounts<IMessage>>,
    pub bluebubbles: Option<BlueBubbles>,
    pub msteams: Option<MsTeams>,
    /// The channels that plugins add, by id. Their settings are not checked.
    #[config(rest)]
    #[merge(deep(concat))]
    pub from_plugins: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ChannelDefaults {
    pub group_policy: Option<GroupPolicy>,
    pub heartbeat: Option<HeartbeatVisibility>,
}
