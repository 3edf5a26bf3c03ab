//! The binary refuses oversized and malformed input under a cap on its memory and time.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::{Command, Output};

/// The binary in `home`, with 512 MiB of address space and 20 s of processor time.
fn capped(home: &Path, product: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    // Only Linux lets a process cap its address space.
    let memory = if cfg!(target_os = "linux") { "ulimit -v 524288 &&" } else { "" };
    command.args(["-c", &format!(r#"{memory} ulimit -t 20 && exec "$0" "$@""#)]);
    command.args([env!("CARGO_BIN_EXE_agent-config"), product]).current_dir(home).env_clear();
    command.env("HOME", home).env("HERMES_HOME", home).env("HERMES_MANAGED_DIR", home.join("admin"));
    command
}

#[track_caller]
fn refused(output: Output, parts: &[&str]) {
    let report = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{report:.2000}");
    assert!(report.len() < 10_000 && parts.iter().all(|part| report.contains(part)), "{report:.2000}");
}

fn check(product: &str, files: &[(String, String)]) -> Output {
    let home = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(home.path().join(name), text).unwrap());
    capped(home.path(), product).args(["--config", &format!("./{}", files[0].0), "check"]).output().unwrap()
}

#[test]
fn a_huge_file_is_not_read_to_its_end() {
    let home = tempfile::tempdir().unwrap();
    for name in ["config.yaml", ".env"] {
        std::fs::File::create(home.path().join(name)).unwrap().set_len(1 << 30).unwrap();
        refused(capped(home.path(), "hermes").arg("check").output().unwrap(), &[name, "16 MiB"]);
    }
}

#[test]
fn deep_nesting_is_refused() {
    for (name, text, limit) in [
        ("a.json", format!("{{a: {}", "[".repeat(1 << 20)), "128"),
        ("a.yaml", format!("a: {}", "[".repeat(1 << 20)), "128"),
        ("a.yaml", format!("a:\n{}", "- ".repeat(1 << 20)), "128"),
        ("a.toml", format!("a = {}", "[".repeat(1 << 18)), "128"),
    ] {
        refused(check("hermes", &[(name.into(), text)]), &[name, limit]);
    }
}

#[test]
fn aliases_and_variables_that_double_are_refused() {
    let aliases: String = (1..64).map(|at| format!("a{at}: &a{at} [*a{0}, *a{0}]\n", at - 1)).collect();
    refused(
        check("hermes", &[("a.yaml".into(), format!("a0: &a0 x\n{aliases}"))]),
        &["a.yaml", "1000000 nodes"],
    );

    let variables: String = (1..64).map(|at| format!("A{at}=${{A{0}}}${{A{0}}}\n", at - 1)).collect();
    let files = [("a.yaml".into(), String::new()), (".env".into(), format!("A0=x\n{variables}"))];
    refused(check("hermes", &files), &[".env:", "limit"]);
}

#[test]
fn includes_that_multiply_or_never_end_are_refused() {
    let chain = |depth: usize, repeats: usize| {
        let link = |at: usize| format!("'{}.json',", at + 1).repeat(if at < depth { repeats } else { 0 });
        (0..=depth)
            .map(|at| (format!("{at}.json"), format!("{{$include: [{}]}}", link(at))))
            .collect::<Vec<_>>()
    };
    refused(check("clawdbot", &chain(9, 50)), &[".json", "1000 documents"]);
    refused(check("clawdbot", &chain(50, 1)), &["11.json", "limit of 10"]);
    refused(
        check("clawdbot", &[("a.json".into(), "{$include: '/dev/zero'}".into())]),
        &["cannot read", "a.json:1"],
    );
}

#[test]
fn a_variable_that_is_not_utf8_is_an_error_only_where_it_is_used() {
    let home = tempfile::tempdir().unwrap();
    let odd = OsStr::from_bytes(b"caf\xe9");
    let run = |name: &OsStr, yaml: &str| {
        std::fs::write(home.path().join("config.yaml"), format!("_config_version: 33\n{yaml}")).unwrap();
        let mut binary = Command::new(env!("CARGO_BIN_EXE_agent-config"));
        binary
            .env_clear()
            .env("HERMES_HOME", home.path())
            .env("HERMES_MANAGED_DIR", home.path().join("admin"));
        binary.env(name, odd).args(["hermes", "get", "timezone"]).output().unwrap()
    };
    for name in [odd, OsStr::new("UNUSED")] {
        assert_eq!(run(name, "timezone: UTC").stdout, b"UTC\n");
    }
    refused(run("HERMES_TIMEZONE".as_ref(), ""), &["HERMES_TIMEZONE", "Unicode"]);
    refused(run("ZONE".as_ref(), "timezone: ${ZONE}"), &["ZONE", "Unicode"]);
}
