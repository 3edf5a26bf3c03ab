//! `diagnostics` and `logging`.

use std::path::PathBuf;

use config_core::LayeredConfig;

use super::common::SecretMap;

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Diagnostics {
    pub enabled: Option<bool>,
    #[merge(concat)]
    pub flags: Option<Vec<String>>,
    pub otel: Option<OpenTelemetry>,
    pub cache_trace: Option<CacheTrace>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct OpenTelemetry {
    pub enabled: Option<bool>,
    pub endpoint: Option<String>,
    pub protocol: Option<OtelProtocol>,
    pub headers: Option<SecretMap>,
    pub service_name: Option<String>,
    pub traces: Option<bool>,
    pub metrics: Option<bool>,
    pub logs: Option<bool>,
    #[config(range(min = 0, max = 1))]
    pub sample_rate: Option<f64>,
    pub flush_interval_ms: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct CacheTrace {
    pub enabled: Option<bool>,
    #[config(path = "home")]
    pub file_path: Option<PathBuf>,
    pub include_messages: Option<bool>,
    pub include_prompt: Option<bool>,
    pub include_system: Option<bool>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Logging {
    pub level: Option<LogLevel>,
    #[config(path = "home")]
    pub file: Option<PathBuf>,
    pub console_level: Option<LogLevel>,
    pub console_style: Option<ConsoleStyle>,
    #[config(default = "tools")]
    pub redact_sensitive: Redaction,
    #[merge(concat)]
    pub redact_patterns: Option<Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum OtelProtocol {
    #[config(rename = "http/protobuf")]
    HttpProtobuf,
    Grpc,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum LogLevel {
    Silent,
    Fatal,
    Error,
    Warn,
    Info,
    Debug,
    Trace,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum ConsoleStyle {
    Pretty,
    Compact,
    Json,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Redaction {
    Off,
    Tools,
}
