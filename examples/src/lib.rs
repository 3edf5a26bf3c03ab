//! The config files of three AI agents, declared with `config-core`.

pub mod clawdbot;
pub mod hermes;
pub mod nanobot;
