//! The checks that need to know which plugins there are: their ids, their config, and the ids of channels.

use std::collections::HashSet;

use config_core::{Context, KeyPath, Value};

use super::agents::agent_key;
use super::manifest::{Manifest, installed};
use crate::clawdbot::Clawdbot;
use crate::clawdbot::common::Map;
use crate::clawdbot::plugins::Plugins;

/// The channels that come with Clawdbot. Each is a plugin of the same id.
const BUNDLED_CHANNELS: [&str; 17] = [
    "bluebubbles",
    "discord",
    "googlechat",
    "imessage",
    "line",
    "matrix",
    "mattermost",
    "msteams",
    "nextcloud-talk",
    "nostr",
    "signal",
    "slack",
    "telegram",
    "tlon",
    "whatsapp",
    "zalo",
    "zalouser",
];

const OTHER_BUNDLED_PLUGINS: [&str; 11] = [
    "copilot-proxy",
    "diagnostics-otel",
    "google-antigravity-auth",
    "google-gemini-cli-auth",
    "llm-task",
    "lobster",
    "memory-core",
    "memory-lancedb",
    "open-prose",
    "qwen-portal-auth",
    "voice-call",
];

/// What a heartbeat can go to besides a channel's id.
const OTHER_TARGETS: [&str; 5] = ["last", "none", "imsg", "gchat", "google-chat"];

/// Each plugin and channel that the config names must exist, and a plugin's config must fit its schema.
pub fn plugins_and_channels(config: &Clawdbot, cx: &mut Context<'_>) {
    let installed = installed(config, cx);
    if let Some(plugins) = &config.plugins {
        plugin_ids(plugins, &installed, cx);
        plugin_configs(plugins, &installed, cx);
    }
    let added = installed.values().flat_map(|manifest| &manifest.channels).map(|id| id.trim());
    let channels: HashSet<&str> = added.chain(BUNDLED_CHANNELS).collect();
    for id in config.channels.iter().flat_map(|channels| channels.from_plugins.keys()) {
        if !channels.contains(id.trim()) {
            cx.error(KeyPath::from("channels").join(id), "unknown channel: no plugin adds one with this id");
        }
    }
    heartbeat_targets(config, &channels, cx);
}

fn heartbeat_targets(config: &Clawdbot, channels: &HashSet<&str>, cx: &mut Context<'_>) {
    let own = config.agents.list.iter().flatten().enumerate().map(|(at, agent)| (Some(at), &agent.heartbeat));
    for (index, heartbeat) in own.chain([(None, &config.agents.defaults.heartbeat)]) {
        let Some(target) = heartbeat.as_ref().and_then(|heartbeat| heartbeat.target.as_ref()) else {
            continue;
        };
        if !channels.iter().chain(&OTHER_TARGETS).any(|known| known.eq_ignore_ascii_case(target.trim())) {
            let agent = index.map_or_else(|| "agents.defaults".into(), agent_key);
            cx.error(agent.then("heartbeat.target"), "must be `last`, `none` or the id of a channel");
        }
    }
}

fn plugin_ids(plugins: &Plugins, installed: &Map<Manifest>, cx: &mut Context<'_>) {
    let mut check = |key: KeyPath, id: &str| {
        if !installed.contains_key(id)
            && !BUNDLED_CHANNELS.contains(&id)
            && !OTHER_BUNDLED_PLUGINS.contains(&id)
        {
            cx.error(key, format!("no plugin with the id `{id}` is bundled or installed"));
        }
    };
    for (id, _) in plugins.entries.iter().flatten() {
        check(KeyPath::from("plugins.entries").join(id), id);
    }
    for (key, ids) in [("plugins.allow", &plugins.allow), ("plugins.deny", &plugins.deny)] {
        for (index, id) in ids.iter().flatten().enumerate().filter(|(_, id)| !id.trim().is_empty()) {
            check(KeyPath::from(key).join(index), id.trim());
        }
    }
    let memory = plugins.slots.as_ref().and_then(|slots| slots.memory.as_deref()).map(str::trim);
    if let Some(id) = memory.filter(|id| !id.is_empty() && !id.eq_ignore_ascii_case("none")) {
        check("plugins.slots.memory".into(), id);
    }
}

fn plugin_configs(plugins: &Plugins, installed: &Map<Manifest>, cx: &mut Context<'_>) {
    let [allowed, denied]: [HashSet<_>; 2] =
        [&plugins.allow, &plugins.deny].map(|ids| ids.iter().flatten().map(|id| id.trim()).collect());
    for (id, entry) in plugins.entries.iter().flatten() {
        let Some(config) = &entry.config else { continue };
        let key = KeyPath::from("plugins.entries").join(id).join("config");
        let shut_out = denied.contains(id.as_str()) || !(allowed.is_empty() || allowed.contains(id.as_str()));
        if shut_out || plugins.enabled == Some(false) || entry.enabled == Some(false) {
            cx.warn(&key, "this config has no effect, as its plugin is disabled");
        }
        if let Some(manifest) = installed.get(id) {
            let config = config.iter().map(|(name, value)| (name, value.expose().clone())).collect();
            fits_schema(&config, manifest, &key, cx);
        }
    }
}

fn fits_schema(config: &Value, manifest: &Manifest, key: &KeyPath, cx: &mut Context<'_>) {
    let validator = match jsonschema::options().offline().build(&manifest.config_schema.clone().into()) {
        Ok(validator) => validator,
        Err(error) => return cx.error(key, format!("the plugin's `configSchema` cannot be used: {error}")),
    };
    for error in validator.iter_errors(config) {
        let key = error.instance_path().segments().fold(key.clone(), |key, segment| match segment {
            jsonschema::paths::LocationSegment::Property(name) => key.join(&*name),
            jsonschema::paths::LocationSegment::Index(index) => key.join(index),
        });
        // The value may be a credential.
        cx.error(key, error.masked_with("the value"));
    }
}
