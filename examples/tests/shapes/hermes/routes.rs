//! What subagents, side tasks and fallbacks inherit.

use agent_config::hermes::Route;
use agent_config::hermes::sections::forms::Effort;
use config_core::Secret;

use super::load;

const MAIN: &str = "model: {provider: p, default: m, base_url: u, api_key: k}";

/// Provider, model, URL and key, with `-` for what is left to the provider.
fn words(route: Route) -> String {
    let parts = [route.provider, route.model, route.base_url, route.api_key.map(Secret::into_inner)];
    parts.map(|part| part.unwrap_or("-".into())).join(" ")
}

#[test]
fn subagents_inherit_what_is_empty() {
    for (delegation, expected) in [
        ("", "p m u k"),
        ("model: M", "p M u k"),
        ("provider: P", "P m - -"),
        ("provider: P, base_url: U", "custom m U k"),
        ("base_url: U, api_key: K", "custom m U K"),
    ] {
        let hermes = load(&format!("{MAIN}\ndelegation: {{{delegation}}}"));
        assert_eq!(words(hermes.delegation.route(&hermes.model.route())), expected);
    }
    for (word, expected) in [("''", Effort::High), ("false", Effort::None), ("low", Effort::Low)] {
        assert_eq!(
            load(&format!("delegation: {{reasoning_effort: {word}}}")).delegation.effort(Effort::High),
            expected
        );
    }
}

#[test]
fn a_side_task_needs_a_key_for_its_own_endpoint() {
    for (task, expected) in [
        ("model: auto", "p m u k"),
        ("model: M, base_url: U", "p M u k"),
        ("provider: P", "P - - -"),
        ("provider: P, base_url: U, api_key: K, key_env: SET", "custom - U K"),
        ("base_url: U, key_env: SET", "custom - U V"),
        ("base_url: U, key_env: UNSET", "p m u k"),
    ] {
        let hermes = load(&format!("{MAIN}\nauxiliary: {{monitor: {{{task}}}, mcp: {{model: other}}}}"));
        let variable = |name: &str| (name == "SET").then(|| Secret::new("V".to_owned()));
        assert_eq!(words(hermes.auxiliary.monitor.route(&hermes.model.route(), variable)), expected);
    }
}

#[test]
fn fallbacks_skip_repeats_and_incomplete_entries() {
    let hermes = load(
        "fallback_providers: {provider: p, model: a}\n\
         fallback_model: [{model: b}, {provider: p, model: a}, {provider: p, model: a, base_url: u}, {provider: p, model: ''}]",
    );
    let urls: Vec<_> = hermes.fallbacks().iter().map(|entry| entry.base_url.as_deref()).collect();
    assert_eq!(urls, [None, Some("u")]);
}
