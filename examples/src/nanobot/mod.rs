//! nanobot: a `nanobot.yaml`, or a folder of Markdown agents, on the disk or on a server.

mod agents;
mod builtin;
pub mod cli;
mod common;
mod folder;
mod github;
mod hooks;
mod output;
mod reference;
mod rules;
mod sections;
mod servers;

use std::path::PathBuf;

use config_core::{Context, IndexMap, LayeredConfig, Loader, Located};

pub use self::agents::*;
pub use self::common::*;
pub use self::hooks::Hooks;
pub use self::output::*;
use self::reference::Reference;
pub use self::sections::*;
pub use self::servers::*;

/// The folder that is read when no other is named.
const DEFAULT_PATH: &str = ".nanobot/";

/// A nanobot: its agents, the MCP servers that they use, and what it publishes.
#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase", extends, profiles, finalize = Nanobot::finish)]
pub struct Nanobot {
    pub workspace_id: Option<String>,
    pub workspace_base_uri: Option<String>,
    /// How clients sign in.
    pub auth: Option<Auth>,
    /// The variables that the config uses, by name. They are settled when a client connects.
    pub env: IndexMap<String, Variable>,
    /// What the nanobot offers when it acts as an MCP server.
    pub publish: Publish,
    /// Model providers by name. One named `openai` or `anthropic` replaces nanobot's own.
    pub llm_providers: IndexMap<String, Provider>,
    /// Agents by id. No id may be a server's name too.
    pub agents: IndexMap<String, Agent>,
    /// MCP servers by name.
    pub mcp_servers: IndexMap<String, Located<Server>>,
    /// Prompt templates by name.
    pub prompts: IndexMap<String, Prompt>,
    /// Hooks for the event `session`, or `*`.
    pub hooks: Hooks,
}

impl Nanobot {
    /// The built-in agent comes last, so that no rule counts it and no agent can refer to it.
    fn finish(&mut self, cx: &mut Context<'_>) {
        servers::pin(&mut self.mcp_servers, cx);
        rules::check(self, cx);
        self.agents.values_mut().for_each(Agent::forget_role);
        if cx.given::<Setup>().is_some_and(|setup| setup.builtin_agents) {
            builtin::add(self, cx);
        }
    }
}

/// What a [`loader`] reads.
#[derive(Clone)]
pub struct Setup {
    /// Files, folders, URLs and GitHub repositories, later over earlier. With none, `.nanobot/` is read.
    pub paths: Vec<PathBuf>,
    /// Whether the agent `nanobot` is added.
    pub builtin_agents: bool,
    /// The server that has the files of GitHub repositories, each at `OWNER/REPO/REF/PATH`.
    pub github_url: String,
}

impl Default for Setup {
    fn default() -> Self {
        Setup { paths: Vec::new(), builtin_agents: true, github_url: github::RAW_FILES.to_owned() }
    }
}

/// A loader for each path with its parents and chosen profiles.
pub fn loader(setup: Setup) -> Loader<Nanobot> {
    let paths = if setup.paths.is_empty() { vec![DEFAULT_PATH.into()] } else { setup.paths.clone() };
    let reference = |path: PathBuf| Reference {
        optional: setup.builtin_agents && path.as_os_str() == DEFAULT_PATH,
        github_url: setup.github_url.clone(),
        path,
    };
    paths.into_iter().map(reference).fold(Nanobot::loader(), Loader::source).give(setup)
}
