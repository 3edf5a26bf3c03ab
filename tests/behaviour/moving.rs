//! A web service's files and variables, as written for config-rs or figment, load unchanged.

use std::collections::HashMap;
use std::time::Duration;

use config_core::{LayeredConfig, Loaded, Secret};
use serde::{Deserialize, Serialize};

const DEFAULT: &str = r#"
debug = true

[server]
host = "127.0.0.1"
port = 8000
allowed_origins = ["http://localhost:3000"]

[database]
host = "localhost"
dbname = "shop"

[database.pool]
max_size = 4
timeout = { secs = 5, nanos = 0 }

[features]
newCheckout = false
"#;

const PRODUCTION: &str = "
debug: false
server:
  host: 0.0.0.0
  allowed_origins: [https://shop.example]
database:
  ssl_mode: Require
  pool:
    max_size: 32
";

/// Stands for a struct from a database crate, which has only serde's derives.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Postgres {
    host: Option<String>,
    port: Option<u16>,
    dbname: Option<String>,
    password: Option<String>,
    ssl_mode: Option<SslMode>,
    pool: Option<Pool>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum SslMode {
    Disable,
    Require,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Pool {
    max_size: usize,
    timeout: Option<Duration>,
}

#[derive(LayeredConfig)]
#[config(env_prefix = "APP")]
struct Settings {
    #[serde(default)]
    debug: bool,
    server: Server,
    #[config(serde, secret)]
    database: Postgres,
    features: HashMap<String, bool>,
    #[serde(rename = "jwt_secret")]
    jwt: Option<Secret<String>>,
}

#[derive(LayeredConfig)]
struct Server {
    host: String,
    port: u16,
    allowed_origins: Vec<String>,
}

fn load(environment: &str, vars: &[(&str, &str)]) -> Loaded<Settings> {
    let loader = Settings::loader()
        .files([("config/default.toml", DEFAULT), ("config/production.yaml", PRODUCTION)])
        .vars(vars.iter().copied())
        .file("config/default.toml")
        .optional_file(format!("config/{environment}.yaml"))
        .env();
    loader.load().inspect(|settings| assert!(settings.warnings().is_empty())).unwrap()
}

#[test]
fn the_base_file_alone_serves_an_environment_with_no_file() {
    let settings = load("development", &[]);
    assert_eq!((settings.debug, settings.server.port, settings.jwt.is_none()), (true, 8000, true));
    assert_eq!(settings.database.pool, Some(Pool { max_size: 4, timeout: Some(Duration::from_secs(5)) }));
}

#[test]
fn the_environments_file_merges_sections_and_replaces_lists() {
    let settings = load("production", &[]);
    assert_eq!(
        (settings.debug, settings.server.host.as_str(), settings.server.port),
        (false, "0.0.0.0", 8000)
    );
    assert_eq!(settings.server.allowed_origins, ["https://shop.example"]);
    assert_eq!(
        (&settings.database.ssl_mode, settings.database.dbname.as_deref()),
        (&Some(SslMode::Require), Some("shop"))
    );
    assert_eq!(settings.database.pool, Some(Pool { max_size: 32, timeout: Some(Duration::from_secs(5)) }));
}

#[test]
fn variables_keep_their_names_in_both_crates_spellings() {
    // config-rs repeats the separator after the prefix and splits lists on a character; figment brackets them.
    for (prefix, origins) in [("APP__", "https://a,https://b"), ("APP_", r#"["https://a", "https://b"]"#)] {
        let set = [
            ("ENVIRONMENT", "production"),
            ("DEBUG", "TRUE"),
            ("JWT_SECRET", "hunter2"),
            ("SERVER__PORT", "443"),
            ("SERVER__ALLOWED_ORIGINS", origins),
            ("DATABASE__PORT", "6432"),
            ("DATABASE__PASSWORD", "004711"),
            ("DATABASE__SSL_MODE", "Disable"),
            ("DATABASE__POOL__MAX_SIZE", "8"),
            ("DATABASE__POOL__TIMEOUT__SECS", "9"),
            ("FEATURES__DARK_MODE", "true"),
        ];
        let names = set.map(|(name, _)| format!("{prefix}{name}"));
        let vars: Vec<_> = names.iter().map(String::as_str).zip(set.map(|(_, value)| value)).collect();
        let settings = load("production", &vars);
        let Settings { server, database, features, .. } = &*settings;
        assert_eq!((settings.debug, server.port, settings.jwt.is_some()), (true, 443, true));
        assert_eq!(server.allowed_origins, ["https://a", "https://b"]);
        assert_eq!((database.host.as_deref(), database.port), (Some("localhost"), Some(6432)));
        assert_eq!(
            (database.password.as_deref(), &database.ssl_mode),
            (Some("004711"), &Some(SslMode::Disable))
        );
        assert_eq!(database.pool, Some(Pool { max_size: 8, timeout: Some(Duration::from_secs(9)) }));
        assert_eq!((features["newCheckout"], features["dark_mode"]), (false, true));
        let printed = format!("{settings:?} {}", settings.explain("").unwrap());
        assert!(!printed.contains("4711") && !printed.contains("hunter2"), "{printed}");
    }
}
