//! The keys of earlier releases.

use std::fs;

use agent_config::clawdbot;

use super::{FILE, faults, file, shown, world};

/// Old files, each with a current one that means the same.
const PAIRS: &[(&str, &str)] = &[
    (
        "{ bindings: [{ agentId: 'a', match: { provider: ' slack ', accountID: 'b' } }] }",
        "{ bindings: [{ agentId: 'a', match: { channel: 'slack', accountId: 'b' } }] }",
    ),
    (
        "{ routing: { bindings: [{ agentId: 'a', match: { provider: 'slack', accountID: 'b' } }] } }",
        "{ bindings: [{ agentId: 'a', match: { channel: 'slack', accountId: 'b' } }] }",
    ),
    (
        "{ agents: { defaults: { models: { 'p/a': { alias: 'new' } }, allowedModels: ['p/a', ' p/b '],
                                 modelAliases: { old: 'p/a', bee: 'p/b' } } } }",
        "{ agents: { defaults: { models: { 'p/a': { alias: 'new' }, 'p/b': { alias: 'bee' } } } } }",
    ),
    (
        "{ routing: { defaultAgentId: 'a' }, agents: { list: [{ id: 'a', default: false }] } }",
        "{ agents: { list: [{ id: 'a', default: true }] } }",
    ),
    (
        "{ routing: { defaultAgentId: 'b' }, agents: { list: [{ id: 'a', default: true }] } }",
        "{ agents: { list: [{ id: 'a', default: true }] } }",
    ),
    (
        "{ routing: {}, audio: { transcription: { command: ['whisper'] } },
           tools: { media: { audio: { models: [] } } } }",
        "{ tools: { media: { audio: { enabled: true, models: [{ type: 'cli', command: 'whisper' }] } } } }",
    ),
    (
        "{ session: { sendPolicy: { rules: [{ action: 'deny', match: { provider: 'p', channel: '' } }] } },
           messages: { queue: { byProvider: { signal: 'steer' } }, tts: { enabled: false } } }",
        "{ session: { sendPolicy: { rules: [{ action: 'deny', match: { channel: 'p' } }] } },
           messages: { queue: { byChannel: { signal: 'steer' } }, tts: { auto: 'off' } } }",
    ),
    (
        "{ slack: { name: 'old', dm: { enabled: true } }, channels: { slack: { name: 'new', dm: {} } } }",
        "{ channels: { slack: { name: 'new', dm: { enabled: true } } } }",
    ),
    (
        "{ whatsapp: {}, routing: { allowFrom: ['1'], groupChat: { requireMention: true, historyLimit: 2 } } }",
        "{ messages: { groupChat: { historyLimit: 2 } }, channels: {
           whatsapp: { allowFrom: ['1'], groups: { '*': { requireMention: true } } },
           telegram: { groups: { '*': { requireMention: true } } },
           imessage: { groups: { '*': { requireMention: true } } } } }",
    ),
    (
        "{ gateway: { token: 't' }, tools: { bash: { node: 'n' } } }",
        "{ gateway: { auth: { mode: 'token', token: 't' } }, tools: { exec: { node: 'n' } } }",
    ),
    (
        "{ agent: { model: 'p/a.1', imageModelFallbacks: ['p/b'], modelAliases: { one: 'p/c', two: 'p/c' },
                    bash: { node: 'n' }, sandbox: { mode: 'all', tools: { deny: ['x'] } } } }",
        "{ agents: { defaults: { model: { primary: 'p/a.1', fallbacks: [] }, imageModel: { fallbacks: ['p/b'] },
                                 models: { 'p/a.1': {}, 'p/b': {}, 'p/c': { alias: 'one' } }, sandbox: { mode: 'all' } } },
           tools: { exec: { node: 'n' }, sandbox: { tools: { deny: ['x'] } } } }",
    ),
    (
        "{ agents: { list: [{ id: 'a', name: 'new' }] }, identity: { name: 'I' },
           routing: { defaultAgentId: 'c', agents: { a: { name: 'old', mentionPatterns: ['m'] }, b: {} } } }",
        "{ agents: { list: [{ id: 'a', name: 'new', groupChat: { mentionPatterns: ['m'] } }, { id: 'b' },
                            { id: 'c', default: true, identity: { name: 'I' } }] } }",
    ),
    (
        "{ routing: { transcribeAudio: { command: ['/bin/whisper', '-q'], timeoutSeconds: 9 } } }",
        "{ tools: { media: { audio: { enabled: true,
           models: [{ type: 'cli', command: '/bin/whisper', args: ['-q'], timeoutSeconds: 9 }] } } } }",
    ),
    ("{ routing: {}, audio: { transcription: { command: ['listen'] } } }", "{}"),
    (
        "{ auth: { profiles: { 'anthropic:claude-cli': { provider: 'anthropic', mode: 'token' } } } }",
        "{ auth: { profiles: { 'anthropic:claude-cli': { provider: 'anthropic', mode: 'oauth' } } } }",
    ),
];

