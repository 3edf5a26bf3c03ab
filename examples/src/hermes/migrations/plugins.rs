//! Version 21: plugins become opt-in, and those already installed stay on.

use std::collections::HashSet;
use std::path::Path;

use config_core::{Context, Format, Input, LayeredConfig, Migration};

use crate::hermes::home::ProfileFolder;

#[derive(LayeredConfig)]
#[config(unknown = "allow")]
struct Manifest {
    name: Option<String>,
}

pub fn installed_plugins(file: &mut Migration<'_>) {
    if file.has("plugins.enabled") {
        return;
    }
    let disabled = file.items("plugins.disabled").unwrap_or_default();
    let disabled: HashSet<_> = disabled.iter().filter_map(|item| file.text(item)).collect();
    let cx = file.context();
    let folders = cx.given().and_then(|ProfileFolder(home)| cx.list(home.join("plugins")).ok());
    let names = folders.iter().flatten().filter_map(|folder| plugin_name(cx, folder));
    let enabled: Vec<_> = names.filter(|name| !disabled.contains(name)).collect();
    file.fill("plugins.enabled", enabled);
}

/// The name in a folder's manifest, or else the folder's own. `None` if it has no manifest.
fn plugin_name(cx: &Context<'_>, folder: &Path) -> Option<String> {
    let path = ["plugin.yaml", "plugin.yml"]
        .map(|name| folder.join(name))
        .into_iter()
        .find(|path| cx.exists(path))?;
    let text = Input::text("plugin.yaml", Format::Yaml, cx.read(path).unwrap_or_default());
    let name = Manifest::loader().source(text).load().ok().and_then(|manifest| manifest.into_inner().name);
    name.filter(|name| !name.is_empty()).or_else(|| Some(folder.file_name()?.to_string_lossy().into_owned()))
}
