use std::collections::BTreeMap;

use config_core::{LayeredConfig, Secret};

#[derive(Debug, LayeredConfig)]
#[config(env_prefix = "APP", version = 2, migrate(to = 2, rename("max_turns" => "agent.max_turns")))]
struct App {
    /// Model used when an agent names none.
    #[config(default = "gpt-4.1")]
    model: String,
    #[config(default = ["cli"])]
    #[merge(concat)]
    toolsets: Vec<String>,
    #[merge(deep)]
    servers: BTreeMap<String, Server>,
    agent: Agent,
    #[config(env = "OPENROUTER_API_KEY")]
    api_key: Option<Secret<String>>,
}

#[derive(Debug, LayeredConfig)]
struct Server {
    url: String,
    #[config(default = 30)]
    timeout: u32,
}

#[derive(Debug, LayeredConfig)]
struct Agent {
    #[config(default = 90)]
    max_turns: u32,
}

#[test]
fn files_and_variables_merge_over_the_defaults() {
    let app = App::loader()
        .files([
            (
                "app.yaml",
                "_config_version: 2\ntoolsets: [web]\nagent:\n  max_turns: 150\nservers:\n  a: {url: x}\n",
            ),
            ("app.local.json5", "{ servers: { a: { timeout: 5 } } }"),
        ])
        .vars([("APP_SERVERS__B__URL", "y"), ("OPENROUTER_API_KEY", "sk-1")])
        .file("app.yaml")
        .optional_file("app.local.json5")
        .env()
        .load()
        .unwrap();
    assert_eq!(app.model, "gpt-4.1");
    assert_eq!(app.toolsets, ["cli", "web"]);
    assert_eq!((app.servers["a"].url.as_str(), app.servers["a"].timeout), ("x", 5));
    assert_eq!((app.servers["b"].url.as_str(), app.servers["b"].timeout), ("y", 30));
    assert_eq!(app.api_key.as_ref().unwrap().expose(), "sk-1");
    assert_eq!(
        app.explain("agent.max_turns").unwrap().to_string(),
        "150 from app.yaml:4:14, over the default 90"
    );
    assert!(!format!("{app:?} {:?}", *app).contains("sk-1"));
}

#[test]
fn an_old_file_migrates() {
    let app = App::loader().files([("app.yaml", "max_turns: 7")]).file("app.yaml").load().unwrap();
    assert_eq!(app.agent.max_turns, 7);
    assert_eq!(
        app.explain("agent.max_turns").unwrap().to_string(),
        "7 from app.yaml:1:12, over the default 90"
    );
}

#[test]
fn defaults_need_no_source() {
    let app = App::defaults().unwrap();
    assert_eq!((app.agent.max_turns, app.toolsets), (90, vec!["cli".to_owned()]));
}

#[test]
fn one_load_reports_every_problem() {
    let text = "_config_version: 2\nagent: {max_turns: lots}\napi_kye: sk-1\nservers:\n  a: {timeout: 1}\n";
    let error = App::loader().files([("app.yaml", text)]).file("app.yaml").load().unwrap_err();
    let expected = "\
error: agent.max_turns: expected a whole number, found `lots`
 --> app.yaml:2:20
2 | agent: {max_turns: lots}
  |                    ^^^^

error: api_kye: unknown key
 --> app.yaml:3:1
3 | api_kye: ********
  | ^^^^^^^
  = help: did you mean `api_key`?

error: servers.a.url: a value is required: text
 --> app.yaml:5:6
5 |   a: {timeout: 1}
  |      ^^^^^^^^^^^^";
    assert_eq!(error.to_string(), expected);
}
