//! What the commands print, and how.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::Value as Json;

use crate::Error;
use crate::document::quote::fully_escaped;
use crate::report::{escape, to_stderr};

/// A format to print data in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Notation {
    /// YAML
    #[default]
    Yaml,
    /// JSON
    Json,
    /// JSON5
    Json5,
    /// TOML, which leaves out what is null
    Toml,
}

impl Notation {
    pub(super) fn render(self, value: &Json) -> Result<String, Error> {
        let text = match self {
            Notation::Yaml => return yaml_serde::to_string(value).map_err(Error::new),
            Notation::Json => format!("{value:#}"),
            Notation::Json5 => json5::to_string(value).map_err(Error::new)?,
            Notation::Toml => toml::to_string(&for_toml(value)).map_err(Error::new)?,
        };
        Ok(fully_escaped(&text))
    }
}

/// A value without what TOML lacks: nulls, and integers past 63 bits, which become text.
fn for_toml(value: &Json) -> Json {
    match value {
        Json::Array(items) => items.iter().filter(|item| !item.is_null()).map(for_toml).collect(),
        Json::Object(map) => {
            map.iter().filter(|(_, item)| !item.is_null()).map(|(key, item)| (key, for_toml(item))).collect()
        }
        Json::Number(number) if number.is_u64() && !number.is_i64() => number.to_string().into(),
        other => other.clone(),
    }
}

/// A scalar as bare text, and anything else as YAML.
pub(super) fn bare(value: &Json) -> Result<String, Error> {
    match value {
        Json::String(text) => {
            let line = |line: &str| line.split('\t').map(escape).collect::<Vec<_>>().join("\t") + "\n";
            Ok(text.split('\n').map(line).collect())
        }
        Json::Array(_) | Json::Object(_) => Notation::Yaml.render(value),
        other => Ok(other.to_string()),
    }
}

/// Prints a result to stdout, ending its last line. If the pipe is closed, the process ends quietly.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    match write!(stdout, "{text}{end}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        result => result.map_err(|error| Error::new(format!("cannot write the output: {error}"))),
    }
}

/// Prints an error to stderr, and gives the exit code for the result.
pub fn exit(result: Result<(), Error>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    to_stderr(error.diagnostics());
    ExitCode::FAILURE
}
