//! Directory mode: `nanobot.yaml`, `agents/*.md` and the old `mcp-servers` files.

use std::path::{Path, PathBuf};

use config_core::{CommaList, Context, IndexMap, Input, KeyPath, LayeredConfig, SourceError, Unknown, json};

use super::agents::Role;

pub(super) const MAIN_FILE: &str = "nanobot.yaml";
const SERVER_FILES: [&str; 2] = ["mcp-servers.yaml", "mcp-servers.json"];

/// The few keys that decide what else is read and published.
#[derive(LayeredConfig)]
#[config(rename_all = "camelCase")]
pub(super) struct Outline {
    pub(super) agents: IndexMap<String, Role>,
    pub(super) publish: Published,
    mcp_servers: IndexMap<String, Anything>,
}

#[derive(LayeredConfig)]
pub(super) struct Published {
    #[merge(concat)]
    pub(super) entrypoint: CommaList<String>,
}

#[derive(LayeredConfig)]
struct Anything {}

/// A layer that adds to `publish.entrypoint`. `explain` calls it by `name`.
pub(super) fn entrypoints(name: &str, ids: &[&String]) -> Input {
    Input::value(name, &json!({ "publish": { "entrypoint": ids } }))
}

/// One file of `agents/`.
struct MarkdownAgent {
    id: String,
    path: PathBuf,
    role: Role,
}

impl MarkdownAgent {
    /// The agent in a file, unless that is hidden, a README, or does not end in `.md`.
    fn find(path: PathBuf, cx: &Context<'_>) -> Option<MarkdownAgent> {
        let id = path.file_name()?.to_string_lossy().strip_suffix(".md")?.to_owned();
        if id.is_empty() || id.starts_with('.') || id.eq_ignore_ascii_case("readme") || cx.is_folder(&path) {
            return None;
        }
        Some(MarkdownAgent { id, role: Input::file(&path).peek(cx).unwrap_or_default(), path })
    }

    fn key(&self) -> KeyPath {
        KeyPath::from("agents").join(&self.id)
    }

    fn input(&self) -> Input {
        Input::file(&self.path).at(self.key()).body("instructions").unknown(Unknown::Warn)
    }
}

/// The layers of a folder. With `optional` it may hold no config at all.
pub(super) fn inputs(folder: &Path, optional: bool, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
    let (main, agents) = (Input::file(folder.join(MAIN_FILE)), markdown_agents(&folder.join("agents"), cx)?);
    if agents.is_empty() {
        return Ok(vec![if optional { main.optional() } else { main }]);
    }
    // A Markdown agent replaces this folder's YAML agent whole, and still merges over a parent's.
    let mut main = agents.iter().map(MarkdownAgent::key).fold(main.optional(), Input::mask);
    if let Some(id) = default_agent(&agents, cx) {
        main = main.over(entrypoints(&format!("the default agent of {}", folder.display()), &[id]));
    }
    if let Some(servers) = server_file(folder, &main, cx)? {
        main = main.over(servers);
    }
    let published: Vec<_> = published(&agents).collect();
    let published = entrypoints(&format!("the Markdown agents of {}", folder.display()), &published);
    Ok([main].into_iter().chain(agents.iter().map(MarkdownAgent::input)).chain([published]).collect())
}

fn markdown_agents(folder: &Path, cx: &Context<'_>) -> Result<Vec<MarkdownAgent>, SourceError> {
    if !cx.is_folder(folder) {
        return Ok(Vec::new());
    }
    let paths = cx.list(folder).map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    Ok(paths.into_iter().filter_map(|path| MarkdownAgent::find(path, cx)).collect())
}

fn published(agents: &[MarkdownAgent]) -> impl Iterator<Item = &String> {
    agents.iter().filter(|agent| !agent.role.is_subagent()).map(|agent| &agent.id)
}

/// The agent with `default: true`, or else the published one with the smallest id.
fn default_agent<'a>(agents: &'a [MarkdownAgent], cx: &mut Context<'_>) -> Option<&'a String> {
    let mut chosen: Option<&MarkdownAgent> = None;
    for agent in agents.iter().filter(|agent| agent.role.is_default()) {
        let key = agent.key().join("default");
        match chosen {
            _ if agent.role.is_subagent() => cx.error(key, "a subagent cannot be the default agent"),
            Some(first) => cx.error(key, format!("{} is the default agent already", first.path.display())),
            None => chosen = Some(agent),
        }
    }
    chosen.map(|agent| &agent.id).or_else(|| published(agents).min())
}

/// The old file of servers, if there is one and `nanobot.yaml` has no servers.
fn server_file(folder: &Path, main: &Input, cx: &mut Context<'_>) -> Result<Option<Input>, SourceError> {
    let found: Vec<_> =
        SERVER_FILES.iter().map(|name| folder.join(name)).filter(|path| cx.exists(path)).collect();
    match found.as_slice() {
        [yaml, json] => Err(format!("both {} and {} exist; keep one", yaml.display(), json.display()).into()),
        [path] => {
            let Some(own) = main.peek::<Outline>(cx) else { return Ok(None) };
            let is_read = own.mcp_servers.is_empty();
            let state = if is_read { "deprecated" } else { "ignored, as there are other servers" };
            let advice = format!("move its servers to `mcpServers` in {MAIN_FILE}");
            cx.warn("", format!("{} is {state}; {advice}", path.display()));
            Ok(is_read.then(|| Input::file(path).at("mcpServers")))
        }
        _ => Ok(None),
    }
}
