//! Commands for any config type, to mount in an application's own clap parser.
//!
//! ```no_run
//! use clap::Parser;
//! use config_core::{LayeredConfig, cli};
//!
//! #[derive(LayeredConfig)]
//! struct App {
//!     port: u16,
//! }
//!
//! #[derive(Parser)]
//! struct Args {
//!     #[command(flatten)]
//!     options: cli::Options,
//!     #[command(subcommand)]
//!     command: cli::Command,
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     let args = Args::parse();
//!     args.command.run(Ok(args.options.loader::<App>("app.yaml")))
//! }
//! ```

mod check;
mod edit;
mod output;
mod start;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::Value as Json;

pub use output::{Notation, exit, print};

use crate::load::lookup;
use crate::{Error, KeyPath, LayeredConfig, Loaded, Loader};

/// The options that say what to load.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Options {
    /// Read this instead of the usual file; repeat to layer several
    #[arg(long, global = true, value_name = "PATH")]
    pub config: Vec<PathBuf>,
    /// Use this profile
    #[arg(long, short, global = true, value_name = "NAME")]
    pub profile: Vec<String>,
    /// Override a key for this run; KEY+=VALUE appends to a list
    #[arg(id = "overrides", global = true, value_name = "KEY=VALUE", long = "set", value_parser = assignment)]
    pub set: Vec<String>,
}

fn assignment(text: &str) -> Result<String, &'static str> {
    if text.contains('=') { Ok(text.to_owned()) } else { Err("write KEY=VALUE") }
}

impl Options {
    /// The usual loader: each `--config`, or else `file` if it exists, with the profiles, variables and overrides.
    pub fn loader<T: LayeredConfig>(&self, file: impl Into<PathBuf>) -> Loader<T> {
        let loader = if self.config.is_empty() { T::loader().optional_file(file) } else { T::loader() };
        let loader = self.config.iter().fold(loader, Loader::file);
        self.overrides(self.profile.iter().fold(loader, Loader::profile).env())
    }

    /// Adds each `--set` to a loader of your own.
    pub fn overrides<T: LayeredConfig>(&self, loader: Loader<T>) -> Loader<T> {
        self.set.iter().fold(loader, Loader::set)
    }
}

/// The commands.
#[derive(Debug, Clone, clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Print the effective config, with secrets masked
    Show {
        /// The format to print in
        #[arg(long, value_enum, default_value_t)]
        format: Notation,
        /// Print secrets, and the values of variables
        #[arg(long)]
        reveal: bool,
    },
    /// Print one value
    Get {
        /// The key, such as `a.b[0].c` or `models."gpt-4.1".alias`
        key: String,
        /// Print secrets, and the values of variables
        #[arg(long)]
        reveal: bool,
    },
    /// Say where each value came from, and what it overrode
    Explain {
        /// A key or section; all keys if there is none
        key: Option<String>,
    },
    /// Report every error and warning
    Check {
        /// The form of the report
        #[arg(long, value_enum, default_value_t)]
        format: check::Report,
    },
    /// Set a key in the file that holds it, and change nothing else there
    Set {
        /// The key, such as `a.b[0].c` or `models."gpt-4.1".alias`
        key: String,
        /// Text, a number, a,b for a list, or JSON5; a ${VAR} is stored as typed
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Remove a key from the file that holds it
    Unset {
        /// The key, such as `a.b[0].c` or `models."gpt-4.1".alias`
        key: String,
    },
    /// Bring old files up to date, showing the diff and leaving a backup
    Migrate {
        /// Show the diff, and write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Print the JSON Schema of a config file
    Schema,
    /// Print a sample file, with every key, its docs and its default as comments
    Template {
        /// The format to print in
        #[arg(long, value_enum, default_value_t)]
        format: start::Syntax,
    },
    /// Print a reference of every key, in Markdown
    Docs,
    /// Create the config file, with every key as a comment
    Init,
    /// Print changes as they happen
    Watch,
}

impl Command {
    /// Runs the command. Results go to stdout, diagnostics to stderr, and any failure gives exit code 1.
    ///
    /// `loader` is an error if the application could not tell what to read. Commands that read nothing still work.
    pub fn run<T: LayeredConfig + Send + Sync + 'static>(self, loader: Result<Loader<T>, Error>) -> ExitCode {
        exit(self.perform(loader))
    }

    fn perform<T: LayeredConfig + Send + Sync + 'static>(
        self,
        loader: Result<Loader<T>, Error>,
    ) -> Result<(), Error> {
        match self {
            Command::Show { format, reveal } => print(&format.render(&data(&loader?.load()?, reveal))?),
            Command::Get { key, reveal } => {
                let printed = data(&loader?.load()?, reveal);
                print(&output::bare(lookup(&printed, T::shape(), &key.parse()?)?.0)?)
            }
            Command::Explain { key } => {
                print(&loader?.load()?.explain(key.as_deref().unwrap_or_default())?.to_string())
            }
            Command::Check { format } => check::run(loader, format),
            Command::Set { key, value } => edit::commit(loader?.edit().set(key.parse::<KeyPath>()?, value)),
            Command::Unset { key } => edit::commit(loader?.edit().unset(key.parse::<KeyPath>()?)),
            Command::Migrate { dry_run } => edit::migrate(loader?.edit(), dry_run),
            Command::Watch => watch::run(loader?),
            Command::Schema => print(&Notation::Json.render(&T::json_schema())?),
            Command::Template { format } => print(&T::template(format.into())),
            Command::Docs => print(&T::reference()),
            Command::Init => start::init(&loader?),
        }
    }
}

fn data<T: LayeredConfig>(loaded: &Loaded<T>, reveal: bool) -> Json {
    if reveal { loaded.to_revealed() } else { loaded.to_masked() }
}
