//! Text to speech.

use config_core::LayeredConfig;

use super::forms::{Map, Settings, Table};

#[derive(Debug, Clone, LayeredConfig)]
pub struct Tts {
    /// Known values: `edge`, `elevenlabs`, `openai`, `xai`, `minimax`, `mistral`, `gemini`, `deepinfra`,
    /// `neutts`, `kittentts`, `piper`.
    #[config(default = "edge")]
    pub provider: String,
    pub model: Option<String>,
    pub optimize_streaming_latency: Option<i64>,
    pub output_format: Option<String>,
    #[config(default = 1.0)]
    pub speed: f64,
    pub use_gateway: Option<bool>,
    pub voice: Option<String>,
    pub deepinfra: DeepInfraTts,
    pub edge: EdgeTts,
    pub elevenlabs: ElevenLabsTts,
    pub gemini: GeminiTts,
    pub kittentts: KittenTts,
    pub minimax: MinimaxTts,
    pub mistral: MistralTts,
    pub neutts: NeuTts,
    pub openai: OpenAiTts,
    pub piper: PiperTts,
    pub providers: Map<Settings>,
    pub xai: XaiTts,
    #[config(rest)]
    pub other: Table,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct DeepInfraTts {
    #[config(default = "")]
    pub model: String,
    pub base_url: Option<String>,
    pub speed: Option<f64>,
    #[config(default = "default")]
    pub voice: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct EdgeTts {
    pub speed: Option<f64>,
    #[config(default = "en-US-AriaNeural")]
    pub voice: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct ElevenLabsTts {
    #[config(default = "eleven_multilingual_v2")]
    pub model_id: String,
    pub streaming_model_id: Option<String>,
    #[config(default = "pNInz6obpgDQGcFmaJgB")]
    pub voice_id: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct GeminiTts {
    #[config(default = "gemini-2.5-flash-preview-tts")]
    pub model: String,
    pub base_url: Option<String>,
    #[config(default = false)]
    pub audio_tags: bool,
    #[config(default = "")]
    pub persona_prompt_file: String,
    #[config(default = "Kore")]
    pub voice: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct KittenTts {
    #[config(default = "KittenML/kitten-tts-nano-0.8-int8")]
    pub model: String,
    #[config(default = true)]
    pub clean_text: bool,
    #[config(default = 1.0)]
    pub speed: f64,
    #[config(default = "Jasper")]
    pub voice: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct MinimaxTts {
    #[config(default = "speech-02-hd")]
    pub model: String,
    pub base_url: Option<String>,
    #[config(default = 128_000)]
    pub bitrate: i64,
    #[config(default = "neutral")]
    pub emotion: String,
    pub group_id: Option<String>,
    #[config(default = 0)]
    pub pitch: i64,
    #[config(default = 32_000)]
    pub sample_rate: i64,
    #[config(default = 1.0)]
    pub speed: f64,
    #[config(default = "English_expressive_narrator")]
    pub voice_id: String,
    #[config(default = 1.0)]
    pub vol: f64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct MistralTts {
    #[config(default = "voxtral-mini-tts-2603")]
    pub model: String,
    #[config(default = "c69964a6-ab8b-4f8a-9465-ec0925096ec8")]
    pub voice_id: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct NeuTts {
    #[config(default = "neuphonic/neutts-air-q4-gguf")]
    pub model: String,
    #[config(default = "cpu")]
    pub device: Device,
    #[config(default = "")]
    pub ref_audio: String,
    #[config(default = "")]
    pub ref_text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum Device {
    Cpu,
    Cuda,
    Mps,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct OpenAiTts {
    #[config(default = "gpt-4o-mini-tts")]
    pub model: String,
    pub base_url: Option<String>,
    pub speed: Option<f64>,
    #[config(default = "alloy")]
    pub voice: String,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct PiperTts {
    #[config(default = 1.0)]
    pub length_scale: f64,
    #[config(default = 0.667)]
    pub noise_scale: f64,
    #[config(default = 0.8)]
    pub noise_w_scale: f64,
    #[config(default = true)]
    pub normalize_audio: bool,
    #[config(default = 0)]
    pub speaker_id: i64,
    #[config(default = false)]
    pub use_cuda: bool,
    #[config(default = "en_US-lessac-medium")]
    pub voice: String,
    pub voices_dir: Option<String>,
    #[config(default = 1.0)]
    pub volume: f64,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct XaiTts {
    pub base_url: Option<String>,
    #[config(default = false)]
    pub auto_speech_tags: bool,
    #[config(default = 128_000)]
    pub bit_rate: i64,
    #[config(default = "en")]
    pub language: String,
    #[config(default = 0)]
    pub optimize_streaming_latency: i64,
    #[config(default = 24_000)]
    pub sample_rate: i64,
    pub speech_tags: Option<bool>,
    #[config(default = 1.0)]
    pub speed: f64,
    #[config(default = "eve")]
    pub voice_id: String,
}
