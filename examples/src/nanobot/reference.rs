//! What a `--config` path, or an entry of `extends`, names.

use std::path::{Path, PathBuf};

use config_core::{Context, Format, Group, Input, Source, SourceError};

use super::folder::{self, Outline, entrypoints};
use super::github::Repository;

const WEB_INTERFACE: &str = "nanobot.ui";
const NO_WEB_INTERFACE: &str =
    "`nanobot.ui` describes nanobot's own web interface, which this program leaves out";

/// A file, a folder, a URL or a GitHub repository.
pub(super) struct Reference {
    pub(super) path: PathBuf,
    /// Whether it is a folder that may be missing or empty.
    pub(super) optional: bool,
    pub(super) github_url: String,
}

impl Source for Reference {
    fn inputs(&self, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
        let text = self.path.to_string_lossy();
        if text == WEB_INTERFACE {
            Err(NO_WEB_INTERFACE.into())
        } else if text.contains("://") {
            Ok(vec![remote(Input::url(text))])
        } else if self.optional {
            folder::inputs(&self.path, true, cx)
        } else if text.starts_with('.')
            || self.path.has_root()
            || (!text.contains('/') && Format::of(&self.path).is_some())
            || cx.exists(&self.path)
        {
            local(&self.path, cx)
        } else if let Some(repository) = Repository::parse(&text) {
            Ok(vec![remote(Input::url(repository.file_url(&self.github_url)))])
        } else {
            Err(format!("{text} does not exist, and is neither a URL nor [github.com/]OWNER/REPO").into())
        }
    }

    fn parents(&self, child: &Input, entries: &str, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
        let mut parents = Vec::new();
        for entry in entries.split(',').map(str::trim) {
            parents.extend(parent(child, entry, cx)?);
        }
        Ok(parents)
    }

    /// Publishes the path's only agent, unless the path has an entrypoint or only adjusts an earlier path's agent.
    fn finish(&self, group: &mut Group<'_, '_>) {
        let Some(Outline { agents, publish, .. }) = group.read() else { return };
        if let Some((id, agent)) = agents.first().filter(|_| agents.len() == 1)
            && publish.entrypoint.is_empty()
            && !agent.is_subagent()
            && group.read_earlier::<Outline>().is_some_and(|earlier| !earlier.agents.contains_key(id))
        {
            group.add(entrypoints("the only agent of its path", &[id]));
        }
    }
}

/// A parent is of its child's kind, local or remote.
fn parent(child: &Input, entry: &str, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
    if entry == WEB_INTERFACE {
        return Err(NO_WEB_INTERFACE.into());
    }
    if entry.contains("://") {
        return Err("a parent must be a relative path, not a URL".into());
    }
    if Path::new(entry).has_root() {
        return Err(format!("a parent must be a relative path, and {entry} is absolute").into());
    }
    // A URL whose last part has no dot is taken for a folder.
    let url = child.remote().unwrap_or_default();
    let folder = url.splitn(4, '/').nth(3).and_then(|path| path.rsplit('/').next());
    let named = match folder.filter(|name| !name.is_empty() && !name.contains('.')) {
        Some(folder) => child.relative(&format!("./{folder}/{entry}"))?,
        None => child.relative(entry)?,
    };
    match named.path() {
        Some(path) => local(path, cx),
        None => Ok(vec![remote(named)]),
    }
}

fn local(path: &Path, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
    if cx.is_folder(path) || path.to_string_lossy().ends_with('/') {
        folder::inputs(path, false, cx)
    } else {
        Ok(vec![Input::file(path).format(format(path))])
    }
}

fn remote(input: Input) -> Input {
    let format = format(input.remote().unwrap_or_default());
    input.format(format)
}

/// A name that gives no format is read as YAML.
fn format(name: impl AsRef<Path>) -> Format {
    Format::of(name).unwrap_or(Format::Yaml)
}
