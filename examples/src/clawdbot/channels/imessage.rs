//! `channels.imessage` and `channels.bluebubbles`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::{LayeredConfig, Secret};

use super::shared::{Access, AccountBase, Group, Presentation, WithAccounts};
use crate::clawdbot::common::{Id, Map, Program};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct IMessage {
    #[config(flatten)]
    pub base: AccountBase,
    #[config(flatten)]
    pub access: Access<Id>,
    #[config(flatten)]
    pub presentation: Presentation,
    #[merge(concat)]
    pub capabilities: Option<Vec<String>>,
    pub cli_path: Option<Program>,
    #[config(path = "home")]
    pub db_path: Option<PathBuf>,
    pub remote_host: Option<String>,
    pub service: Option<Service>,
    pub region: Option<String>,
    pub include_attachments: Option<bool>,
    pub media_max_mb: Option<NonZeroU64>,
    pub groups: Option<Map<Group>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct BlueBubbles {
    #[config(flatten)]
    pub channel: WithAccounts<BlueBubblesAccount>,
    pub actions: Option<BlueBubblesActions>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct BlueBubblesAccount {
    #[config(flatten)]
    pub base: AccountBase,
    #[config(flatten)]
    pub access: Access<Id>,
    #[config(flatten)]
    pub presentation: Presentation,
    #[merge(concat)]
    pub capabilities: Option<Vec<String>>,
    pub server_url: Option<String>,
    pub password: Option<Secret<String>>,
    pub webhook_path: Option<String>,
    pub media_max_mb: Option<NonZeroU64>,
    pub send_read_receipts: Option<bool>,
    pub groups: Option<Map<Group>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct BlueBubblesActions {
    pub reactions: Option<bool>,
    pub edit: Option<bool>,
    pub unsend: Option<bool>,
    pub reply: Option<bool>,
    pub send_with_effect: Option<bool>,
    pub rename_group: Option<bool>,
    pub set_group_icon: Option<bool>,
    pub add_participant: Option<bool>,
    pub remove_participant: Option<bool>,
    pub leave_group: Option<bool>,
    pub send_attachment: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Service {
    Imessage,
    Sms,
    Auto,
}
