//! The root of `config.yaml`.

use config_core::LayeredConfig;

use super::migrations as steps;
use super::sections::agent::{Agent, Clarify, Goals, Personality, PlatformHint};
use super::sections::automation::{Cron, Hooks, Kanban};
use super::sections::auxiliary::Auxiliary;
use super::sections::browser::{Browser, ComputerUse, Web, XSearch};
use super::sections::dashboard::{Dashboard, Desktop};
use super::sections::delegation::Delegation;
use super::sections::display::Display;
use super::sections::fallback::Fallback;
use super::sections::forms::{Map, OneOrList, Settings, TextOr};
use super::sections::gateway::{
    Gateway, HumanDelay, ProfileRoute, QuickCommand, SessionReset, Streaming, UnauthorizedDmBehavior,
};
use super::sections::mcp::{Mcp, McpServer};
use super::sections::memory::{Compression, ContextEngine, Curator, Honcho, Memory, Sessions, Skills};
use super::sections::model::{
    Moa, Model, ModelAlias, ModelCatalog, PromptCaching, ProviderRouting, SmartModelRouting,
};
use super::sections::platforms::{Discord, Matrix, Mattermost, Platform, Signal, Slack, Telegram, WhatsApp};
use super::sections::providers::{Bedrock, OpenRouter, PoolStrategy, Provider, Vertex};
use super::sections::security::{Approvals, Privacy, SecretStores, Security};
use super::sections::stt::{Stt, Voice};
use super::sections::terminal::{Checkpoints, CodeExecution, Terminal};
use super::sections::tools::{Generator, Lsp, Plugins, ToolLoopGuardrails, ToolOutput, Tools};
use super::sections::tts::Tts;
use super::sections::upkeep::{Logging, Network, Onboarding, Updates};

/// The `config.yaml` of Hermes 0.19.0.
#[derive(Debug, Clone, LayeredConfig)]
#[config(version = 33, unversioned = 0, allow_newer, unknown = "warn")]
#[config(interpolate(any_name, no_fallback, no_escape, keep_missing, allow_empty))]
#[config(
    migrate(to = 3, new_variables("FIRECRAWL_API_KEY", "BROWSERBASE_API_KEY", "BROWSERBASE_PROJECT_ID", "FAL_KEY")),
    migrate(to = 4, with = steps::tool_progress, new_variables("VOICE_TOOLS_OPENAI_KEY", "ELEVENLABS_API_KEY")),
    migrate(to = 5, with = steps::timezone, new_variables(
        "WHATSAPP_ENABLED", "WHATSAPP_MODE", "WHATSAPP_ALLOWED_USERS",
        "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "SLACK_ALLOWED_USERS",
    )),
    migrate(to = 9, with = steps::anthropic_token),
    migrate(to = 10, new_variables("TAVILY_API_KEY")),
    migrate(to = 11, new_variables("TERMINAL_MODAL_MODE")),
    migrate(to = 12, with = steps::custom_providers),
    migrate(to = 13, with = steps::model_variables),
    migrate(to = 14, with = steps::stt_model),
    migrate(to = 16, with = steps::platform_progress),
    migrate(to = 17, with = steps::summary_model),
    migrate(to = 21, with = steps::installed_plugins),
    migrate(to = 25, with = steps::catalog_ttl),
    migrate(to = 29, with = steps::write_approval),
    migrate(to = 31, with = steps::verify_auto),
    migrate(to = 32, with = steps::verify_true),
    migrate(to = 33, with = steps::async_children),
    migrate(always, rename("max_turns" => "agent.max_turns"), with = steps::model_keys),
)]
pub struct Hermes {
    // Models
    pub model: Model,
    pub model_aliases: Map<ModelAlias>,
    pub provider_routing: ProviderRouting,
    pub smart_model_routing: Option<SmartModelRouting>,
    pub model_catalog: ModelCatalog,
    pub prompt_caching: PromptCaching,
    pub moa: Moa,
    /// Custom endpoints, by name.
    pub providers: Map<Provider>,
    /// Custom endpoints as a list, the form before version 12.
    pub custom_providers: Vec<Provider>,
    pub credential_pool_strategies: Map<PoolStrategy>,
    pub openrouter: OpenRouter,
    pub bedrock: Bedrock,
    pub vertex: Vertex,
    /// The models to switch to, in order, when the main one is rate-limited, overloaded or unreachable.
    #[config(default = [])]
    pub fallback_providers: OneOrList<Fallback>,
    /// More fallbacks, tried after `fallback_providers`.
    pub fallback_model: Option<OneOrList<Fallback>>,
    pub auxiliary: Auxiliary,

