//! `agent-config hermes`.

use std::process::ExitCode;

use config_core::{LayeredConfig, cli};

use super::{Hermes, loader, profiles};

/// The arguments of `agent-config hermes`.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: cli::Options,
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Config(cli::Command),
    /// Create, choose, list and delete profiles
    #[command(subcommand)]
    Profile(profiles::Command),
}

/// Runs the command.
pub fn run(Args { options, command }: Args) -> ExitCode {
    match command {
        Command::Config(command) => command.run(loader(Hermes::loader(), &options)),
        Command::Profile(command) => cli::exit(command.run(&options)),
    }
}
