//! Each command of `agent-config`, as a whole process.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use wait4::Wait4;

use crate::measure::{median, table, time};
use crate::work::text;
use crate::{Outcome, cargo, repository};

/// A product, its file beneath the home folder, its format, a key to read and set, and a config with N entries.
type Product = (&'static str, &'static str, &'static str, &'static str, fn(usize) -> Value);

fn entries(name: &str, count: usize, entry: impl Fn(usize) -> Value) -> Value {
    (0..count).map(|number| (format!("{name}{number}"), entry(number))).collect()
}

const PRODUCTS: [Product; 3] = [
    ("nanobot", ".nanobot/nanobot.yaml", "yaml", "agents.agent0.maxTokens", |count| {
        let server = |n| json!({ "url": format!("https://tools.example/{n}") });
        let agent = |n| json!({ "model": "gpt-4.1", "maxTokens": 1, "tools": [format!("server{n}/search")] });
        json!({
            "publish": { "entrypoint": "agent0" },
            "mcpServers": entries("server", count, server),
            "agents": entries("agent", count, agent),
        })
    }),
    ("hermes", ".hermes/config.yaml", "yaml", "agent.max_turns", |count| {
        let server = |n| json!({ "command": "npx", "args": ["-y", format!("server-{n}")], "env": { "TOKEN": "t" }, "timeout": 60 });
        json!({ "_config_version": 33, "agent": { "max_turns": 1 }, "mcp_servers": entries("server", count, server) })
    }),
    ("clawdbot", ".clawdbot/clawdbot.json", "json5", "gateway.port", |count| {
        let account = |n| json!({ "botToken": format!("{n}:token"), "dmPolicy": "allowlist", "allowFrom": [n, "@owner"] });
        json!({ "gateway": { "port": 1 }, "channels": { "telegram": { "accounts": entries("bot", count, account) } } })
    }),
];

pub fn run() -> Outcome {
    cargo(repository(), &["build", "--release", "-p", "agent-config"])?;
    let binary = repository().join("target/release/agent-config");
    let columns: Vec<String> =
        PRODUCTS.iter().flat_map(|product| [10, 100].map(|kb| format!("{}, {kb} KB", product.0))).collect();
    let columns: Vec<&str> = ["Command"].into_iter().chain(columns.iter().map(String::as_str)).collect();
    table("Whole process: time and peak resident memory", &columns);
    for words in [
        "check",
        "show",
        "get KEY",
        "explain",
        "set KEY NEXT",
        "migrate --dry-run",
        "schema",
        "template",
        "docs",
    ] {
        let mut cells = Vec::new();
        for (product, size) in PRODUCTS.iter().flat_map(|product| [(product, 10_000), (product, 100_000)]) {
            cells.push(measure(&binary, product, size, words)?);
        }
        println!("| `{}` | {} |", words.replace(" NEXT", " VALUE"), cells.join(" | "));
    }
    Ok(())
}

fn measure(
    binary: &Path,
    &(name, file, format, key, config): &Product,
    size: usize,
    words: &str,
) -> Outcome<String> {
    let home = tempfile::tempdir()?;
    let path = home.path().join(file);
    std::fs::create_dir_all(path.parent().ok_or("no folder")?)?;
    std::fs::write(path, text(&config(size * 100 / text(&config(100), format)?.len()), format)?)?;
    let mut next = 1;
    let mut command = |program: &Path, first: &[&OsStr]| {
        next += 1;
        let words = words.replace("KEY", key).replace("NEXT", &next.to_string());
        let mut command = Command::new(program);
        command.args(first).arg(name).args(words.split(' '));
        command.env_clear().env("HOME", home.path()).current_dir(home.path());
        command
    };
    let peak = command(&std::env::current_exe()?, &["peak".as_ref(), binary.as_ref()]).output()?;
    let mut failed = !peak.status.success();
    let elapsed = median(|| {
        let status = command(binary, &[]).stdout(Stdio::null()).stderr(Stdio::null()).status();
        failed |= !status.is_ok_and(|status| status.success());
    });
    if failed {
        return Err(format!("`{name} {words}` failed").into());
    }
    Ok(format!("{}, {}", time(elapsed), String::from_utf8(peak.stdout)?))
}

/// Runs a command and prints its peak resident memory. That starts at its parent's, so a new process has to call this.
pub fn peak(program: &str, args: &[String]) -> Outcome {
    let ended = Command::new(program).args(args).stdout(Stdio::null()).spawn()?.wait4()?;
    print!("{:.1} MB", ended.rusage.maxrss as f64 / 1e6);
    if ended.status.success() { Ok(()) } else { Err("the command failed".into()) }
}