    // The agent
    pub agent: Agent,
    pub personalities: Map<TextOr<Personality>>,
    pub platform_hints: Map<TextOr<PlatformHint>>,
    pub goals: Goals,
    pub clarify: Clarify,
    pub delegation: Delegation,
    pub compression: Compression,
    pub context: ContextEngine,
    pub memory: Memory,
    pub honcho: Honcho,
    pub skills: Skills,
    pub curator: Curator,
    pub sessions: Sessions,
    #[config(default = "", env = "HERMES_TIMEZONE")]
    pub timezone: String,
    #[config(default = "", env = "HERMES_PREFILL_MESSAGES_FILE")]
    pub prefill_messages_file: String,
    #[config(default = null)]
    pub context_file_max_chars: Option<i64>,
    #[config(default = false)]
    pub worktree: bool,
    #[config(default = true)]
    pub worktree_sync: bool,

    // Tools
    pub terminal: Terminal,
    pub code_execution: CodeExecution,
    pub checkpoints: Checkpoints,
    pub browser: Browser,
    pub web: Web,
    pub x_search: XSearch,
    pub computer_use: ComputerUse,
    pub tools: Tools,
    pub tool_output: ToolOutput,
    pub tool_loop_guardrails: ToolLoopGuardrails,
    pub lsp: Lsp,
    pub image_gen: Option<Generator>,
    pub video_gen: Option<Generator>,
    pub plugins: Option<Plugins>,
    pub mcp: Mcp,
    pub mcp_servers: Map<McpServer>,
    /// The sets of tools that the agent may use.
    #[config(default = ["hermes-cli"])]
    pub toolsets: Vec<String>,
    pub platform_toolsets: Map<Vec<String>>,
    pub known_plugin_toolsets: Map<Vec<String>>,
    #[config(default = 100_000)]
    pub file_read_max_chars: i64,
    #[config(default = 1.5)]
    pub mcp_discovery_timeout: f64,

    // The interface
    pub display: Display,
    pub dashboard: Dashboard,
    pub desktop: Desktop,
    pub tts: Tts,
    pub stt: Stt,
    pub voice: Voice,
    #[config(default = 5)]
    pub paste_collapse_threshold: i64,
    #[config(default = 5)]
    pub paste_collapse_threshold_fallback: i64,
    #[config(default = 2000)]
    pub paste_collapse_char_threshold: i64,

    // The gateway
    pub gateway: Gateway,
    pub streaming: Streaming,
    pub session_reset: SessionReset,
    pub profile_routes: Vec<ProfileRoute>,
    pub quick_commands: Map<QuickCommand>,
    pub human_delay: HumanDelay,
    #[config(default = "pair")]
    pub unauthorized_dm_behavior: UnauthorizedDmBehavior,
    #[config(default = null)]
    pub max_concurrent_sessions: Option<i64>,
    #[config(default = 16)]
    pub max_live_sessions: Option<i64>,
    #[config(default = true)]
    pub always_log_local: bool,
    #[config(default = true)]
    pub filter_silence_narration: bool,
    #[config(default = true)]
    pub group_sessions_per_user: bool,
    #[config(default = false)]
    pub thread_sessions_per_user: bool,
    #[config(default = false, env = "GATEWAY_MULTIPLEX_PROFILES")]
    pub multiplex_profiles: bool,
    pub require_mention: Option<bool>,
    #[config(default = ["/new", "/reset"])]
    pub reset_triggers: Vec<String>,
    #[config(default = true)]
    pub stt_echo_transcripts: bool,

    // Messaging platforms
    pub platforms: Map<Platform>,
    pub slack: Slack,
    pub discord: Discord,
    pub whatsapp: WhatsApp,
    pub telegram: Telegram,
    pub mattermost: Mattermost,
    pub matrix: Matrix,
    pub signal: Signal,
    pub bluebubbles: Settings,
    pub dingtalk: Settings,
    pub email: Settings,
    pub feishu: Settings,
    pub qqbot: Settings,
    pub sms: Settings,
    pub wecom: Settings,
    pub weixin: Settings,
    pub yuanbao: Settings,

    // Safety, automation and upkeep
    pub approvals: Approvals,
    pub security: Security,
    pub privacy: Privacy,
    pub secrets: SecretStores,
    pub hooks: Hooks,
    pub cron: Cron,
    pub kanban: Kanban,
    pub logging: Logging,
    pub network: Network,
    pub onboarding: Onboarding,
    pub updates: Updates,
    pub command_allowlist: Vec<String>,
    #[config(default = false, env = "HERMES_ACCEPT_HOOKS")]
    pub hooks_auto_accept: bool,
}
