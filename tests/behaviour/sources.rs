//! `conf.d`, mounted secrets, clap's arguments and serializable values.

use std::collections::BTreeMap;

use clap::{ArgAction, CommandFactory, Parser};
use config_core::{CommaList, Input, LayeredConfig, Loader, MASK, Secret, Unknown, json};

use crate::support::{over, report, says};

#[derive(LayeredConfig)]
#[config(env_prefix = "APP", interpolate)]
struct App {
    #[config(default = "app")]
    name: String,
    #[config(default = true)]
    colour: bool,
    #[config(default = 0)]
    verbose: u8,
    #[merge(concat)]
    tags: Vec<String>,
    peers: CommaList<String>,
    #[config(env = "OPENAI_API_KEY")]
    api_key: Option<Secret<String>>,
    db: Db,
    tokens: BTreeMap<String, String>,
}

#[derive(LayeredConfig)]
#[config(rename_all = "camelCase")]
struct Db {
    #[config(default = 5432, range(min = 1))]
    port: u16,
    #[config(alias = "pw")]
    password: Option<String>,
    root_cert: Option<String>,
}

fn with(files: &[(&str, &str)]) -> Loader<App> {
    over(&[]).files(files.iter().copied())
}

#[test]
fn conf_d_layers_its_files_in_order_of_name_across_formats() {
    let files = [
        ("conf.d/20-b.toml", "tags = ['b']\n[db]\nport = 2"),
        ("conf.d/10-a.yaml", "name: a\ntags: [a]\ndb: {port: 1}"),
        ("conf.d/30-c.JSON", "{tags: ['c']}"),
    ];
    let app = with(&files).source(Input::conf_d("conf.d")).load().unwrap();
    assert_eq!((app.name.as_str(), app.tags.join("")), ("a", "abc".to_owned()));
    says(
        &app.explain("db.port").unwrap().to_string(),
        &["2 from conf.d/20-b.toml:3:8, over 1 from conf.d/10-a"],
    );
}

#[test]
fn conf_d_passes_over_what_editors_and_packages_leave() {
    let litter =
        ["a.yaml~", "a.yaml.bak", "a.yaml.dpkg-old", ".a.yaml.swp", ".#a.yaml", "notes.md", "old/a.yaml"];
    let names = litter.map(|name| format!("conf.d/{name}"));
    let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), "name: [litter")).collect();
    files.push(("conf.d/a.yaml", "name: a"));
    assert_eq!(with(&files).source(Input::conf_d("conf.d")).load().unwrap().sources().len(), 1);
}

#[test]
fn a_folder_must_exist_unless_it_is_optional() {
    for input in [Input::conf_d("gone"), Input::secrets("gone")] {
        says(&report(with(&[]).source(input.clone())), &["cannot read gone: it does not exist"]);
        assert_eq!(with(&[]).source(input.optional()).load().unwrap().name, "app");
    }
}

fn secrets(files: &[(&str, &str)]) -> Loader<App> {
    let files = files.iter().map(|(name, text)| (format!("/run/secrets/{name}"), *text));
    over(&[]).files(files).source(Input::secrets("/run/secrets"))
}

#[test]
fn a_secret_file_is_named_as_a_key_or_a_variable() {
    let names = [
        "db.password",
        "db.pw",
        "db_password",
        "db-password",
        "DB__PASSWORD",
        "APP_DB_PASSWORD",
        "app__db__pw",
    ];
    for name in names {
        let app = secrets(&[(name, " p${w} #1\r\n")]).load().unwrap();
        assert_eq!(app.db.password.as_deref(), Some(" p${w} #1"), "{name}");
    }
    let files = [("openai_api_key", "k"), ("db_root_cert", "a\nb\n"), ("tokens.GitHub", "t"), ("name", "\n")];
    let shown = secrets(&files).load().unwrap().to_revealed();
    assert_eq!([&shown["api_key"], &shown["db"]["rootCert"], &shown["name"]], ["k", "a\nb", "app"]);
    assert_eq!(shown["tokens"], json!({"GitHub": "t"}));
}

#[test]
fn a_secret_file_is_never_printed_though_its_key_is_not_secret() {
    let files = [
        ("db_password", "hunter2"),
        ("db_port", "4711"),
        ("tags", "hunter3,hunter4"),
        ("peers", "hunter5, hunter6"),
        ("tokens", "{a: 'hunter7'}"),
        ("name", "hunter8"),
    ];
    let app = secrets(&files).set("name=plain").load().unwrap();
    assert_eq!((app.db.port, app.peers.len()), (4711, 2));
    let printed = format!("{app:?} {}", app.explain("").unwrap());
    assert!(!printed.contains("hunter") && !printed.contains("4711"), "{printed}");
    says(&printed, &["******** from /run/secrets/db_password", "plain from --set"]);

    for bad in [
        ("db_port", "hunter2"),
        ("db_port", "74711"),
        ("tokens", "{hunter2"),
        ("db", "hunter2"),
        ("colour", "hunter2"),
    ] {
        let report = report(secrets(&[bad]));
        assert!(!report.contains("hunter") && !report.contains("4711"), "{report}");
        says(&report, &[&format!("/run/secrets/{}", bad.0)]);
    }
}

