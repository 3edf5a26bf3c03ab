//! One config, declared for each library as its own documentation advises.

mod by_confique;
mod by_schematic;
mod by_serde;
pub mod ours;

use serde::Serialize;
use serde_json::Value;

use crate::Outcome;
use crate::work::Files;

/// A loaded config, whatever its type.
pub trait Config {
    fn values(&self) -> Value;
}

impl<T: Serialize> Config for T {
    fn values(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

pub type Load = fn(&Files) -> Outcome<Box<dyn Config>>;

pub struct Side {
    pub name: &'static str,
    /// Whether it reads JSON5 without help.
    pub json5: bool,
    pub load: Load,
}

impl Side {
    pub fn reads(&self, format: &str) -> bool {
        self.json5 || format != "json5"
    }
}

/// Ours is first.
pub const SIDES: [Side; 5] = [
    Side { name: "config-core", json5: true, load: ours::load },
    Side { name: "confique", json5: true, load: by_confique::load },
    Side { name: "figment", json5: false, load: by_serde::figment },
    Side { name: "config", json5: true, load: by_serde::config },
    Side { name: "schematic", json5: false, load: by_schematic::load },
];

pub use by_serde::json5_alone;
