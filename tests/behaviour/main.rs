//! Behaviour tests, through the public API.

mod attributes;
mod composition;
mod described;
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
mod free_form;
mod guard;
mod home;
mod http;
mod hygiene;
mod input;
mod late_variables;
mod laws;
mod live;
mod live_watch;
mod manual;
mod merging;
mod migrations;
mod moving;
mod reference;
mod schema;
mod server;
mod sources;
mod support;
mod templates;
mod values;
