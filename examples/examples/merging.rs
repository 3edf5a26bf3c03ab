//! Each field says how its layers merge, whatever the files' formats.

use std::collections::BTreeMap;

use config_core::{Format, Input, LayeredConfig, json};

#[derive(LayeredConfig)]
struct App {
    /// A list is replaced, unless it says otherwise.
    hosts: Vec<String>,
    #[config(default = ["core"])]
    #[merge(concat)]
    plugins: Vec<String>,
    /// A map merges key by key.
    limits: BTreeMap<String, u32>,
    #[merge(by = "id")]
    queues: Vec<Queue>,
}

#[derive(LayeredConfig)]
struct Queue {
    id: String,
    workers: u32,
    #[config(default = false)]
    paused: bool,
}

const BASE: &str = "
hosts: [a, b]
plugins: [metrics]
limits: { read: 10, write: 5 }
queues: [{ id: mail, workers: 2 }]
";

const LOCAL: &str = r#"
hosts = ["c"]
plugins = ["debug"]
limits = { write = 1 }
queues = [{ id = "mail", paused = true }]
"#;

fn main() -> Result<(), config_core::Error> {
    let app = App::loader()
        .source(Input::text("base.yaml", Format::Yaml, BASE))
        .source(Input::text("local.toml", Format::Toml, LOCAL))
        .load()?;
    println!("{}", app.explain("")?);

    assert_eq!(app.hosts, ["c"]);
    assert_eq!(app.plugins, ["core", "metrics", "debug"]);
    assert_eq!((app.limits["read"], app.limits["write"]), (10, 1));
    assert_eq!(app.to_masked()["queues"], json!([{ "id": "mail", "workers": 2, "paused": true }]));
    Ok(())
}
