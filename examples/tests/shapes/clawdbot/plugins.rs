//! Installed plugins and their manifests.

use agent_config::clawdbot::Clawdbot;
use config_core::{Loader, json};

use super::{FILE, faults, file, world};

const INSTALLED: &str = "/home/me/.clawdbot/extensions/any-name/clawdbot.plugin.json";
const PIGEON: &str = r#"{ "id": "pigeon", "name": "Pigeon post", "channels": ["loft"], "configSchema": {
    "properties": { "birds": { "type": "array", "items": { "type": "integer" } } } } }"#;

fn with_manifest(path: &str, manifest: &str, config: &str) -> Loader<Clawdbot> {
    world(None, &[(FILE, config), (path, manifest)], &[])
}

#[test]
fn a_plugin_brings_its_id_and_channels_from_each_place() {
    let config = "{ plugins: { allow: ['pigeon'], load: { paths: ['~'] } }, channels: { loft: { any: 1 } },
                    agents: { defaults: { workspace: '/work', heartbeat: { target: 'Loft' } } } }";
    let places = [
        INSTALLED,
        "/work/.clawdbot/extensions/p/clawdbot.plugin.json",
        "/home/me/clawdbot.plugin.json",
        "/home/me/p/clawdbot.plugin.json",
    ];
    for place in places {
        assert_eq!(faults(with_manifest(place, PIGEON, config)), [""; 0], "{place}");
    }
    assert_eq!(
        faults(with_manifest("/home/me/too/deep/clawdbot.plugin.json", PIGEON, config)),
        ["plugins.allow[0]", "channels.loft", "agents.defaults.heartbeat.target"]
    );
}

#[test]
fn a_load_path_must_exist() {
    assert_eq!(faults(file("{ plugins: { load: { paths: ['~', '/gone'] } } }")), ["plugins.load.paths[1]"]);
}

#[test]
fn config_must_fit_the_schema_and_is_not_repeated() {
    let config = "{ plugins: { entries: { pigeon: { config: { birds: [3, 'hunter2'] } } } } }";
    let loader = with_manifest(INSTALLED, PIGEON, config);
    assert_eq!(faults(loader.clone()), ["plugins.entries.pigeon.config.birds[1]"]);
    let report = loader.load().unwrap_err().to_string();
    assert!(report.contains("integer") && !report.contains("hunter2"), "{report}");
}

#[test]
fn the_settings_of_plugins_and_skills_are_masked() {
    let config = file(
        "{ plugins: { entries: { 'voice-call': { enabled: true, config: { twilio: { authToken: 'hush' } } } } },
           channels: { matrix: { accessToken: 'hush' } }, skills: { entries: { s: { config: { key: 'hush' } } } } }",
    );
    let config = config.set("channels.matrix.accessToken=hush-too").load().unwrap();
    assert_eq!(config.to_revealed()["channels"]["matrix"]["accessToken"], "hush-too");
    assert_eq!(
        config.to_masked()["plugins"]["entries"]["voice-call"],
        json!({ "enabled": true, "config": { "twilio": { "authToken": "********" } } })
    );
    let views = format!("{} {:?} {}", config.to_masked(), *config, config.explain("").unwrap());
    assert!(!views.contains("hush"), "{views}");
}

#[test]
fn config_of_a_disabled_plugin_warns() {
    let warnings = ["", "enabled: false,", "deny: ['pigeon'],", "allow: ['lobster'],"].map(|switch| {
        let config = format!("{{ plugins: {{ {switch} entries: {{ pigeon: {{ config: {{}} }} }} }} }}");
        with_manifest(INSTALLED, PIGEON, &config).load().unwrap().warnings().len()
    });
    assert_eq!(warnings, [0, 1, 1, 1]);
}

#[test]
fn a_broken_manifest_is_named() {
    for manifest in ["{", "", r#"{ "id": "a" }"#, r#"{ "id": " ", "configSchema": {} }"#] {
        let report = with_manifest(INSTALLED, manifest, "{}").load().unwrap_err().to_string();
        assert!(report.contains(INSTALLED), "{report}");
    }
}

#[test]
fn a_schema_is_compiled_only_for_a_plugin_that_has_config() {
    let manifest = r#"{ "id": "a", "configSchema": { "type": 7 } }"#;
    let faults_with = |config| faults(with_manifest(INSTALLED, manifest, config));
    assert_eq!(faults_with("{ plugins: { entries: { a: {} } } }"), [""; 0]);
    assert_eq!(faults_with("{ plugins: { entries: { a: { config: {} } } } }"), ["plugins.entries.a.config"]);
}
