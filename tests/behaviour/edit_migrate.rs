//! Writing migrations back.

use std::collections::BTreeMap;

use config_core::{Editing, LayeredConfig, Migration, Secret, Value};

use crate::edit_support::{Folder, edited};
use crate::support::says;

#[derive(LayeredConfig)]
#[config(version = 3, unversioned = 1, include, allow_newer, interpolate)]
#[config(migrate(to = 2, rename("turns" => "agent.turns"), rename("bot" => "bots.main"), with = name_bots))]
#[config(migrate(to = 3, with = stay_quiet), migrate(always, rename("agent.key" => "agent.token")))]
struct App {
    agent: Agent,
    bots: BTreeMap<String, Agent>,
}

#[derive(LayeredConfig)]
struct Agent {
    turns: Option<u32>,
    token: Option<Secret<String>>,
    #[config(default = true)]
    loud: bool,
}

fn name_bots(file: &mut Migration<'_>) {
    for number in 0..file.items("list").map_or(0, |items| items.len()) {
        file.rename("list[0]", format!("bots.bot{number}").as_str());
    }
    file.remove("list");
}

fn stay_quiet(file: &mut Migration<'_>) {
    if file.has("agent.turns") {
        file.fill("agent.loud", false);
    }
}

#[test]
fn comments_and_spelling_follow_a_moved_key() {
    for (name, old, new) in [
        (
            "app.yaml",
            "# mine\n_config_version: 1 # keep\n# the bot\nbot: # main\n    # few\n    turns: 0x10 # hex\n",
            "# mine\n_config_version: 3 # keep\nbots:\n  # the bot\n  main: # main\n      # few\n      turns: 0x10 # hex\n",
        ),
        (
            "app.yaml",
            "list:\n  # first\n  - turns: 1 # one\n    loud: no\n",
            "bots:\n  # first\n  bot0:\n    turns: 1 # one\n    loud: no\n_config_version: 3\n",
        ),
        (
            "app.json",
            "{\n  _config_version: 1,\n  /* the\n   * bot */\n  bot: {\n    turns: 0x10, // hex\n  }, // main\n}\n",
            "{\n  _config_version: 3,\n  bots: {\n    /* the\n     * bot */\n    main: {\n      turns: 0x10, // hex\n    }, // main\n  },\n}\n",
        ),
        (
            "app.toml",
            "_config_version = 1\n\n# the bot\n[bot] # main\nturns = 0x10 # hex\n",
            "_config_version = 3\n\n# the bot\n[bots.main] # main\nturns = 0x10 # hex\n",
        ),
    ] {
        assert_eq!(edited::<App>(name, old, |edit| edit.migrate()), new);
    }
}

#[test]
fn migrating_leaves_one_backup_and_the_same_config() {
    let old = "turns: 5\nagent:\n  key: ${KEY}\n";
    let folder = Folder::with(&[("app.yaml", old)]);
    let loader = folder.loader::<App>().vars([("KEY", "hunter2")]).file("app.yaml");
    let before = loader.load().unwrap().to_revealed();
    assert_eq!(loader.edit().migrate().preview().unwrap().files().len(), 1);
    assert_eq!(folder.names(), ["app.yaml"]);

    loader.edit().migrate().commit().unwrap();
    assert_eq!(
        folder.read("app.yaml"),
        "agent:\n  token: ${KEY}\n  turns: 5\n  loud: false\n_config_version: 3\n"
    );
    assert_eq!(loader.load().unwrap().to_revealed(), before);
    assert!(loader.edit().migrate().commit().unwrap().files().is_empty());
    assert_eq!(folder.read("app.yaml.bak"), old);
    assert_eq!(folder.names(), ["app.yaml", "app.yaml.bak"]);
}

#[test]
fn a_constant_is_not_written_over_another_layer() {
    let folder = Folder::with(&[
        ("base.yaml", "_config_version: 3\nagent: {loud: true}\n"),
        ("app.yaml", "turns: 5\n"),
    ]);
    folder.loader::<App>().file("base.yaml").file("app.yaml").edit().migrate().commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "agent:\n  turns: 5\n_config_version: 3\n");
}

#[test]
fn included_files_migrate_with_their_includer() {
    let folder = Folder::with(&[("app.yaml", "$include: part.yaml\n"), ("part.yaml", "bot: {turns: 1}\n")]);
    folder.loader::<App>().file("app.yaml").edit().set("bots.main.turns", "2").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "$include: part.yaml\n_config_version: 3\n");
    assert_eq!(folder.read("part.yaml"), "bots:\n  main: {turns: 2}\n");
}

