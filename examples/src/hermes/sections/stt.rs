//! Speech to text, and recording.

use config_core::{LayeredConfig, Secret};

use super::forms::{Map, Settings, Table};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Stt {
    #[config(default = true)]
    pub enabled: bool,
    /// Known values: `local`, `local_command`, `groq`, `openai`, `mistral`, `xai`, `elevenlabs`,
    /// `deepinfra`.
    #[config(default = "local")]
    pub provider: String,
    #[config(default = true)]
    pub echo_transcripts: bool,
    pub language: Option<String>,
    pub use_gateway: Option<bool>,
    pub deepinfra: DeepInfraStt,
    pub elevenlabs: ElevenLabsStt,
    pub local: LocalStt,
    pub mistral: MistralStt,
    pub openai: OpenAiStt,
    pub providers: Map<Settings>,
    pub xai: XaiStt,
    #[config(rest)]
    pub other: Table,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct DeepInfraStt {
    #[config(default = "")]
    pub model: String,
    pub base_url: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ElevenLabsStt {
    pub base_url: Option<String>,
    #[config(default = false)]
    pub diarize: bool,
    #[config(default = "")]
    pub language_code: String,
    #[config(default = "scribe_v2")]
    pub model_id: String,
    #[config(default = false)]
    pub tag_audio_events: bool,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct LocalStt {
    #[config(default = "base")]
    pub model: String,
    #[config(default = "")]
    pub language: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct MistralStt {
    #[config(default = "voxtral-mini-latest")]
    pub model: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct OpenAiStt {
    #[config(default = "whisper-1")]
    pub model: String,
    pub base_url: Option<String>,
    pub api_key: Option<Secret<String>>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct XaiStt {
    pub base_url: Option<String>,
    #[config(default = false)]
    pub diarize: bool,
    #[config(default = true)]
    pub format: bool,
    pub language: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct Voice {
    #[config(default = false)]
    pub auto_tts: bool,
    #[config(default = true)]
    pub beep_enabled: bool,
    #[config(default = 120)]
    pub max_recording_seconds: i64,
    #[config(default = "ctrl+b")]
    pub record_key: String,
    #[config(default = 3.0)]
    pub silence_duration: f64,
    #[config(default = 200)]
    pub silence_threshold: i64,
}
