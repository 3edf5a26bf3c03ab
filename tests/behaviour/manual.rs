//! The README and the manual say what is true. Their Rust examples run as the doctests of `../manual.rs`.

use std::fs;
use std::path::Path;

use config_core::{LayeredConfig, Secret};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::support::{over, report};

#[derive(Debug, LayeredConfig)]
#[config(env_prefix = "APP", version = 2, migrate(to = 2, rename("max_turns" => "agent.max_turns")))]
struct App {
    #[config(default = ["cli"])]
    #[merge(concat)]
    toolsets: Vec<String>,
    #[config(env = "OPENROUTER_API_KEY")]
    api_key: Option<Secret<String>>,
    agent: Agent,
}

#[derive(Debug, LayeredConfig)]
struct Agent {
    #[config(default = 90, range(min = 1))]
    max_turns: u32,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<String> {
    let names = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| format!("docs/{}", name.display())).filter(|page| page.ends_with(".md")).collect()
}

/// The anchor of each heading.
fn anchors(text: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept =
            heading.trim().to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        kept.replace(' ', "-")
    };
    text.lines().filter_map(|line| line.strip_prefix("##")).map(anchor).collect()
}

#[test]
fn every_page_is_listed_and_has_its_examples_run() {
    let (readme, harness) = (read("README.md"), read("tests/manual.rs"));
    assert!(harness.contains("\"../README.md\""));
    for page in pages() {
        assert!(harness.contains(&format!("\"../{page}\"")), "tests/manual.rs leaves out {page}");
        assert!(readme.contains(&format!("]({page})")), "README.md has no link to {page}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages().into_iter().chain(["README.md".to_owned()]) {
        for event in Parser::new_ext(&read(&page), Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url: link, .. }) = event else { continue };
            if link.contains("://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let here = root().join(&page);
            let target = if file.is_empty() { here } else { here.with_file_name(file) };
            assert!(target.exists(), "{page} links to {link}");
            if !anchor.is_empty() {
                let headings = anchors(&fs::read_to_string(target).unwrap());
                assert!(headings.iter().any(|heading| heading == anchor), "{page} links to {link}");
            }
        }
    }
}

#[test]
fn the_readme_shows_real_output() {
    let readme = read("README.md");
    let declaration = &readme[readme.find("#[derive").unwrap()..readme.find("fn main").unwrap()];
    assert!(read("tests/behaviour/manual.rs").contains(declaration), "the README declares another type");

    let app = over::<App>(&[("app.yaml", "agent:\n  max_turns: 150\n")]).load().unwrap();
    assert!(readme.contains(&format!("// {}\n", app.explain("agent.max_turns").unwrap())));

    let errors = report(over::<App>(&[("app.yaml", "agent:\n  max_turns: 0\napi_kye: sk-or-12345\n")]));
    assert!(readme.contains(&format!("```text\n{errors}\n```")), "the README should show:\n{errors}");
}

#[test]
fn the_crate_docs_list_every_feature() {
    let manifest: toml::Table = read("config-core/Cargo.toml").parse().unwrap();
    let docs = read("config-core/src/lib.rs");
    let names: Vec<&str> =
        docs.lines().filter_map(|line| line.strip_prefix("//! |")?.split('|').next()).collect();
    for feature in manifest["features"].as_table().unwrap().keys().filter(|feature| *feature != "default") {
        assert!(names.iter().any(|cell| cell.contains(&format!("`{feature}`"))), "no row for {feature}");
    }
}
