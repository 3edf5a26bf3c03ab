//! `check`, as text or as a snapshot in JSON.

use std::sync::Arc;

use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

use super::{Notation, print};
use crate::layer::Reach;
use crate::load::Stack;
use crate::{Diagnostic, Error, LayeredConfig, Loaded, Loader};

/// The form of `check`'s report.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Report {
    /// Diagnostics with their source lines
    #[default]
    Text,
    /// The file's path and hash, and each problem, as JSON
    Json,
}

pub(super) fn run<T: LayeredConfig>(loader: Result<Loader<T>, Error>, report: Report) -> Result<(), Error> {
    if report == Report::Text {
        return match loader?.load()?.warnings().len() {
            0 => print("ok"),
            1 => print("ok, with 1 warning"),
            warnings => print(&format!("ok, with {warnings} warnings")),
        };
    }
    let stack = loader.map(|loader| Arc::new(Stack::compose(&loader.plan, T::shape(), None)));
    let loaded = stack.clone().and_then(Loaded::<T>::resolve);
    let problems = loaded.as_ref().map_or_else(Error::diagnostics, Loaded::warnings);
    print(&Notation::Json.render(&snapshot(stack.as_deref().ok(), problems))?)?;
    // The problems are on stdout already.
    loaded.map(drop).map_err(|_| Error(Vec::new()))
}

fn snapshot(stack: Option<&Stack>, problems: &[Diagnostic]) -> Json {
    let layers = stack.into_iter().flat_map(|stack| &stack.layers);
    let own = layers.filter(|layer| {
        layer.reach == Reach::Root && !layer.included && !layer.locked && layer.mount.is_root()
    });
    let path = own.filter_map(|layer| layer.file()).next_back();
    let bytes = stack.zip(path).and_then(|(stack, path)| stack.world.read(path).ok());
    let hash = bytes
        .as_ref()
        .map(|bytes| Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    let list = |wanted: fn(&Diagnostic) -> bool| {
        problems.iter().filter(|problem| wanted(problem)).map(describe).collect::<Json>()
    };
    json!({
        "path": stack.zip(path).map(|(stack, path)| stack.world.absolute(path).display().to_string()),
        "exists": bytes.is_some(),
        "hash": hash,
        "valid": !problems.iter().any(Diagnostic::is_error),
        "issues": list(Diagnostic::is_error),
        "warnings": list(|problem| !problem.is_error() && !problem.is_legacy()),
        "legacyKeys": list(Diagnostic::is_legacy),
    })
}

fn describe(problem: &Diagnostic) -> Json {
    let position = problem.origin().and_then(crate::Origin::position);
    json!({
        "path": problem.key().to_string(),
        "message": problem.message(),
        "hint": problem.help(),
        "source": problem.origin().map(|origin| origin.place().to_string()),
        "line": position.map(|(line, _)| line),
        "column": position.map(|(_, column)| column),
    })
}
