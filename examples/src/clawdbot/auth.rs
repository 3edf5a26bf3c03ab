//! `auth`: the profiles that sign in to model providers.

use config_core::LayeredConfig;
use serde_json::Number;

use super::common::Map;

#[derive(Debug, Clone, LayeredConfig)]
pub struct Auth {
    pub profiles: Option<Map<AuthProfile>>,
    /// The ids of each provider's profiles, first choice first.
    #[merge(deep(concat))]
    pub order: Option<Map<Vec<String>>>,
    pub cooldowns: Option<Cooldowns>,
}

#[derive(Debug, Clone, LayeredConfig)]
pub struct AuthProfile {
    pub provider: String,
    pub mode: AuthMode,
    pub email: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Cooldowns {
    #[config(range(above = 0))]
    pub billing_backoff_hours: Option<Number>,
    #[config(range(above = 0))]
    pub billing_backoff_hours_by_provider: Option<Map<Number>>,
    #[config(range(above = 0))]
    pub billing_max_hours: Option<Number>,
    #[config(range(above = 0))]
    pub failure_window_hours: Option<Number>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum AuthMode {
    ApiKey,
    Oauth,
    Token,
}
