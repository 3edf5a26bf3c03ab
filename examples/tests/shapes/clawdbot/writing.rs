//! Edits, and the cache.

use std::fs;
use std::path::PathBuf;

use agent_config::clawdbot::{self, Cache, Clawdbot, meta};
use config_core::Loader;
use tempfile::TempDir;

use super::world;

/// A state folder on disk whose file sets the port to 1.
fn state(cache_ms: &str) -> (TempDir, PathBuf, Loader<Clawdbot>) {
    let folder = tempfile::tempdir().unwrap();
    let (path, name) = (folder.path().join("clawdbot.json"), folder.path().to_str().unwrap());
    fs::write(&path, "// mine\n{ gateway: { port: 1 } }\n").unwrap();
    let vars = [("HOME", name), ("CLAWDBOT_STATE_DIR", name), ("CLAWDBOT_CONFIG_CACHE_MS", cache_ms)];
    let loader = clawdbot::loader(&[], None).cwd(name).vars(vars).on_warning(|_| {});
    (folder, path, loader)
}

#[test]
fn a_write_stamps_meta_and_keeps_five_backups() {
    let (folder, path, loader) = state("");
    for port in 2..=8 {
        loader.edit().set("gateway.port", port.to_string()).commit().unwrap();
    }
    let backup = |suffix| fs::read_to_string(folder.path().join(format!("clawdbot.json.bak{suffix}")));
    assert!(backup("").unwrap().contains("port: 7") && backup(".4").unwrap().contains("port: 3"));
    assert!(backup(".5").is_err());
    assert!(fs::read_to_string(path).unwrap().starts_with("// mine\n{ gateway: { port: 8 }"));

    let stamp = loader.load().unwrap().into_inner().meta.unwrap();
    assert_eq!(stamp.last_touched_version.unwrap(), meta::RELEASE);
    assert!(humantime::parse_rfc3339(&stamp.last_touched_at.unwrap()).is_ok());
}

#[test]
fn a_write_that_breaks_a_rule_changes_nothing() {
    let (_folder, path, loader) = state("");
    let before = fs::read(&path).unwrap();
    assert!(loader.edit().set("plugins.allow", "nobody").commit().is_err());
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn two_variables_set_the_time_to_live() {
    let millis = |vars: &[_]| Cache::new(world(None, &[], vars)).unwrap().time_to_live().as_millis();
    assert_eq!(millis(&[]), 200);
    let texts = ["", "0", "-5", " 750 ", "soon", "inf"];
    assert_eq!(texts.map(|text| millis(&[("CLAWDBOT_CONFIG_CACHE_MS", text)])), [0, 0, 0, 750, 200, 200]);
    assert_eq!(["0", " "].map(|text| millis(&[("CLAWDBOT_DISABLE_CONFIG_CACHE", text)])), [0, 200]);
}

#[test]
fn the_cache_holds_until_a_write() {
    let (_folder, path, loader) = state("3600000");
    let cache = Cache::new(loader).unwrap();
    fs::write(path, "{ gateway: { port: 2 } }").unwrap();
    assert_eq!(cache.get().gateway_port(None), 1);
    cache.live().edit(|edit| edit.unset("gateway.port")).unwrap();
    assert_eq!(cache.get().gateway_port(None), 18789);
}

#[test]
fn without_the_cache_each_use_reads_the_file() {
    let (_folder, path, loader) = state("0");
    let cache = Cache::new(loader).unwrap();
    for (text, port) in [("{}", 18789), ("{ gateway: { port: 2 } }", 2), ("{ broken", 2)] {
        fs::write(&path, text).unwrap();
        assert_eq!(cache.get().gateway_port(None), port);
    }
    assert!(cache.live().error().is_some());
}
