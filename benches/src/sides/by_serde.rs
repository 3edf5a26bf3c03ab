//! The libraries that read a plain serde struct.

use std::collections::BTreeMap;

use figment::providers::{Env, Format, Toml, Yaml};
use serde::{Deserialize, Serialize};

use super::Config;
use crate::Outcome;
use crate::work::Files;

#[derive(Deserialize, Serialize)]
struct Shop {
    name: String,
    tags: Vec<String>,
    server: Server,
    database: Database,
    #[serde(default)]
    log: Log,
    routes: BTreeMap<String, Route>,
}

#[derive(Deserialize, Serialize)]
struct Server {
    host: String,
    port: u16,
    #[serde(default = "number::<_, 4>")]
    workers: u32,
    #[serde(default = "number::<_, 30>")]
    timeout_s: u32,
}

#[derive(Deserialize, Serialize)]
struct Database {
    url: String,
    #[serde(default = "number::<_, 1>")]
    pool_min: u32,
    #[serde(default = "number::<_, 10>")]
    pool_max: u32,
}

#[derive(Deserialize, Serialize)]
#[serde(default)]
struct Log {
    level: String,
    json: bool,
}

impl Default for Log {
    fn default() -> Self {
        Log { level: "info".to_owned(), json: false }
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
pub struct Route {
    path: String,
    upstream: String,
    timeout_ms: u64,
    #[serde(default = "number::<_, 2>")]
    retries: u8,
    weight: f64,
    enabled: bool,
    methods: Vec<String>,
}

fn number<T: From<u8>, const VALUE: u8>() -> T {
    VALUE.into()
}

pub fn figment(files: &Files) -> Outcome<Box<dyn Config>> {
    let figment = match files.format() {
        "yaml" => {
            figment::Figment::from(Yaml::file_exact(&files.base)).merge(Yaml::file_exact(&files.overlay))
        }
        _ => figment::Figment::from(Toml::file_exact(&files.base)).merge(Toml::file_exact(&files.overlay)),
    };
    Ok(Box::new(figment.merge(Env::prefixed("SHOP_").split("__")).extract::<Shop>()?))
}

pub fn config(files: &Files) -> Outcome<Box<dyn Config>> {
    let config = config::Config::builder()
        .add_source(config::File::from(files.base.as_path()))
        .add_source(config::File::from(files.overlay.as_path()))
        .add_source(config::Environment::with_prefix("SHOP").prefix_separator("_").separator("__"))
        .build()?;
    Ok(Box::new(config.try_deserialize::<Shop>()?))
}

/// The json5 crate straight into the struct: the base file alone, with no overlay and no variables.
pub fn json5_alone(files: &Files) -> Outcome<Box<dyn Config>> {
    Ok(Box::new(json5::from_str::<Shop>(&std::fs::read_to_string(&files.base)?)?))
}
