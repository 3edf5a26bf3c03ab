//! Hooks, scheduled jobs and the task board.

use config_core::{IndexMap, LayeredConfig};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Kanban {
    #[config(default = true)]
    pub auto_decompose: bool,
    #[config(default = 3)]
    pub auto_decompose_per_tick: i64,
    #[config(default = true)]
    pub auto_promote_children: bool,
    #[config(default = true)]
    pub auto_subscribe_on_create: bool,
    #[config(default = "")]
    pub default_assignee: String,
    #[config(default = true)]
    pub dispatch_in_gateway: bool,
    #[config(default = 60)]
    pub dispatch_interval_seconds: i64,
    #[config(default = 14_400)]
    pub dispatch_stale_timeout_seconds: i64,
    #[config(default = 2)]
    pub failure_limit: i64,
    pub max_in_progress: Option<i64>,
    #[config(default = null)]
    pub max_in_progress_per_profile: Option<i64>,
    pub max_spawn: Option<i64>,
    #[config(default = "")]
    pub orchestrator_profile: String,
    #[config(default = 1)]
    pub worker_log_backup_count: i64,
    #[config(default = 2_097_152)]
    pub worker_log_rotate_bytes: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum HookEvent {
    PreToolCall,
    PostToolCall,
    TransformTerminalOutput,
    TransformToolResult,
    TransformLlmOutput,
    PreLlmCall,
    PostLlmCall,
    PreVerify,
    PreApiRequest,
    PostApiRequest,
    ApiRequestError,
    OnSessionStart,
    OnSessionEnd,
    OnSessionFinalize,
    OnSessionReset,
    SubagentStart,
    SubagentStop,
    PreGatewayDispatch,
    PreApprovalRequest,
    PostApprovalResponse,
    KanbanTaskClaimed,
    KanbanTaskCompleted,
    KanbanTaskBlocked,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Hooks {
    pub output_spill: Option<OutputSpill>,
    /// The hooks of each event.
    #[config(rest)]
    pub events: IndexMap<HookEvent, Vec<Hook>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct OutputSpill {
    pub enabled: Option<bool>,
    pub directory: Option<String>,
    pub max_chars: Option<i64>,
    pub preview_head: Option<i64>,
    pub preview_tail: Option<i64>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Hook {
    pub command: Option<String>,
    pub matcher: Option<String>,
    #[config(default = 60)]
    pub timeout: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Cron {
    #[config(default = "")]
    pub provider: String,
    #[config(default = null, env = "HERMES_CRON_MAX_PARALLEL")]
    pub max_parallel_jobs: Option<i64>,
    #[config(default = false)]
    pub mirror_delivery: bool,
    #[config(default = 50)]
    pub output_retention: i64,
    #[config(env = "HERMES_CRON_SCRIPT_TIMEOUT")]
    pub script_timeout_seconds: Option<i64>,
    #[config(default = 10, env = "HERMES_CRON_SESSION_DB_TIMEOUT")]
    pub session_db_timeout_seconds: i64,
    #[config(default = true)]
    pub wrap_response: bool,
    pub chronos: Chronos,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Chronos {
    #[config(default = "")]
    pub callback_url: String,
    #[config(default = "")]
    pub expected_audience: String,
    #[config(default = "")]
    pub nas_jwks_url: String,
    #[config(default = "https://portal.nousresearch.com")]
    pub portal_url: String,
}
