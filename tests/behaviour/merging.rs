use std::collections::{BTreeMap, BTreeSet};

use config_core::{IndexMap, LayeredConfig, OneOrMany, Value, json};

use crate::support::{layers, report, says, yaml};

#[derive(Debug, LayeredConfig)]
struct App {
    #[config(default = true)]
    on: bool,
    #[config(default = 5)]
    count: Option<u8>,
    #[config(default = ["a"])]
    plain: Vec<String>,
    #[config(default = ["a"])]
    #[merge(concat)]
    joined: Vec<String>,
    #[merge(concat(unique))]
    ports: Vec<u16>,
    #[merge(concat)]
    set: BTreeSet<u8>,
    #[merge(concat)]
    many: OneOrMany<String>,
    #[merge(by = "id")]
    users: Vec<User>,
    deep: IndexMap<String, Pool>,
    #[merge(deep(concat))]
    lists: BTreeMap<String, Vec<u8>>,
    #[merge(deep(replace))]
    whole: BTreeMap<String, Pool>,
    #[merge(replace)]
    replaced: Pool,
    #[config(default = { min: 2 })]
    enclosed: Pool,
    tls: Option<Pool>,
    #[config(default = 1)]
    #[merge(with = u32::max)]
    highest: u32,
    free: Value,
}

#[derive(Debug, PartialEq, LayeredConfig)]
struct Pool {
    #[config(default = 1)]
    min: u8,
    #[config(default = 9)]
    max: u8,
}

#[derive(Debug, LayeredConfig)]
struct User {
    id: String,
    #[config(default = "guest")]
    role: String,
    age: Option<u8>,
}

