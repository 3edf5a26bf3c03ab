//! `agents`.

use std::collections::BTreeMap;

use config_core::{IndexMap, LayeredConfig, Located};

use super::{Hooks, Instructions, Items, Object, Output};

/// A model with instructions and tools.
#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Agent {
    /// The name that people see. Without one, nanobot shows `shortName`, or else the id.
    pub name: Option<String>,
    pub short_name: Option<String>,
    pub description: Option<String>,
    pub icon: Option<String>,
    pub icon_dark: Option<String>,
    pub starter_messages: Items,
    /// The system prompt. A Markdown agent's body sets it.
    pub instructions: Option<Instructions>,
    /// `MODEL`, `PROVIDER/MODEL`, `default` or `mini`. Without one, nanobot uses `NANOBOT_DEFAULT_MODEL`, or else `gpt-4.1`.
    pub model: Option<String>,
    /// Which tools it may use. A tool's own rule beats `*`, and a tool with neither is allowed.
    pub permissions: BTreeMap<Tool, Permission>,
    /// The servers that it may use, by exact name.
    pub mcp_servers: Items,
    /// The tools that it may call, each as `SERVER[/TOOL][:ALIAS]`.
    pub tools: Items,
    /// The agents that it may hand work to, each as `AGENT[:ALIAS]`.
    pub agents: Items,
    pub prompts: Items,
    pub resources: Items,
    /// nanobot accepts it and does not use it.
    pub flows: Items,
    pub reasoning: Option<Reasoning>,
    pub thread_name: Option<String>,
    /// nanobot takes it as true when it is not set.
    pub chat: Option<bool>,
    #[merge(deep(concat))]
    pub tool_extensions: IndexMap<String, Object>,
    /// `auto`, `none`, or the name under which one of `tools` or `agents` is offered.
    pub tool_choice: Option<String>,
    pub temperature: Option<f64>,
    pub top_p: Option<f64>,
    pub truncation: Option<String>,
    pub max_tokens: Option<i64>,
    /// Without one, nanobot assumes 200,000 tokens.
    pub context_window: Option<i64>,
    #[merge(concat)]
    pub mime_types: Vec<String>,
    /// Hooks for the events `config`, `request` and `response`, or `*`.
    pub hooks: Hooks,
    #[merge(concat)]
    pub aliases: Vec<String>,
    #[config(default = 0.0)]
    pub cost: f64,
    #[config(default = 0.0)]
    pub speed: f64,
    #[config(default = 0.0)]
    pub intelligence: f64,
    /// The structure of its answers.
    pub output: Option<Output>,
    #[config(flatten)]
    pub(super) role: Role,
}

impl Agent {
    /// Whether `permissions` lets the agent use a tool.
    pub fn allows(&self, tool: Tool) -> bool {
        self.permissions.get(&tool).or(self.permissions.get(&Tool::Any)) != Some(&Permission::Deny)
    }

    /// Drops the keys that matter only while loading.
    pub(super) fn forget_role(&mut self) {
        self.role = Role::default();
    }
}

/// The keys of front matter that decide a folder's entrypoints.
#[derive(Debug, Default, LayeredConfig)]
pub(super) struct Role {
    /// Whether this is its folder's first entrypoint. Front matter only.
    pub(super) default: Option<Located<bool>>,
    /// `subagent` keeps it out of the entrypoints. Front matter only.
    pub(super) mode: Option<Located<Mode>>,
}

impl Role {
    pub(super) fn is_default(&self) -> bool {
        self.default.as_deref() == Some(&true)
    }

    pub(super) fn is_subagent(&self) -> bool {
        self.mode.as_deref() == Some(&Mode::Subagent)
    }
}

#[derive(Debug, PartialEq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub(super) enum Mode {
    #[config(alias = "")]
    Chat,
    Primary,
    All,
    Subagent,
}

/// A tool that `permissions` can name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub enum Tool {
    /// Every tool that has no rule of its own.
    #[config(rename = "*")]
    Any,
    AskUserQuestion,
    Bash,
    Edit,
    Glob,
    Grep,
    Read,
    Skills,
    TodoWrite,
    WebFetch,
    Write,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Permission {
    Allow,
    Deny,
}

#[derive(Debug, LayeredConfig)]
pub struct Reasoning {
    pub effort: Option<Effort>,
    pub summary: Option<Summary>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Effort {
    Low,
    Medium,
    High,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Summary {
    Auto,
    Concise,
    Detailed,
}
