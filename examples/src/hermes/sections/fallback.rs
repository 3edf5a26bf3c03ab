//! The models to try when the main one fails.

use config_core::{LayeredConfig, Secret};

/// A model to switch to. An entry that lacks a provider or a model is skipped.
#[derive(Debug, Clone, LayeredConfig)]
pub struct Fallback {
    pub provider: Option<String>,
    pub model: Option<String>,
    pub base_url: Option<String>,
    pub api_key: Option<Secret<String>>,
    pub key_env: Option<String>,
    pub api_key_env: Option<String>,
    pub api_mode: Option<String>,
}
