//! A config that uses most of what the derive offers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use config_core::{CommaList, LayeredConfig, Migration, OneOrMany, Secret, Value};

#[derive(Debug, LayeredConfig)]
#[config(env_prefix = "APP", version = 3, unversioned = 1, include, extends, profiles, interpolate)]
#[config(migrate(to = 2, rename("turns" => "agent.turns"), rename("bot" => "bots.main"), remove("gone")))]
#[config(migrate(to = 3, with = name_bots), migrate(always, rename("key" => "token")))]
pub struct App {
    v: Value,
    name: Option<String>,
    #[config(default = 80, alias = "listen", range(min = 1))]
    port: u16,
    ratio: Option<f64>,
    wait: Option<Duration>,
    #[config(path)]
    home: Option<PathBuf>,
    token: Option<Secret<String>>,
    #[config(variables)]
    vars: BTreeMap<String, String>,
    #[config(default = ["cli"])]
    #[merge(concat(unique))]
    tools: Vec<String>,
    ids: BTreeSet<i64>,
    words: CommaList<String>,
    some: OneOrMany<u8>,
    agent: Agent,
    bots: BTreeMap<String, Agent>,
    #[merge(by = "id")]
    list: Vec<Agent>,
    link: Option<Link>,
    size: Option<Size>,
    next: Option<Box<App>>,
}

#[derive(Debug, LayeredConfig)]
#[config(shorthand = "id")]
struct Agent {
    id: Option<String>,
    turns: Option<u32>,
    #[config(default = true)]
    loud: bool,
    text: Option<String>,
}

#[derive(Debug, LayeredConfig)]
#[config(tag = "type", rename_all = "lowercase")]
enum Link {
    Off,
    Web {
        url: String,
        #[config(rest)]
        rest: BTreeMap<String, Value>,
    },
}

#[derive(Debug, LayeredConfig)]
#[config(untagged, rename_all = "lowercase")]
enum Size {
    Auto,
    Count(u32),
    Names(Vec<String>),
    Agent(Agent),
}

fn name_bots(file: &mut Migration<'_>) {
    for number in 0..file.items("old").map_or(0, |items| items.len()) {
        file.rename("old[0]", format!("bots.bot{number}").as_str());
    }
    file.remove("old");
    file.merge("helper", "agent");
    if let Some(value) = file.get("w") {
        file.remove("w");
        file.set("v", value);
        file.fill("agent.loud", false);
    }
}

#[derive(Debug, LayeredConfig)]
#[config(interpolate(any_name, no_fallback, no_escape, keep_missing, allow_empty))]
pub struct Lenient {
    pub name: String,
}
