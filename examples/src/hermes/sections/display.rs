//! What the user sees.

use config_core::LayeredConfig;

use super::forms::{Map, OrBool, Table};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Display {
    #[config(default = "all", env = "HERMES_BACKGROUND_NOTIFICATIONS")]
    pub background_process_notifications: OrBool<ProcessNotifications>,
    #[config(default = false)]
    pub bell_on_complete: bool,
    #[config(default = true)]
    pub busy_ack_detail: bool,
    #[config(env_fallback = "HERMES_GATEWAY_BUSY_ACK_ENABLED")]
    pub busy_ack_enabled: Option<bool>,
    #[config(default = "interrupt", env_fallback = "HERMES_GATEWAY_BUSY_INPUT_MODE")]
    pub busy_input_mode: BusyInputMode,
    #[config(default = true, env = "HERMES_GATEWAY_BUSY_STEER_ACK_ENABLED")]
    pub busy_steer_ack_enabled: bool,
    #[config(env_fallback = "HERMES_GATEWAY_BUSY_TEXT_MODE")]
    pub busy_text_mode: Option<BusyTextMode>,
    #[config(default = false)]
    pub cleanup_progress: bool,
    #[config(default = 1.0)]
    pub cli_refresh_interval: f64,
    #[config(default = false)]
    pub compact: bool,
    #[config(default = "auto")]
    pub copy_shortcut: CopyShortcut,
    #[config(default = true)]
    pub credits_notices: bool,
    #[config(default = "collapsed")]
    pub details_mode: DetailsMode,
    #[config(default = 0)]
    pub ephemeral_system_ttl: i64,
    #[config(default = true, env = "HERMES_FILE_MUTATION_VERIFIER")]
    pub file_mutation_verifier: bool,
    #[config(default = "strip")]
    pub final_response_markdown: MarkdownMode,
    #[config(default = true)]
    pub friendly_tool_labels: bool,
    #[config(default = true)]
    pub inline_diffs: bool,
    #[config(default = "cli")]
    pub interface: Interface,
    #[config(default = true)]
    pub interim_assistant_messages: bool,
    /// Known values: `en`, `zh`, `zh-hant`, `ja`, `de`, `es`, `fr`, `tr`, `uk`, `af`, `ko`, `it`, `ga`,
    /// `pt`, `ru`, `hu`.
    #[config(default = "en", env = "HERMES_LANGUAGE")]
    pub language: String,
    #[config(default = "full")]
    pub live_status: OrBool<LiveStatus>,
    #[config(default = true)]
    pub long_running_notifications: OrBool<String>,
    #[config(default = "on")]
    pub memory_notifications: OrBool<MemoryNotifications>,
    #[config(default = true)]
    pub persist_prompts: bool,
    #[config(default = true)]
    pub persistent_output: bool,
    #[config(default = 200)]
    pub persistent_output_max_lines: i64,
    #[config(default = "")]
    pub personality: String,
    #[config(default = false)]
    pub reasoning_full: bool,
    #[config(default = "code")]
    pub reasoning_style: ReasoningStyle,
    #[config(default = "full")]
    pub resume_display: ResumeDisplay,
    #[config(default = 10)]
    pub resume_exchanges: i64,
    #[config(default = 200)]
    pub resume_max_assistant_chars: i64,
    #[config(default = 3)]
    pub resume_max_assistant_lines: i64,
    #[config(default = 300)]
    pub resume_max_user_chars: i64,
    #[config(default = true)]
    pub resume_skip_tool_only: bool,
    #[config(default = true)]
    pub show_commentary: bool,
    #[config(default = false)]
    pub show_cost: bool,
    #[config(default = true)]
    pub show_reasoning: bool,
    #[config(default = "default")]
    pub skin: String,
    #[config(default = false)]
    pub streaming: bool,
    pub thinking_mode: Option<String>,
    #[config(default = "%H:%M")]
    pub timestamp_format: String,
    #[config(default = false)]
    pub timestamps: bool,
    #[config(default = 0)]
    pub tool_preview_length: i64,
    /// How tool calls are reported. `false` means `off`, and `true` means `all`.
    #[config(default = "all")]
    pub tool_progress: OrBool<ToolProgress>,
    #[config(default = false)]
    pub tool_progress_command: bool,
    #[config(default = "accumulate")]
    pub tool_progress_grouping: ToolProgressGrouping,
    #[config(default = true)]
    pub tui_agents_nudge: bool,
    #[config(default = false)]
    pub tui_auto_resume_recent: bool,
    #[config(default = false)]
    pub tui_compact: bool,
    #[config(default = "kaomoji")]
    pub tui_status_indicator: StatusIndicator,
    #[config(default = "top")]
    pub tui_statusbar: OrBool<StatusBar>,
    #[config(default = true, env = "HERMES_TURN_COMPLETION_EXPLAINER")]
    pub turn_completion_explainer: bool,
    pub pet: Pet,
    pub platforms: PlatformDisplays,
    pub runtime_footer: RuntimeFooter,
    pub sections: Map<DetailsMode>,
    pub status_phrases: Table,
    /// The form of `platforms.NAME.tool_progress` before version 16.
    pub tool_progress_overrides: Map<OrBool<ToolProgress>>,
    pub user_message_preview: UserMessagePreview,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ProcessNotifications {
    All,
    Result,
    Error,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum BusyInputMode {
    Interrupt,
    Queue,
    Steer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum BusyTextMode {
    Interrupt,
    Queue,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum CopyShortcut {
    Auto,
    CtrlC,
    CtrlShiftC,
    Disabled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum DetailsMode {
    Hidden,
    Collapsed,
    Expanded,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum MarkdownMode {
    Render,
    Strip,
    Raw,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum Interface {
    Cli,
    Tui,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum LiveStatus {
    Full,
    Verb,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum MemoryNotifications {
    Off,
    On,
    Verbose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ReasoningStyle {
    Code,
    Blockquote,
    Subtext,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ResumeDisplay {
    Full,
    Minimal,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ToolProgress {
    Off,
    New,
    All,
    Verbose,
    Log,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ToolProgressGrouping {
    Accumulate,
    Separate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum StatusIndicator {
    Kaomoji,
    Emoji,
    Unicode,
    Ascii,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum StatusBar {
    Off,
    Top,
    Bottom,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Pet {
    #[config(default = false)]
    pub enabled: bool,
    #[config(default = "auto")]
    pub render_mode: OrBool<PetRenderMode>,
    #[config(default = 0.33)]
    pub scale: f64,
    #[config(default = "")]
    pub slug: String,
    #[config(default = 0)]
    pub unicode_cols: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum PetRenderMode {
    Auto,
    Kitty,
    Iterm,
    Sixel,
    Unicode,
    Off,
}

/// Display settings for single platforms.
#[derive(Debug, Clone, LayeredConfig)]
pub struct PlatformDisplays {
    #[config(default = { streaming: false })]
    pub discord: PlatformDisplay,
    #[config(default = { streaming: true })]
    pub telegram: TelegramDisplay,
    /// Further platforms, by name.
    #[config(rest)]
    pub other: Map<PlatformDisplay>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct TelegramDisplay {
    #[config(flatten)]
    pub display: PlatformDisplay,
    pub notifications: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct PlatformDisplay {
    pub busy_ack_detail: Option<bool>,
    pub busy_steer_ack_enabled: Option<bool>,
    pub cleanup_progress: Option<bool>,
    pub interim_assistant_messages: Option<bool>,
    pub live_status: Option<OrBool<LiveStatus>>,
    pub long_running_notifications: Option<OrBool<String>>,
    pub reasoning_style: Option<ReasoningStyle>,
    pub show_reasoning: Option<bool>,
    pub streaming: Option<bool>,
    pub tool_preview_length: Option<i64>,
    pub tool_progress: Option<OrBool<ToolProgress>>,
    pub tool_progress_grouping: Option<ToolProgressGrouping>,
    pub runtime_footer: Table,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct RuntimeFooter {
    #[config(default = false)]
    pub enabled: bool,
    #[config(default = ["model", "context_pct", "cwd"])]
    pub fields: Vec<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct UserMessagePreview {
    #[config(default = 2)]
    pub first_lines: i64,
    #[config(default = 2)]
    pub last_lines: i64,
}
