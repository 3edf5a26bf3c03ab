//! An agent's `memorySearch`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::{LayeredConfig, Secret};

use crate::clawdbot::common::SecretMap;

#[derive(Debug, Clone, LayeredConfig)]
pub struct MemorySearch {
    pub enabled: Option<bool>,
    #[merge(concat)]
    pub sources: Option<Vec<MemorySource>>,
    pub experimental: Option<Experimental>,
    pub provider: Option<EmbeddingProvider>,
    pub remote: Option<RemoteEmbeddings>,
    pub fallback: Option<EmbeddingFallback>,
    pub model: Option<String>,
    pub local: Option<LocalEmbeddings>,
    pub store: Option<Store>,
    pub chunking: Option<MemoryChunking>,
    pub sync: Option<MemorySync>,
    pub query: Option<Query>,
    pub cache: Option<MemoryCache>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Experimental {
    pub session_memory: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct RemoteEmbeddings {
    pub base_url: Option<String>,
    pub api_key: Option<Secret<String>>,
    pub headers: Option<SecretMap>,
    pub batch: Option<Batch>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Batch {
    pub enabled: Option<bool>,
    pub wait: Option<bool>,
    pub concurrency: Option<NonZeroU64>,
    pub poll_interval_ms: Option<u64>,
    pub timeout_minutes: Option<NonZeroU64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct LocalEmbeddings {
    #[config(path = "home")]
    pub model_path: Option<PathBuf>,
    #[config(path = "home")]
    pub model_cache_dir: Option<PathBuf>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Store {
    pub driver: Option<StoreDriver>,
    #[config(path = "home")]
    pub path: Option<PathBuf>,
    pub vector: Option<VectorStore>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct VectorStore {
    pub enabled: Option<bool>,
    #[config(path = "home")]
    pub extension_path: Option<PathBuf>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct MemoryChunking {
    pub tokens: Option<NonZeroU64>,
    pub overlap: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct MemorySync {
    pub on_session_start: Option<bool>,
    pub on_search: Option<bool>,
    pub watch: Option<bool>,
    pub watch_debounce_ms: Option<u64>,
    pub interval_minutes: Option<u64>,
    pub sessions: Option<SessionSync>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct SessionSync {
    pub delta_bytes: Option<u64>,
    pub delta_messages: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Query {
    pub max_results: Option<NonZeroU64>,
    #[config(range(min = 0, max = 1))]
    pub min_score: Option<f64>,
    pub hybrid: Option<HybridQuery>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct HybridQuery {
    pub enabled: Option<bool>,
    #[config(range(min = 0, max = 1))]
    pub vector_weight: Option<f64>,
    #[config(range(min = 0, max = 1))]
    pub text_weight: Option<f64>,
    pub candidate_multiplier: Option<NonZeroU64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct MemoryCache {
    pub enabled: Option<bool>,
    pub max_entries: Option<NonZeroU64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum MemorySource {
    Memory,
    Sessions,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum EmbeddingProvider {
    Openai,
    Local,
    Gemini,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum EmbeddingFallback {
    Openai,
    Gemini,
    Local,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum StoreDriver {
    Sqlite,
}
