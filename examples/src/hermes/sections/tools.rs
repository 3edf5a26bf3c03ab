//! Tools and their limits.

use config_core::{LayeredConfig, Secret};

use super::forms::{Map, OrBool, Settings, Table};

#[derive(Debug, Clone, LayeredConfig)]
pub struct ToolOutput {
    #[config(default = 50_000)]
    pub max_bytes: i64,
    #[config(default = 2000)]
    pub max_line_length: i64,
    #[config(default = 2000)]
    pub max_lines: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ToolLoopGuardrails {
    #[config(default = false)]
    pub hard_stop_enabled: bool,
    #[config(default = true)]
    pub warnings_enabled: bool,
    #[config(default = { exact_failure: 5, idempotent_no_progress: 5, same_tool_failure: 8 })]
    pub hard_stop_after: LoopLimits,
    #[config(default = { exact_failure: 2, idempotent_no_progress: 2, same_tool_failure: 3 })]
    pub warn_after: LoopLimits,
}

/// A count for each kind of loop.
#[derive(Debug, Clone, LayeredConfig)]
pub struct LoopLimits {
    pub exact_failure: i64,
    pub idempotent_no_progress: i64,
    pub same_tool_failure: i64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Tools {
    pub tool_search: ToolSearch,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ToolSearch {
    #[config(default = "auto")]
    pub enabled: OrBool<ToolSearchMode>,
    #[config(default = 20)]
    pub max_search_limit: i64,
    #[config(default = 5)]
    pub search_default_limit: i64,
    #[config(default = 10.0)]
    pub threshold_pct: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum ToolSearchMode {
    Auto,
    On,
    Off,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Lsp {
    #[config(default = true)]
    pub enabled: bool,
    #[config(default = "auto")]
    pub install_strategy: OrBool<InstallStrategy>,
    #[config(default = "document")]
    pub wait_mode: WaitMode,
    #[config(default = 5.0)]
    pub wait_timeout: f64,
    pub servers: Map<LspServer>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum InstallStrategy {
    Auto,
    Manual,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum WaitMode {
    Document,
    Full,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct LspServer {
    pub command: Vec<String>,
    pub disabled: Option<bool>,
    pub env: Map<Secret<String>>,
    pub initialization_options: Table,
}

/// The settings of `image_gen` or `video_gen`.
#[derive(Debug, Clone, LayeredConfig)]
pub struct Generator {
    pub provider: Option<String>,
    pub model: Option<String>,
    pub use_gateway: Option<bool>,
    #[config(rest)]
    pub other: Settings,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Plugins {
    /// The plugins that are on, by the names in their manifests.
    pub enabled: Option<Vec<String>>,
    /// The plugins that are off.
    pub disabled: Vec<String>,
    pub entries: Map<Settings>,
    #[config(rest)]
    pub other: Settings,
}
