use std::collections::BTreeMap;

use config_core::{LayeredConfig, Loaded, Loader};

use super::Config;
use crate::Outcome;
use crate::work::Files;

#[derive(LayeredConfig)]
pub struct Shop {
    #[config(env = "SHOP_NAME")]
    name: String,
    tags: Vec<String>,
    pub server: Server,
    database: Database,
    log: Log,
    routes: BTreeMap<String, Route>,
}

#[derive(LayeredConfig)]
pub struct Server {
    host: String,
    #[config(env = "SHOP_SERVER__PORT")]
    port: u16,
    #[config(default = 4)]
    pub workers: u32,
    #[config(default = 30)]
    timeout_s: u32,
}

#[derive(LayeredConfig)]
struct Database {
    #[config(env = "SHOP_DATABASE__URL")]
    url: String,
    #[config(default = 1)]
    pool_min: u32,
    #[config(default = 10, env = "SHOP_DATABASE__POOL_MAX")]
    pool_max: u32,
}

#[derive(LayeredConfig)]
struct Log {
    #[config(default = "info")]
    level: String,
    #[config(default = false, env = "SHOP_LOG__JSON")]
    json: bool,
}

#[derive(LayeredConfig)]
pub struct Route {
    path: String,
    upstream: String,
    timeout_ms: u64,
    #[config(default = 2)]
    retries: u8,
    weight: f64,
    enabled: bool,
    methods: Vec<String>,
}

pub fn loader(files: &Files) -> Loader<Shop> {
    Shop::loader().file(&files.base).file(&files.overlay).env()
}

struct Ours(Loaded<Shop>);

impl Config for Ours {
    fn values(&self) -> serde_json::Value {
        self.0.to_revealed()
    }
}

pub fn load(files: &Files) -> Outcome<Box<dyn Config>> {
    Ok(Box::new(Ours(loader(files).load()?)))
}
