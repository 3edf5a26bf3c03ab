//! `channels.googlechat`.

use std::path::PathBuf;

use config_core::{LayeredConfig, Secret, Value};
use serde_json::Number;

use super::shared::{AccountBase, Dm, ReactionActions, ReplyTo, WithAccounts};
use crate::clawdbot::common::{Id, Map};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct GoogleChat {
    #[config(flatten)]
    pub channel: WithAccounts<GoogleChatAccount>,
    pub default_account: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct GoogleChatAccount {
    #[config(flatten)]
    pub base: AccountBase,
    #[merge(concat)]
    pub capabilities: Option<Vec<String>>,
    pub allow_bots: Option<bool>,
    pub require_mention: Option<bool>,
    #[merge(concat)]
    pub group_allow_from: Option<Vec<Id>>,
    pub groups: Option<Map<Space>>,
    #[merge(deep(concat))]
    pub service_account: Option<Secret<ServiceAccount>>,
    #[config(path = "home")]
    pub service_account_file: Option<PathBuf>,
    pub audience_type: Option<AudienceType>,
    pub audience: Option<String>,
    pub webhook_path: Option<String>,
    pub webhook_url: Option<String>,
    pub bot_user: Option<String>,
    #[config(range(above = 0))]
    pub media_max_mb: Option<Number>,
    pub reply_to_mode: Option<ReplyTo>,
    pub actions: Option<ReactionActions>,
    pub dm: Option<Dm>,
    pub typing_indicator: Option<TypingIndicator>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Space {
    pub enabled: Option<bool>,
    pub allow: Option<bool>,
    pub require_mention: Option<bool>,
    #[merge(concat)]
    pub users: Option<Vec<Id>>,
    pub system_prompt: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum AudienceType {
    AppUrl,
    ProjectNumber,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum TypingIndicator {
    None,
    Message,
    Reaction,
}

/// A service account's credentials, as text or as a map.
#[derive(Debug, Clone, LayeredConfig)]
#[config(untagged)]
pub enum ServiceAccount {
    Text(String),
    Fields(Map<Value>),
}