#[test]
fn set_migrates_first_and_only_if_it_changes_something() {
    let folder = Folder::with(&[("app.yaml", "turns: 5\n")]);
    let loader = folder.loader::<App>().file("app.yaml");
    assert!(loader.edit().set("agent.turns", "5").commit().unwrap().files().is_empty());
    says(&folder.refused(loader.edit().set("turns", "6")), &["retired", "`agent.turns`"]);
    loader.edit().set("agent.loud", "true").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "agent:\n  turns: 5\n  loud: true\n_config_version: 3\n");
    assert_eq!(folder.read("app.yaml.bak"), "turns: 5\n");
}

#[test]
fn unset_takes_a_key_by_its_old_name_its_new_one_or_its_constant() {
    assert_eq!(edited::<App>("app.yaml", "turns: 5\nbot: {}\n", |edit| edit.unset("turns")), "bot: {}\n");
    let unset = |key: &'static str| edited::<App>("app.yaml", "turns: 5\n", |edit| edit.unset(key));
    assert_eq!(unset("agent.turns"), "agent:\n  loud: false\n_config_version: 3\n");
    assert_eq!(unset("agent.loud"), "agent:\n  turns: 5\n_config_version: 3\n");
}

#[test]
fn a_new_file_is_current() {
    let folder = Folder::with(&[]);
    folder.loader::<App>().optional_file("new/app.toml").edit().set("agent.turns", "5").commit().unwrap();
    assert_eq!(folder.read("new/app.toml"), "_config_version = 3\n\n[agent]\nturns = 5\n");
}

#[test]
fn a_newer_file_is_never_written() {
    let folder = Folder::with(&[("app.yaml", "_config_version: 9\nagent: {turns: 5}\nlater: 1\n")]);
    let loader = folder.loader::<App>().file("app.yaml");
    let edit = || loader.edit();
    for edit in
        [edit().set("agent.turns", "6"), edit().unset("agent.turns"), edit().unset("later"), edit().migrate()]
    {
        says(&folder.refused(edit), &["version 9"]);
    }
    says(&folder.refused(edit().set("_config_version", "3")), &["version 9"]);
}

#[test]
fn a_file_of_unknown_version_is_told_its_version() {
    #[derive(LayeredConfig)]
    #[config(version = 2, migrate(to = 2, with = to_millis))]
    struct Timer {
        wait: u32,
    }
    fn to_millis(file: &mut Migration<'_>) {
        file.get("wait")
            .and_then(|wait| wait.as_u64())
            .into_iter()
            .for_each(|wait| file.set("wait", wait * 1000));
    }
    let folder = Folder::with(&[("app.yaml", "wait: 3\n")]);
    let loader = folder.loader::<Timer>().file("app.yaml");
    says(&folder.refused(loader.edit().migrate()), &["states no version"]);
    loader.edit().set("_config_version", "1").migrate().commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "wait: 3000\n_config_version: 2\n");
    assert_eq!(loader.load().unwrap().wait, 3000);
}

#[test]
fn a_diff_shows_keys_and_harmless_values_only() {
    let folder =
        Folder::with(&[("app.yaml", "_config_version: 1\nturns: 5 # hunter1\nagent:\n  key: hunter2\n")]);
    let loader =
        folder.loader::<App>().file("app.yaml").dotenv(".env").editing(Editing::new().dotenv(".env"));
    let diff = loader
        .edit()
        .set("agent.token", "hunter3")
        .set("OTHER", "hunter4\nhunter5=x")
        .preview()
        .unwrap()
        .diff();
    says(
        &diff,
        &[
            "-_config_version: 1\n",
            "-turns: 5 #",
            "-  key: ********\n",
            "+  turns: 5",
            "+AGENT_TOKEN=********\n",
        ],
    );
    assert!(!diff.contains("hunter"), "{diff}");
}

#[test]
fn changes_to_many_items_give_the_text_that_each_would_alone() {
    #[derive(LayeredConfig)]
    #[config(version = 2, unversioned = 1, migrate(to = 2, with = change_each))]
    struct Routes {
        _routes: Vec<Value>,
    }
    fn change_each(file: &mut Migration<'_>) {
        for item in file.items("_routes").unwrap_or_default() {
            file.rename(item.join("old"), item.join("new"));
            file.set(item.join("new"), 2);
            file.remove(item.join("gone"));
            file.rename(item.join("deep"), item.then("more.deep"));
            file.set(item.then("more.added"), true);
        }
    }
    for (name, [open, old, new, close], version) in [
        (
            "app.yaml",
            [
                "_routes:\n",
                "- gone: 0\n  old: 1 # a\n  deep: 3\n",
                "- new: 2 # a\n  more:\n    deep: 3\n    added: true\n",
                "",
            ],
            "_config_version: 2\n",
        ),
        (
            "app.json",
            [
                "{ _routes: [\n",
                "{ gone: 0, old: 1, deep: 3 },\n",
                "{ new: 2, more: { deep: 3, added: true } },\n",
                "] }",
            ],
            "], _config_version: 2 }",
        ),
    ] {
        let text = format!("{open}{}{close}", old.repeat(20));
        assert_eq!(
            edited::<Routes>(name, &text, |edit| edit.migrate()),
            format!("{open}{}{version}", new.repeat(20))
        );
    }
}

