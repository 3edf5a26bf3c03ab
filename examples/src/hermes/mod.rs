//! Hermes: one `config.yaml` and one `.env` in a home, with isolated profiles and an administrator's layer.

pub mod cli;
mod config;
mod home;
mod migrations;
mod profiles;
mod routes;
pub mod sections;

pub use config::Hermes;
pub use home::loader;
pub use routes::Route;
