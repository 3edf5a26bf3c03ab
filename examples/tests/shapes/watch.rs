//! The `watch` command, as a whole process.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    receiver
}

#[test]
fn changes_go_to_stdout_and_bad_edits_to_stderr() {
    let home = tempfile::tempdir().unwrap();
    let save = |turns: &str| {
        fs::write(home.path().join("draft"), format!("agent:\n  max_turns: {turns}\n")).unwrap();
        fs::rename(home.path().join("draft"), home.path().join("config.yaml")).unwrap();
    };
    save("10");
    let mut command = Command::new(env!("CARGO_BIN_EXE_agent-config"));
    command.args(["hermes", "watch"]).env_clear().env("HOME", home.path()).env("HERMES_HOME", home.path());
    let mut child =
        command.current_dir(home.path()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (stdout, stderr) = (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
    let next = |lines: &Receiver<String>| lines.recv_timeout(Duration::from_secs(60)).ok();
    let hears = |start: &str| std::iter::from_fn(|| next(&stderr)).any(|line| line.starts_with(start));

    let started = hears("watching");
    save("many");
    let rejected = hears("error: agent.max_turns");
    save("20");
    let change = next(&stdout);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((started, rejected, change.as_deref()), (true, true, Some("agent.max_turns: 10 -> 20")));
}