/// The text after a migration that makes these moves. A move to `""` is a removal.
fn moved(name: &str, text: &str, moves: &[(&'static str, &'static str)]) -> String {
    #[derive(LayeredConfig)]
    #[config(migrate(always, with = move_as_told))]
    struct Moving {
        #[config(rest)]
        _keys: BTreeMap<String, Value>,
    }
    fn move_as_told(file: &mut Migration<'_>) {
        for (from, to) in file.context().given::<Vec<(&str, &str)>>().unwrap().clone() {
            if to.is_empty() {
                file.remove(from)
            } else {
                file.rename(from, to)
            };
        }
    }
    let folder = Folder::with(&[(name, text)]);
    folder.loader::<Moving>().give(moves.to_vec()).file(name).edit().migrate().commit().unwrap();
    folder.read(name)
}

#[test]
fn a_key_that_goes_leaves_no_wider_gap() {
    for (name, old, new) in [
        ("app.yaml", "a: 1\n\nold: 2\n\nb: 3\n", "a: 1\n\nb: 3\n"),
        ("app.yaml", "old: 2\r\n\r\nb: 3\r\n", "b: 3\r\n"),
        ("app.yaml", "a: 1\n\nold: 2\n", "a: 1\n"),
        ("app.yaml", "a: 1\n\n\nold: 2\n\n\nb: |\n  x\n\n\n  z\n", "a: 1\n\n\nb: |\n  x\n\n\n  z\n"),
        ("app.json", "{\n  a: 1,\n\n  old: 2,\n\n  b: 3\n}\n", "{\n  a: 1,\n\n  b: 3\n}\n"),
        ("app.toml", "[a]\n\n[old]\nx = 1\n\n[b]\n", "[a]\n\n[b]\n"),
        ("app.md", "---\na: 1\n\nold: 2\n\nb: 3\n---\n", "---\na: 1\n\nb: 3\n---\n"),
    ] {
        assert_eq!(moved(name, old, &[("old", "")]), new);
    }
    let old = "s:\n  a: 1\n\n# why\nb: 2\n\nc: 3\n";
    assert_eq!(moved("app.yaml", old, &[("b", "s.b")]), "s:\n  a: 1\n  # why\n  b: 2\n\nc: 3\n");
}

#[test]
fn only_the_comments_that_opened_the_old_file_stay_at_its_top() {
    let moves = [("a", ""), ("b", "s.b")];
    assert_eq!(moved("app.yaml", "a: 1\n# why\nb: 2\n", &moves), "s:\n  # why\n  b: 2\n");
    assert_eq!(moved("app.yaml", "# mine\na: 1\n# why\nb: 2\n", &moves), "# mine\ns:\n  # why\n  b: 2\n");
}

#[test]
fn moves_from_one_map_keep_their_order_comments_and_commas() {
    let moves = [("a", "s.a"), ("b", "new.b"), ("c", "s.c"), ("d", "new.d")];
    for (name, old, new) in [
        (
            "app.yaml",
            "s:\n  x: 0\n# one\na: 0x1\nb: # two\n  - 2\nc: 3 # three\nd: 4\n",
            "s:\n  x: 0\n  # one\n  a: 0x1\n  c: 3 # three\nnew:\n  b: # two\n    - 2\n  d: 4\n",
        ),
        (
            "app.json",
            "{\n  s: {\n    x: 0\n  },\n  // one\n  a: 0x1,\n  b: [2],\n  c: 3, // three\n  d: 4\n}\n",
            "{\n  s: {\n    x: 0,\n    // one\n    a: 0x1,\n    c: 3 // three\n  },\n  new: {\n    b: [2],\n    d: 4\n  }\n}\n",
        ),
        (
            "app.toml",
            "z = 0\n# one\na = 0x1\nb = [2]\nc = 3 # three\nd = 4\n\n[s]\nx = 0\n",
            "z = 0\n\n[s]\nx = 0\n# one\na = 0x1\nc = 3 # three\n\n[new]\nb = [2]\nd = 4\n",
        ),
    ] {
        assert_eq!(moved(name, old, &moves), new);
    }
}
