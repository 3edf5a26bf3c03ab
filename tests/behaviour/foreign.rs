//! Other crates' types, read through `#[config(serde)]`.

use std::collections::BTreeMap;
use std::net::IpAddr;

use config_core::{Input, LayeredConfig, Loader, Value, json};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::support::{layers, report, says};

#[derive(LayeredConfig)]
#[config(env_prefix = "APP", interpolate)]
struct App<T: Serialize + DeserializeOwned + 'static> {
    #[config(serde)]
    it: T,
}

fn loader<T: Serialize + DeserializeOwned + 'static>(
    texts: &[&str],
    vars: &[(&str, &str)],
) -> Loader<App<T>> {
    layers(texts).vars(vars.iter().copied()).env()
}

#[track_caller]
fn read<T: Serialize + DeserializeOwned + 'static>(texts: &[&str], vars: &[(&str, &str)]) -> Value {
    loader::<T>(texts, vars).load().unwrap().to_revealed()["it"].take()
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pool {
    #[serde(alias = "dsn")]
    url: String,
    #[serde(default = "ten")]
    max_size: u16,
    timeout: Option<f64>,
    #[serde(default)]
    hosts: Vec<IpAddr>,
    #[serde(default)]
    labels: BTreeMap<String, String>,
}

fn ten() -> u16 {
    10
}

#[test]
fn layers_and_variables_each_set_single_keys() {
    let files = [
        "it: {url: 1.10, maxSize: 1, timeout: 2, labels: {Team: a, x: y}}",
        "it: {timeout: null, labels: {z: no}}",
    ];
    for name in ["APP_IT_MAX_SIZE", "APP__IT__MAX_SIZE", "APP__IT__MAXSIZE"] {
        let vars = [(name, "3"), ("APP__IT__HOSTS", "::1, 127.0.0.1"), ("APP__IT__LABELS__TEAM", "007")];
        let labels = json!({"Team": "007", "x": "y", "z": "no"});
        let expected = json!({"url": "1.10", "maxSize": 3, "timeout": null, "hosts": ["::1", "127.0.0.1"], "labels": labels});
        assert_eq!(read::<Pool>(&files, &vars), expected, "{name}");
    }
    let app = loader::<Pool>(&files, &[("APP_IT_MAX_SIZE", "3")]).load().unwrap();
    says(
        &app.explain("it.maxSize").unwrap().to_string(),
        &["3 from variable APP_IT_MAX_SIZE, over 1 from 1.yaml"],
    );
}

#[test]
fn serde_defaults_and_aliases_apply() {
    assert_eq!(read::<Pool>(&["it:\n  dsn: a\n  maxSize:\n"], &[])["maxSize"], 10);
    assert_eq!(read::<Pool>(&[], &[("APP_IT_DSN", "a")])["url"], "a");
    assert_eq!(read::<Option<Pool>>(&["it: {url: a}", "it: null"], &[]), Value::Null);
    assert_eq!(read::<Option<Pool>>(&[], &[]), Value::Null);
    says(&report(loader::<Pool>(&["it: {dsn: a}", "it: {url: b}"], &[])), &["`url` is set under two names"]);
}