#[test]
fn an_old_file_loads_as_the_current_one_and_warns() {
    for (old, current) in PAIRS {
        let (before, after) = (file(old).load().unwrap(), file(current).load().unwrap());
        assert_eq!(before.to_revealed(), after.to_revealed(), "{old}");
        assert!(!before.warnings().is_empty() && after.warnings().is_empty(), "{old}");
    }
}

#[test]
fn a_key_that_is_carried_over_names_its_new_place() {
    let old = "{ routing: { defaultAgentId: 'a', transcribeAudio: { command: ['whisper', '-q'] } },
                 agents: { defaults: { allowedModels: ['p/a'], modelAliases: { b: 'p/b' } } } }";
    let config = file(old).load().unwrap();
    let said: Vec<_> = config.warnings().iter().map(|it| format!("{}: {}", it.key(), it.message())).collect();
    for (old, new) in [
        ("routing.defaultAgentId", "agents.list[0].default"),
        ("routing.transcribeAudio", "tools.media.audio.models[0]"),
        ("agents.defaults.allowedModels", "agents.defaults.models"),
        ("agents.defaults.modelAliases", "agents.defaults.models"),
    ] {
        assert!(said.contains(&format!("{old}: this key is now `{new}`")), "{said:#?}");
    }
    assert!(!said.concat().contains("no longer used"), "{said:#?}");
}

#[test]
fn migrating_writes_the_current_form() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clawdbot.json");
    let loader = clawdbot::loader(std::slice::from_ref(&path), None)
        .cwd(folder.path())
        .vars([("HOME", folder.path().to_string_lossy())]);
    for (old, current) in PAIRS {
        fs::write(&path, old).unwrap();
        loader.edit().migrate().commit().unwrap();
        let migrated = loader.clone().set("meta=null").load().unwrap();
        assert_eq!(migrated.to_revealed(), shown(file(current)), "{old}");
        assert!(migrated.warnings().is_empty(), "{old}");
    }
}

#[test]
fn an_included_file_migrates_where_it_is_mounted() {
    let files = [(FILE, "{ gateway: { $include: '/gateway.json5' } }"), ("/gateway.json5", "{ token: 't' }")];
    assert_eq!(shown(world(None, &files, &[])), shown(file("{ gateway: { token: 't' } }")));
}

#[test]
fn a_provider_beside_a_channel_is_an_error() {
    let text = "{ bindings: [{ agentId: 'a', match: { provider: 'slack', channel: 'signal' } }] }";
    assert_eq!(faults(file(text)), ["bindings[0].match.provider"]);
}

#[test]
fn transcription_stays_in_a_file_without_routing() {
    assert!(file("{ audio: { transcription: { command: ['whisper'] } } }").load().unwrap().audio.is_some());
}
