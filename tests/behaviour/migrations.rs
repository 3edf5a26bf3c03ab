use config_core::{Format, Input, LayeredConfig, Migration};

use crate::support::{layers, report, says, yaml};

#[derive(Debug, LayeredConfig)]
#[config(version = 4)]
#[config(migrate(to = 2, rename("limits.turns" => "agent.turns"), remove("colour")))]
#[config(migrate(to = 3, with = seconds_to_millis))]
#[config(migrate(to = 4, with = keep_quiet, new_variables("APP_KEY")))]
#[config(migrate(always, rename("name" => "agent.name")))]
struct App {
    agent: Agent,
    wait: Option<u64>,
    #[config(default = true)]
    loud: bool,
}

#[derive(Debug, LayeredConfig)]
struct Agent {
    turns: Option<u8>,
    name: Option<String>,
}

fn seconds_to_millis(file: &mut Migration<'_>) {
    if let Some(seconds) = file.get("wait").and_then(|value| value.as_u64()) {
        file.set("wait", seconds * 1000);
    }
}

fn keep_quiet(file: &mut Migration<'_>) {
    file.fill("loud", false);
}

#[test]
fn each_file_migrates_by_its_own_version() {
    let app = yaml::<App>(&["{_config_version: 1, limits: {turns: 3}, colour: red, wait: 2}"]);
    assert_eq!((app.agent.turns, app.wait, app.loud), (Some(3), Some(2000), false));
    assert_eq!((app.warnings().len(), app.new_variables()), (0, vec!["APP_KEY"]));
    assert_eq!(
        yaml::<App>(&["{_config_version: 2, wait: 2}", "{_config_version: 3, wait: 5}"]).wait,
        Some(5)
    );
    assert_eq!(
        yaml::<App>(&["{_config_version: 3, wait: 5}", "{_config_version: 2, wait: 2}"]).wait,
        Some(2000)
    );
}

#[test]
fn a_moved_value_keeps_its_position_and_never_overwrites() {
    says(
        &report(layers::<App>(&["_config_version: 1\nlimits:\n  turns: lots"])),
        &["agent.turns", "1.yaml:3:10"],
    );
    assert_eq!(
        yaml::<App>(&["{_config_version: 1, limits: {turns: 3}, agent: {turns: 4}}"]).agent.turns,
        Some(4)
    );
}

#[test]
fn a_move_through_an_anchor_leaves_the_other_copy_alone() {
    let app = yaml::<App>(&["_config_version: 1\nagent: &a {turns: 3}\nlimits: *a"]);
    assert_eq!(app.agent.turns, Some(3));
}

#[test]
fn a_filled_constant_cannot_override_a_base() {
    assert!(yaml::<App>(&["{_config_version: 4, loud: true}", "{_config_version: 3, wait: 1}"]).loud);
}

#[test]
fn a_file_with_no_version_must_prove_that_it_is_old() {
    assert_eq!(yaml::<App>(&["{colour: red, wait: 2}"]).wait, Some(2000));
    says(&report(layers::<App>(&["wait: 2"])), &["states no version", "add `_config_version`", "1.yaml"]);
    let current = Input::text("a", Format::Yaml, "wait: 2").unversioned(4);
    assert_eq!(App::loader().source(current).load().unwrap().wait, Some(2));
    assert!(yaml::<App>(&["# nothing yet"]).loud);
}

#[test]
fn a_newer_or_malformed_version_is_refused() {
    says(&report(layers::<App>(&["_config_version: 5"])), &["version 5", "up to 4", "1.yaml:1:18"]);
    says(&report(layers::<App>(&["_config_version: new"])), &["_config_version: expected a whole number"]);
}

#[test]
fn a_legacy_key_moves_at_any_version_and_warns() {
    let app = yaml::<App>(&["_config_version: 4\nname: a"]);
    assert_eq!(app.agent.name.as_deref(), Some("a"));
    assert!(app.warnings()[0].is_legacy());
    says(&app.warnings()[0].to_string(), &["name: this key is now `agent.name`", "1.yaml:2:1"]);
}

#[derive(Debug, LayeredConfig)]
#[config(version = 2, migrate(to = 2, with = regroup))]
struct Fleet {
    hosts: config_core::Value,
    spare: config_core::Value,
}

/// Moves every third machine to `spare` and the others to `hosts`, where each gets a new key.
fn regroup(file: &mut Migration<'_>) {
    for number in (0..600).map(|number| number * 7 % 600) {
        let to = format!("{}.m{number}", if number % 3 == 0 { "spare" } else { "hosts" });
        file.rename(format!("machines.m{number}").as_str(), format!("{to}.port").as_str());
        file.copy(format!("{to}.port").as_str(), format!("{to}.admin").as_str());
    }
}

#[test]
fn a_hook_rearranges_large_maps() {
    let machines: String = (0..600).map(|number| format!("  m{number}: {number}\n")).collect();
    let fleet = yaml::<Fleet>(&[&format!("_config_version: 1\nmachines:\n{machines}")]);
    for number in 0..600 {
        let group = if number % 3 == 0 { &fleet.spare } else { &fleet.hosts };
        assert_eq!(group[format!("m{number}")], config_core::json!({ "port": number, "admin": number }));
    }
}
