//! `tools.web` and `tools.links`.

use std::num::NonZeroU64;

use config_core::{LayeredConfig, Secret};
use serde_json::Number;

use crate::clawdbot::common::Policy;

#[derive(Debug, Clone, LayeredConfig)]
pub struct WebTools {
    pub search: Option<Search>,
    pub fetch: Option<Fetch>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Search {
    pub enabled: Option<bool>,
    pub provider: Option<SearchProvider>,
    pub api_key: Option<Secret<String>>,
    pub max_results: Option<NonZeroU64>,
    pub timeout_seconds: Option<NonZeroU64>,
    #[config(range(min = 0))]
    pub cache_ttl_minutes: Option<Number>,
    pub perplexity: Option<Perplexity>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Perplexity {
    pub api_key: Option<Secret<String>>,
    pub base_url: Option<String>,
    pub model: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Fetch {
    pub enabled: Option<bool>,
    pub max_chars: Option<NonZeroU64>,
    pub timeout_seconds: Option<NonZeroU64>,
    #[config(range(min = 0))]
    pub cache_ttl_minutes: Option<Number>,
    pub max_redirects: Option<u64>,
    pub user_agent: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Links {
    pub enabled: Option<bool>,
    pub scope: Option<Policy>,
    pub max_links: Option<NonZeroU64>,
    pub timeout_seconds: Option<NonZeroU64>,
    #[merge(concat)]
    pub models: Option<Vec<LinkModel>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct LinkModel {
    #[config(rename = "type")]
    pub kind: Option<LinkModelKind>,
    #[config(len(min = 1))]
    pub command: String,
    #[merge(concat)]
    pub args: Option<Vec<String>>,
    pub timeout_seconds: Option<NonZeroU64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum SearchProvider {
    Brave,
    Perplexity,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum LinkModelKind {
    Cli,
}
