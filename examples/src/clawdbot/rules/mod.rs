//! The defaults and checks that span sections, or that look outside the file.

mod agents;
mod defaults;
mod manifest;
mod plugins;
mod shell;

pub(super) use agents::{agent_folders, avatars, broadcasts};
pub(super) use defaults::{anthropic_defaults, model_aliases};
pub(super) use plugins::plugins_and_channels;
pub(super) use shell::{LoginShell, import_login_shell};
