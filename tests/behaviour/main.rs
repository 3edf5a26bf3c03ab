//! Behaviour tests, through the public API.

mod attributes;
mod composition;
mod environment;
mod first_example;
mod foreign;
mod home;
mod http;
mod hygiene;
mod input;
mod laws;
mod live;
mod live_watch;
mod merging;
mod migrations;
mod moving;
mod server;
mod sources;
mod support;
mod values;
