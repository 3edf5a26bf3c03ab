//! `agent-config`: the commands of `config-core`, mounted for three products.

use std::process::ExitCode;

use clap::Parser;

/// Show, check and edit the config files of nanobot, Hermes and Clawdbot
#[derive(Parser)]
#[command(name = "agent-config", version)]
enum Product {}

fn main() -> ExitCode {
    match Product::parse() {}
}
