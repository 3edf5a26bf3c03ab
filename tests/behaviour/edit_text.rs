//! The exact text that an edit leaves.

use config_core::{LayeredConfig, json};

use crate::edit_support::{Folder, Free, edited};
use crate::support::says;

#[track_caller]
fn sets(name: &str, cases: &[(&str, &str, &str, &str)]) {
    for (old, key, value, new) in cases {
        assert_eq!(
            edited::<Free>(name, old, |edit| edit.set(*key, *value)),
            *new,
            "setting {key} in {old:?}"
        );
    }
}

#[track_caller]
fn unsets(name: &str, cases: &[(&str, &str, &str)]) {
    for (old, key, new) in cases {
        assert_eq!(edited::<Free>(name, old, |edit| edit.unset(*key)), *new, "unsetting {key} in {old:?}");
    }
}

#[test]
fn yaml_values_take_the_place_and_style_of_the_old() {
    sets(
        "app.yaml",
        &[
            ("a:   1   # why\n", "a", "2", "a:   2   # why\n"),
            ("a: 'x'\nb: \"x\"\n", "a", "it's", "a: 'it''s'\nb: \"x\"\n"),
            ("a: # soon\nb: 1\n", "a", "2", "a: 2 # soon\nb: 1\n"),
            ("a: # soon\n", "a.b", "2", "a: # soon\n  b: 2\n"),
            ("a: {} # soon\n", "a.b", "2", "a: # soon\n  b: 2\n"),
            ("a: {b: 1} # one\n", "a.c", "x, y", "a: {b: 1, c: \"x, y\"} # one\n"),
            ("a: | # why\n  old\n  # text\nb: 1\n", "a", "one\ntwo\n", "a: | # why\n  one\n  two\nb: 1\n"),
            ("a: |+\n  old\n\n", "b", "1", "a: |+\n  old\n\nb: 1\n"),
            ("a: !!str 1\n", "a", "2", "a: 2\n"),
            ("a: &one 1\n", "a", "2", "a: &one 2\n"),
            ("a:\n- x # kept\n- y\n", "a", "[x, z]", "a:\n- x # kept\n- z\n"),
            ("a:\n- b: 1 # one\n- x # two\n", "a", "[{b: 2}, 'x']", "a:\n- b: 2 # one\n- x # two\n"),
            ("a:\n  b: 1 # kept\n  c: 2\n", "a", "{b: 1, d: 3}", "a:\n  b: 1 # kept\n  d: 3\n"),
        ],
    );
}

#[test]
fn new_yaml_keys_follow_the_file() {
    sets(
        "app.yaml",
        &[
            (
                "a:\n    b: 1\n    # c: 2\n\n# end\n",
                "d.e",
                "1",
                "a:\n    b: 1\n    # c: 2\nd:\n    e: 1\n\n# end\n",
            ),
            ("a:\n- x\n", "b", "[1, {c: 2, d: 3}]", "a:\n- x\nb:\n- 1\n- c: 2\n  d: 3\n"),
            ("a:\r\n  b: 1\r\nc: 2\n", "a.d", "3", "a:\r\n  b: 1\r\n  d: 3\r\nc: 2\n"),
            ("a: 1\rb: 2\r", "c", "3", "a: 1\rb: 2\rc: 3\r"),
            ("a: |\n  text", "b", "1", "b: 1\na: |\n  text"),
            ("# only this", "a", "1", "# only this\na: 1\n"),
            ("---\n# none\n...\n", "a", "1", "---\n# none\na: 1\n...\n"),
            ("---\na: 1\n---\n", "b", "2", "---\na: 1\nb: 2\n---\n"),
            ("", "a.\"no\"", "1", "a:\n  \"no\": 1\n"),
        ],
    );
}

#[test]
fn text_that_some_yaml_reader_would_retype_is_quoted() {
    #[derive(LayeredConfig)]
    struct App {
        _a: String,
    }
    for text in
        ["no", "On", "y", "12:30", "1_000", "010", "0x1F", "1.10", "1e3", "2024-01-01", ".inf", "~", "=", ""]
    {
        assert_eq!(
            edited::<App>("app.yaml", "_a: x\n", |edit| edit.set("_a", text)),
            format!("_a: \"{text}\"\n")
        );
    }
    for text in ["90s", "./run", "--fast", "http://host:80/a#b", "${HOME}/x", "nobody"] {
        assert_eq!(
            edited::<App>("app.yaml", "_a: x\n", |edit| edit.set("_a", text)),
            format!("_a: {text}\n")
        );
    }
}

#[test]
fn yaml_removals_take_only_their_own_lines() {
    unsets(
        "app.yaml",
        &[
            ("# about a\na: 1 # one\n# about b\nb: 2\n", "a", "# about a\n# about b\nb: 2\n"),
            ("a: # section\n  b: 1\n", "a.b", "a: {} # section\n"),
            ("a:\n- b: 1\n  c: 2\n", "a[0].b", "a:\n- c: 2\n"),
            ("a: [x, y, z]\n", "a[2]", "a: [x, y]\n"),
        ],
    );
}

#[test]
fn a_repeated_key_is_unset_wherever_it_is_written() {
    unsets("app.yaml", &[("a: 1\nb: 2\na: 3\n", "a", "b: 2\n"), ("s:\n  a: 1\n  a: 1\n", "s.a", "s: {}\n")]);
    unsets("app.json", &[("{\n  a: 1,\n  b: 2,\n  a: 3\n}", "a", "{\n  b: 2\n}")]);
}

