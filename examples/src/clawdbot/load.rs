//! Where the config is found, and how it is written.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use config_core::{Context, Editing, Format, Input, LayeredConfig, Loader, Source, SourceError};

use super::Clawdbot;
use super::meta::RELEASE;
use super::rules::LoginShell;

const STATE_DIR: &str = "CLAWDBOT_STATE_DIR";

/// Reads `files`, or with none the file that Clawdbot would find. A `profile` chooses the state folder.
///
/// Its edits stamp `meta` and keep five backups.
pub fn loader(files: &[PathBuf], profile: Option<&str>) -> Loader<Clawdbot> {
    let location = Location { files: files.to_vec(), profile: profile.map(str::to_owned) };
    let editing = Editing::new()
        .backups(5)
        .stamp("meta.lastTouchedVersion", |_| RELEASE)
        .stamp("meta.lastTouchedAt", |_| humantime::format_rfc3339_millis(SystemTime::now()).to_string());
    Clawdbot::loader().source(location).env().give(LoginShell::default()).editing(editing)
}

struct Location {
    files: Vec<PathBuf>,
    profile: Option<String>,
}

impl Source for Location {
    fn inputs(&self, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
        if let Some(profile) = &self.profile {
            let folder = cx.absolute(profile_folder(profile.trim())?);
            cx.export(STATE_DIR, &folder.to_string_lossy());
        }
        cx.dotenv(".env");
        cx.dotenv(state_folder(cx).join(".env"));
        if !self.files.is_empty() {
            return Ok(self.files.iter().map(|path| input(path)).collect());
        }
        let chosen = trimmed_var(cx, "CLAWDBOT_CONFIG_PATH").map(|path| cx.absolute(path));
        Ok(vec![input(&chosen.unwrap_or_else(|| state_folder(cx).join("clawdbot.json"))).optional()])
    }
}

/// A file that is JSON5 unless its name says otherwise.
fn input(path: &Path) -> Input {
    Input::file(path).format(Format::of(path).unwrap_or(Format::Json5))
}

fn profile_folder(name: &str) -> Result<String, &'static str> {
    if name.eq_ignore_ascii_case("default") {
        Ok("~/.clawdbot".to_owned())
    } else if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
        Ok(format!("~/.clawdbot-{name}"))
    } else {
        Err("the name of a profile must be letters, digits, `-` and `_`")
    }
}

/// The folder that holds the config, the agents' folders and installed plugins.
pub(super) fn state_folder(cx: &Context<'_>) -> PathBuf {
    cx.absolute(trimmed_var(cx, STATE_DIR).as_deref().unwrap_or("~/.clawdbot"))
}

/// A variable, trimmed, unless it is blank.
pub(super) fn trimmed_var(cx: &Context<'_>, name: &str) -> Option<String> {
    cx.var(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}
