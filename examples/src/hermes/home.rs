//! Which files Hermes reads, and how it writes them.

use std::path::{Path, PathBuf};

use config_core::cli::Options;
use config_core::home::AppHome;
use config_core::{Context, Editing, Error, Input, Loader};

use super::Hermes;

pub(super) const HOME: AppHome = AppHome::new("hermes")
    .variable("HERMES_HOME")
    .folder(if cfg!(windows) { "~/AppData/Local/hermes" } else { "~/.hermes" })
    .reserve(&["hermes", "test", "tmp", "root", "sudo"]);

pub(super) const CONFIG: &str = "config.yaml";
pub(super) const DOTENV: &str = ".env";

/// The folder of the chosen profile, for migrations.
pub(super) struct ProfileFolder(pub PathBuf);

/// Adds the chosen profile's files, the system layer, the variables and the overrides to `base`.
///
/// `base` is `Hermes::loader()`, with any variables and files that a test supplies.
pub fn loader(base: Loader<Hermes>, options: &Options) -> Result<Loader<Hermes>, Error> {
    let folder = HOME.locate(&base)?.choose(options.profile.last().map(String::as_str))?;
    Ok(options.overrides(in_folder(base, &folder, &options.config)))
}

/// Reads the profile in `folder`, with `files`, if there are any, in place of its `config.yaml`.
pub(super) fn in_folder(base: Loader<Hermes>, folder: &Path, files: &[PathBuf]) -> Loader<Hermes> {
    let system = base.inspect(|cx| cx.var("HERMES_MANAGED_DIR")).filter(|path| !path.trim().is_empty());
    let system = Path::new(system.as_deref().map_or("/etc/hermes", str::trim));
    let loader = match files {
        [] => base.optional_file(folder.join(CONFIG)),
        files => files.iter().fold(base, Loader::file),
    };
    loader
        .give(ProfileFolder(folder.to_owned()))
        .dotenv_override(folder.join(DOTENV))
        .dotenv(folder.join(".op.env"))
        .dotenv_override(system.join(DOTENV))
        .source(Input::file(system.join(CONFIG)).optional().unversioned(33).locked())
        .env()
        .editing(editing(folder))
}

/// The keys that `set` takes for variables in any letter case, by their endings.
const VARIABLES: &str = "_API_KEY _TOKEN VOICE_TOOLS_OPENAI_KEY FAL_KEY SUDO_PASSWORD FIRECRAWL_API_URL \
    FIRECRAWL_GATEWAY_URL TOOL_GATEWAY_DOMAIN TOOL_GATEWAY_SCHEME BROWSERBASE_PROJECT_ID \
    TERMINAL_SSH_HOST TERMINAL_SSH_USER TERMINAL_SSH_PORT TERMINAL_SSH_KEY";

/// The variables that steer other programs, or Hermes itself.
const STEERING: &str = "PATH SHELL EDITOR VISUAL PAGER BROWSER LD_* DYLD_* PYTHON* NODE_OPTIONS NODE_PATH \
    GIT_SSH_COMMAND GIT_EXEC_PATH HERMES_HOME HERMES_PROFILE HERMES_MANAGED HERMES_MANAGED_DIR";

fn editing(folder: &Path) -> Editing {
    let managed = folder.to_owned();
    Editing::new()
        .dotenv(folder.join(DOTENV))
        .variable_suffixes(VARIABLES.split(' '))
        .refuse_variables(STEERING.split(' '))
        .refuse_if(move |cx| managed_mode(cx, &managed))
}

/// Why a package manager owns the profile in `folder`, if one does.
fn managed_mode(cx: &Context<'_>, folder: &Path) -> Option<String> {
    let marker = folder.join(".managed");
    let sign = match cx.var("HERMES_MANAGED").filter(|value| !value.trim().is_empty()) {
        Some(_) => Some("HERMES_MANAGED is set".to_owned()),
        None => cx.exists(&marker).then(|| format!("{} exists", marker.display())),
    };
    sign.map(|sign| format!("this installation is managed ({sign})"))
}