#[test]
fn anchors_never_carry_an_edit_elsewhere() {
    let shared = "a: &base\n  x: 1\n  y: 2\nb:\n  <<: *base\n  y: 3\nc: *base\n";
    sets(
        "app.yaml",
        &[
            (shared, "b.x", "5", &shared.replace("y: 3\n", "y: 3\n  x: 5\n")),
            (shared, "c.x", "5", &shared.replace("c: *base\n", "c:\n  x: 5\n  \"y\": 2\n")),
        ],
    );
    unsets("app.yaml", &[(shared, "b.y", &shared.replace("  y: 3\n", ""))]);

    let folder = Folder::with(&[("app.yaml", shared)]);
    let loader = folder.loader::<Free>().file("app.yaml");
    says(&folder.refused(loader.edit().set("a.x", "5")), &["`b.x`", "anchor"]);
    says(&folder.refused(loader.edit().set("a.new", "5")), &["`b.new`", "anchor"]);
    says(&folder.refused(loader.edit().unset("a.x")), &["`b`", "anchor"]);
    says(&folder.refused(loader.edit().unset("a")), &["anchor"]);
    says(&folder.refused(loader.edit().unset("b.x")), &["`<<`"]);
}

#[test]
fn json_edits_follow_the_file() {
    sets(
        "app.json",
        &[
            ("{ a: 'x', b: 0x10 }", "c", "y", "{ a: 'x', b: 0x10, c: 'y' }"),
            ("{\n\t\"a\": 1\n}\n", "b.c", "2", "{\n\t\"a\": 1,\n\t\"b\": {\n\t\t\"c\": 2\n\t}\n}\n"),
            ("{\n  a: 1, // one\n}\n", "b", "[1, 2]", "{\n  a: 1, // one\n  b: [1, 2],\n}\n"),
            ("{\n  a: 1 // one\n}\n", "b", "2", "{\n  a: 1, // one\n  b: 2\n}\n"),
            ("{ a: 'raw\ttab' }", "b", "2", "{ a: 'raw\ttab', b: 2 }"),
            ("{ 'a/b': { c: 1 } }", "d", "2", "{ 'a/b': { c: 1 }, d: 2 }"),
            ("{}", "a", "1", "{\n  \"a\": 1\n}"),
            ("// nothing yet\n", "a", "1", "// nothing yet\n{\n  \"a\": 1\n}\n"),
        ],
    );
    unsets(
        "app.json",
        &[
            ("{\n  \"a\": 1,\n  \"b\": 2\n}\n", "b", "{\n  \"a\": 1\n}\n"),
            ("{ a: 1, /* two */ b: 2 }", "a", "{ /* two */ b: 2 }"),
            ("{ a: 1 }", "a", "{}"),
        ],
    );
}

#[test]
fn toml_edits_follow_the_file() {
    sets(
        "app.toml",
        &[
            ("a = 'x' # why\r\n", "a", "y", "a = 'y' # why\r\n"),
            ("a = 1\rb = 2\r", "a", "3", "a = 3\rb = 2\r"),
            ("[t]\n  a = 1\n\n[u]\n", "t.b", "2", "[t]\n  a = 1\n  b = 2\n\n[u]\n"),
            ("# top\n\n# about t\n[t]\n", "a", "1", "# top\n\na = 1\n\n# about t\n[t]\n"),
            ("[t]\nu.a = 1\n", "t.u.b", "2", "[t]\nu.a = 1\nu.b = 2\n"),
            ("[t.u]\na = 1\n", "t.b", "2", "[t.u]\na = 1\n\n[t]\nb = 2\n"),
            ("a = 1979-05-27\n", "t.u.b", "2", "a = 1979-05-27\n\n[t.u]\nb = 2\n"),
            ("[[t]]\na = 1\n\n[u]\n", "t[1].a", "2", "[[t]]\na = 1\n\n[[t]]\na = 2\n\n[u]\n"),
            ("t = { u.a = 1 }\n", "t.u.a", "2", "t = { u = { a = 2 } }\n"),
        ],
    );
    unsets("app.toml", &[("t = { z = 1, a = 2, m = 3 }\n", "t.m", "t = { z = 1, a = 2 }\n")]);
    unsets("app.toml", &[("[t]\n# one\na = 1\n\n# about u\n[u]\n", "t", "\n# about u\n[u]\n")]);

    let folder = Folder::with(&[("app.toml", "a = 1\n")]);
    says(&folder.refused(folder.loader::<Free>().file("app.toml").edit().set("a", "null")), &["no null"]);
}

#[test]
fn the_encoding_and_its_mark_stay() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let encode = |text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        let folder = Folder::with(&[]);
        folder.write("app.yaml", encode("\u{feff}# 🦀\r\na: 1\r\n"));
        let loader = folder.loader::<Free>().file("app.yaml");
        loader.edit().set("b", "é").commit().unwrap();
        assert_eq!(
            std::fs::read(folder.path("app.yaml")).unwrap(),
            encode("\u{feff}# 🦀\r\na: 1\r\nb: é\r\n")
        );
        assert_eq!(loader.load().unwrap().keys["b"], json!("é"));
    }
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone() {
    for content in [&b"a: [1\nb: 2\n"[..], b"- a\n", b"text\n", b"# \xe5\na: 1\n", b"a: 1\n---\na: 2\n"] {
        let folder = Folder::with(&[]);
        folder.write("app.yaml", content);
        let loader = folder.loader::<Free>().file("app.yaml");
        says(&folder.refused(loader.edit().set("a", "2")), &["app.yaml"]);
    }
}