#[test]
fn a_secret_file_that_names_no_key_warns_and_two_for_one_key_are_an_error() {
    let app = secrets(&[("db_pasword", "x")]).load().unwrap();
    says(&app.warnings()[0].to_string(), &["`db_pasword` matches no key", "did you mean `db.password`?"]);
    let stray = |unknown| with(&[("s/tls.crt", "x")]).source(Input::secrets("s").unknown(unknown)).load();
    assert!(stray(Unknown::Allow).unwrap().warnings().is_empty());
    assert!(stray(Unknown::Deny).is_err());
    says(&report(secrets(&[("db.password", "a"), ("db_password", "b")])), &["db.password sets this key too"]);
}

#[test]
fn a_secrets_folder_can_be_mounted_at_a_section() {
    let loader = with(&[("s/password", "pw"), ("s/port", "1")]);
    let app = loader.source(Input::secrets("s").at("db").mask("port")).load().unwrap();
    assert_eq!(app.to_masked()["db"], json!({"port": 5432, "password": MASK}));
}

#[cfg(unix)]
#[test]
fn a_kubernetes_volume_is_read_through_its_links_and_never_edited() {
    use std::{fs, os::unix::fs::symlink};

    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir_all(at("s/..2027_01")).unwrap();
    fs::write(at("s/..2027_01/db_password"), "pw").unwrap();
    symlink("..2027_01", at("s/..data")).unwrap();
    symlink("..data/db_password", at("s/db_password")).unwrap();
    let loader = App::loader().optional_file(at("app.yaml")).source(Input::secrets(at("s")));
    let app = loader.load().unwrap();
    assert_eq!((app.db.password.as_deref(), app.warnings().len()), (Some("pw"), 0));

    assert!(loader.edit().set("db.password", "other").commit().is_err());
    assert_eq!(fs::read_to_string(at("s/db_password")).unwrap(), "pw");
}

#[derive(Parser)]
#[command(version)]
struct Flags {
    #[arg(long, default_value = "from clap")]
    name: String,
    #[arg(long = "port")]
    db_port: Option<String>,
    #[arg(long, id = "db.password")]
    password: Option<String>,
    #[arg(long = "no-colour", action = ArgAction::SetFalse)]
    colour: bool,
    #[arg(short, action = ArgAction::Count)]
    verbose: u8,
    #[arg(long = "tag")]
    tags: Vec<String>,
    #[arg(long)]
    dry_run: bool,
}

fn flags(typed: &[&str]) -> Input {
    let mut command = Flags::command();
    let matches = command.try_get_matches_from_mut(["app"].iter().chain(typed)).unwrap();
    Input::flags(&command, &matches)
}

const FILE: [(&str, &str); 1] = [("app.yaml", "name: file\nverbose: 1\ntags: [a]\ndb: {port: 1, pw: x}")];

#[test]
fn a_flag_that_was_not_typed_sets_nothing() {
    let app = over::<App>(&FILE).source(flags(&[]).mask("dry_run")).load().unwrap();
    assert_eq!(app.to_revealed(), over::<App>(&FILE).load().unwrap().to_revealed());
}

#[test]
fn typed_flags_set_their_keys() {
    let typed =
        ["--name", "from clap", "--port", "2", "--no-colour", "-vvv", "--tag", "b,c", "--password", "${X}"];
    let app = over::<App>(&FILE).source(flags(&typed).mask("dry_run")).load().unwrap();
    assert_eq!((app.name.as_str(), app.colour, app.verbose), ("from clap", false, 3));
    assert_eq!((app.tags.as_slice(), app.db.password.as_deref()), (&["b,c".to_owned()][..], Some("${X}")));
    says(&app.explain("db.port").unwrap().to_string(), &["2 from --port, over 1 from app.yaml"]);
}

#[test]
fn a_flag_that_matches_no_key_or_breaks_a_rule_is_an_error() {
    says(&report(over::<App>(&FILE).source(flags(&[]))), &["`dry_run` matches no key", "--> --dry-run"]);
    let zero = flags(&["--port", "0"]).mask("dry_run");
    says(&report(over::<App>(&FILE).source(zero)), &["db.port: must be at least 1", "--> --port"]);
}

#[test]
fn none_in_a_serializable_value_sets_nothing() {
    let value = json!({"name": null, "db": {"port": 9, "password": null}});
    let app = over::<App>(&FILE).source(Input::value("the arguments", &value)).load().unwrap();
    assert_eq!((app.name.as_str(), app.db.port, app.db.password.as_deref()), ("file", 9, Some("x")));
    let stray = Input::value("the arguments", &json!({"nam": "x"}));
    says(&report(over::<App>(&FILE).source(stray)), &["nam: unknown key", "the arguments"]);
}
