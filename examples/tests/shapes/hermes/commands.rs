//! `agent-config hermes`, on a copy of the sample home.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const WRITER: &str = "profiles/writer/config.yaml";

struct Sample(TempDir);

impl Sample {
    fn new() -> Sample {
        let sample = Sample(TempDir::new().unwrap());
        let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/hermes");
        for file in ["config.yaml", ".env", WRITER] {
            sample.write(file, &fs::read_to_string(original.join(file)).unwrap());
        }
        sample
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    /// What the command printed: stdout if it succeeded, and stderr if not.
    fn run(&self, words: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_agent-config"));
        command
            .env_clear()
            .env("HERMES_HOME", self.0.path())
            .env("HERMES_MANAGED_DIR", self.0.path().join("admin"));
        let output = command.arg("hermes").args(words.split(' ')).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }
}

#[test]
fn the_sample_shows_no_secret() {
    let shown = Sample::new().run("show").unwrap();
    assert!(shown.contains("timezone: Europe/Lisbon") && !shown.contains("sample-"), "{shown}");
}

#[test]
fn migrating_keeps_the_values_and_the_comments() {
    let sample = Sample::new();
    let before = sample.run("-p writer show").unwrap();
    sample.run("-p writer migrate").unwrap();
    assert_eq!(sample.run("-p writer show").unwrap(), before);
    let text = sample.read(WRITER);
    for part in
        ["_config_version: 33", "study-box-gpu:", "# drafts are short", "# The machine under the desk."]
    {
        assert!(text.contains(part), "no {part} in:\n{text}");
    }
}

#[test]
fn secrets_and_variables_go_to_dotenv() {
    let sample = Sample::new();
    sample.run("set model.api_key first-secret").unwrap();
    sample.run("set fal_key second-secret").unwrap();
    assert!(sample.run("set LD_PRELOAD x").is_err());
    assert!(sample.read(".env").ends_with("=first-secret\nFAL_KEY=second-secret\n"));
    assert!(!sample.read("config.yaml").contains("-secret"));
    assert_eq!(sample.run("get model.api_key --reveal").unwrap(), "first-secret\n");
}

#[test]
fn the_administrators_keys_and_a_managed_home_refuse_edits() {
    let sample = Sample::new();
    sample.write("admin/config.yaml", "agent: {max_turns: 5}\n");
    assert!(sample.run("set agent.max_turns 6").unwrap_err().contains("admin"));
    sample.run("set agent.verbose true").unwrap();
    assert_eq!(sample.read("admin/config.yaml"), "agent: {max_turns: 5}\n");

    sample.write(".managed", "");
    for words in ["set agent.verbose false", "unset toolsets", "set EXA_API_KEY k"] {
        assert!(sample.run(words).unwrap_err().contains("managed"), "{words}");
    }
    assert_eq!(sample.run("get agent.verbose").unwrap(), "true\n");
}

#[test]
fn a_clone_is_migrated_and_a_blank_profile_inherits_nothing() {
    let sample = Sample::new();
    sample.write("profiles/writer/memories/USER.md", "Likes short answers.");
    sample.write("profiles/writer/sessions/one.json", "{}");
    sample.run("-p writer profile create editor --clone").unwrap();
    assert!(sample.read("profiles/editor/config.yaml").contains("_config_version: 33"));
    assert!(sample.read(WRITER).contains("_config_version: 11"));
    assert_eq!(sample.read("profiles/editor/memories/USER.md"), "Likes short answers.");
    assert_eq!(fs::read_dir(sample.0.path().join("profiles/editor/sessions")).unwrap().count(), 0);

    sample.run("profile create blank").unwrap();
    sample.run("profile use blank").unwrap();
    assert_eq!(sample.run("profile list").unwrap(), "  default\n* blank\n  editor\n  writer\n");
    assert_eq!(sample.run("get agent.max_turns").unwrap(), "90\n");
    assert!(sample.run("profile delete blank").unwrap_err().contains("--yes"));
    sample.run("profile delete blank --yes").unwrap();
    assert_eq!(sample.run("get agent.max_turns").unwrap(), "150\n");
}
