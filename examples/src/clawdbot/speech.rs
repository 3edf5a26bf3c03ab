//! `messages.tts`, `talk` and `audio`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use config_core::{Context, LayeredConfig, Secret};

use super::common::{Map, check_program};

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Tts {
    pub auto: Option<AutoTts>,
    pub mode: Option<TtsMode>,
    pub provider: Option<TtsProvider>,
    pub summary_model: Option<String>,
    pub model_overrides: Option<TtsOverrides>,
    pub elevenlabs: Option<ElevenLabs>,
    pub openai: Option<OpenAiTts>,
    pub edge: Option<EdgeTts>,
    #[config(path = "home")]
    pub prefs_path: Option<PathBuf>,
    pub max_text_length: Option<NonZeroU64>,
    #[config(range(min = 1000, max = 120_000))]
    pub timeout_ms: Option<u32>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct TtsOverrides {
    pub enabled: Option<bool>,
    pub allow_text: Option<bool>,
    pub allow_provider: Option<bool>,
    pub allow_voice: Option<bool>,
    pub allow_model_id: Option<bool>,
    pub allow_voice_settings: Option<bool>,
    pub allow_normalization: Option<bool>,
    pub allow_seed: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ElevenLabs {
    pub api_key: Option<Secret<String>>,
    pub base_url: Option<String>,
    pub voice_id: Option<String>,
    pub model_id: Option<String>,
    pub seed: Option<u32>,
    pub apply_text_normalization: Option<TextNormalization>,
    pub language_code: Option<String>,
    pub voice_settings: Option<VoiceSettings>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct VoiceSettings {
    #[config(range(min = 0, max = 1))]
    pub stability: Option<f64>,
    #[config(range(min = 0, max = 1))]
    pub similarity_boost: Option<f64>,
    #[config(range(min = 0, max = 1))]
    pub style: Option<f64>,
    pub use_speaker_boost: Option<bool>,
    #[config(range(min = 0.5, max = 2))]
    pub speed: Option<f64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct OpenAiTts {
    pub api_key: Option<Secret<String>>,
    pub model: Option<String>,
    pub voice: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct EdgeTts {
    pub enabled: Option<bool>,
    pub voice: Option<String>,
    pub lang: Option<String>,
    pub output_format: Option<String>,
    pub pitch: Option<String>,
    pub rate: Option<String>,
    pub volume: Option<String>,
    pub save_subtitles: Option<bool>,
    pub proxy: Option<String>,
    #[config(range(min = 1000, max = 120_000))]
    pub timeout_ms: Option<u32>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Talk {
    pub voice_id: Option<String>,
    pub voice_aliases: Option<Map<String>>,
    pub model_id: Option<String>,
    pub output_format: Option<String>,
    #[config(env_fallback = "ELEVENLABS_API_KEY")]
    pub api_key: Option<Secret<String>>,
    pub interrupt_on_speech: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Audio {
    pub transcription: Option<Transcription>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", validate = names_a_program)]
pub struct Transcription {
    /// The program, then its arguments.
    #[config(required)]
    #[merge(concat)]
    pub command: Vec<String>,
    pub timeout_seconds: Option<NonZeroU64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum AutoTts {
    Off,
    Always,
    Inbound,
    Tagged,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum TtsMode {
    Final,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum TtsProvider {
    Elevenlabs,
    Openai,
    Edge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum TextNormalization {
    Auto,
    On,
    Off,
}

fn names_a_program(transcription: &Transcription, cx: &mut Context<'_>) {
    match transcription.command.first().map(|program| check_program(program)) {
        None => cx.error("command", "must start with a program"),
        Some(Err(message)) => cx.error("command[0]", message),
        Some(Ok(())) => {}
    }
}
