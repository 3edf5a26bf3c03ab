//! Keys and ids are told apart by their value, not by their text.

use std::collections::BTreeMap;

use config_core::{LayeredConfig, Value, json};

use crate::support::{layers, report, says, yaml};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, LayeredConfig)]
enum Level {
    #[config(alias = "warning")]
    Warn,
    Error,
}

#[derive(Debug, LayeredConfig)]
struct Item {
    id: Option<u8>,
    size: Option<u8>,
}

#[derive(Debug, LayeredConfig)]
struct App {
    levels: BTreeMap<Level, Item>,
    codes: BTreeMap<u16, String>,
    #[merge(by = "id")]
    items: Vec<Item>,
    free: Value,
}

#[test]
fn two_spellings_of_a_key_merge_across_layers() {
    let app = yaml::<App>(&[
        "levels: {WARN: {id: 1}, error: {}}",
        "levels: {warning: {size: 2}, $remove: [Error]}",
    ]);
    assert_eq!(app.to_revealed()["levels"], json!({ "warn": { "id": 1, "size": 2 } }));
    says(&app.explain("levels.warn.size").unwrap().to_string(), &["2 from 2.yaml"]);

    let app =
        yaml::<App>(&["items: [{id: 1}, {id: 2}]", "items: [{id: 0x1, size: 3}]", "items: {$remove: [0x2]}"]);
    assert_eq!(app.to_revealed()["items"], json!([{ "id": 1, "size": 3 }]));
}

#[test]
fn two_spellings_in_one_layer_are_an_error() {
    says(&report(layers::<App>(&["levels: {warn: {}, warning: {}}"])), &["levels.warning", "keep one"]);
    says(&report(layers::<App>(&["codes: {1: a, 0x1: b}"])), &["1.yaml:1:15", "keep one"]);
    says(&report(layers::<App>(&["items: [{id: 1}, {id: 1}]"])), &["same `id`", "1.yaml:1:18"]);
}

#[test]
fn a_key_that_reads_like_null_is_its_text() {
    assert_eq!(yaml::<App>(&["free: {null: 1, ~: 2}"]).free, json!({ "null": 1, "~": 2 }));
}
