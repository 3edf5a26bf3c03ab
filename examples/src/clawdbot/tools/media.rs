//! `tools.media`, and the top-level `media`.

use std::num::NonZeroU64;

use config_core::LayeredConfig;
use serde_json::Number;

use crate::clawdbot::common::{Map, Policy, SecretMap};

#[derive(Debug, Clone, LayeredConfig)]
pub struct MediaTools {
    #[merge(concat)]
    pub models: Option<Vec<MediaModel>>,
    pub concurrency: Option<NonZeroU64>,
    pub image: Option<MediaTool>,
    pub audio: Option<MediaTool>,
    pub video: Option<MediaTool>,
}

/// The settings for one of images, audio and video.
#[derive(Debug, Clone, LayeredConfig)]
pub struct MediaTool {
    #[config(flatten)]
    pub request: MediaRequest,
    pub enabled: Option<bool>,
    pub scope: Option<Policy>,
    pub attachments: Option<Attachments>,
    #[merge(concat)]
    pub models: Option<Vec<MediaModel>>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct MediaModel {
    #[config(flatten)]
    pub request: MediaRequest,
    pub provider: Option<String>,
    pub model: Option<String>,
    #[merge(concat)]
    pub capabilities: Option<Vec<MediaKind>>,
    #[config(rename = "type")]
    pub kind: Option<MediaModelKind>,
    pub command: Option<String>,
    #[merge(concat)]
    pub args: Option<Vec<String>>,
    pub profile: Option<String>,
    pub preferred_profile: Option<String>,
}

/// The keys that both a kind of media and one of its models can set.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct MediaRequest {
    pub max_bytes: Option<NonZeroU64>,
    pub max_chars: Option<NonZeroU64>,
    pub prompt: Option<String>,
    pub timeout_seconds: Option<NonZeroU64>,
    pub language: Option<String>,
    pub provider_options: Option<Map<Map<OptionValue>>>,
    pub deepgram: Option<Deepgram>,
    pub base_url: Option<String>,
    pub headers: Option<SecretMap>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Deepgram {
    pub detect_language: Option<bool>,
    pub punctuate: Option<bool>,
    pub smart_format: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Attachments {
    pub mode: Option<AttachmentMode>,
    pub max_attachments: Option<NonZeroU64>,
    pub prefer: Option<AttachmentPreference>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Media {
    pub preserve_filenames: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum MediaKind {
    Image,
    Audio,
    Video,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum MediaModelKind {
    Provider,
    Cli,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum AttachmentMode {
    First,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum AttachmentPreference {
    First,
    Last,
    Path,
    Url,
}

/// The value of one of a provider's own options.
#[derive(Debug, Clone, LayeredConfig)]
#[config(untagged)]
pub enum OptionValue {
    Bool(bool),
    Number(Number),
    Text(String),
}
