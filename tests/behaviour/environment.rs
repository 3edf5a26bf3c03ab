use std::collections::BTreeMap;

use config_core::{LayeredConfig, Loader, Secret, json};

use crate::support::{layers, report, says};

#[derive(Debug, LayeredConfig)]
#[config(env_prefix = "APP", interpolate, rename_all = "camelCase")]
struct App {
    #[config(default = 80)]
    port: u16,
    agent: Agent,
    agent_name: Option<String>,
    tags: Vec<String>,
    servers: BTreeMap<String, Agent>,
    pool: Vec<Agent>,
    #[config(env = "TOKEN", env = "OLD_TOKEN")]
    token: Option<Secret<String>>,
    #[config(env_fallback = "TZ", default = "UTC")]
    zone: String,
    talk: Option<Talk>,
    #[config(variables)]
    vars: BTreeMap<String, Secret<String>>,
}

#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase")]
struct Agent {
    max_turns: Option<u32>,
    name: Option<String>,
}

#[derive(Debug, LayeredConfig)]
struct Talk {
    #[config(env_fallback = "VOICE")]
    voice: Option<String>,
}

fn with(text: &str, vars: &[(&str, &str)]) -> Loader<App> {
    layers(&[text]).vars(vars.iter().copied()).env()
}

#[test]
fn names_follow_the_shape() {
    let vars = [
        ("APP_AGENT_MAX_TURNS", "3"),
        ("APP__AGENT__NAME", "a"),
        ("APP_TAGS", "x, y"),
        ("APP_SERVERS", "{one: {name: 'n'}}"),
        ("APP_SERVERS__GIT_HUB__MAX_TURNS", "4"),
        ("APP_SERVERS__NEW__NAME", "m"),
        ("APP_POOL__0__NAME", "p"),
        ("APP_PORT", ""),
    ];
    let shown =
        with("{servers: {Git-Hub: {name: g}}, pool: [{maxTurns: 1}]}", &vars).load().unwrap().to_revealed();
    assert_eq!(shown["agent"], json!({"maxTurns": 3, "name": "a"}));
    assert_eq!((&shown["tags"], &shown["port"]), (&json!(["x", "y"]), &json!(80)));
    let servers =
        json!({"Git-Hub": {"maxTurns": 4, "name": "g"}, "new": {"name": "m"}, "one": {"name": "n"}});
    assert_eq!(shown["servers"], servers);
    assert_eq!(shown["pool"], json!([{"maxTurns": 1, "name": "p"}]));
}

#[test]
fn a_name_that_two_keys_share_is_an_error() {
    says(&report(with("", &[("APP_AGENT_NAME", "a")])), &["APP_AGENT_NAME", "`agent.name` and `agentName`"]);
}

#[test]
fn a_near_miss_warns_and_a_stranger_does_not() {
    let app = with("", &[("APP_AGENT_MAX_TRUNS", "3"), ("APP_BUILD_NUMBER", "7")]).load().unwrap();
    assert_eq!(app.warnings().len(), 1);
    says(&app.warnings()[0].to_string(), &["APP_AGENT_MAX_TRUNS", "`APP_AGENT_MAX_TURNS`"]);
}

#[test]
fn service_links_are_ignored() {
    let links = [
        ("APP_PORT", "tcp://10.0.0.1:80"),
        ("APP_PORT_80_TCP_ADDR", "10.0.0.1"),
        ("APP_SERVICE_HOST", "10.0.0.1"),
        ("APP_SERVICE_PORT", "80"),
    ];
    let app = with("port: 1", &links).load().unwrap();
    assert_eq!((app.port, app.warnings().len()), (1, 0));
}

#[test]
fn env_beats_files_and_a_fallback_does_not() {
    let vars = [("TOKEN", "new"), ("OLD_TOKEN", "old"), ("TZ", "Asia/Tokyo"), ("VOICE", "v")];
    let app = with("{token: file, zone: Europe/Oslo}", &vars).load().unwrap();
    assert_eq!((app.token.as_ref().unwrap().expose().as_str(), app.zone.as_str()), ("new", "Europe/Oslo"));
    assert!(app.talk.is_none());
    let app = with("talk: {}", &vars).load().unwrap();
    assert_eq!((app.zone.as_str(), app.talk.as_ref().unwrap().voice.as_deref()), ("Asia/Tokyo", Some("v")));
    assert_eq!(app.explain("zone").unwrap().to_string(), "Asia/Tokyo from variable TZ, over the default UTC");
}

#[test]
fn a_secret_can_come_from_a_file() {
    for name in ["TOKEN_FILE", "APP_TOKEN_FILE"] {
        let app =
            App::loader().files([("/run/token", "s3\n")]).vars([(name, "/run/token")]).env().load().unwrap();
        assert_eq!(app.token.as_ref().unwrap().expose(), "s3");
    }
    says(&report(with("", &[("TOKEN_FILE", "/gone")])), &["TOKEN_FILE", "/gone"]);
    says(&report(with("", &[("TOKEN_FILE", "/a"), ("TOKEN", "b")])), &["both set"]);
}

