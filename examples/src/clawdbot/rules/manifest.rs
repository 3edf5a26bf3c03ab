//! Finds the installed plugins, and reads their manifests.

use std::path::{Path, PathBuf};

use config_core::{Context, Format, IndexSet, Input, KeyPath, LayeredConfig, Value};

use super::agents::{chosen, default_workspace};
use crate::clawdbot::Clawdbot;
use crate::clawdbot::common::Map;
use crate::clawdbot::load::state_folder;

const MANIFEST: &str = "clawdbot.plugin.json";

/// What is read of a plugin's `clawdbot.plugin.json`.
#[derive(LayeredConfig)]
#[config(rename_all = "camelCase", unknown = "allow")]
pub struct Manifest {
    #[config(pattern = r"\S")]
    id: String,
    /// The JSON Schema of the plugin's `config`.
    #[config(required)]
    pub config_schema: serde_json::Map<String, Value>,
    /// The ids of the channels that it adds.
    pub channels: Vec<String>,
}

/// The manifests by id. Of two with one id, the first that is found counts.
pub fn installed(config: &Clawdbot, cx: &mut Context<'_>) -> Map<Manifest> {
    let mut files = IndexSet::new();
    let paths = config.plugins.as_ref().and_then(|plugins| plugins.load.as_ref()?.paths.as_ref());
    for (index, path) in paths.into_iter().flatten().enumerate() {
        let Some(path) = chosen(path, cx) else { continue };
        if cx.is_folder(&path) {
            files.insert(path.join(MANIFEST));
            files.extend(manifests_under(&path, cx));
        } else if cx.exists(&path) {
            files.insert(path.with_file_name(MANIFEST));
        } else {
            cx.error(KeyPath::from("plugins.load.paths").join(index), "there is no such file or folder");
        }
    }
    for folder in [default_workspace(&config.agents, cx).join(".clawdbot"), state_folder(cx)] {
        files.extend(manifests_under(&folder.join("extensions"), cx));
    }
    files.retain(|file| cx.exists(file));

    let mut manifests = Map::new();
    for manifest in files.iter().filter_map(|file| read(file, cx)) {
        manifests.entry(manifest.id.trim().to_owned()).or_insert(manifest);
    }
    manifests
}

fn manifests_under(folder: &Path, cx: &Context<'_>) -> impl Iterator<Item = PathBuf> + use<> {
    cx.list(folder).unwrap_or_default().into_iter().map(|plugin| plugin.join(MANIFEST))
}

fn read(file: &Path, cx: &mut Context<'_>) -> Option<Manifest> {
    let name = file.display().to_string();
    let problems = match cx.read(file) {
        Err(error) => vec![error.to_string()],
        Ok(text) => match Manifest::loader().source(Input::text(&name, Format::Json5, text)).load() {
            Ok(manifest) => return Some(manifest.into_inner()),
            Err(error) => error.diagnostics().iter().map(summary).collect(),
        },
    };
    cx.error("plugins", format!("the manifest {name} is broken: {}", problems.join("; ")));
    None
}

fn summary(problem: &config_core::Diagnostic) -> String {
    let line =
        problem.origin().and_then(|origin| origin.position()).map(|(line, _)| format!("line {line}: "));
    let key = (!problem.key().is_root()).then(|| format!("{}: ", problem.key()));
    line.into_iter().chain(key).chain([problem.message().to_owned()]).collect()
}
