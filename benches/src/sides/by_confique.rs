use std::collections::BTreeMap;

use confique::Config as _;
use serde::Serialize;

use super::Config;
use super::by_serde::Route;
use crate::Outcome;
use crate::work::Files;

#[derive(confique::Config, Serialize)]
struct Shop {
    #[config(env = "SHOP_NAME")]
    name: String,
    tags: Vec<String>,
    #[config(nested)]
    server: Server,
    #[config(nested)]
    database: Database,
    #[config(nested)]
    log: Log,
    routes: BTreeMap<String, Route>,
}

#[derive(confique::Config, Serialize)]
struct Server {
    host: String,
    #[config(env = "SHOP_SERVER__PORT")]
    port: u16,
    #[config(default = 4)]
    workers: u32,
    #[config(default = 30)]
    timeout_s: u32,
}

#[derive(confique::Config, Serialize)]
struct Database {
    #[config(env = "SHOP_DATABASE__URL")]
    url: String,
    #[config(default = 1)]
    pool_min: u32,
    #[config(default = 10, env = "SHOP_DATABASE__POOL_MAX")]
    pool_max: u32,
}

#[derive(confique::Config, Serialize)]
struct Log {
    #[config(default = "info")]
    level: String,
    #[config(default = false, env = "SHOP_LOG__JSON")]
    json: bool,
}

pub fn load(files: &Files) -> Outcome<Box<dyn Config>> {
    Ok(Box::new(Shop::builder().env().file(&files.overlay).file(&files.base).load()?))
}
