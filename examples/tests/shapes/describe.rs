//! The schemas and templates of the three shapes.

use std::path::Path;

use agent_config::clawdbot::Clawdbot;
use agent_config::hermes::Hermes;
use agent_config::nanobot::Nanobot;
use config_core::{Diagnostic, Format, KeyPath, LayeredConfig, Loader, Value, json};

fn loader<T: LayeredConfig>(name: &str, text: &str) -> Loader<T> {
    T::loader().cwd("/srv").vars([("HOME", "/home/ada")]).files([(name, text)]).file(name).on_warning(|_| {})
}

/// A sample as data, read by another parser, and placed at the key that it is mounted at.
fn sample(path: &str, mount: &[&str]) -> Value {
    let text =
        std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(path)).unwrap();
    let data = match Format::of(path).unwrap() {
        Format::Json5 => json5::from_str(&text).unwrap(),
        Format::Markdown => yaml_serde::from_str(text.split("---").nth(1).unwrap()).unwrap(),
        _ => {
            let mut yaml: yaml_serde::Value = yaml_serde::from_str(&text).unwrap();
            yaml.apply_merge().unwrap();
            yaml_serde::from_value(yaml).unwrap()
        }
    };
    mount.iter().rev().fold(data, |inner, key| json!({ *key: inner }))
}

/// Each copy of `value` in which one key is misspelt or holds the wrong type, with that key.
fn slips(value: &Value, path: &KeyPath) -> Vec<(KeyPath, Value)> {
    let mut all = Vec::new();
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        for (key, slipped) in slips(item, &path.join(index)) {
            all.push((key, value.clone()));
            all.last_mut().unwrap().1[index] = slipped;
        }
    }
    for (name, inner) in value.as_object().into_iter().flatten() {
        let retyped = [json!([[true]]), json!(true)].map(|wrong| (path.join(name), wrong));
        for (key, slipped) in slips(inner, &path.join(name)).into_iter().chain(retyped) {
            all.push((key, value.clone()));
            all.last_mut().unwrap().1[name] = slipped;
        }
        let (mut map, misspelt) = (value.as_object().unwrap().clone(), format!("{name}x"));
        map.remove(name);
        map.insert(misspelt.clone(), inner.clone());
        all.push((path.join(misspelt), map.into()));
    }
    all
}

/// The schema accepts each sample, and refuses each slip that the loader takes for a wrong key or type.
fn judges<T: LayeredConfig>(samples: &[Value]) {
    let schema = T::json_schema();
    jsonschema::draft202012::meta::validate(&schema).unwrap();
    let validator = jsonschema::draft202012::new(&schema).unwrap();
    let mut refused = 0;
    for sample in samples {
        if let Err(error) = validator.validate(sample) {
            panic!("{}: {error}", error.instance_path());
        }
        for (key, slipped) in slips(sample, &KeyPath::default()) {
            let loaded = loader::<T>("config.json", &slipped.to_string()).load();
            let problems =
                loaded.as_ref().map_or_else(|error| error.diagnostics(), |loaded| loaded.warnings());
            let is_it = |problem: &&Diagnostic| {
                let message = problem.message();
                problem.key().starts_with(&key)
                    && (message.starts_with("unknown key") || message.starts_with("expected"))
            };
            if let Some(problem) = problems.iter().find(is_it) {
                assert!(!validator.is_valid(&slipped), "the schema accepts this: {problem}");
                refused += 1;
            }
        }
    }
    assert!(refused > 50, "only {refused} slips were tried");
}

#[test]
fn the_nanobot_schema_judges_the_samples() {
    judges::<Nanobot>(&[
        sample("nanobot/nanobot.yaml", &[]),
        sample("nanobot/shared/team.yaml", &[]),
        sample("nanobot/agents/desk.md", &["agents", "desk"]),
        sample("nanobot/agents/triage.md", &["agents", "triage"]),
    ]);
}

#[test]
fn the_hermes_schema_judges_the_samples() {
    // A schema describes the current version, and this profile shows an old one.
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("config.yaml");
    std::fs::write(&old, include_str!("../../samples/hermes/profiles/writer/config.yaml")).unwrap();
    Hermes::loader().vars([("HOME", "/home/ada")]).file(&old).edit().migrate().commit().unwrap();
    judges::<Hermes>(&[sample("hermes/config.yaml", &[]), sample(old.to_str().unwrap(), &[])]);
}

#[test]
fn the_clawdbot_schema_judges_the_samples() {
    judges::<Clawdbot>(&[
        sample("clawdbot/clawdbot.json", &[]),
        sample("clawdbot/channels.json5", &["channels"]),
        sample("clawdbot/tools.json5", &["tools"]),
    ]);
}

/// Each template loads to the defaults, as it is and with any one default uncommented. Gives the number of those.
fn templates_change_nothing<T: LayeredConfig>() -> usize {
    let load = |name: &str, text: &str| {
        let loaded = loader::<T>(name, text).load().unwrap_or_else(|error| panic!("{error}"));
        assert!(loaded.warnings().is_empty(), "{:?}", loaded.warnings());
        loaded.to_revealed()
    };
    let defaults = load("empty.yaml", "");
    let formats =
        [(Format::Yaml, "a.yaml", "# "), (Format::Json5, "a.json5", "// "), (Format::Toml, "a.toml", "# ")];
    let counts = formats.map(|(format, name, mark)| {
        let template = T::template(format);
        assert_eq!(load(name, &template), defaults, "{name}");
        // The other comments are left out below, to keep the loads short.
        let is_live = |line: &&str| !line.is_empty() && !line.trim_start().starts_with(['#', '/']);
        let live: Vec<&str> = template.lines().filter(is_live).collect();
        let (mut before, mut joins, mut count) = (0, false, 0);
        for line in template.lines() {
            before += usize::from(is_live(&line));
            joins = !line.is_empty() && (joins || line.contains("Merge: concat"));
            let Some(key) = line.trim_start().strip_prefix(mark) else { continue };
            let has_no_value = [":", "=", "null,", "{"].iter().any(|end| key.ends_with(end));
            if !has_no_value && !joins && !key.starts_with(['[', '}', ' ', '#', '/']) {
                let line = line.replacen(mark, "", 1);
                let text = [&live[..before], &[line.as_str()], &live[before..]].concat().join("\n");
                assert!(load(name, &text) == defaults, "{name}: {line}");
                count += 1;
            }
        }
        count
    });
    counts.into_iter().min().unwrap()
}

#[test]
fn the_nanobot_templates_load_to_the_defaults() {
    assert!(templates_change_nothing::<Nanobot>() > 0);
}

#[test]
fn the_hermes_templates_load_to_the_defaults() {
    assert!(templates_change_nothing::<Hermes>() > 300);
}

#[test]
fn the_clawdbot_templates_load_to_the_defaults() {
    assert!(templates_change_nothing::<Clawdbot>() > 0);
}
