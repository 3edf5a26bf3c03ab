//! The defaults that depend on other keys: those for Anthropic's models, and the aliases of well-known ones.

use config_core::Context;

use crate::clawdbot::Clawdbot;
use crate::clawdbot::agents::context::PruningMode;
use crate::clawdbot::agents::defaults::{AgentDefaults, ModelEntry};
use crate::clawdbot::auth::{Auth, AuthMode};
use crate::clawdbot::load::trimmed_var;

const ALIASES: [(&str, &str); 6] = [
    ("opus", "anthropic/claude-opus-4-5"),
    ("sonnet", "anthropic/claude-sonnet-4-5"),
    ("gpt", "openai/gpt-5.2"),
    ("gpt-mini", "openai/gpt-5-mini"),
    ("gemini", "google/gemini-3-pro-preview"),
    ("gemini-flash", "google/gemini-3-flash-preview"),
];

#[derive(Clone, Copy, PartialEq)]
enum Credentials {
    ApiKey,
    OAuth,
}

/// Fills in pruning, the heartbeat and prompt caching when there are credentials for Anthropic.
pub fn anthropic_defaults(config: &mut Clawdbot, cx: &mut Context<'_>) {
    let from_profiles = config.auth.as_ref().and_then(credentials_of_profiles);
    let Some(credentials) = from_profiles
        .or_else(|| trimmed_var(cx, "ANTHROPIC_OAUTH_TOKEN").map(|_| Credentials::OAuth))
        .or_else(|| trimmed_var(cx, "ANTHROPIC_API_KEY").map(|_| Credentials::ApiKey))
    else {
        return;
    };
    let defaults = &mut config.agents.defaults;
    let pruning = defaults.context_pruning.get_or_insert_default();
    if pruning.mode.is_none() {
        pruning.mode = Some(PruningMode::CacheTtl);
        pruning.ttl.get_or_insert_with(|| "1h".to_owned());
    }
    let every = if credentials == Credentials::OAuth { "1h" } else { "30m" };
    defaults.heartbeat.get_or_insert_default().every.get_or_insert_with(|| every.to_owned());
    if credentials == Credentials::ApiKey {
        cache_prompts(defaults);
    }
}

/// The kind of the first Anthropic profile in `order`, or else the kind that all of them share.
fn credentials_of_profiles(auth: &Auth) -> Option<Credentials> {
    let profiles = auth.profiles.as_ref()?;
    let kind_of = |id: &String| {
        let profile = profiles.get(id).filter(|profile| profile.provider == "anthropic")?;
        Some(if profile.mode == AuthMode::ApiKey { Credentials::ApiKey } else { Credentials::OAuth })
    };
    let order = auth.order.as_ref().and_then(|order| order.get("anthropic"));
    order.into_iter().flatten().find_map(kind_of).or_else(|| {
        let mut kinds = profiles.keys().filter_map(kind_of);
        kinds.next().filter(|first| kinds.all(|kind| kind == *first))
    })
}

fn cache_prompts(defaults: &mut AgentDefaults) {
    if let Some(id) = defaults.model.as_ref().and_then(|model| anthropic_id(unalias(model.primary.as_ref()?)))
    {
        defaults.models.get_or_insert_default().entry(id).or_default();
    }
    for (_, entry) in defaults.models.iter_mut().flatten().filter(|(id, _)| anthropic_id(id).is_some()) {
        let ttl = entry.params.get_or_insert_default().entry("cacheControlTtl".to_owned()).or_default();
        if !ttl.is_string() {
            *ttl = "1h".into();
        }
    }
}

fn unalias(model: &str) -> &str {
    ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(model.trim())).map_or(model, |(_, id)| id)
}

/// The full id of a model, if it is Anthropic's. One with no provider is.
fn anthropic_id(model: &str) -> Option<String> {
    let (provider, name) = model.split_once('/').unwrap_or(("anthropic", model));
    let name = match name.trim().to_lowercase().as_str() {
        "" => return None,
        "opus-4.5" => "claude-opus-4-5",
        "sonnet-4.5" => "claude-sonnet-4-5",
        _ => name.trim(),
    };
    provider.trim().eq_ignore_ascii_case("anthropic").then(|| format!("anthropic/{name}"))
}

/// Gives each well-known model that is listed its usual alias, unless it has one.
pub fn model_aliases(config: &mut Clawdbot, _: &mut Context<'_>) {
    let Some(models) = &mut config.agents.defaults.models else { return };
    for (usual, id) in ALIASES {
        if let Some(ModelEntry { alias: alias @ None, .. }) = models.get_mut(id) {
            *alias = Some(usual.to_owned());
        }
    }
}
