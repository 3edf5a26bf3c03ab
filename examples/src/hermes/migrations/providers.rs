//! Version 12: the list `custom_providers` becomes the map `providers`.

use config_core::{KeyPath, Migration, Value, json};

use super::text;

pub fn custom_providers(file: &mut Migration<'_>) {
    let (list, providers) = (KeyPath::from("custom_providers"), KeyPath::from("providers"));
    let (mut moved, mut left) = (0, 0);
    while file.has(list.join(left)) {
        let entry = list.join(left);
        let Some((url_key, name)) = identify(file, &entry) else {
            left += 1;
            continue;
        };
        let mut key = providers.join(&name);
        for number in moved.. {
            if !file.has(&key) {
                break;
            }
            key = providers.join(format!("{name}-{number}"));
        }
        if file.rename(entry, &key) {
            respell(file, &key, url_key);
            moved += 1;
        } else {
            left += 1;
        }
    }
    if moved > 0 && left == 0 {
        file.remove(list);
    }
}

/// The key that holds an entry's URL, and the entry's name in the map. `None` without a valid URL.
fn identify(file: &Migration<'_>, entry: &KeyPath) -> Option<(&'static str, String)> {
    let (url_key, url) = ["base_url", "baseUrl", "url", "api"].into_iter().find_map(|key| {
        Some((key, text(file, entry.join(key)).filter(|url| host(url).is_some() || url.contains("${"))?))
    })?;
    let name = text(file, entry.join("name")).unwrap_or_default().replace(['(', ')'], "");
    let words: Vec<_> = name.split([' ', '-']).filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { host(&url)?.replace('.', "-") } else { words.join("-") };
    Some((url_key, name.to_lowercase()))
}

/// The host of a URL that may hold `${NAME}`, which a URL parser would refuse.
fn host(url: &str) -> Option<&str> {
    let (_, rest) = url.split_once("://").filter(|(scheme, _)| !scheme.is_empty())?;
    let address = rest.split(['/', '?', '#']).next()?.rsplit('@').next()?;
    let host = match address.strip_prefix('[') {
        Some(ipv6) => ipv6.split(']').next(),
        None => address.split(':').next(),
    };
    host.filter(|host| !host.is_empty())
}

/// Gives a moved entry's keys their new names.
fn respell(file: &mut Migration<'_>, entry: &KeyPath, url_key: &str) {
    if url_key != "api" {
        file.remove(entry.join("api"));
        file.rename(entry.join(url_key), entry.join("api"));
    }
    if file.is_set(entry.join("model")) {
        file.remove(entry.join("defaultModel"));
        file.remove(entry.join("default_model"));
        file.rename(entry.join("model"), entry.join("default_model"));
    }
    for key in ["api_mode", "apiMode"] {
        file.rename(entry.join(key), entry.join("transport"));
    }
    for key in ["api_key", "apiKey"].map(|key| entry.join(key)) {
        if matches!(text(file, &key).as_deref(), Some("no-key" | "no-key-required")) {
            file.remove(key);
        }
    }
    let models = entry.join("models");
    let named =
        file.items(&models).and_then(|items| items.iter().map(|item| named_model(file, item)).collect());
    if let Some(named) = named {
        file.set(models, Value::Object(named));
    }
}

/// An item of `models` as an entry of the map. If one has no name, the list stays a list.
fn named_model(file: &Migration<'_>, item: &KeyPath) -> Option<(String, Value)> {
    if let Some(name) = text(file, item) {
        return Some((name, json!({})));
    }
    let (key, name) = ["id", "name"].into_iter().find_map(|key| Some((key, text(file, item.join(key))?)))?;
    let mut details = file.get(item)?;
    details.as_object_mut()?.shift_remove(key);
    Some((name, details))
}
