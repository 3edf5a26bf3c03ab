//! The keys of earlier releases. Each file is migrated in memory, with a warning for each old key.

mod agents;
mod routing;

use config_core::{KeyPath, Migration};

pub(super) use self::agents::{agent, identity, models};
pub(super) use self::routing::routing;

/// `provider` and `accountID` in the `match` of a binding or of a send rule.
pub(super) fn matches(file: &mut Migration<'_>) {
    let renames = [
        ("bindings", "provider", "channel"),
        ("bindings", "accountID", "accountId"),
        ("routing.bindings", "provider", "channel"),
        ("routing.bindings", "accountID", "accountId"),
        ("session.sendPolicy.rules", "provider", "channel"),
    ];
    for (list, old, new) in renames {
        for item in file.items(list).unwrap_or_default() {
            let (old, new) = (item.join("match").join(old), item.join("match").join(new));
            // Beside the new key the old one stays, and is an error: the two may disagree.
            if let (Some(value), None) = (trimmed(file, &old), trimmed(file, &new)) {
                file.remove(&new);
                if file.text(&old).as_ref() != Some(&value) {
                    file.set(&old, value);
                }
                file.rename(old, new);
            }
        }
    }
}

/// The channels that stood at the top level, and the keys that moved into them.
pub(super) fn channels(file: &mut Migration<'_>) {
    for name in ["whatsapp", "telegram", "discord", "slack", "signal", "imessage", "msteams"] {
        file.merge(name, KeyPath::from("channels").join(name));
    }
    let mention = |channel: &str| {
        KeyPath::from("channels").join(channel).join("groups").join("*").join("requireMention")
    };
    if file.is_set("channels.whatsapp") {
        file.rename("routing.allowFrom", "channels.whatsapp.allowFrom");
        file.copy("routing.groupChat.requireMention", mention("whatsapp"));
    } else {
        file.remove("routing.allowFrom");
    }
    file.copy("routing.groupChat.requireMention", mention("imessage"));
    file.rename("routing.groupChat.requireMention", mention("telegram"));
    file.rename("channels.telegram.requireMention", mention("telegram"));
}

pub(super) fn gateway_token(file: &mut Migration<'_>) {
    if file.rename("gateway.token", "gateway.auth.token") {
        file.fill("gateway.auth.mode", "token");
    }
}

pub(super) fn claude_cli_profile(file: &mut Migration<'_>) {
    let mode = KeyPath::from("auth.profiles").join("anthropic:claude-cli").join("mode");
    if file.text(&mode).is_some_and(|mode| mode.trim().eq_ignore_ascii_case("token")) {
        file.set(mode, "oauth");
    }
}

pub(super) fn tts_switch(file: &mut Migration<'_>) {
    let (old, new) = ("messages.tts.enabled", "messages.tts.auto");
    if let Some(enabled) = file.boolean(old).filter(|_| !file.is_set(new)) {
        file.set(old, if enabled { "always" } else { "off" });
    }
    file.rename(old, new);
}

/// The text of a scalar, trimmed, unless it is blank.
fn trimmed(file: &Migration<'_>, key: impl Into<KeyPath>) -> Option<String> {
    file.text(key).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn remove_if_empty(file: &mut Migration<'_>, key: &str) {
    if file.keys(key).is_some_and(|keys| keys.is_empty()) {
        file.remove(key);
    }
}
