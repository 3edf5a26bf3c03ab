//! The cache that spares a running gateway from reading the files at each use.

use std::time::Duration;

use config_core::{Error, Live, Loader, Snapshot};

use super::Clawdbot;

/// A config that is read again once it is older than its time to live.
#[derive(Debug, Clone)]
pub struct Cache {
    live: Live<Clawdbot>,
    time_to_live: Duration,
}

impl Cache {
    /// Loads the config. Its variables set the time to live, as they stand at this first load.
    pub fn new(loader: Loader<Clawdbot>) -> Result<Cache, Error> {
        let live = loader.live()?;
        let time_to_live = time_to_live(|name| Some(live.get().variable(name)?.into_inner()));
        // With the cache off, each use sees the files as they are.
        let live = if time_to_live.is_zero() { live.grace(Duration::ZERO) } else { live };
        Ok(Cache { live, time_to_live })
    }

    /// The config. After a bad edit it is the last good one, and [`Live::error`] says why.
    pub fn get(&self) -> Snapshot<Clawdbot> {
        self.live.get_fresh(self.time_to_live)
    }

    /// Zero if the cache is off.
    pub fn time_to_live(&self) -> Duration {
        self.time_to_live
    }

    /// The config behind the cache. Its overrides and [edits](Live::edit) show at once.
    pub fn live(&self) -> &Live<Clawdbot> {
        &self.live
    }
}

fn time_to_live(variable: impl Fn(&str) -> Option<String>) -> Duration {
    if variable("CLAWDBOT_DISABLE_CONFIG_CACHE").is_some_and(|value| !value.trim().is_empty()) {
        return Duration::ZERO;
    }
    let millis = match variable("CLAWDBOT_CONFIG_CACHE_MS").as_deref().map(str::trim) {
        Some("") => 0.0,
        text => {
            text.and_then(|text| text.parse().ok()).filter(|millis: &f64| millis.is_finite()).unwrap_or(200.0)
        }
    };
    // The cast takes a negative number to zero.
    Duration::from_millis(millis as u64)
}
