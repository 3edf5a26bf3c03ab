//! Behaviour tests, through the public API.

mod attributes;
mod composition;
mod environment;
mod first_example;
mod home;
mod http;
mod hygiene;
mod input;
mod laws;
mod merging;
mod migrations;
mod server;
mod support;
mod values;
