//! The messaging platforms.

use config_core::{LayeredConfig, Secret};

use super::forms::{Id, Ids, Map, OneOrList, OrBool, Settings, Table};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Slack {
    #[config(env_fallback = "SLACK_ALLOW_BOTS")]
    pub allow_bots: Option<OrBool<String>>,
    #[config(default = "", env_fallback = "SLACK_ALLOWED_CHANNELS")]
    pub allowed_channels: Ids,
    #[config(default = "", env_fallback = "SLACK_FREE_RESPONSE_CHANNELS")]
    pub free_response_channels: Ids,
    #[config(env_fallback = "SLACK_REACTIONS")]
    pub reactions: Option<bool>,
    #[config(default = true, env_fallback = "SLACK_REQUIRE_MENTION")]
    pub require_mention: bool,
    #[config(env_fallback = "SLACK_STRICT_MENTION")]
    pub strict_mention: Option<bool>,
    pub channel_prompts: Map<String>,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Discord {
    #[config(default = false)]
    pub allow_any_attachment: bool,
    #[config(env_fallback = "DISCORD_ALLOWED_USERS")]
    pub allow_from: Option<Ids>,
    #[config(default = "", env_fallback = "DISCORD_ALLOWED_CHANNELS")]
    pub allowed_channels: Ids,
    #[config(default = false, env_fallback = "DISCORD_APPROVAL_MENTIONS")]
    pub approval_mentions: bool,
    #[config(default = true, env_fallback = "DISCORD_AUTO_THREAD")]
    pub auto_thread: bool,
    #[config(default = false, env_fallback = "DISCORD_BOTS_REQUIRE_INLINE_MENTION")]
    pub bots_require_inline_mention: bool,
    #[config(default = "")]
    pub dm_role_auth_guild: Id,
    #[config(default = "", env_fallback = "DISCORD_FREE_RESPONSE_CHANNELS")]
    pub free_response_channels: Ids,
    #[config(default = true, env_fallback = "DISCORD_HISTORY_BACKFILL")]
    pub history_backfill: bool,
    #[config(default = 50, env_fallback = "DISCORD_HISTORY_BACKFILL_LIMIT")]
    pub history_backfill_limit: i64,
    #[config(env_fallback = "DISCORD_IGNORED_CHANNELS")]
    pub ignored_channels: Option<Ids>,
    #[config(default = 33_554_432, env_fallback = "DISCORD_MAX_ATTACHMENT_BYTES")]
    pub max_attachment_bytes: i64,
    #[config(env_fallback = "DISCORD_NO_THREAD_CHANNELS")]
    pub no_thread_channels: Option<Ids>,
    #[config(default = true, env_fallback = "DISCORD_REACTIONS")]
    pub reactions: bool,
    #[config(env_fallback = "DISCORD_REPLY_TO_MODE")]
    pub reply_to_mode: Option<OrBool<ReplyToMode>>,
    #[config(default = true, env_fallback = "DISCORD_REQUIRE_MENTION")]
    pub require_mention: bool,
    #[config(default = "")]
    pub server_actions: Ids,
    #[config(default = false, env_fallback = "DISCORD_THREAD_REQUIRE_MENTION")]
    pub thread_require_mention: bool,
    #[config(default = 60)]
    pub websocket_heartbeat_ack_max_age_seconds: i64,
    #[config(default = 2)]
    pub websocket_liveness_failure_threshold: i64,
    #[config(default = 15)]
    pub websocket_liveness_interval_seconds: i64,
    #[config(default = 30)]
    pub websocket_max_latency_seconds: i64,
    pub allow_mentions: Map<bool>,
    pub channel_prompts: Map<String>,
    pub missed_message_backfill: MissedMessageBackfill,
    pub voice_fx: VoiceFx,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ReplyToMode {
    Off,
    First,
    All,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct MissedMessageBackfill {
    #[config(default = false)]
    pub enabled: bool,
    #[config(default = "")]
    pub channels: Ids,
    #[config(default = 100)]
    pub limit: i64,
    #[config(default = 10)]
    pub max_dispatches: i64,
    #[config(default = 21_600)]
    pub window_seconds: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct VoiceFx {
    #[config(default = false)]
    pub enabled: bool,
    #[config(default = true)]
    pub ack_enabled: bool,
    #[config(default = ["Let me look into that.", "One moment.", "Checking on that now.", "Give me a sec.", "On it."])]
    pub ack_phrases: Vec<String>,
    #[config(default = true)]
    pub ambient_enabled: bool,
    #[config(default = 0.18)]
    pub ambient_gain: f64,
    #[config(default = "")]
    pub ambient_path: String,
    #[config(default = 0.06)]
    pub duck_gain: f64,
    #[config(default = 1.0)]
    pub speech_gain: f64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct WhatsApp {
    #[config(env_fallback = "WHATSAPP_ALLOWED_USERS")]
    pub allow_from: Option<Ids>,
    #[config(env_fallback = "WHATSAPP_DM_POLICY")]
    pub dm_policy: Option<String>,
    #[config(env_fallback = "WHATSAPP_FREE_RESPONSE_CHATS")]
    pub free_response_chats: Option<Ids>,
    #[config(env_fallback = "WHATSAPP_GROUP_ALLOWED_USERS")]
    pub group_allow_from: Option<Ids>,
    #[config(env_fallback = "WHATSAPP_GROUP_POLICY")]
    pub group_policy: Option<String>,
    #[config(env_fallback = "WHATSAPP_MENTION_PATTERNS")]
    pub mention_patterns: Option<OneOrList<String>>,
    #[config(env_fallback = "WHATSAPP_REPLY_PREFIX")]
    pub reply_prefix: Option<String>,
    #[config(env_fallback = "WHATSAPP_REQUIRE_MENTION")]
    pub require_mention: Option<bool>,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Telegram {
    #[config(env_fallback = "TELEGRAM_ALLOW_BOTS")]
    pub allow_bots: Option<OrBool<String>>,
    #[config(env_fallback = "TELEGRAM_ALLOWED_USERS")]
    pub allow_from: Option<Ids>,
    #[config(default = "", env_fallback = "TELEGRAM_ALLOWED_CHATS")]
    pub allowed_chats: Ids,
    #[config(env_fallback = "TELEGRAM_ALLOWED_TOPICS")]
    pub allowed_topics: Option<Ids>,
    pub disable_topic_auto_rename: Option<bool>,
    #[config(env_fallback = "TELEGRAM_EXCLUSIVE_BOT_MENTIONS")]
    pub exclusive_bot_mentions: Option<bool>,
    #[config(env_fallback = "TELEGRAM_FREE_RESPONSE_CHATS")]
    pub free_response_chats: Option<Ids>,
    #[config(env_fallback = "TELEGRAM_FREE_RESPONSE_TOPICS")]
    pub free_response_topics: Option<Ids>,
    #[config(env_fallback = "TELEGRAM_GROUP_ALLOWED_USERS")]
    pub group_allow_from: Option<Ids>,
    #[config(env_fallback = "TELEGRAM_GROUP_ALLOWED_CHATS")]
    pub group_allowed_chats: Option<Ids>,
    #[config(env_fallback = "TELEGRAM_GUEST_MODE")]
    pub guest_mode: Option<bool>,
    #[config(env_fallback = "TELEGRAM_IGNORED_THREADS")]
    pub ignored_threads: Option<Ids>,
    #[config(env_fallback = "TELEGRAM_MENTION_PATTERNS")]
    pub mention_patterns: Option<OneOrList<String>>,
    #[config(env_fallback = "TELEGRAM_OBSERVE_UNMENTIONED_GROUP_MESSAGES")]
    pub observe_unmentioned_group_messages: Option<bool>,
    #[config(env_fallback = "TELEGRAM_PROXY")]
    pub proxy_url: Option<String>,
    #[config(default = false, env_fallback = "TELEGRAM_REACTIONS")]
    pub reactions: bool,
    #[config(env_fallback = "TELEGRAM_REPLY_TO_MODE")]
    pub reply_to_mode: Option<OrBool<ReplyToMode>>,
    #[config(env_fallback = "TELEGRAM_REQUIRE_MENTION")]
    pub require_mention: Option<bool>,
    pub channel_prompts: Map<String>,
    pub extra: TelegramExtra,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct TelegramExtra {
    #[config(default = false)]
    pub rich_drafts: bool,
    #[config(default = false)]
    pub rich_messages: bool,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Mattermost {
    #[config(default = "", env_fallback = "MATTERMOST_ALLOWED_CHANNELS")]
    pub allowed_channels: Ids,
    #[config(default = "", env_fallback = "MATTERMOST_FREE_RESPONSE_CHANNELS")]
    pub free_response_channels: Ids,
    #[config(default = true, env_fallback = "MATTERMOST_REQUIRE_MENTION")]
    pub require_mention: bool,
    pub channel_prompts: Map<String>,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Matrix {
    #[config(default = "", env_fallback = "MATRIX_ALLOWED_ROOMS")]
    pub allowed_rooms: Ids,
    #[config(env_fallback = "MATRIX_ALLOWED_USERS")]
    pub allowed_users: Option<Ids>,
    #[config(env_fallback = "MATRIX_AUTO_THREAD")]
    pub auto_thread: Option<bool>,
    #[config(env_fallback = "MATRIX_DM_MENTION_THREADS")]
    pub dm_mention_threads: Option<bool>,
    #[config(default = "", env_fallback = "MATRIX_FREE_RESPONSE_ROOMS")]
    pub free_response_rooms: Ids,
    #[config(env_fallback = "MATRIX_IGNORE_USER_PATTERNS")]
    pub ignore_user_patterns: Option<OneOrList<String>>,
    #[config(env_fallback = "MATRIX_MAX_MESSAGE_LENGTH")]
    pub max_message_length: Option<i64>,
    #[config(env_fallback = "MATRIX_PROCESS_NOTICES")]
    pub process_notices: Option<bool>,
    #[config(default = true, env_fallback = "MATRIX_REQUIRE_MENTION")]
    pub require_mention: bool,
    #[config(env_fallback = "MATRIX_SESSION_SCOPE")]
    pub session_scope: Option<String>,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Platform {
    #[config(default = false)]
    pub enabled: bool,
    pub api_key: Option<Secret<String>>,
    #[config(default = true)]
    pub gateway_restart_notification: bool,
    #[config(default = "first")]
    pub reply_to_mode: OrBool<ReplyToMode>,
    pub token: Option<Secret<String>>,
    #[config(default = true)]
    pub typing_indicator: bool,
    pub typing_status_text: Option<String>,
    pub channel_overrides: Map<Table>,
    pub extra: Settings,
    pub home_channel: Option<HomeChannel>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct HomeChannel {
    pub name: Option<String>,
    pub chat_id: Option<Id>,
    pub platform: Option<String>,
    pub thread_id: Option<Id>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Signal {
    #[config(env_fallback = "SIGNAL_REQUIRE_MENTION")]
    pub require_mention: Option<bool>,
    #[config(rest)]
    pub other: Settings,
}
