use std::collections::BTreeMap;

use schematic::ConfigLoader;
use serde::Serialize;

use super::Config;
use super::by_serde::Route;
use crate::Outcome;
use crate::work::Files;

#[derive(schematic::Config, Serialize)]
#[config(rename_all = "snake_case")]
struct Shop {
    #[setting(env = "SHOP_NAME")]
    name: String,
    tags: Vec<String>,
    #[setting(nested)]
    server: Server,
    #[setting(nested)]
    database: Database,
    #[setting(nested)]
    log: Log,
    routes: BTreeMap<String, Route>,
}

#[derive(schematic::Config, Serialize)]
#[config(rename_all = "snake_case")]
struct Server {
    host: String,
    #[setting(env = "SHOP_SERVER__PORT")]
    port: u16,
    #[setting(default = 4)]
    workers: u32,
    #[setting(default = 30)]
    timeout_s: u32,
}

#[derive(schematic::Config, Serialize)]
#[config(rename_all = "snake_case")]
struct Database {
    #[setting(env = "SHOP_DATABASE__URL")]
    url: String,
    #[setting(default = 1)]
    pool_min: u32,
    #[setting(default = 10, env = "SHOP_DATABASE__POOL_MAX")]
    pool_max: u32,
}

#[derive(schematic::Config, Serialize)]
#[config(rename_all = "snake_case")]
struct Log {
    #[setting(default = "info")]
    level: String,
    #[setting(default = false, env = "SHOP_LOG__JSON")]
    json: bool,
}

pub fn load(files: &Files) -> Outcome<Box<dyn Config>> {
    Ok(Box::new(ConfigLoader::<Shop>::new().file(&files.base)?.file(&files.overlay)?.load()?.config))
}
