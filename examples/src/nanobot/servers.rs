//! `mcpServers`, and how their paths are tied to the file that set them.

use std::path::{Path, PathBuf};

use config_core::{Context, IndexMap, KeyPath, LayeredConfig, Located, Origin};

use super::github::Repository;
use super::{Hooks, Object, SecretMap};

/// How the address of a Git repository starts.
const GIT_SCHEMES: [&str; 4] = ["http://", "https://", "git@", "ssh://"];

/// An MCP server: a URL, a command or a container.
#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Server {
    pub name: Option<String>,
    pub short_name: Option<String>,
    pub description: Option<String>,
    /// The container image to run.
    pub image: Option<String>,
    pub dockerfile: Option<String>,
    /// The program to start.
    pub command: Option<String>,
    /// The address of a server that speaks HTTP.
    pub url: Option<String>,
    pub workdir: Option<String>,
    /// Text to put before the name of each of its tools.
    pub tool_prefix: Option<String>,
    /// The arguments of `command`.
    #[merge(concat)]
    pub args: Vec<String>,
    /// Names of ports. Each gives a placeholder `${port:NAME}`.
    #[merge(concat)]
    pub ports: Vec<String>,
    #[merge(concat)]
    pub reverse_ports: Vec<i64>,
    /// Whether it runs in a container.
    #[config(default = false)]
    pub sandboxed: bool,
    /// nanobot accepts it and does not use it.
    pub unsandboxed: Option<bool>,
    /// Its working folder, from the file that sets it. By default it is the folder of the last file that names the server.
    #[config(path)]
    pub cwd: Option<PathBuf>,
    /// The variables that it is given.
    pub env: SecretMap,
    /// HTTP headers for its requests.
    pub headers: SecretMap,
    /// Where its code is.
    #[merge(with = Code::overlay)]
    pub source: Option<Code>,
    /// Changes to its tools, by their own names.
    pub tool_overrides: IndexMap<String, ToolOverride>,
    /// Hooks for any MCP method, or `*`.
    pub hooks: Hooks,
}

/// What to show of a tool instead of what its server says.
#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct ToolOverride {
    pub name: Option<String>,
    pub description: Option<String>,
    #[merge(deep(concat))]
    pub input_schema: Object,
}

/// Where a server's code is. A string is its `repo` if it is a URL, and otherwise its `subPath`.
#[derive(Debug, LayeredConfig)]
#[config(rename_all = "camelCase", shorthand = "sub_path", unknown = "warn", finalize = Code::take_url)]
pub struct Code {
    /// A Git repository or a local folder. By default it is the one that holds the file that sets `subPath`.
    pub repo: Option<Located<String>>,
    pub tag: Option<String>,
    pub commit: Option<String>,
    pub branch: Option<String>,
    /// The folder within `repo`.
    pub sub_path: Option<Located<String>>,
    pub reference: Option<String>,
}

impl Code {
    fn take_url(&mut self, _: &mut Context<'_>) {
        if self.repo.is_none() {
            self.repo = self.sub_path.take_if(|path| is_url(path));
        }
    }

    /// Merges key by key, after each layer's string has become a `repo` or a `subPath`.
    fn overlay(lower: Option<Code>, upper: Option<Code>) -> Option<Code> {
        match (lower, upper) {
            (Some(lower), Some(upper)) => Some(Code {
                repo: upper.repo.or(lower.repo),
                tag: upper.tag.or(lower.tag),
                commit: upper.commit.or(lower.commit),
                branch: upper.branch.or(lower.branch),
                sub_path: upper.sub_path.or(lower.sub_path),
                reference: upper.reference.or(lower.reference),
            }),
            (_, upper) => upper,
        }
    }

    /// Gives a lone `subPath` the repository or folder of the file that set it.
    fn pin(&mut self, cx: &Context<'_>) -> Result<(), (&'static str, &'static str)> {
        if let Some(repo) = self.repo.as_ref().filter(|repo| !repo.is_empty()) {
            return match repo.origin().url() {
                Some(_) if !is_url(repo) => {
                    Err(("repo", "in a remote config this must start with http://, https://, git@ or ssh://"))
                }
                _ => Ok(()),
            };
        }
        let Some(path) = self.sub_path.as_mut().filter(|path| !path.is_empty()) else { return Ok(()) };
        let Some(url) = path.origin().url() else {
            let rest = path.trim_start_matches("../");
            let repo = cx.absolute(folder(path.origin(), cx).join(&path[..path.len() - rest.len()]));
            self.repo = Some(repo.to_string_lossy().into_owned().into());
            **path = rest.to_owned();
            return Ok(());
        };
        let repository = Repository::holding(&url, cx).ok_or((
            "subPath",
            "a config read from a URL has no folder for this to start at; set `repo` too",
        ))?;
        **path = repository.beside(path).ok_or(("subPath", "this leads out of the repository"))?;
        self.repo = Some(repository.clone_url().into());
        let chosen = [&self.reference, &self.tag, &self.branch, &self.commit];
        if chosen.into_iter().flatten().all(String::is_empty) {
            self.reference = repository.reference;
        }
        Ok(())
    }
}

fn is_url(text: &str) -> bool {
    GIT_SCHEMES.iter().any(|scheme| text.starts_with(scheme))
}

/// The folder of the file that set a value. For anything else it is the working folder.
fn folder(origin: &Origin, cx: &Context<'_>) -> PathBuf {
    cx.absolute(Path::new(".").join(origin.file().and_then(Path::parent).unwrap_or(Path::new(""))))
}

/// Gives each server a `cwd`, and each relative `source` a `repo`.
pub(super) fn pin(servers: &mut IndexMap<String, Located<Server>>, cx: &mut Context<'_>) {
    for (name, server) in servers {
        if server.cwd.as_ref().is_none_or(|cwd| cwd.as_os_str().is_empty()) {
            let document = server.origins().find(|origin| origin.file().is_some() || origin.url().is_some());
            server.cwd = Some(folder(document.unwrap_or(server.origin()), cx));
        }
        if let Some(Err((key, message))) = server.source.as_mut().map(|code| code.pin(cx)) {
            cx.error(KeyPath::from("mcpServers").join(name).join("source").join(key), message);
        }
    }
}
