//! Loading a Hermes home from supplied files and variables.

mod commands;
mod migrations;
mod routes;

use agent_config::hermes::sections::forms::{Id, OneOrList, OrBool};
use agent_config::hermes::sections::security::ApprovalMode;
use agent_config::hermes::sections::terminal::Backend;
use agent_config::hermes::{Hermes, loader};
use config_core::cli::Options;
use config_core::{LayeredConfig, Loaded, Loader, json};

type Pairs<'a> = &'a [(&'a str, &'a str)];

/// A loader whose home, `/h`, holds `files`. The administrator's folder is `admin` in it.
fn home(files: Pairs<'_>, vars: Pairs<'_>) -> Loader<Hermes> {
    let folders = [("HERMES_HOME", "/h"), ("HERMES_MANAGED_DIR", "/h/admin")];
    let base = Hermes::loader().cwd("/h").files(files.iter().copied()).on_warning(|_| {});
    loader(base.vars(folders.iter().chain(vars).copied()), &Options::default()).unwrap()
}

fn at_version(version: u32, yaml: &str) -> Loader<Hermes> {
    home(&[("config.yaml", &format!("_config_version: {version}\n{yaml}"))], &[])
}

#[track_caller]
fn load(yaml: &str) -> Loaded<Hermes> {
    at_version(33, yaml).load().unwrap()
}

#[test]
fn the_shown_defaults_load_back_unchanged() {
    let shown = home(&[], &[]).load().unwrap().to_revealed();
    let again = home(&[("config.yaml", &shown.to_string())], &[]).load().unwrap();
    assert_eq!((again.to_revealed(), again.warnings().len()), (shown, 0));
    assert_eq!((again.agent.max_turns, again.auxiliary.web_extract.timeout), (90, Some(360.0)));
}

#[test]
fn each_layer_beats_the_one_before() {
    let files = [
        ("config.yaml", "_config_version: 33\ntimezone: file\nterminal: {timeout: 1, cwd: file}"),
        (".env", "TERMINAL_ENV=ssh\nTERMINAL_TIMEOUT=2\nHERMES_TIMEZONE=home\nVERTEX_REGION=home"),
        (".op.env", "HERMES_TIMEZONE=op\nHERMES_LANGUAGE=op"),
        ("admin/config.yaml", "terminal: {cwd: admin}"),
        ("admin/.env", "VERTEX_REGION=admin"),
    ];
    let hermes = home(&files, &[("HERMES_TIMEZONE", "shell")]).load().unwrap();
    assert_eq!((hermes.terminal.backend, hermes.terminal.timeout), (Backend::Ssh, 1));
    let winners = [&hermes.timezone, &hermes.display.language, &hermes.terminal.cwd, &hermes.vertex.region];
    assert_eq!(winners, ["home", "op", "admin", "admin"]);
}

#[test]
fn a_key_with_several_forms_keeps_the_one_written() {
    let hermes =
        load("approvals: {mode: off}\nslack: {allowed_channels: [7, '8']}\nmatrix: {allowed_rooms: 'a,b'}");
    assert_eq!(hermes.approvals.mode, OrBool::Word(ApprovalMode::Off));
    assert_eq!(hermes.slack.allowed_channels.as_slice(), [Id::Number(7), Id::Text("8".into())]);
    assert_eq!(hermes.matrix.allowed_rooms, OneOrList::One(Id::Text("a,b".into())));
    assert_eq!(load("approvals: {mode: false}").approvals.mode, OrBool::Bool(false));
}

#[test]
fn named_entries_keep_their_defaults_beside_new_ones() {
    let hermes = load(
        "auxiliary: {vision: {key_env: K}, notes: {model: m}}\nmoa: {presets: {default: {max_tokens: 9}}}",
    );
    assert_eq!(hermes.auxiliary.vision.task.timeout, Some(120.0));
    assert_eq!(hermes.auxiliary.other["notes"].provider, "auto");
    let preset = &hermes.moa.presets["default"];
    assert_eq!((preset.max_tokens, preset.reference_models.len()), (Some(9), 2));
}

#[test]
fn secrets_are_masked_in_every_form() {
    let hermes = load(
        "fallback_model: {api_key: hush}\nfallback_providers: [{api_key: hush}]\nproviders: {p: {apiKey: hush}}\n\
         gateway: {platforms: {p: {extra: {deep: [hush]}}}}\nmcp_servers: {s: {env: {A: hush}}}",
    );
    assert_eq!(hermes.to_revealed()["fallback_model"], json!({"api_key": "hush"}));
    let views = format!("{} {:?} {}", hermes.to_masked(), *hermes, hermes.explain("").unwrap());
    assert!(!views.contains("hush"));
}

#[test]
fn the_settings_of_plugins_and_services_are_masked() {
    let hermes = load(
        "email: {password: hush}\ntelegram: {token: hush}\nhoncho: {api_key: hush}\nsecrets: {vault: {token: hush}}\n\
         memory: {provider_config: {api_key: hush}}\nplugins: {entries: {p: {key: hush}}, q: {key: hush}}\n\
         tts: {providers: {p: {key: hush}}}\nimage_gen: {p: {key: hush}}\nlsp: {servers: {s: {env: {A: hush}}}}",
    );
    assert_eq!(hermes.to_revealed()["email"], json!({"password": "hush"}));
    let views = format!("{} {:?} {}", hermes.to_masked(), *hermes, hermes.explain("").unwrap());
    assert!(!views.contains("hush"));
}

#[test]
fn keys_that_hermes_dropped_only_warn() {
    let hermes = load("terminal: {vercel_runtime: x}\nauxiliary: {session_search: {max_concurrency: 2}}");
    let keys: Vec<_> = hermes.warnings().iter().map(|warning| warning.key().to_string()).collect();
    assert_eq!(keys, ["terminal.vercel_runtime", "auxiliary.session_search"]);
}
