//! Tests of the three product shapes.

mod hermes;
mod nanobot;
#[path = "../../../tests/behaviour/server.rs"]
mod server;
mod watch;

mod clawdbot;
mod describe;
