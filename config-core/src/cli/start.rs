//! `template` and `init`.

use super::print;
use crate::layer::Place;
use crate::report::escape;
use crate::{Error, Format, LayeredConfig, Loader};

/// A format that has comments.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Syntax {
    /// YAML
    #[default]
    Yaml,
    /// JSON5
    Json5,
    /// TOML
    Toml,
}

impl From<Syntax> for Format {
    fn from(syntax: Syntax) -> Format {
        match syntax {
            Syntax::Yaml => Format::Yaml,
            Syntax::Json5 => Format::Json5,
            Syntax::Toml => Format::Toml,
        }
    }
}

/// Writes the template, in which no default is set, as the loader's top file.
pub(super) fn init<T: LayeredConfig>(loader: &Loader<T>) -> Result<(), Error> {
    let path = loader.create_file(|format| Ok(T::template(format)))?;
    print(&format!("wrote {}", escape(&Place::File(path).to_string())))
}
