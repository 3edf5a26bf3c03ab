//! The migration steps that [`Hermes`](super::Hermes) lists. Versions 15 and 23 only wrote defaults, so they need none.

mod plugins;
mod providers;

use config_core::{KeyPath, Migration, Value};

pub(super) use plugins::installed_plugins;
pub(super) use providers::custom_providers;

const VERIFY_ON_STOP: &str = "agent.verify_on_stop";

/// A scalar's trimmed text, unless it is blank.
fn text(file: &Migration<'_>, key: impl Into<KeyPath>) -> Option<String> {
    file.text(key).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn says(file: &Migration<'_>, key: impl Into<KeyPath>, word: &str) -> bool {
    text(file, key).is_some_and(|text| text.eq_ignore_ascii_case(word))
}

fn is_blank(file: &Migration<'_>, key: &str) -> bool {
    !file.is_set(key) || file.text(key).is_some_and(|text| text.trim().is_empty())
}

/// Moves a value unless it is blank, over a target that is blank. The old key goes either way.
fn fill_blank(file: &mut Migration<'_>, from: &str, to: &str) {
    if is_blank(file, from) {
        file.remove(from);
        return;
    }
    if file.is_set(to) && is_blank(file, to) {
        // A move takes the place of a null. Removing the key would warn that it is no longer used.
        file.set(to, Value::Null);
    }
    file.rename(from, to);
}

/// Every version: the old spellings of the keys of `model`.
pub(super) fn model_keys(file: &mut Migration<'_>) {
    for (from, to) in [
        ("provider", "model.provider"),
        ("base_url", "model.base_url"),
        ("context_length", "model.context_length"),
        ("api_base", "model.base_url"),
        ("model.api_base", "model.base_url"),
        ("model.model", "model.default"),
        ("model.name", "model.default"),
    ] {
        if !is_blank(file, from) && file.text("model").is_some() {
            file.rename("model", "model.default");
        }
        fill_blank(file, from, to);
    }
}

/// Version 4: two variables become `display.tool_progress`.
pub(super) fn tool_progress(file: &mut Migration<'_>) {
    let mut word = |name| file.context().var(name).unwrap_or_default().trim().to_lowercase();
    let (enabled, mode) = (word("HERMES_TOOL_PROGRESS"), word("HERMES_TOOL_PROGRESS_MODE"));
    let mode = match (enabled.as_str(), mode.as_str()) {
        ("false" | "0" | "no", _) => "off",
        (_, mode @ ("new" | "verbose")) => mode,
        _ => return,
    };
    if !file.has("display.tool_progress") {
        file.fill("display.tool_progress", mode);
    }
}

/// Version 5: a variable becomes `timezone`.
pub(super) fn timezone(file: &mut Migration<'_>) {
    if let Some(zone) = file.context().var("HERMES_TIMEZONE").filter(|_| !file.has("timezone")) {
        file.fill("timezone", zone.trim());
    }
}

/// Version 9.
pub(super) fn anthropic_token(file: &mut Migration<'_>) {
    warn_of_variable(file, "ANTHROPIC_TOKEN", 9);
}

/// Version 13.
pub(super) fn model_variables(file: &mut Migration<'_>) {
    warn_of_variable(file, "LLM_MODEL", 13);
    warn_of_variable(file, "OPENAI_MODEL", 13);
}

/// Hermes blanks these variables in `.env`, which can destroy a token that is in use.
fn warn_of_variable(file: &mut Migration<'_>, name: &str, version: u32) {
    let cx = file.context();
    if cx.var(name).is_some() {
        cx.warn("", format!("Hermes clears {name} at version {version}; remove it if you no longer need it"));
    }
}

/// Version 14: `stt.model` moves to its provider, unless that is local and has no such model.
pub(super) fn stt_model(file: &mut Migration<'_>) {
    const LOCAL_MODELS: &str = "tiny tiny.en base base.en small small.en medium medium.en large large-v1 large-v2 \
        large-v3 large-v3-turbo turbo distil-small.en distil-medium.en distil-large-v2 distil-large-v3 distil-large-v3.5";
    let provider = text(file, "stt.provider").filter(|provider| provider != "local_command");
    let provider = provider.as_deref().unwrap_or("local");
    let fits = |model: String| provider != "local" || LOCAL_MODELS.split(' ').any(|known| known == model);
    if text(file, "stt.model").is_some_and(fits) {
        file.rename("stt.model", KeyPath::from("stt").join(provider).join("model"));
    } else {
        file.remove("stt.model");
    }
}

/// Version 16: each override is copied to its platform.
pub(super) fn platform_progress(file: &mut Migration<'_>) {
    let (overrides, platforms) =
        (KeyPath::from("display.tool_progress_overrides"), KeyPath::from("display.platforms"));
    for platform in file.keys(&overrides).unwrap_or_default() {
        let to = platforms.join(&platform).join("tool_progress");
        if !file.has(&to) {
            file.copy(overrides.join(platform), to);
        }
    }
}

/// Version 17: the summary model becomes an auxiliary task.
pub(super) fn summary_model(file: &mut Migration<'_>) {
    if says(file, "compression.summary_provider", "auto") {
        file.remove("compression.summary_provider");
    }
    if !is_blank(file, "compression.summary_provider") && says(file, "auxiliary.compression.provider", "auto")
    {
        file.remove("auxiliary.compression.provider");
    }
    for key in ["model", "provider", "base_url"] {
        let from = format!("compression.summary_{key}");
        if let Some(trimmed) =
            text(file, &*from).filter(|trimmed| Some(trimmed) != file.text(&*from).as_ref())
        {
            file.set(&*from, trimmed);
        }
        fill_blank(file, &from, &format!("auxiliary.compression.{key}"));
    }
}

/// Version 25: the old default gives way to the new.
pub(super) fn catalog_ttl(file: &mut Migration<'_>) {
    if file.get("model_catalog.ttl_hours").and_then(|hours| hours.as_f64()) == Some(24.0) {
        file.set("model_catalog.ttl_hours", 1);
    }
}

/// Version 29: a mode becomes a switch.
pub(super) fn write_approval(file: &mut Migration<'_>) {
    for section in ["memory", "skills"].map(KeyPath::from) {
        let mode = section.join("write_mode");
        if file.has(&mode) {
            file.set(&mode, says(file, &mode, "approve"));
            file.rename(mode, section.join("write_approval"));
        }
    }
}

/// Version 31: existing users do not get `auto`.
pub(super) fn verify_auto(file: &mut Migration<'_>) {
    if says(file, VERIFY_ON_STOP, "auto") {
        file.set(VERIFY_ON_STOP, false);
    }
    file.fill(VERIFY_ON_STOP, false);
}

/// Version 32: nor do they keep `true`.
pub(super) fn verify_true(file: &mut Migration<'_>) {
    if file.boolean(VERIFY_ON_STOP) == Some(true) {
        file.set(VERIFY_ON_STOP, false);
    }
}

/// Version 33: two limits become one, the higher.
pub(super) fn async_children(file: &mut Migration<'_>) {
    const OLD: &str = "delegation.max_async_children";
    const NEW: &str = "delegation.max_concurrent_children";
    const DEFAULT: i64 = 3;
    let number = |key| file.get(key)?.as_i64().or_else(|| text(file, key)?.parse().ok());
    let current = if file.is_set(NEW) { number(NEW) } else { Some(DEFAULT) };
    if number(OLD).zip(current).is_some_and(|(old, current)| old > current.max(DEFAULT)) {
        file.remove(NEW);
        file.rename(OLD, NEW);
    } else {
        file.remove(OLD);
    }
}
