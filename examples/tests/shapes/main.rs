//! Tests of the three product shapes.

mod clawdbot;
mod describe;
mod hermes;
#[cfg(unix)]
mod limits;
mod nanobot;
mod secrets;
#[path = "../../../tests/behaviour/server.rs"]
mod server;
mod watch;
