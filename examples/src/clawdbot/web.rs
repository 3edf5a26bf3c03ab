//! `web`.

use std::num::NonZeroU64;

use config_core::LayeredConfig;
use serde_json::Number;

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Web {
    pub enabled: Option<bool>,
    pub heartbeat_seconds: Option<NonZeroU64>,
    pub reconnect: Option<Reconnect>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Reconnect {
    #[config(range(above = 0))]
    pub initial_ms: Option<Number>,
    #[config(range(above = 0))]
    pub max_ms: Option<Number>,
    #[config(range(above = 0))]
    pub factor: Option<Number>,
    #[config(range(min = 0, max = 1))]
    pub jitter: Option<f64>,
    pub max_attempts: Option<u64>,
}
