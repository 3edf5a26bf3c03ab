//! Types that the schema, template and reference tests describe.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::time::Duration;

use config_core::{CommaList, LayeredConfig, OneOrMany, Secret, Value};

/// A service.
#[derive(Debug, LayeredConfig)]
#[config(env_prefix = "APP", version = 3, extends, include, profiles, interpolate)]
pub struct Service {
    /// Where to listen.
    #[config(default = 8080, alias = "listen", env = "PORT")]
    pub port: u16,
    #[config(default = 0.5, range(above = 0, max = 1))]
    pub ratio: f64,
    #[config(default = "web", pattern = "^[a-z]+$", len(max = 8))]
    pub name: String,
    #[config(default = true)]
    pub on: bool,
    #[config(default = 90, unit = "s")]
    pub timeout: Duration,
    #[config(default = "fast")]
    pub mode: Mode,
    #[config(default = ["cli"])]
    #[merge(concat)]
    pub tools: Vec<String>,
    #[config(default = ["a", "b"], len(min = 1))]
    pub zones: Vec<String>,
    pub hosts: OneOrMany<String>,
    pub tags: CommaList<String>,
    #[config(deprecated = "use `port`")]
    pub socket: Option<String>,
    #[config(default = "hunter2", env_fallback = "SERVICE_TOKEN")]
    pub token: Secret<String>,
    #[config(default = { size: 20, password: "hunter3" })]
    pub pool: Pool,
    pub replica: Option<Pool>,
    #[config(default = "small")]
    pub model: Model,
    pub servers: BTreeMap<String, Server>,
    pub weights: BTreeMap<u8, f64>,
    #[config(default = { type: "memory" })]
    pub store: Store,
    #[config(default = "auto")]
    pub workers: Workers,
    pub tree: Tree,
    pub extra: Value,
    #[config(flatten)]
    pub logging: Logging,
}

#[derive(Debug, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum Mode {
    /// Skips the checks.
    Fast,
    #[config(alias = "careful")]
    Safe,
}

/// Connections.
#[derive(Debug, LayeredConfig)]
pub struct Pool {
    /// How many are kept.
    #[config(default = 5)]
    pub size: NonZeroU8,
    #[config(default = 2)]
    pub idle: u32,
    #[config(secret)]
    pub password: Option<String>,
}

#[derive(Debug, LayeredConfig)]
#[config(shorthand = "id")]
pub struct Model {
    pub id: String,
    #[config(default = 1.0)]
    pub temperature: f64,
}

#[derive(Debug, LayeredConfig)]
pub struct Server {
    pub url: String,
    #[config(default = 3)]
    pub retries: u8,
}

#[derive(Debug, LayeredConfig)]
#[config(tag = "type", rename_all = "lowercase")]
pub enum Store {
    Memory,
    Disk { folder: String },
    Remote(Server),
}

#[derive(Debug, LayeredConfig)]
#[config(untagged, rename_all = "lowercase")]
pub enum Workers {
    Auto,
    Count(u8),
    Named(Vec<String>),
}

#[derive(Debug, LayeredConfig)]
pub struct Tree {
    pub label: Option<String>,
    pub children: Vec<Tree>,
}

#[derive(Debug, LayeredConfig)]
pub struct Logging {
    #[config(default = "info")]
    pub log_level: String,
}

pub const ODD_TEXT: &str =
    "\" ' \\ # */ | `` <b>\n\r\t\0\u{1b}\u{7f}\u{85}\u{2028}\u{202e}\u{feff} ${HOME} $${A} ${ é😀\\|";

#[doc = "Top.\rinjected: 1\u{2028}injected: 2\n---\n<script>alert(1)</script>"]
#[derive(Debug, LayeredConfig)]
#[config(interpolate)]
pub struct Hostile {
    #[doc = "One | two\n\ninjected: 3\r\u{85}injected = 4\u{1b}[31m\0 */ <img src=x> [a](b) `x|y` *c* &amp; \\"]
    #[config(default = ODD_TEXT.to_owned())]
    pub text: String,
    #[config(rename = "a.b: \"c\" | `d`\n#", default = ["no", "1.10", "null", "~", "12:30", ""])]
    pub odd_key: Vec<String>,
    #[config(rename = "null", default = { "x y": { "on": [1, 2.5, false, "true"] } })]
    pub free: Value,
    #[config(default = 18446744073709551615)]
    pub big: u64,
    #[config(rename = "[x] <i>", deprecated = "<u>old</u>\nnews | here")]
    pub old: Option<bool>,
    #[config(rename = "s]\n[t")]
    pub section: Logging,
}

/// Each type holds a secret default in another way.
#[derive(Debug, LayeredConfig)]
pub struct Vault {
    #[config(default = "hunter1")]
    pub plain: Option<Secret<String>>,
    #[config(secret, default = "hunter2")]
    pub marked: String,
    #[config(default = [{ password: "hunter3" }])]
    pub pools: Vec<Pool>,
    #[config(default = { main: "hunter4" })]
    pub keys: BTreeMap<String, Secret<String>>,
    #[config(secret)]
    pub whole: Inner,
    #[config(default = "hunter6")]
    pub login: Login,
    #[config(default = "hunter7")]
    pub lone: OneOrMany<Secret<String>>,
    #[config(default = Login { password: Secret::new("hunter8".into()) })]
    pub computed: Login,
    pub wrapped: Token,
    #[config(default = ["hunter10"])]
    pub logins: Vec<Login>,
}

#[derive(Debug, LayeredConfig)]
pub struct Inner {
    #[config(default = "hunter5")]
    pub word: String,
}

#[derive(Debug, LayeredConfig)]
#[config(shorthand = "password")]
pub struct Login {
    pub password: Secret<String>,
}

#[derive(Debug, LayeredConfig)]
pub struct Token(#[config(secret, default = "hunter9")] pub String);
