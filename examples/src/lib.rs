//! The config files of three AI agents, declared with `config-core`.

pub mod hermes;
pub mod clawdbot;
pub mod nanobot;