#[test]
fn interpolation_is_one_pass_over_values() {
    let text = "port: ${P}\ntags: ['${A}-${NONE:-d}', '$${A}', '${B}', '$A ${}']\nservers: {'${A}': {}}";
    let app = with(text, &[("P", "8080"), ("A", "a"), ("B", "${A}")]).set("agentName=${A}").load().unwrap();
    assert_eq!((app.port, app.agent_name.as_deref()), (8080, Some("a")));
    assert_eq!(app.tags, ["a-d", "${A}", "${A}", "$A ${}"]);
    assert!(app.servers.contains_key("${A}"));
    assert_eq!(
        (&app.to_masked()["port"], &app.to_masked()["tags"][0]),
        (&json!("${P}"), &json!("${A}-${NONE:-d}"))
    );
    assert_eq!(with("", &[("APP_TAGS", "${A}"), ("A", "a")]).load().unwrap().tags, ["${A}"]);
}

#[test]
fn a_missing_variable_is_an_error_unless_overridden() {
    says(&report(with("port: ${P}", &[])), &["port: variable P is not set", "1.yaml:1:7"]);
    assert_eq!(with("port: ${P}", &[("APP_PORT", "1")]).load().unwrap().port, 1);
}

#[test]
fn the_config_can_hold_variables() {
    let app = with("{vars: {B: '${A}b', A: a, C: file}, tags: ['${B}', '${C}']}", &[("C", "process")])
        .load()
        .unwrap();
    assert_eq!(app.tags, ["ab", "process"]);
    assert_eq!(app.variables().keys().collect::<Vec<_>>(), ["A", "B"]);
}

#[track_caller]
fn dotenv(text: &str) -> BTreeMap<String, String> {
    let loader = App::loader().files([(".env", text)]).vars([("OUTER", "o")]).on_warning(|_| {});
    let variables = loader.dotenv(".env").load().unwrap().variables();
    variables.into_iter().map(|(name, value)| (name, value.into_inner())).collect()
}

#[test]
fn dotenv_files_read_as_python_dotenv_reads_them() {
    let cases = [
        ("\u{feff}export A = one two  # note", "one two"),
        ("A=pa$word#1", "pa$word#1"),
        ("A= # note", ""),
        ("A=C:\\new\\table", "C:\\new\\table"),
        ("A=\"a\\n\\t\\\"b\\q\" # note", "a\n\t\"b\\q"),
        ("A='a\\n\\'b'", "a\\n'b"),
        ("A=\"one\r\n  two\"\r\n", "one\n  two"),
        ("A=1\rA=2\rA", "2"),
        ("B=b\nA='${B}${OUTER}${NONE}${NONE:-d}${B:x}$B'", "bod${B:x}$B"),
        ("not a line\nB=\"open\nA=1", "1"),
        ("'A'=1", "1"),
    ];
    for (text, value) in cases {
        assert_eq!(dotenv(text).get("A").map(String::as_str), Some(value), "{text:?}");
    }
}

#[test]
fn the_loader_says_whether_dotenv_beats_the_process() {
    let loader = App::loader().files([(".env", "\nAPP_PORT=1\nAPP_TAGS=a")]).vars([("APP_PORT", "2")]).env();
    let app = loader.clone().dotenv(".env").load().unwrap();
    assert_eq!((app.port, app.tags.len()), (2, 1));
    let app = loader.dotenv_override(".env").load().unwrap();
    assert_eq!(
        app.explain("port").unwrap().to_string(),
        "1 from variable APP_PORT (.env:2), over the default 80"
    );
}

#[derive(Debug, PartialEq, LayeredConfig)]
#[config(tag = "type")]
enum Store {
    Disk,
    Bucket {
        #[config(env = "REGION")]
        region: String,
    },
}

#[derive(Debug, PartialEq, LayeredConfig)]
enum Queue {
    Memory,
    Remote {
        #[config(env = "QUEUE_URL")]
        url: String,
    },
}

#[derive(Debug, LayeredConfig)]
#[config(env_prefix = "SHOP")]
struct Shop {
    store: Option<Store>,
    #[config(default = "memory")]
    queue: Queue,
    keys: config_core::IndexMap<String, config_core::Secret<String>>,
}

#[test]
fn a_variable_inside_a_variant_waits_until_that_variant_is_chosen() {
    let load =
        |text| layers::<Shop>(&[text]).vars([("REGION", "eu"), ("QUEUE_URL", "u")]).env().load().unwrap();
    assert_eq!((&load("").store, &load("").queue), (&None, &Queue::Memory));
    assert_eq!(load("store: {type: disk}").store, Some(Store::Disk));
    let chosen = load("{store: {type: bucket, region: us}, queue: remote}");
    assert_eq!(chosen.store, Some(Store::Bucket { region: "eu".into() }));
    assert_eq!(chosen.queue, Queue::Remote { url: "u".into() });
}

#[test]
fn an_entry_of_a_map_of_secrets_can_come_from_a_file() {
    let loader =
        Shop::loader().files([("/run/key", "s3cret\n")]).vars([("SHOP_KEYS__MAIL_FILE", "/run/key")]);
    assert_eq!(loader.env().load().unwrap().to_revealed()["keys"], config_core::json!({ "mail": "s3cret" }));
}
