//! `models`: providers and the models that they serve.

use std::num::NonZeroU64;

use config_core::{Context, LayeredConfig, Secret};
use serde_json::Number;

use super::common::{Map, SecretMap};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Models {
    pub mode: Option<CatalogMode>,
    pub providers: Option<Map<Provider>>,
    pub bedrock_discovery: Option<BedrockDiscovery>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Provider {
    #[config(len(min = 1))]
    pub base_url: String,
    pub api_key: Option<Secret<String>>,
    pub auth: Option<ProviderAuth>,
    pub api: Option<ModelApi>,
    pub headers: Option<SecretMap>,
    pub auth_header: Option<bool>,
    #[merge(concat)]
    pub models: Vec<Model>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", finalize = complete)]
pub struct Model {
    #[config(len(min = 1))]
    pub id: String,
    #[config(len(min = 1))]
    pub name: String,
    pub api: Option<ModelApi>,
    #[config(default = false)]
    pub reasoning: bool,
    /// `["text"]` if no file gives it.
    #[merge(concat)]
    pub input: Option<Vec<Modality>>,
    pub cost: Cost,
    #[config(default = 200_000, range(above = 0))]
    pub context_window: Number,
    /// If unset, the lesser of 8192 and `contextWindow`.
    #[config(range(above = 0))]
    pub max_tokens: Option<Number>,
    pub headers: Option<SecretMap>,
    pub compat: Option<Compatibility>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Cost {
    #[config(default = 0)]
    pub input: Number,
    #[config(default = 0)]
    pub output: Number,
    #[config(default = 0)]
    pub cache_read: Number,
    #[config(default = 0)]
    pub cache_write: Number,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Compatibility {
    pub supports_store: Option<bool>,
    pub supports_developer_role: Option<bool>,
    pub supports_reasoning_effort: Option<bool>,
    pub max_tokens_field: Option<MaxTokensField>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct BedrockDiscovery {
    pub enabled: Option<bool>,
    pub region: Option<String>,
    #[merge(concat)]
    pub provider_filter: Option<Vec<String>>,
    pub refresh_interval: Option<u64>,
    pub default_context_window: Option<NonZeroU64>,
    pub default_max_tokens: Option<NonZeroU64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum CatalogMode {
    Merge,
    Replace,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum ProviderAuth {
    ApiKey,
    AwsSdk,
    Oauth,
    Token,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "kebab-case")]
pub enum ModelApi {
    OpenaiCompletions,
    OpenaiResponses,
    AnthropicMessages,
    GoogleGenerativeAi,
    GithubCopilot,
    BedrockConverseStream,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Modality {
    Text,
    Image,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum MaxTokensField {
    MaxCompletionTokens,
    MaxTokens,
}

fn complete(model: &mut Model, _: &mut Context<'_>) {
    // A declared default would be joined to the file's list.
    model.input.get_or_insert_with(|| vec![Modality::Text]);
    let small_window = model.context_window.as_f64().is_some_and(|window| window < 8192.0);
    model.max_tokens.get_or_insert(if small_window { model.context_window.clone() } else { 8192.into() });
}