#[track_caller]
fn merged(key: &str, values: &[&str], overrides: &[&str]) -> Value {
    let texts: Vec<String> = values.iter().map(|value| format!("{key}: {value}")).collect();
    let loader = layers::<App>(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    overrides.iter().fold(loader, |loader, text| loader.set(*text)).load().unwrap().to_revealed()[key].clone()
}

#[test]
fn false_zero_and_empty_override() {
    assert_eq!(merged("on", &["true", "false"], &[]), json!(false));
    assert_eq!(merged("count", &["3", "0"], &[]), json!(0));
    assert_eq!(merged("plain", &["[b]", "[]"], &[]), json!([]));
}

#[test]
fn null_cuts_off_an_option_and_changes_nothing_else() {
    assert_eq!(merged("count", &["3", "null"], &[]), json!(null));
    assert_eq!(merged("count", &["3", "null", "4"], &[]), json!(4));
    assert_eq!(merged("on", &["false", "null"], &[]), json!(false));
    assert_eq!(merged("joined", &["[b]", "~"], &[]), json!(["a", "b"]));
    assert_eq!(merged("tls", &["{min: 3}", "null", "{max: 4}"], &[]), json!({"min": 1, "max": 4}));
    assert_eq!(
        merged("deep", &["{x: {min: 3}}", "{x: null, y: null}"], &[]),
        json!({"x": {"min": 3, "max": 9}})
    );
}

#[test]
fn only_a_written_section_makes_an_option_present() {
    assert_eq!(yaml::<App>(&[""]).tls, None);
    assert_eq!(yaml::<App>(&["tls:"]).tls, None);
    assert_eq!(yaml::<App>(&["tls: {}"]).tls, Some(Pool { min: 1, max: 9 }));
    assert_eq!(yaml::<App>(&["tls: {min: 3}", "tls:"]).tls, Some(Pool { min: 3, max: 9 }));
}

#[test]
fn lists_replace_or_join() {
    assert_eq!(merged("plain", &["[b]", "[c]"], &[]), json!(["c"]));
    assert_eq!(merged("joined", &["[b]", "[a, c]"], &[]), json!(["a", "b", "a", "c"]));
    assert_eq!(merged("ports", &["[80, 1]", "['80', 0x50, 2]"], &[]), json!([80, 1, 2]));
    assert_eq!(merged("set", &["[3, 1]", "[2, 3]"], &[]), json!([1, 2, 3]));
    assert_eq!(merged("many", &["x", "[y, z]", "a,b"], &[]), json!(["x", "y", "z", "a,b"]));
}

#[test]
fn items_with_the_same_key_merge() {
    let users = merged("users", &["[{id: a, age: 1}, {id: b}]", "[{id: c}, {id: a, role: admin}]"], &[]);
    let expected = json!([
        {"id": "a", "role": "admin", "age": 1}, {"id": "b", "role": "guest"}, {"id": "c", "role": "guest"},
    ]);
    assert_eq!(users, expected);
    let left = merged("users", &["[{id: a}, {id: b}]", "{$remove: [a]}", "[{id: b, age: 2}]"], &[]);
    assert_eq!(left, json!([{"id": "b", "role": "guest", "age": 2}]));
}

#[test]
fn maps_merge_by_key_in_first_seen_order() {
    let app = yaml::<App>(&["deep: {z: {min: 3}, a: {}}", "deep: {m: {}, z: {max: 4}}"]);
    assert_eq!(app.deep.keys().collect::<Vec<_>>(), ["z", "a", "m"]);
    assert_eq!(app.deep["z"], Pool { min: 3, max: 4 });
    assert_eq!(merged("lists", &["{a: [1]}", "{a: [2], b: [3]}"], &[]), json!({"a": [1, 2], "b": [3]}));
    assert_eq!(merged("whole", &["{a: {min: 3}}", "{a: {max: 4}}"], &[]), json!({"a": {"min": 1, "max": 4}}));
}

#[test]
fn defaults_survive_beneath_a_file_and_a_replace() {
    assert_eq!(merged("replaced", &["{min: 3}", "{max: 4}"], &[]), json!({"min": 1, "max": 4}));
    assert_eq!(merged("enclosed", &["{max: 4}"], &[]), json!({"min": 2, "max": 4}));
}

#[test]
fn a_function_folds_the_layers() {
    assert_eq!(merged("highest", &["7", "3"], &[]), json!(7));
    assert_eq!(merged("highest", &["0"], &[]), json!(1));
}

#[test]
fn free_form_values_merge_deep() {
    let free = merged("free", &["{a: {x: 1}, b: [1], c: 1}", "{a: {y: no}, b: [2], c: {d: 1.5}}"], &[]);
    assert_eq!(free, json!({"a": {"x": 1, "y": "no"}, "b": [2], "c": {"d": 1.5}}));
}

#[test]
fn a_file_takes_back_what_it_inherits() {
    assert_eq!(merged("joined", &["[b]", "{$replace: [z]}", "[y]"], &[]), json!(["z", "y"]));
    assert_eq!(merged("joined", &["[b, c]", "{$remove: [a, c]}"], &[]), json!(["b"]));
    assert_eq!(
        merged("lists", &["{a: [1], b: [2]}", "{$remove: [a], c: [3]}"], &[]),
        json!({"b": [2], "c": [3]})
    );
    assert_eq!(merged("lists", &["{a: [1]}", "{$replace: {b: [2]}}"], &[]), json!({"b": [2]}));
    assert_eq!(
        merged("enclosed", &["{min: 7, max: 8}", "{$remove: [min]}"], &[]),
        json!({"min": 2, "max": 8})
    );
    says(
        &report(layers::<App>(&["lists: {$replace: {}, a: [1]}"])),
        &["`$replace` must be the only key", "1.yaml:1:8"],
    );
}

#[test]
fn overrides_set_append_and_patch() {
    assert_eq!(merged("joined", &["[b]"], &["joined=x,y"]), json!(["x", "y"]));
    assert_eq!(merged("plain", &["[b]"], &["plain+=c", "plain+=d"]), json!(["b", "c", "d"]));
    assert_eq!(merged("plain", &["[b, c]"], &["plain[1]=x", "plain.2=y"]), json!(["b", "x", "y"]));
    assert_eq!(merged("replaced", &["{min: 3}"], &["replaced.max=4"]), json!({"min": 3, "max": 4}));
    let users = merged("users", &["[{id: a, age: 1}]"], &["users[0].role=admin", "users+={id: 'b'}"]);
    assert_eq!(users, json!([{"id": "a", "role": "admin", "age": 1}, {"id": "b", "role": "guest"}]));
    assert_eq!(merged("free", &["{l: [1, 2]}"], &["free.l.0=x"]), json!({"l": ["x", 2]}));
    says(&report(layers::<App>(&[]).set("plain[5]=x")), &["plain: there is no item 5", "--set"]);
    says(&report(layers::<App>(&[]).set("on+=x")), &["appends to a list"]);
}

#[test]
fn overridden_values_are_checked_for_type_and_unknown_keys_only() {
    says(&report(layers::<App>(&["count: many", "count: 1"])), &["1.yaml:1:8"]);
    says(&report(layers::<App>(&["replaced: {mni: 1}", "replaced: {}"])), &["replaced.mni", "`min`"]);
    assert_eq!(merged("users", &["[{age: 1}]", "{$replace: []}"], &[]), json!([]));
}

#[derive(Debug, LayeredConfig)]
struct Choices {
    store: Option<Store>,
    limit: Option<Limit>,
    model: Model,
    shape: Option<Shape>,
}

#[derive(Debug, PartialEq, LayeredConfig)]
#[config(tag = "type")]
enum Store {
    Memory,
    Disk { path: String, size: Option<u8> },
    Redis { url: String },
}

#[derive(Debug, PartialEq, LayeredConfig)]
#[config(untagged)]
enum Limit {
    Off,
    Text(String),
    Flag(bool),
    Count(u32),
    Pool(Pool),
    List(Vec<u8>),
}

#[derive(Debug, PartialEq, LayeredConfig)]
enum Shape {
    Point,
    Range(Pool),
}

#[derive(Debug, PartialEq, LayeredConfig)]
#[config(shorthand = "name")]
struct Model {
    #[config(default = "")]
    name: String,
    size: Option<u8>,
}

#[test]
fn the_same_variant_merges_and_another_replaces() {
    let store = |texts: &[&str]| yaml::<Choices>(texts).into_inner().store.unwrap();
    let (disk, sized) = ("store: {type: disk, path: /a}", "store: {size: 3}");
    assert_eq!(store(&[disk, sized]), Store::Disk { path: "/a".into(), size: Some(3) });
    assert_eq!(store(&[disk, sized, "store: {type: Redis, url: u}"]), Store::Redis { url: "u".into() });
    assert_eq!(store(&[disk, "store: memory"]), Store::Memory);
    assert_eq!(store(&[disk, sized, "store: memory", disk]), Store::Disk { path: "/a".into(), size: None });
    says(&report(layers::<Choices>(&[sized])), &["store.type", "`memory`, `disk` or `redis`"]);
    says(
        &report(layers::<Choices>(&["store: {type: dsik}"])),
        &["store.type", "did you mean `disk`", "1:15"],
    );
    says(&report(layers::<Choices>(&["store: {type: disk}"])), &["store.path", "required"]);

    let shape = yaml::<Choices>(&["shape: point", "shape: {range: {min: 3}}", "shape: {range: {max: 4}}"]);
    assert_eq!(shape.shape, Some(Shape::Range(Pool { min: 3, max: 4 })));
}

#[test]
fn a_union_tries_a_word_then_the_own_kind_then_the_rest() {
    let limit = |texts: &[&str]| yaml::<Choices>(texts).into_inner().limit.unwrap();
    assert_eq!(limit(&["limit: off"]), Limit::Off);
    assert_eq!(limit(&["limit: no"]), Limit::Flag(false));
    assert_eq!(limit(&["limit: 'no'"]), Limit::Text("no".into()));
    assert_eq!(limit(&["limit: 1"]), Limit::Count(1));
    assert_eq!(limit(&["limit: -1"]), Limit::Text("-1".into()));
    assert_eq!(limit(&["limit: {min: 3}", "limit: {max: 4}"]), Limit::Pool(Pool { min: 3, max: 4 }));
    assert_eq!(
        limit(&["limit: {min: 3}", "limit: 2", "limit: {max: 4}"]),
        Limit::Pool(Pool { min: 1, max: 4 })
    );
    says(&report(layers::<Choices>(&["limit: {mni: 1}"])), &["limit.mni", "`min`"]);
}

#[test]
fn a_shorthand_expands_in_its_own_layer() {
    let app = yaml::<Choices>(&["model: {name: a, size: 3}", "model: b"]);
    assert_eq!(app.model, Model { name: "b".into(), size: Some(3) });
}

#[test]
fn an_override_is_not_folded() {
    #[derive(Debug, LayeredConfig)]
    struct Peak {
        #[merge(with = u8::max)]
        level: u8,
    }
    assert_eq!(layers::<Peak>(&["level: 9"]).set("level=1").load().unwrap().level, 1);
}
