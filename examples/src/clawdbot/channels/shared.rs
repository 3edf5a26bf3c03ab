//! What the channels have in common.

use std::fmt::Display;
use std::num::NonZeroU64;

use config_core::{Context, LayeredConfig};

use crate::clawdbot::common::{Coalescing, Id, Map, Switch, ToolPolicy};

/// The keys that every channel and every account has.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ChannelBase {
    pub config_writes: Option<bool>,
    #[config(default = "allowlist")]
    pub group_policy: GroupPolicy,
    pub history_limit: Option<u64>,
    pub dm_history_limit: Option<u64>,
    pub dms: Option<Map<DmHistory>>,
    pub text_chunk_limit: Option<NonZeroU64>,
    pub chunk_mode: Option<ChunkMode>,
    pub block_streaming_coalesce: Option<Coalescing>,
}

/// The keys of [`ChannelBase`], and those that most accounts add.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct AccountBase {
    #[config(flatten)]
    pub channel: ChannelBase,
    pub name: Option<String>,
    pub enabled: Option<bool>,
    pub block_streaming: Option<bool>,
}

/// The keys that every channel but Google Chat has.
#[derive(Debug, Clone, LayeredConfig)]
pub struct Presentation {
    pub markdown: Option<Markdown>,
    pub heartbeat: Option<HeartbeatVisibility>,
}

/// Who may write to the bot. `T` is the type of a sender's id.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", validate = open_access_lists_everyone)]
pub struct Access<T: Display> {
    /// `open` needs `"*"` in `allowFrom`.
    #[config(default = "pairing")]
    pub dm_policy: DmPolicy,
    #[merge(concat)]
    pub allow_from: Option<Vec<T>>,
    #[merge(concat)]
    pub group_allow_from: Option<Vec<T>>,
}

/// Who may write to the bot, in the channels that have a `dm` section.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", validate = open_dm_lists_everyone)]
pub struct Dm {
    pub enabled: Option<bool>,
    /// `open` needs `"*"` in `allowFrom`.
    #[config(default = "pairing")]
    pub policy: DmPolicy,
    #[merge(concat)]
    pub allow_from: Option<Vec<Id>>,
}

/// A `dm` section that also covers group messages.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct GroupDm {
    #[config(flatten)]
    pub direct: Dm,
    pub group_enabled: Option<bool>,
    #[merge(concat)]
    pub group_channels: Option<Vec<Id>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct DmHistory {
    pub history_limit: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Markdown {
    pub tables: Option<Tables>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct HeartbeatVisibility {
    pub show_ok: Option<bool>,
    pub show_alerts: Option<bool>,
    pub use_indicator: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Group {
    pub require_mention: Option<bool>,
    pub tools: Option<ToolPolicy>,
}

/// The keys that a Discord channel and a Slack channel share.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Room {
    #[config(flatten)]
    pub group: Group,
    pub enabled: Option<bool>,
    pub allow: Option<bool>,
    #[merge(concat)]
    pub users: Option<Vec<Id>>,
    #[merge(concat)]
    pub skills: Option<Vec<String>>,
    pub system_prompt: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ChannelCommands {
    pub native: Option<Switch>,
    pub native_skills: Option<Switch>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Retry {
    pub attempts: Option<NonZeroU64>,
    pub min_delay_ms: Option<u64>,
    pub max_delay_ms: Option<u64>,
    #[config(range(min = 0, max = 1))]
    pub jitter: Option<f64>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ReactionActions {
    pub reactions: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum GroupPolicy {
    Open,
    Disabled,
    Allowlist,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ChunkMode {
    Length,
    Newline,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum DmPolicy {
    Pairing,
    Allowlist,
    Open,
    Disabled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Tables {
    Off,
    Bullets,
    Code,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ReplyTo {
    Off,
    First,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ReactionLevel {
    Off,
    Ack,
    Minimal,
    Extensive,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ReactionNotifications {
    Off,
    Own,
    All,
    Allowlist,
}

/// A channel whose own keys are those of an account, and that may have further accounts.
#[derive(Debug, Clone, LayeredConfig)]
pub struct WithAccounts<A> {
    #[config(flatten)]
    pub main: A,
    /// Further accounts, by id. Each gets the defaults afresh.
    pub accounts: Option<Map<A>>,
}

fn open_access_lists_everyone<T: Display>(access: &Access<T>, cx: &mut Context<'_>) {
    check_open(access.dm_policy, access.allow_from.as_deref(), cx);
}

fn open_dm_lists_everyone(dm: &Dm, cx: &mut Context<'_>) {
    check_open(dm.policy, dm.allow_from.as_deref(), cx);
}

fn check_open(policy: DmPolicy, senders: Option<&[impl Display]>, cx: &mut Context<'_>) {
    if policy == DmPolicy::Open && !senders.into_iter().flatten().any(|id| id.to_string().trim() == "*") {
        cx.error("allowFrom", "must hold \"*\" when the policy for direct messages is `open`");
    }
}
