//! The upgrade guard.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use config_core::{Error, LayeredConfig, Migration, OneOrMany};

use crate::described::{Hostile, Service};
use crate::support::says;

type Release = fn(&Path) -> Result<(), Error>;

/// The guard of a type with these attributes and fields.
macro_rules! release {
    ($(#[$attribute:meta])* { $($fields:tt)* }) => {{
        #[derive(LayeredConfig)]
        $(#[$attribute])*
        struct App { $($fields)* }
        |path: &Path| App::guard_upgrades(path)
    }};
}

/// Guards each release in turn on one snapshot, and gives the keys that the last one breaks.
#[track_caller]
fn broken(releases: &[Release]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.snapshot");
    says(&releases[0](&path).unwrap_err().to_string(), &["no snapshot", "commit it"]);
    let (last, earlier) = releases.split_last().unwrap();
    earlier.iter().for_each(|release| release(&path).unwrap());
    let before = std::fs::read_to_string(&path).unwrap();
    let Err(error) = last(&path) else { return Vec::new() };
    assert_eq!(std::fs::read_to_string(&path).unwrap(), before);
    error.errors().map(|problem| problem.key().to_string()).collect()
}

const NONE: [&str; 0] = [];

#[derive(LayeredConfig)]
struct Agent {
    turns: u16,
}

#[test]
fn a_type_that_did_not_change_passes_and_leaves_the_snapshot_alone() {
    let releases: [Release; 2] = [|path| Service::guard_upgrades(path), |path| Hostile::guard_upgrades(path)];
    for release in releases {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/config.snapshot");
        release(&path).unwrap_err();
        let written = std::fs::read_to_string(&path).unwrap().replace('\n', "\r\n");
        std::fs::write(&path, &written).unwrap();
        release(&path).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), written);
        assert!(!written.contains("hunter"));
    }
}

#[test]
fn it_names_each_key_that_was_removed_renamed_or_retyped() {
    let old = release!({ gone: bool, name: String, id: u32, size: u32, agent: Agent, hosts: Vec<String>, kept: u8 });
    let new = release!({ title: String, id: String, size: u16, agent: u16, hosts: Vec<u8>, kept: u8 });
    assert_eq!(broken(&[old, new]), ["gone", "name", "id", "size", "agent.turns", "hosts[0]"]);
}

#[test]
fn a_type_may_take_more_than_it_did() {
    #[derive(LayeredConfig)]
    #[config(shorthand = "id")]
    struct Model {
        id: String,
    }
    let old = release!({ size: u8, ratio: u8, host: String, model: String, agent: Agent, free: Agent });
    let new = release!({
        size: Option<i64>, ratio: f64, host: OneOrMany<String>, model: Model, agent: OneOrMany<Agent>,
        free: config_core::Value, added: Option<bool>
    });
    assert_eq!(broken(&[old, new]), NONE);
    assert!(broken(&[old, new, old]).contains(&"added".to_owned()));
}

