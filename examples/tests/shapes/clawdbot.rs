//! The Clawdbot shape.

mod legacy;
mod plugins;
mod rules;
#[cfg(unix)]
mod shell;
mod writing;

use agent_config::clawdbot::{self, Clawdbot};
use config_core::{Loader, Value, json};

const FILE: &str = "/home/me/.clawdbot/clawdbot.json";

/// A loader that sees only these files and variables, for a user at `/home/me`.
fn world(profile: Option<&str>, files: &[(&str, &str)], vars: &[(&str, &str)]) -> Loader<Clawdbot> {
    clawdbot::loader(&[], profile)
        .cwd("/srv")
        .vars([("HOME", "/home/me")].iter().chain(vars).copied())
        .files(files.iter().copied())
        .on_warning(|_| {})
}

fn file(text: &str) -> Loader<Clawdbot> {
    world(None, &[(FILE, text)], &[])
}

#[track_caller]
fn shown(loader: Loader<Clawdbot>) -> Value {
    loader.load().unwrap().to_revealed()
}

/// The keys that a load reports errors on.
fn faults(loader: Loader<Clawdbot>) -> Vec<String> {
    let Err(error) = loader.load() else { return Vec::new() };
    let errors = error.diagnostics().iter().filter(|problem| problem.is_error());
    errors.map(|problem| problem.key().to_string()).collect()
}

#[test]
fn the_sample_loads_quietly_and_shows_no_secret() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/clawdbot/clawdbot.json");
    let config = clawdbot::loader(&[sample.into()], None).vars([("HOME", "/home/me")]).load().unwrap();
    assert!(config.warnings().is_empty());
    assert_eq!(config.to_revealed()["channels"]["telegram"]["botToken"], "sample-telegram-token");
    assert_eq!(config.to_masked()["tools"]["deny"], json!(["exec", "browser"]));
    assert!(!format!("{config:?} {:?}", *config).contains("sample-"));
}

#[test]
fn a_missing_file_gives_the_defaults() {
    let defaults = json!({
        "agents": { "defaults": {
            "compaction": { "mode": "safeguard" }, "maxConcurrent": 4, "subagents": { "maxConcurrent": 8 },
        } },
        "messages": { "ackReactionScope": "group-mentions" },
        "commands": { "native": "auto", "nativeSkills": "auto" },
    });
    assert_eq!(shown(world(None, &[], &[])), defaults);
}

#[test]
fn the_file_is_found_by_variables_then_by_profile() {
    let files = [
        (FILE, "{ gateway: { port: 1 } }"),
        ("/home/me/.clawdbot-lab/clawdbot.json", "{ gateway: { port: 2 } }"),
        ("/srv/state/clawdbot.json", "{ gateway: { port: 3 } }"),
        ("/home/me/bot.conf", "{ gateway: { port: 4 } }"),
    ];
    let port = |profile, vars: &[_]| world(profile, &files, vars).load().unwrap().gateway_port(None);
    assert_eq!(port(Some("Default"), &[]), 1);
    assert_eq!(port(Some("lab"), &[("CLAWDBOT_STATE_DIR", " ")]), 2);
    assert_eq!(port(Some("lab"), &[("CLAWDBOT_STATE_DIR", " state ")]), 3);
    assert_eq!(port(Some("lab"), &[("CLAWDBOT_CONFIG_PATH", "~/bot.conf")]), 4);
    assert_eq!(port(Some("new"), &[]), 18789);
    assert!(world(Some("x/../.clawdbot"), &files, &[]).load().is_err());
}

#[test]
fn the_port_variable_beats_the_key_if_it_is_a_port() {
    let config = file("{ gateway: { port: 81 } }").load().unwrap();
    assert_eq!([" 82 ", "0", "high"].map(|text| config.gateway_port(Some(text))), [82, 81, 81]);
}

#[test]
fn variables_rank_from_the_process_down_to_the_env_block() {
    let config = "{ env: { D: 'inline', vars: { A: 'x', B: 'x', C: 'x', D: 'x', E: 'vars' } },
                    talk: { voiceId: '${A} ${B} ${C} ${D} ${E}' } }";
    let files = [
        ("/srv/.env", "CLAWDBOT_STATE_DIR=/state\nA=x\nB=cwd"),
        ("/state/.env", "A=x\nB=x\nC=state\nELEVENLABS_API_KEY=voice-key"),
        ("/state/clawdbot.json", config),
    ];
    let talk = &shown(world(None, &files, &[("A", "process")]))["talk"];
    assert_eq!(*talk, json!({ "voiceId": "process cwd state inline vars", "apiKey": "voice-key" }));
    assert!(world(None, &[], &[("ELEVENLABS_API_KEY", "voice-key")]).load().unwrap().talk.is_none());
}

#[test]
fn includes_join_lists_at_any_depth() {
    let part = "{ auth: { order: { p: ['a'] } }, broadcast: { peer: ['a'] },
                  channels: { telegram: { capabilities: ['a'] }, line: { deep: { ids: ['a'] } } },
                  skills: { entries: { s: { config: { ids: ['a'] } } } } }";
    let root = part.replacen('{', "{ $include: 'part',", 1).replace("'a'", "'b'");
    let config = shown(world(None, &[(FILE, &root), ("/home/me/.clawdbot/part", part)], &[]));
    let lists = [
        "/auth/order/p",
        "/broadcast/peer",
        "/channels/telegram/capabilities",
        "/channels/line/deep/ids",
        "/skills/entries/s/config/ids",
    ];
    for list in lists {
        assert_eq!(config.pointer(list), Some(&json!(["a", "b"])), "{list}");
    }
}

#[test]
fn a_tilde_expands_only_in_file_paths() {
    let config = shown(file(
        "{ logging: { file: ' ~/a/../log/ ' }, hooks: { path: '~/in', transformsDir: './t' },
           tools: { exec: { pathPrepend: ['~'] } } }",
    ));
    assert_eq!(config["logging"]["file"], "/home/me/log");
    assert_eq!(config["hooks"], json!({ "path": "~/in", "transformsDir": "./t" }));
    assert_eq!(config["tools"]["exec"]["pathPrepend"], json!(["/home/me"]));
}

#[test]
fn a_misspelt_channel_exposes_no_token() {
    let report = file("{ channels: { telgram: { botToken: 'hunter2' } } }").load().unwrap_err().to_string();
    assert!(report.contains("channels.telgram") && !report.contains("hunter2"), "{report}");
}
