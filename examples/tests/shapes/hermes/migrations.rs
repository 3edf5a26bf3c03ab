//! Each migration step, in memory.

use config_core::{Value, json};

use super::{at_version, home};

/// Asserts what an old file loads as. Null stands for a key that is unset.
#[track_caller]
fn gives(version: u32, yaml: &str, expected: Value) {
    let shown = at_version(version, yaml).load().unwrap().to_revealed();
    for (pointer, value) in expected.as_object().unwrap() {
        assert_eq!(shown.pointer(pointer).unwrap_or(&Value::Null), value, "{pointer} of {yaml}");
    }
}

#[test]
fn old_model_keys_fill_only_what_is_empty() {
    gives(
        33,
        "model: m\napi_base: u\nprovider: ''",
        json!({"/model/default": "m", "/model/base_url": "u", "/model/provider": null}),
    );
    gives(
        33,
        "base_url: a\napi_base: b\nmodel: {api_base: c, base_url: ''}",
        json!({"/model/base_url": "a"}),
    );
    gives(33, "model: {default: '', name: a, model: b}", json!({"/model/default": "b"}));
    gives(33, "model: ''\nprovider: p", json!({"/model/default": "", "/model/provider": "p"}));
    gives(33, "max_turns: 4\nagent: {max_turns: null}", json!({"/agent/max_turns": 4}));
}

#[test]
fn variables_become_keys_or_warnings() {
    let vars = [("HERMES_TOOL_PROGRESS", "NO"), ("OPENAI_MODEL", "m"), ("FAL_KEY", "k")];
    let old = home(&[("config.yaml", "_config_version: 2")], &vars).load().unwrap();
    assert_eq!(old.to_revealed()["display"]["tool_progress"], "off");
    assert!(matches!(old.warnings(), [only] if only.message().contains("OPENAI_MODEL")));
    assert!(old.new_variables().contains(&"TAVILY_API_KEY") && !old.new_variables().contains(&"FAL_KEY"));
}

#[test]
fn custom_providers_move_whole_and_lose_no_entry() {
    let yaml = "providers: {lab: {api: kept}}\ncustom_providers:\n\
        - {name: no url, api_key: a}\n\
        - {name: ' (Lab) ', url: 'http://x', api: junk, request_timeout_seconds: 2, models: [{id: m, context_length: 8}]}\n\
        - {api: 'https://user:pw@Pond.example:8/v1', apiKey: no-key}\n\
        - {name: Far, base_url: '${FAR}', api_mode: codex_responses}";
    let expected = json!({
        "/custom_providers/0/api_key": "a",
        "/custom_providers/1": null,
        "/providers/lab/api": "kept",
        "/providers/lab-0/api": "http://x",
        "/providers/lab-0/request_timeout_seconds": 2.0,
        "/providers/lab-0/models": {"m": {"context_length": 8}},
        "/providers/pond-example/enabled": true,
        "/providers/pond-example/api_key": null,
        "/providers/far/transport": "codex_responses",
    });
    gives(11, yaml, expected);
}

#[test]
fn the_speech_model_goes_to_a_provider_that_has_it() {
    gives(13, "stt: {model: whisper-1}", json!({"/stt/local/model": "base", "/stt/model": null}));
    gives(13, "stt: {provider: local_command, model: turbo}", json!({"/stt/local/model": "turbo"}));
    gives(13, "stt: {provider: groq, model: m}", json!({"/stt/groq/model": "m"}));
    gives(13, "stt: {provider: mistral, model: a, mistral: {model: b}}", json!({"/stt/mistral/model": "b"}));
}

#[test]
fn progress_overrides_are_copied() {
    let expected =
        json!({"/display/platforms/a.b/tool_progress": "off", "/display/tool_progress_overrides/a.b": "off"});
    gives(15, "display: {tool_progress_overrides: {a.b: off}}", expected);
}

#[test]
fn summary_keys_fill_the_compression_task() {
    let yaml =
        "auxiliary:\ncompression: {summary_model: ' m ', summary_provider: auto, summary_base_url: null}";
    gives(16, yaml, json!({"/auxiliary/compression/model": "m", "/auxiliary/compression/base_url": ""}));
    let yaml = "compression: {summary_provider: a, summary_model: m}\nauxiliary: {compression: {provider: b, model: ''}}";
    gives(16, yaml, json!({"/auxiliary/compression/provider": "b", "/auxiliary/compression/model": "m"}));
}

#[test]
fn installed_plugins_stay_on() {
    let files = [
        ("config.yaml", "_config_version: 20\nplugins: {disabled: [c]}"),
        ("plugins/a/plugin.yml", "name: tides"),
        ("plugins/b/plugin.yaml", "name: [broken"),
        ("plugins/c/plugin.yaml", ""),
        ("plugins/notes.txt", ""),
    ];
    assert_eq!(home(&files, &[]).load().unwrap().to_revealed()["plugins"]["enabled"], json!(["tides", "b"]));
    gives(20, "plugins: {enabled: [x]}", json!({"/plugins/enabled": ["x"]}));
}

#[test]
fn changed_defaults_and_switches() {
    gives(
        24,
        "model_catalog: {ttl_hours: 24}",
        json!({"/model_catalog/ttl_hours": 1, "/agent/verify_on_stop": false}),
    );
    gives(25, "model_catalog: {ttl_hours: 24}", json!({"/model_catalog/ttl_hours": 24}));
    let yaml = "memory: {write_mode: Approve}\nskills: {write_mode: on}";
    gives(28, yaml, json!({"/memory/write_approval": true, "/skills/write_approval": false}));
    gives(30, "agent: {verify_on_stop: null}", json!({"/agent/verify_on_stop": false}));
    gives(31, "agent: {verify_on_stop: yes}", json!({"/agent/verify_on_stop": false}));
    gives(31, "", json!({"/agent/verify_on_stop": "auto"}));
}

#[test]
fn the_higher_limit_on_children_wins() {
    for (old, new, merged) in [(3, 1, 1), (4, 1, 4), (5, 6, 6)] {
        let yaml = format!("delegation: {{max_async_children: {old}, max_concurrent_children: {new}}}");
        gives(32, &yaml, json!({"/delegation/max_concurrent_children": merged}));
    }
}

#[test]
fn a_blank_key_that_an_old_one_fills_is_not_called_unused() {
    let hermes = at_version(33, "provider: nous\nmodel: {provider: ''}").load().unwrap();
    assert_eq!(hermes.model.provider.as_deref(), Some("nous"));
    assert!(hermes.warnings().iter().all(|warning| !warning.message().contains("no longer used")));
}
