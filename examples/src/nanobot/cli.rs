//! `agent-config nanobot`.

use std::process::ExitCode;

use config_core::{Loader, cli};

use super::{Setup, github, loader};

/// The arguments of `agent-config nanobot`.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: cli::Options,
    /// Leave out the built-in agent
    #[arg(long, global = true)]
    no_builtin_agents: bool,
    /// Fetch the files of GitHub references from this server
    #[arg(long, global = true, value_name = "URL", default_value = github::RAW_FILES)]
    github_url: String,
    #[command(subcommand)]
    command: cli::Command,
}

/// Runs one command.
pub fn run(args: Args) -> ExitCode {
    let Args { options, no_builtin_agents, github_url, command } = args;
    let setup = Setup { paths: options.config.clone(), builtin_agents: !no_builtin_agents, github_url };
    let profiles = options.profile.iter().flat_map(|names| names.split(','));
    command.run(Ok(options.overrides(profiles.fold(loader(setup), Loader::profile))))
}
