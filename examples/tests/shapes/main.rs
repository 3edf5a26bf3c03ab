//! Tests of the three product shapes.

mod nanobot;
#[path = "../../../tests/behaviour/server.rs"]
mod server;
