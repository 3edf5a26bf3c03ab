//! Seeded properties of merging, and agreement with other parsers.

use std::collections::BTreeMap;

use config_core::{LayeredConfig, Value, json};
use fastrand::Rng;

use crate::support::over;

#[derive(Debug, LayeredConfig)]
struct Tree {
    #[config(default = 7)]
    number: i64,
    text: Option<String>,
    list: Vec<String>,
    #[merge(concat)]
    joined: Vec<String>,
    children: BTreeMap<String, Tree>,
}

fn text(rng: &mut Rng) -> String {
    const PIECES: [&str; 22] = [
        "a",
        "no",
        "1",
        "0x1",
        "1.10",
        "true",
        "null",
        " ",
        ": ",
        " #",
        "'",
        "\"",
        "\\",
        "\n",
        "\t",
        "é",
        "🦀",
        "-",
        "[",
        "}",
        "*",
        "é\u{a0}é",
    ];
    (0..rng.usize(..4)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}

fn tree(rng: &mut Rng, depth: u8) -> Value {
    let mut value = json!({
        "number": rng.i64(..),
        "text": text(rng),
        "list": (0..rng.u8(..3)).map(|_| text(rng)).collect::<Value>(),
        "joined": (0..rng.u8(..3)).map(|_| text(rng)).collect::<Value>(),
        "children": (0..rng.u8(..=depth)).map(|_| (rng.char('a'..='c'), tree(rng, depth - 1))).collect::<Value>(),
    });
    value.as_object_mut().unwrap().retain(|_, _| rng.u8(..4) > 0);
    value
}

fn free_form(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 5 } else { 7 }) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 => rng.i64(..).into(),
        3 => (f64::from(rng.i32(..)) / 64.0).into(),
        4 => text(rng).into(),
        5 => (0..rng.u8(..4)).map(|_| free_form(rng, depth - 1)).collect(),
        _ => (0..rng.u8(..4)).map(|_| (text(rng), free_form(rng, depth - 1))).collect(),
    }
}

fn written(value: &Value, format: &str) -> String {
    match format {
        "yaml" => yaml_serde::to_string(value).unwrap(),
        "json5" => json5::to_string(value).unwrap(),
        "toml" => toml::to_string(value).unwrap(),
        _ => value.to_string(),
    }
}

fn load(layers: &[&Value], formats: &[&str]) -> Value {
    let files: Vec<_> = (layers.iter().zip(formats.iter().cycle()).enumerate())
        .map(|(at, (layer, format))| (format!("{at}.{format}"), written(layer, format)))
        .collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    over::<Tree>(&files).load().unwrap_or_else(|error| panic!("{error}\n{files:#?}")).to_revealed()
}

#[test]
fn merging_keeps_its_laws() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (lower, upper, empty) = (tree(&mut rng, 2), tree(&mut rng, 2), json!({}));
        let merged = load(&[&lower, &upper], &["json"]);

        assert_eq!(
            load(&[&empty, &lower, &empty, &upper, &empty], &["json"]),
            merged,
            "an empty layer, {seed}"
        );
        for key in ["number", "text", "list"] {
            let top = upper.get(key).or(lower.get(key));
            assert!(top.is_none_or(|top| merged[key] == *top), "the top layer wins, {seed}");
        }
        let joined = [&lower, &upper].into_iter().filter_map(|layer| layer["joined"].as_array()).flatten();
        assert_eq!(merged["joined"], joined.cloned().collect::<Value>(), "concat keeps order, {seed}");
        for formats in [["yaml", "yaml"], ["json5", "json5"], ["toml", "toml"], ["toml", "yaml"]] {
            assert_eq!(load(&[&lower, &upper], &formats), merged, "{formats:?}, {seed}");
        }
    }
}

#[derive(Debug, LayeredConfig)]
struct Free {
    v: Value,
}

#[test]
fn free_form_values_agree_with_serde_yaml_json5_and_toml() {
    for seed in 0..1000 {
        let value = json!({ "v": free_form(&mut Rng::with_seed(seed), 3) });
        let ours = |name, text| {
            over::<Free>(&[(name, text)]).load().unwrap_or_else(|error| panic!("{error}\n{text}"))
        };
        let (block, flow, loose) =
            (written(&value, "yaml"), written(&value, "json"), written(&value, "json5"));
        for text in [&block, &flow] {
            assert_eq!(ours("a.yaml", text).v, yaml_serde::from_str::<Value>(text).unwrap()["v"], "{text}");
        }
        for text in [&loose, &flow] {
            assert_eq!(ours("a.json5", text).v, json5::from_str::<Value>(text).unwrap()["v"], "{text}");
        }
        // TOML has no null.
        if let Ok(text) = toml::to_string(&value) {
            assert_eq!(over::<Free>(&[("a.toml", &text)]).load().unwrap().v, value["v"], "{text}");
        }
    }
}

#[test]
fn hand_written_forms_agree_too() {
    let yaml = [
        "v: >-\n  one\n  two\n\n  three\n",
        "v: |+\n  kept\n\n",
        "v: \"a\\x41\\u00e9\\\n  b\"",
        "v:\n- a\n- - b\n  - {c: d, e}\n- ? k\n  : v\n",
        "v: [&a {x: 1}, *a, !!str 1, !!float 1.5, 0o17, -.5, 1e3, '']",
        "%YAML 1.2\n---\nv: a\n  b # c\n...\n",
    ];
    for text in yaml {
        let theirs: Value = yaml_serde::from_str(text).unwrap();
        assert_eq!(over::<Free>(&[("a.yaml", text)]).load().unwrap().v, theirs["v"], "{text}");
    }
    let toml = [
        "v = [+1, 1_000, 0xFF, 0o17, 0b11, -0.5, 1e3, 1_0.0_1, {a.b = 1, c = []}]",
        "[v.a.b]\nx = 1\n[v]\n'q.r' = 2\n\"\" = 3\n[[v.list]]\n[v.list.in]\n[[v.list]]\nk.l = true",
        "v = [\"\"\"\na\\\n   b\\u00e9\\t\"\"\"\"\", '''\nc\\d''''] # c",
    ];
    for text in toml {
        let theirs: Value = toml::from_str(text).unwrap();
        assert_eq!(over::<Free>(&[("a.toml", text)]).load().unwrap().v, theirs["v"], "{text}");
    }
    let json5 = [
        "{v: [+1, .5, 5., 0xFF, -0x1, 1e3, 1E-2,],}",
        "// c\n{/* c */ v: {$a: 1, _b: 2, é: 3, null: 4, true: 5, 'q\"': 6}}",
        "{v: 'a\\\nb\\x41\\0\\v\\q\\u00e9\\ud83e\\udd80'}",
        "{v: 'a\tb'}",
        "\u{feff}{\u{a0}v\u{2028}:\u{b}1}",
    ];
    for text in json5 {
        let theirs: Value = json5::from_str(text).unwrap();
        assert_eq!(over::<Free>(&[("a.json5", text)]).load().unwrap().v, theirs["v"], "{text}");
    }
}
