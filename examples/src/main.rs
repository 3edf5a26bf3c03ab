//! `agent-config`: the commands of `config-core`, mounted for three products.

use std::process::ExitCode;

use agent_config::{clawdbot, hermes, nanobot};
use clap::Parser;

/// Show, check and edit the config files of nanobot, Hermes and Clawdbot
#[derive(Parser)]
#[command(name = "agent-config", version)]
enum Product {
    /// A nanobot.yaml, a folder of agents, a URL or a GitHub repository
    Nanobot(nanobot::cli::Args),
    /// Hermes: config.yaml and .env in ~/.hermes
    Hermes(hermes::cli::Args),
    /// Clawdbot: clawdbot.json in ~/.clawdbot
    Clawdbot(clawdbot::cli::Args),
}

fn main() -> ExitCode {
    match Product::parse() {
        Product::Nanobot(args) => nanobot::cli::run(args),
        Product::Hermes(args) => hermes::cli::run(args),
        Product::Clawdbot(args) => clawdbot::cli::run(args),
    }
}
