//! `channels.msteams`.

use config_core::{LayeredConfig, Secret};
use serde_json::Number;

use super::shared::{Access, ChannelBase, Group, Presentation};
use crate::clawdbot::common::{Map, Port};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct MsTeams {
    #[config(flatten)]
    pub base: ChannelBase,
    #[config(flatten)]
    pub access: Access<String>,
    #[config(flatten)]
    pub presentation: Presentation,
    pub enabled: Option<bool>,
    #[merge(concat)]
    pub capabilities: Option<Vec<String>>,
    pub app_id: Option<String>,
    pub app_password: Option<Secret<String>>,
    pub tenant_id: Option<String>,
    pub webhook: Option<Webhook>,
    #[merge(concat)]
    pub media_allow_hosts: Option<Vec<String>>,
    pub require_mention: Option<bool>,
    pub reply_style: Option<ReplyStyle>,
    pub teams: Option<Map<Team>>,
    #[config(range(above = 0))]
    pub media_max_mb: Option<Number>,
    pub share_point_site_id: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Webhook {
    pub port: Option<Port>,
    pub path: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Team {
    #[config(flatten)]
    pub settings: TeamChannel,
    pub channels: Option<Map<TeamChannel>>,
}

/// A channel's keys, which its team has too.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct TeamChannel {
    #[config(flatten)]
    pub group: Group,
    pub reply_style: Option<ReplyStyle>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum ReplyStyle {
    Thread,
    TopLevel,
}
