//! References to GitHub repositories: `[github.com/]OWNER/REPO[/PATH][@REF]`.

use config_core::{Context, Input};

use super::Setup;
use super::folder::MAIN_FILE;

/// The server that has the files of public repositories.
pub(super) const RAW_FILES: &str = "https://raw.githubusercontent.com";

/// One file of a repository.
pub(super) struct Repository {
    /// `OWNER/REPO`.
    name: String,
    path: String,
    /// The branch, tag or commit, if one was written.
    pub(super) reference: Option<String>,
}

impl Repository {
    pub(super) fn parse(text: &str) -> Option<Repository> {
        let (location, reference) = text.split_once('@').unwrap_or((text, ""));
        let mut parts = location.strip_prefix("github.com/").unwrap_or(location).splitn(3, '/');
        let owner = parts.next().filter(|owner| !owner.is_empty() && !owner.contains(['.', ':']))?;
        let repo = parts.next().filter(|repo| !repo.is_empty())?;
        Some(Repository {
            name: format!("{owner}/{repo}"),
            path: parts.next().filter(|path| !path.is_empty()).unwrap_or(MAIN_FILE).to_owned(),
            reference: Some(reference.to_owned()).filter(|reference| !reference.is_empty()),
        })
    }

    /// The file at `url`, if it is in a repository that the loader was given.
    pub(super) fn holding(url: &str, cx: &Context<'_>) -> Option<Repository> {
        let setup = cx.given::<Setup>()?;
        setup.paths.iter().filter_map(|path| Repository::parse(path.to_str()?)).find_map(|repository| {
            let root = Input::url(repository.root_url(&setup.github_url)).remote()?;
            Some(Repository { path: url.strip_prefix(&root)?.to_owned(), ..repository })
        })
    }

    fn root_url(&self, server: &str) -> String {
        let reference = self.reference.as_deref().unwrap_or("HEAD");
        format!("{}/{}/{reference}/", server.trim_end_matches('/'), self.name)
    }

    pub(super) fn file_url(&self, server: &str) -> String {
        self.root_url(server) + &self.path
    }

    pub(super) fn clone_url(&self) -> String {
        format!("https://github.com/{}.git", self.name)
    }

    /// A path from this file's folder, as a path from the root. `None` if it leaves the repository.
    pub(super) fn beside(&self, relative: &str) -> Option<String> {
        let mut parts: Vec<_> = self.path.split('/').collect();
        parts.pop();
        for part in relative.split('/') {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
        }
        Some(parts.join("/"))
    }
}
