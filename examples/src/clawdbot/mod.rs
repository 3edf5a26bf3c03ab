//! Clawdbot's `clawdbot.json`: one module for each section, and the rules that span sections.
//!
//! ```
//! use agent_config::clawdbot;
//!
//! let config = clawdbot::loader(&[], None)
//!     .vars([("HOME", "/home/me"), ("PORT", "19001")])
//!     .files([("/home/me/.clawdbot/clawdbot.json", "{ gateway: { port: '${PORT}' } }")])
//!     .load()?;
//! assert_eq!(config.gateway_port(None), 19001);
//! assert_eq!(config.agents.defaults.max_concurrent.get(), 4);
//! # Ok::<(), config_core::Error>(())
//! ```

pub mod agents;
pub mod auth;
pub mod browser;
mod cache;
pub mod channels;
pub mod cli;
pub mod commands;
pub mod common;
pub mod diagnostics;
pub mod env;
pub mod gateway;
pub mod hooks;
mod legacy;
mod load;
pub mod messages;
pub mod meta;
pub mod models;
pub mod plugins;
pub mod routing;
mod rules;
pub mod session;
pub mod skills;
pub mod speech;
pub mod tools;
pub mod ui;
pub mod web;

use config_core::LayeredConfig;

use self::agents::Agents;
use self::auth::Auth;
use self::browser::{Browser, NodeHost};
pub use self::cache::Cache;
use self::channels::Channels;
use self::commands::{Approvals, Commands};
use self::common::Port;
use self::diagnostics::{Diagnostics, Logging};
use self::env::Env;
use self::gateway::{Discovery, Gateway};
use self::hooks::{Cron, Hooks};
pub use self::load::loader;
use self::messages::Messages;
use self::meta::{Meta, Update, Wizard};
use self::models::Models;
use self::plugins::Plugins;
use self::routing::{Binding, Broadcast};
use self::session::Session;
use self::skills::Skills;
use self::speech::{Audio, Talk};
use self::tools::Tools;
use self::tools::media::Media;
use self::ui::{CanvasHost, Ui};
use self::web::Web;

/// Clawdbot's configuration.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", include, interpolate(upper_case, no_fallback))]
#[config(
    migrate(always, with = legacy::matches, rename("messages.queue.byProvider" => "messages.queue.byChannel")),
    migrate(always, with = legacy::channels, with = legacy::gateway_token, with = legacy::models),
    migrate(always, with = legacy::routing, with = legacy::claude_cli_profile),
    migrate(always, rename("tools.bash" => "tools.exec"), with = legacy::tts_switch),
    migrate(always, with = legacy::agent, with = legacy::identity)
)]
#[config(finalize = rules::anthropic_defaults, finalize = rules::model_aliases, finalize = rules::import_login_shell)]
#[config(validate = rules::broadcasts, validate = rules::agent_folders, validate = rules::avatars)]
#[config(validate = rules::plugins_and_channels)]
pub struct Clawdbot {
    /// The version and time of the last write.
    pub meta: Option<Meta>,
    /// Variables that the file sets.
    pub env: Option<Env>,
    pub wizard: Option<Wizard>,
    pub diagnostics: Option<Diagnostics>,
    pub logging: Option<Logging>,
    pub update: Option<Update>,
    pub browser: Option<Browser>,
    pub ui: Option<Ui>,
    /// Profiles that sign in to model providers, and their order.
    pub auth: Option<Auth>,
    /// Model providers and their models.
    pub models: Option<Models>,
    pub node_host: Option<NodeHost>,
    /// The agents and their defaults.
    pub agents: Agents,
    pub tools: Option<Tools>,
    #[merge(concat)]
    pub bindings: Option<Vec<Binding>>,
    pub broadcast: Option<Broadcast>,
    pub audio: Option<Audio>,
    pub media: Option<Media>,
    pub messages: Messages,
    pub commands: Commands,
    pub approvals: Option<Approvals>,
    pub session: Option<Session>,
    /// Scheduled jobs.
    pub cron: Option<Cron>,
    pub hooks: Option<Hooks>,
    pub web: Option<Web>,
    /// The chat services.
    pub channels: Option<Channels>,
    pub discovery: Option<Discovery>,
    pub canvas_host: Option<CanvasHost>,
    pub talk: Option<Talk>,
    /// The gateway's port, authentication, TLS and control UI.
    pub gateway: Option<Gateway>,
    pub skills: Option<Skills>,
    /// Where plugins are found, which are allowed, and their config.
    pub plugins: Option<Plugins>,
}

impl Clawdbot {
    /// The gateway's port: `variable`, which is the text of `CLAWDBOT_GATEWAY_PORT`, else `gateway.port`, else 18789.
    pub fn gateway_port(&self, variable: Option<&str>) -> u16 {
        let chosen = variable.and_then(|text| text.trim().parse().ok());
        chosen.or_else(|| self.gateway.as_ref()?.port).map_or(18789, Port::get)
    }
}