#[test]
fn a_key_that_is_now_ignored_was_removed() {
    let old = release!({ a: u8, b: u8 });
    assert_eq!(broken(&[old, release!(#[config(unknown = "allow")] { a: u8 })]), ["b"]);
    assert_eq!(broken(&[old, release!({ a: u8, #[config(rest)] rest: BTreeMap<String, u8> })]), ["b"]);
}

#[test]
fn an_alias_covers_a_rename_for_as_long_as_it_stays() {
    let old = release!({ name: String, agent: Agent });
    let new = release!({ #[config(alias = "name")] title: String, #[config(alias = "agent")] bot: Agent });
    assert_eq!(broken(&[old, new]), NONE);
    assert_eq!(
        broken(&[old, new, release!({ title: String, bot: Agent })]),
        ["name", "agent", "agent.turns"]
    );
}

#[test]
fn steps_cover_keys_for_as_long_as_they_stay() {
    let old = release!(#[config(version = 1)] { turns: u16, debug: bool });
    let new = release!(#[config(version = 2, migrate(to = 2, rename("turns" => "agent.turns"), remove("debug")))] { agent: Agent });
    assert_eq!(broken(&[old, new]), NONE);
    assert_eq!(broken(&[old, new, release!(#[config(version = 2)] { agent: Agent })]), ["turns", "debug"]);
    let always = release!(#[config(migrate(always, rename("turns" => "agent.turns")))] { agent: Agent });
    assert_eq!(broken(&[release!({ turns: u16 }), always]), NONE);
}

#[test]
fn a_step_must_run_and_must_lead_to_a_key_that_fits() {
    let old = release!(#[config(version = 2)] { turns: u32 });
    let not_due =
        release!(#[config(version = 2, migrate(to = 2, rename("turns" => "steps")))] { steps: u32 });
    let astray = release!(#[config(version = 3, migrate(to = 3, rename("turns" => "setps")))] { steps: u32 });
    let narrower =
        release!(#[config(version = 3, migrate(to = 3, rename("turns" => "agent.turns")))] { agent: Agent });
    let older = release!(#[config(version = 1)] { turns: u32 });
    for new in [not_due as Release, astray, narrower, older] {
        assert_eq!(broken(&[old, new]), ["turns"]);
    }
}

#[test]
fn a_hook_covers_the_keys_that_it_handles() {
    fn to_duration(file: &mut Migration<'_>) {
        if let Some(seconds) = file.text("timeout") {
            file.set("timeout", format!("{seconds}s"));
        }
    }
    fn move_entries(file: &mut Migration<'_>) {
        for name in file.keys("bots").unwrap_or_default() {
            file.rename(
                config_core::KeyPath::from("bots").join(&name),
                config_core::KeyPath::from("agents").join(&name),
            );
        }
    }
    let old = release!(#[config(version = 1)] { timeout: u32, bots: BTreeMap<String, Agent>, other: u8 });
    let new = release!(#[config(version = 2, migrate(to = 2, with = to_duration, with = move_entries))] {
        timeout: Duration, agents: BTreeMap<String, Agent>
    });
    assert_eq!(broken(&[old, new]), ["other"]);
    let unfit = release!(#[config(version = 2, migrate(to = 2, with = to_duration))] {
        timeout: u32, bots: BTreeMap<String, Agent>, other: u8
    });
    assert_eq!(broken(&[old, unfit]), ["timeout"]);
}

#[test]
fn it_sees_words_variants_units_and_the_keys_of_maps() {
    #[derive(LayeredConfig, PartialEq, Eq, PartialOrd, Ord)]
    enum Two {
        A,
        B,
    }
    #[derive(LayeredConfig, PartialEq, Eq, PartialOrd, Ord)]
    enum One {
        A,
    }
    #[derive(LayeredConfig)]
    #[config(tag = "type")]
    enum Both {
        Disk { path: String },
        Web { path: String },
    }
    #[derive(LayeredConfig)]
    #[config(tag = "type")]
    enum Split {
        Disk { path: String },
        Web { url: String },
    }
    let old = release!({ word: Two, store: Both, #[config(unit = "s")] wait: Duration, by: BTreeMap<Two, u8>, up: One });
    let new = release!({ word: One, store: Split, #[config(unit = "ms")] wait: Duration, by: BTreeMap<One, u8>, up: Two });
    assert_eq!(broken(&[old, new]), ["word", "store.path", "wait", "by.<a|b>"]);
}

#[test]
fn deleting_a_line_allows_a_break_and_a_damaged_snapshot_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.snapshot");
    let (old, new) = (release!({ a: bool, b: String }), release!({ a: bool }));
    old(&path).unwrap_err();
    says(
        &new(&path).unwrap_err().to_string(),
        &["b: this key was removed or renamed", "delete this key's line"],
    );
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text.replace("b = [\"text\"]\n", "")).unwrap();
    new(&path).unwrap();
    std::fs::write(&path, text.replace("b = [", "b [")).unwrap();
    says(&new(&path).unwrap_err().to_string(), &["config.snapshot:6"]);
}
