//! The defaults and checks that span keys.

use config_core::json;

use super::{FILE, faults, file, shown, world};

/// Puts each value in place of the `@` in `template`. The good ones must load, and the bad ones fail on `key` alone.
#[track_caller]
fn judge(template: &str, key: &str, good: &[&str], bad: &[&str]) {
    let faults_with = |value| faults(file(&template.replace('@', &json!(value).to_string())));
    for value in good {
        assert_eq!(faults_with(value), [""; 0], "{value:?}");
    }
    for value in bad {
        assert_eq!(faults_with(value), [key], "{value:?}");
    }
}

#[test]
fn heartbeats() {
    let check = |keys: &str, key: &str, good: &[&str], bad: &[&str]| {
        let template = format!("{{ agents: {{ list: [{{ id: 'a', heartbeat: {{ {keys} }} }}] }} }}");
        judge(&template, &format!("agents.list[0].heartbeat.{key}"), good, bad);
    };
    check(
        "every: @",
        "every",
        &["", "5", " 1.5H ", "250ms"],
        &[" ", "m", "1.", "-1s", "1 h", "1h5m", "1.2.3"],
    );
    check("activeHours: { start: @ }", "activeHours.start", &["00:00", "23:59"], &["24:00", "9:00", "10:60"]);
    check("activeHours: { end: @ }", "activeHours.end", &["24:00"], &["24:01", "noon"]);
    check("target: @", "target", &[" LAST ", "imsg", "Matrix"], &["", "pigeon", "defaults"]);
}

#[test]
fn programs() {
    let (good, bad) = (["signal-cli", " ./a b ", "~/bin/x", "C:\\x y"], ["", "-x", "a b", "/a;b", "~/$x"]);
    judge("{ channels: { signal: { cliPath: @ } } }", "channels.signal.cliPath", &good, &bad);
    judge(
        "{ audio: { transcription: { command: [@, '$;'] } } }",
        "audio.transcription.command[0]",
        &good,
        &bad,
    );

    let files = [("/o'b/.clawdbot/clawdbot.json", "{ channels: { imessage: { cliPath: '~/imsg' } } }")];
    assert_eq!(
        shown(world(None, &files, &[("HOME", "/o'b")]))["channels"]["imessage"]["cliPath"],
        "/o'b/imsg"
    );
}

#[test]
fn avatars() {
    judge(
        "{ agents: { list: [{ id: 'first' }, { id: 'Odd Job', identity: { avatar: @ } }] } }",
        "agents.list[1].identity.avatar",
        &["", "DATA:x", "https://example.org/a", "a/../b.png", "/home/me/clawd-odd-job/a.png"],
        &["~/clawd-odd-job/a.png", "file:///a", "../a.png", "/home/me/clawd/a.png"],
    );
}

#[test]
fn agent_folders() {
    judge(
        "{ agents: { list: [{ id: 'a', agentDir: @ }, { id: 'A' }, { id: 'B c' }] },
           bindings: [{ agentId: 'bound', match: { channel: 'slack' } }] }",
        "agents.list[0].agentDir",
        &["", "~/.clawdbot/agents/a/agent", "~/.clawdbot/agents/main/agent"],
        &["~/.clawdbot/agents/b-c/agent/", "../home/me/.clawdbot/agents/bound/agent"],
    );
}

#[test]
fn broadcasts_name_listed_agents() {
    judge(
        "{ agents: { list: [{ id: 'a' }] }, broadcast: { peer: ['a', @] } }",
        "broadcast.peer[1]",
        &["a"],
        &["A"],
    );
}

#[test]
fn an_open_account_lists_everyone_itself() {
    judge(
        "{ channels: { signal: { allowFrom: ['*'], accounts: { b: { dmPolicy: 'open', allowFrom: [7, @] } } } } }",
        "channels.signal.accounts.b.allowFrom",
        &[" * "],
        &["**"],
    );
    let slack = "{ channels: { slack: { dm: { policy: @ } } } }";
    judge(slack, "channels.slack.dm.allowFrom", &["pairing"], &["open"]);
}

#[test]
fn slack_accounts_inherit_the_mode_and_the_secret() {
    judge(
        "{ channels: { slack: { mode: 'http', signingSecret: 's', accounts: {
            heir: {}, off: { enabled: false, signingSecret: '' }, own: { signingSecret: @ } } } } }",
        "channels.slack.accounts.own.signingSecret",
        &["t"],
        &[""],
    );
}

#[test]
fn telegram_commands() {
    judge(
        "{ channels: { telegram: { customCommands: [{ command: @, description: 'd' }] } } }",
        "channels.telegram.customCommands[0].command",
        &[" / Bins_2 ", &"a".repeat(32)],
        &["/", "//a", "a-b", &"a".repeat(33)],
    );
}

#[test]
fn a_model_is_completed() {
    let config = shown(file(
        "{ models: { providers: { p: { baseUrl: 'u', models: [
            { id: 'a', name: 'a', contextWindow: 900 }, { id: 'b', name: 'b', input: ['image'] }] } } } }",
    ));
    let models = &config["models"]["providers"]["p"]["models"];
    assert_eq!((&models[0]["maxTokens"], &models[0]["input"]), (&json!(900), &json!(["text"])));
    assert_eq!((&models[1]["maxTokens"], &models[1]["input"]), (&json!(8192), &json!(["image"])));
}

#[test]
fn an_api_key_in_the_env_block_turns_on_prompt_caching() {
    let text = "{ env: { ANTHROPIC_API_KEY: 'k' },
                  agents: { defaults: { model: { primary: ' Anthropic/Opus-4.5' }, models: { 'x/y': {} } } } }";
    let defaults = &shown(file(text))["agents"]["defaults"];
    let opus = json!({ "alias": "opus", "params": { "cacheControlTtl": "1h" } });
    assert_eq!(defaults["models"], json!({ "x/y": {}, "anthropic/claude-opus-4-5": opus }));
    assert_eq!(defaults["heartbeat"]["every"], "30m");
    assert_eq!(defaults["contextPruning"], json!({ "mode": "cache-ttl", "ttl": "1h" }));

    let defaults =
        &shown(world(None, &[(FILE, text)], &[("ANTHROPIC_OAUTH_TOKEN", "t")]))["agents"]["defaults"];
    assert_eq!((&defaults["models"], &defaults["heartbeat"]["every"]), (&json!({ "x/y": {} }), &json!("1h")));
}

#[test]
fn only_a_newer_release_warns() {
    let versions = ["2026.1.9", "2026.1.24-3", "dev", "2026.1.24-4", "v2026.1.27-beta.1"];
    let warnings = versions.map(|version| {
        file(&format!("{{ meta: {{ lastTouchedVersion: '{version}' }} }}")).load().unwrap().warnings().len()
    });
    assert_eq!(warnings, [0, 0, 0, 1, 1]);
}
