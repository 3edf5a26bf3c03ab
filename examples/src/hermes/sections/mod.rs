//! The sections of `config.yaml`.
//!
//! A key that Hermes lists among its defaults always has a value. One that it only reads where it is used
//! has the reader's fallback as its default, or is optional if there is none.

pub mod agent;
pub mod automation;
pub mod auxiliary;
pub mod browser;
pub mod dashboard;
pub mod delegation;
pub mod display;
pub mod fallback;
pub mod forms;
pub mod gateway;
pub mod mcp;
pub mod memory;
pub mod model;
pub mod platforms;
pub mod providers;
pub mod security;
pub mod stt;
pub mod terminal;
pub mod tools;
pub mod tts;
pub mod upkeep;
