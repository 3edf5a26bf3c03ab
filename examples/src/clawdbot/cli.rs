//! `agent-config clawdbot`.

use std::process::ExitCode;

use config_core::cli::{Command, Options};

/// The arguments of `agent-config clawdbot`.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Command,
}

/// Runs the command. Of several profiles, the last counts.
pub fn run(Args { options, command }: Args) -> ExitCode {
    let loader = super::loader(&options.config, options.profile.last().map(String::as_str));
    command.run(Ok(options.overrides(loader)))
}
