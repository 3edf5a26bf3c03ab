//! `agents.defaults.cliBackends`.

use std::num::NonZeroU64;

use config_core::LayeredConfig;

use crate::clawdbot::common::{Map, SecretMap};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct CliBackend {
    pub command: String,
    #[merge(concat)]
    pub args: Option<Vec<String>>,
    pub output: Option<OutputFormat>,
    pub resume_output: Option<OutputFormat>,
    pub input: Option<PromptInput>,
    pub max_prompt_arg_chars: Option<NonZeroU64>,
    pub env: Option<SecretMap>,
    #[merge(concat)]
    pub clear_env: Option<Vec<String>>,
    pub model_arg: Option<String>,
    pub model_aliases: Option<Map<String>>,
    pub session_arg: Option<String>,
    #[merge(concat)]
    pub session_args: Option<Vec<String>>,
    #[merge(concat)]
    pub resume_args: Option<Vec<String>>,
    pub session_mode: Option<SessionMode>,
    #[merge(concat)]
    pub session_id_fields: Option<Vec<String>>,
    pub system_prompt_arg: Option<String>,
    pub system_prompt_mode: Option<SystemPromptMode>,
    pub system_prompt_when: Option<SystemPromptWhen>,
    pub image_arg: Option<String>,
    pub image_mode: Option<ImageMode>,
    pub serialize: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum OutputFormat {
    Json,
    Text,
    Jsonl,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum PromptInput {
    Arg,
    Stdin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum SessionMode {
    Always,
    Existing,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum SystemPromptMode {
    Append,
    Replace,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum SystemPromptWhen {
    First,
    Always,
    Never,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ImageMode {
    Repeat,
    List,
}
