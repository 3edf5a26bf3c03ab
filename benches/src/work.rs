//! The files and variables that every side loads.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::Outcome;

/// The five variables of a load.
pub const VARIABLES: [(&str, &str); 5] = [
    ("SHOP_NAME", "checkout"),
    ("SHOP_SERVER__PORT", "9443"),
    ("SHOP_DATABASE__URL", "postgres://db.internal/shop"),
    ("SHOP_DATABASE__POOL_MAX", "64"),
    ("SHOP_LOG__JSON", "true"),
];

pub const FORMATS: [&str; 3] = ["yaml", "toml", "json5"];

/// A base file and a small overlay.
pub struct Files {
    pub base: PathBuf,
    pub overlay: PathBuf,
}

impl Files {
    pub fn within(folder: &Path, format: &str) -> Files {
        Files {
            base: folder.join(format!("base.{format}")),
            overlay: folder.join(format!("overlay.{format}")),
        }
    }

    /// Writes the files, with as many routes as make the base about `size` bytes.
    pub fn write(folder: &Path, format: &str, size: usize) -> Outcome<Files> {
        let (bare, each) = (text(&base(0), format)?.len(), text(&base(100), format)?.len() / 100);
        let files = Files::within(folder, format);
        std::fs::write(&files.base, text(&base((size - bare).div_ceil(each)), format)?)?;
        files.write_overlay(8)?;
        Ok(files)
    }

    /// Writes the overlay over the last one. `workers` has one digit, so that the length stays the same.
    pub fn write_overlay(&self, workers: u32) -> Outcome {
        let overlay =
            json!({ "server": { "workers": workers, "host": "0.0.0.0" }, "log": { "level": "debug" } });
        // Truncating a file makes some file systems flush it, which would be timed as a part of a reload.
        let mut file =
            std::fs::OpenOptions::new().write(true).create(true).truncate(false).open(&self.overlay)?;
        Ok(file.write_all(text(&overlay, self.format())?.as_bytes())?)
    }

    pub fn format(&self) -> &str {
        self.base.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
    }
}

pub fn base(routes: usize) -> Value {
    const METHODS: [&str; 3] = ["GET", "POST", "DELETE"];
    let route = |number: usize| {
        let route = json!({
            "path": format!("/api/v{}/items/{number}", number % 3 + 1),
            "upstream": format!("http://10.0.{}.{}:8080", number / 250, number % 250),
            "timeout_ms": 250 + number % 40 * 50,
            "weight": (number % 8) as f64 / 8.0 + 0.0625,
            "enabled": !number.is_multiple_of(7),
            "methods": METHODS[..number % 3 + 1],
        });
        (format!("route_{number}"), route)
    };
    json!({
        "name": "shop",
        "tags": ["eu-west", "blue", "public"],
        "server": { "host": "127.0.0.1", "port": 8080 },
        "database": { "url": "postgres://localhost/shop", "pool_min": 2 },
        "routes": (0..routes).map(route).collect::<Value>(),
    })
}

pub fn text(value: &Value, format: &str) -> Outcome<String> {
    Ok(match format {
        "yaml" => yaml_serde::to_string(value)?,
        "toml" => toml::to_string(value)?,
        _ => json5::to_string(value)?,
    })
}
