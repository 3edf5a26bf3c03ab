//! An agent's `heartbeat`.

use config_core::{Context, LayeredConfig};

#[derive(Debug, Clone, Default, LayeredConfig)]
#[config(rename_all = "camelCase", validate = has_an_interval)]
pub struct Heartbeat {
    /// A number with an optional unit: `ms`, `s`, `m`, `h` or `d`. Minutes if it has none.
    pub every: Option<String>,
    pub active_hours: Option<ActiveHours>,
    pub model: Option<String>,
    pub session: Option<String>,
    pub include_reasoning: Option<bool>,
    /// `last`, `none` or the id of a channel.
    pub target: Option<String>,
    pub to: Option<String>,
    pub prompt: Option<String>,
    pub ack_max_chars: Option<u64>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(validate = are_times_of_day)]
pub struct ActiveHours {
    /// `HH:MM`.
    pub start: Option<String>,
    /// `HH:MM`, up to `24:00`.
    pub end: Option<String>,
    pub timezone: Option<String>,
}

fn has_an_interval(heartbeat: &Heartbeat, cx: &mut Context<'_>) {
    let Some(every) = heartbeat.every.as_ref().filter(|every| !every.is_empty()) else { return };
    let every = every.trim().to_lowercase();
    let number =
        ["ms", "s", "m", "h", "d"].iter().find_map(|unit| every.strip_suffix(unit)).unwrap_or(&every);
    if !number.splitn(2, '.').all(is_digits) {
        cx.error("every", "must be one number with an optional unit (ms, s, m, h or d), such as 90m");
    }
}

fn are_times_of_day(hours: &ActiveHours, cx: &mut Context<'_>) {
    for (key, time, latest) in [("start", &hours.start, "23:59"), ("end", &hours.end, "24:00")] {
        let Some(time) = time.as_deref().filter(|time| !time.is_empty()) else { continue };
        let is_pair = |part: &str| part.len() == 2 && is_digits(part);
        let well_formed = time
            .split_once(':')
            .is_some_and(|(hour, minute)| is_pair(hour) && is_pair(minute) && minute < "60");
        if !well_formed || time > latest {
            cx.error(key, format!("must be a time from 00:00 to {latest}, as HH:MM"));
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