#[test]
fn every_problem_is_reported_at_its_key() {
    let error = loader::<Pool>(&["it:\n  maxSize: many\n  timout: 1\n  hosts: [nowhere]\n  url: [a]"], &[])
        .load()
        .unwrap_err();
    let found: Vec<_> = error.errors().map(|e| format!("{} {}", e.key(), e.origin().unwrap())).collect();
    let expected =
        ["it.maxSize 1.yaml:2:12", "it.timout 1.yaml:3:3", "it.hosts[0] 1.yaml:4:11", "it.url 1.yaml:5:8"];
    assert_eq!(found, expected);
    says(&error.to_string(), &["did you mean `timeout`?", "2 |   maxSize: many"]);
    says(&report(loader::<Pool>(&["it: {maxSize: 1}"], &[])), &["it.url: a value is required", "1.yaml:1:5"]);
    says(&report(loader::<Pool>(&[], &[])), &["it.url: a value is required"]);
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Store {
    Memory,
    Disk { path: String },
    Bucket { name: String, region: Option<String> },
    Pair(u8, u8),
}

#[test]
fn the_same_variant_merges_and_another_replaces() {
    let (disk, bucket) = ("it: {disk: {path: a}}", "it: {bucket: {name: b}}");
    let region = [("APP__IT__BUCKET__REGION", "eu")];
    assert_eq!(read::<Store>(&[disk, bucket], &region), json!({"bucket": {"name": "b", "region": "eu"}}));
    assert_eq!(read::<Store>(&[bucket, disk], &[]), json!({"disk": {"path": "a"}}));
    assert_eq!(read::<Store>(&[disk], &[("APP_IT", "Memory")]), "memory");
    assert_eq!(read::<Store>(&["it: memory", "it: {pair: [1, '2']}"], &[]), json!({"pair": [1, 2]}));
}

#[test]
fn a_wrong_variant_is_an_error() {
    let cases = [
        ("it: {disk: {path: a}, bucket: {name: b}}", "expected one key, out of `memory`, `disk`"),
        ("it: {dsk: {path: a}}", "expected one key"),
        ("it: tape", "expected one of `memory`"),
        ("it: {disk: }", "it.disk.path: a value is required"),
        ("it: {pair: [1, 2, 3]}", "must have 2 items"),
    ];
    for (text, message) in cases {
        let error = loader::<Store>(&[text], &[]).load().unwrap_err();
        says(&error.to_string(), &[message, "1.yaml:1:"]);
        assert_eq!(error.errors().count(), 1, "{error}");
    }
}

#[derive(Serialize, Deserialize)]
struct Login {
    password: String,
    port: u16,
}

#[derive(Serialize, Deserialize)]
struct Flat {
    name: String,
    #[serde(flatten)]
    login: Login,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
enum Tagged {
    Login(Login),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Port(u16),
    Names(Vec<String>),
    Login(Login),
}

#[test]
fn flattened_tagged_and_untagged_types_take_variables() {
    for (name, text, value) in
        [("port", "2", json!(2)), ("password", "123456", json!("123456")), ("password", "007", json!("007"))]
    {
        let variable = format!("APP_IT_{}", name.to_uppercase());
        let (file, vars) = ("it: {password: a, port: 1}", [(variable.as_str(), text)]);
        assert_eq!(read::<Flat>(&[file, "it: {name: n}"], &vars)[name], value);
        assert_eq!(read::<Tagged>(&[file, "it: {type: Login}"], &vars)[name], value);
        assert_eq!(read::<Untagged>(&[file], &vars)[name], value);
    }
    assert_eq!(read::<Untagged>(&["it: [a]", "it: 80"], &[]), 80);
    assert_eq!(read::<Untagged>(&["it: 80", "it: [a]"], &[]), json!(["a"]));
    assert_eq!(
        read::<BTreeMap<u16, bool>>(&["it: {404: yes}"], &[("APP_IT__500", "0")]),
        json!({"404": true, "500": false})
    );
}

#[derive(LayeredConfig)]
struct Guarded {
    #[config(serde, secret)]
    it: Flat,
}

#[test]
fn errors_repeat_no_secret() {
    let secret = report(layers::<Guarded>(&["it: {name: n, password: a, port: hunter2}"]));
    let variable = report(loader::<Flat>(&["it: {name: n, password: a, port: '${P}'}"], &[("P", "hunt")]));
    for report in [secret, variable] {
        says(&report, &["it: expected u16, found text", "1.yaml:1:5"]);
        assert!(!report.contains("hunt"), "{report}");
    }
}

#[test]
fn a_variable_or_secret_file_stays_hidden_under_an_alias() {
    let app = loader::<Pool>(&["it: {dsn: 'db://${P}@host'}"], &[("P", "pw")]).load().unwrap();
    assert_eq!(app.to_masked()["it"]["url"], "db://${P}@host");
    let files = [("s/it.dsn", "hunter2"), ("s/it_max_size", "4711")];
    let app = loader::<Pool>(&[], &[]).files(files).source(Input::secrets("s")).load().unwrap();
    let printed = format!("{app:?} {}", app.explain("").unwrap());
    assert!(app.it.url == "hunter2" && !printed.contains("hunter") && !printed.contains("4711"), "{printed}");
}
