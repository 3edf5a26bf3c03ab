//! Layered configuration from one derive.
//!
//! Derive [`LayeredConfig`](macro@LayeredConfig) on a struct, tell its [`Loader`] what to read, and get a [`Loaded`]
//! config that knows where each value came from, or an [`Error`] that lists every problem with its position.
//!
//! ```
//! use config_core::{LayeredConfig, Secret};
//!
//! #[derive(Debug, LayeredConfig)]
//! #[config(env_prefix = "APP")]
//! struct App {
//!     #[config(default = 8080)]
//!     port: u16,
//!     #[config(default = ["core"])]
//!     #[merge(concat)]
//!     plugins: Vec<String>,
//!     token: Option<Secret<String>>,
//! }
//!
//! let app = App::loader()
//!     // These two stand in for the disk and the process, as in a test.
//!     .files([("app.yaml", "port: 3000\nplugins: [metrics]")])
//!     .vars([("APP_TOKEN", "s3cret")])
//!     .file("app.yaml")
//!     .env()
//!     .load()?;
//!
//! assert_eq!(app.plugins, ["core", "metrics"]);
//! assert_eq!(app.explain("port")?.to_string(), "3000 from app.yaml:1:7, over the default 8080");
//! assert_eq!(app.to_masked()["token"], "********");
//! # Ok::<(), config_core::Error>(())
//! ```
//!
//! The manual is the `docs` folder of the repository. Its `attributes.md` lists every option of the derive.
//!
//! # Features
//!
//! | Feature | Adds | Turns on |
//! |---|---|---|
//! | `yaml` (default) | YAML, and Markdown front matter | |
//! | `json5` (default) | JSON5 and JSON files | |
//! | `toml` (default) | TOML | |
//! | `describe` | Templates, the Markdown reference and the upgrade guard. The JSON Schema needs no feature. | `json5` |
//! | `edit` | `Loader::edit`, which sets keys and writes migrations in the files' own text | |
//! | `home` | The `home` module: an application's folder and its named profiles | `edit` |
//! | `live` | `Live`, a config that is reloaded while threads read it | |
//! | `watch` | `Live::watch`, which reloads when a file changes | `live` |
//! | `clap` | `Input::flags`, which makes clap's arguments a layer | |
//! | `cli` | The `cli` module: `show`, `check`, `set` and other commands for any type | The formats, `clap`, `describe`, `edit`, `watch` |
//! | `http` | `Input::url`. It needs a C compiler. | |
//! | `bytesize`, `secrecy`, `url` | Those crates' types as fields | |

extern crate self as config_core;

mod checks;
#[cfg(feature = "cli")]
pub mod cli;
mod compose;
mod describe;
mod document;
#[cfg(feature = "edit")]
mod edit;
mod env;
#[cfg(feature = "home")]
pub mod home;
mod key;
mod layer;
mod limits;
#[cfg(feature = "live")]
mod live;
mod load;
mod migrate;
mod report;
mod resolve;
mod shape;
mod source;
mod types;
mod world;

pub use compose::Group;
pub use config_core_derive::LayeredConfig;
pub use document::Format;
#[cfg(feature = "edit")]
pub use edit::{Edit, Editing, Outcome};
pub use indexmap::{IndexMap, IndexSet};
pub use key::{KeyPath, KeyPathError, Step};
pub use layer::Origin;
pub use limits::Limits;
#[cfg(feature = "live")]
pub use live::{Change, Event, Live, Snapshot};
pub use load::{Explanation, Loaded, Loader, Provenance};
pub use migrate::Migration;
pub use report::{Diagnostic, Error, MASK};
pub use serde_json::{Value, json};
pub use shape::Unknown;
pub use source::{Input, Source, SourceError};
pub use types::{CommaList, Located, OneOrMany, Secret, Setting};
pub use world::Context;

use types::Printer;

/// A type that can be the root of a load. Derive it.
pub trait LayeredConfig: Setting + Sized {
    /// Starts saying what to read.
    fn loader() -> Loader<Self> {
        Loader::new()
    }

    /// The config that the defaults alone give. It reads no file or variable.
    fn defaults() -> Result<Self, Error> {
        let nothing: [(&str, &str); 0] = [];
        Self::loader().vars(nothing).files(nothing).load().map(Loaded::into_inner)
    }

    /// The JSON Schema (2020-12) of a config file, as people write one.
    fn json_schema() -> Value {
        describe::schema(Self::shape())
    }

    /// A file to start from, with each key, its docs, its default and its variables as comments.
    #[cfg(feature = "describe")]
    fn template(format: Format) -> String {
        describe::template(Self::shape(), format)
    }

    /// A Markdown page that lists every key with its type, default, strategy and variables.
    #[cfg(feature = "describe")]
    fn reference() -> String {
        describe::reference(Self::shape())
    }

    /// For a test: fails if a key in the `snapshot` file was removed, renamed or retyped with no alias or migration.
    ///
    /// Otherwise it adds what is new to the file, which belongs in version control. With no file, it writes one and fails.
    #[cfg(feature = "describe")]
    fn guard_upgrades(snapshot: impl AsRef<std::path::Path>) -> Result<(), Error> {
        describe::guard::<Self>(snapshot.as_ref())
    }
}

/// What generated code uses. It is not public API.
#[doc(hidden)]
pub mod __private {
    pub use serde_json::Value as Json;

    pub use crate::checks::{Check, Outline, Outlined, number};
    pub use crate::resolve::{Fields, Reader, read_serde};
    pub use crate::shape::*;
    pub use crate::types::{FromText, Printer, Setting, TEXT, print_text, read_text};

    /// The shape of a field that serde or a reader function reads.
    pub fn foreign_shape() -> &'static Shape {
        &Shape::Foreign
    }
}
