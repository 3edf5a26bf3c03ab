//! Behaviour tests, through the public API.

mod attributes;
mod composition;
#[cfg(unix)]
mod edit_disk;
mod edit_keys;
mod edit_migrate;
mod edit_random;
mod edit_samples;
mod edit_secrets;
mod edit_support;
mod edit_text;
mod environment;
mod first_example;
mod foreign;
mod home;
mod http;
mod described;
mod environment;
mod first_example;
mod guard;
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
mod reference;
mod schema;
mod support;
mod templates;
mod values;
