//! A secret at every secret key of each shape, in files that are broken at random, reaches no output.

mod plant;

use std::path::{Path, PathBuf};
use std::process::Command;

use agent_config::{clawdbot, hermes, nanobot};
use config_core::cli::Options;
use config_core::{Diagnostic, Error, IndexMap, LayeredConfig, Loader, Value, json};
use fastrand::Rng;

use self::plant::{SECRET, is_astray, secret_keys, slip};

/// How many broken files each secret key is planted in. `SECRET_ROUNDS` asks for a longer run.
fn rounds() -> usize {
    std::env::var("SECRET_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap())
}

/// What a file says, whatever a shape makes of it.
#[derive(LayeredConfig)]
struct Plain {
    #[config(rest)]
    keys: IndexMap<String, Value>,
}

fn over<T: LayeredConfig>(loader: Loader<T>, name: &str, text: &str) -> Loader<T> {
    loader.cwd("/srv").vars([("HOME", "/srv")]).files([(name, text)]).on_warning(|_| {})
}

fn reported(diagnostics: &[Diagnostic]) -> String {
    let parts = |problem: &Diagnostic| {
        format!("{problem:#}\n{} {} {:?}\n", problem.key(), problem.message(), problem.help())
    };
    diagnostics.iter().map(parts).collect()
}

/// What the binary prints for each command, with this file.
fn commands(product: &str, name: &str, text: &str, commands: &[&str]) -> String {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join(name), text).unwrap();
    let run = |command: &&str| {
        let mut binary = Command::new(env!("CARGO_BIN_EXE_agent-config"));
        binary.current_dir(&home).env_clear().env("HOME", home.path());
        let output = binary.args([product, "--config", name]).args(command.split(' ')).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    commands.iter().map(run).collect()
}

/// Plants each secret key of `T` in a file that starts as one of `starts`.
fn holds<T: LayeredConfig + std::fmt::Debug>(
    product: &str,
    starts: &[Value],
    loader: impl Fn(PathBuf) -> Loader<T>,
) {
    let keys = secret_keys(&T::json_schema());
    let (mut valid, mut invalid, mut diffs, mut leaks) = (0, 0, 0, Vec::new());
    for (seed, key) in keys.iter().cycle().take(keys.len() * rounds()).enumerate() {
        let random = &mut Rng::with_seed(seed as u64);
        let mut data = random.choice(starts).unwrap().clone();
        key.plant(&mut data, random);
        let (name, whole) = match random.u8(..6) {
            0 => ("./a.yaml", format!("{data:#}").replace('"', "")),
            1 => ("./a.json", format!("{data:#}")),
            2 => ("./a.toml", toml::to_string(&data).unwrap()),
            _ => ("./a.yaml", yaml_serde::to_string(&data).unwrap()),
        };
        let text = (0..random.usize(1..3)).fold(whole, |text, _| slip(&text, random));
        let loader = over(loader(name.into()), name, &text);

        let result = loader.load();
        let mut reports =
            reported(result.as_ref().map_or_else(Error::diagnostics, |config| config.warnings()));
        let mut values = String::new();
        if let Ok(config) = &result {
            values = format!("{config:?}\n{:?}\n{}", **config, config.explain("").unwrap());
        }
        let edit = loader.edit();
        for edit in [edit.clone().migrate(), edit.set(key.name().as_str(), format!("new-{SECRET}"))] {
            match edit.preview() {
                Ok(outcome) => {
                    diffs += outcome.files().len();
                    values += &format!("{}{outcome:?}", outcome.diff());
                }
                Err(error) => reports += &reported(error.diagnostics()),
            }
        }
        if seed % 40 == 0 {
            reports += &commands(product, name, &text, &["check --format json"]);
            values += &commands(product, name, &text, &["show", "explain", "migrate --dry-run"]);
        }

        // A slip can leave a valid file that gives the text to a key that is not secret. Then it is that key's value.
        let written = over(Plain::loader(), name, &text).file(Path::new(name)).load();
        let given_away = written.is_ok_and(|plain| is_astray(&plain.to_revealed(), &keys, &[]))
            && result.as_ref().is_ok_and(|config| is_astray(&config.to_revealed(), &keys, &[]));
        let output = if given_away { reports } else { reports + &values };
        if let Some(line) = output.lines().find(|line| line.contains(SECRET)) {
            leaks.push(format!("seed {seed}, {name}:\n{text}gives {line:.300}"));
        }
        *if result.is_ok() { &mut valid } else { &mut invalid } += 1;
    }
    assert!(leaks.is_empty(), "{}", leaks.join("\n\n"));
    println!("{product}: {} keys, {valid} valid files, {invalid} invalid, {diffs} diffs", keys.len());
    assert!(valid > 0 && invalid > 0 && diffs > 0);
}

#[test]
fn hermes_prints_no_secret() {
    let starts = [33, 33, 10].map(|version| json!({ "_config_version": version }));
    holds("hermes", &starts, |file| {
        let options = Options { config: vec![file], ..Options::default() };
        hermes::loader(over(hermes::Hermes::loader(), "", ""), &options).unwrap()
    });
}

#[test]
fn clawdbot_prints_no_secret() {
    let starts = [json!({}), json!({ "telegram": { "botToken": SECRET } })];
    holds("clawdbot", &starts, |file| clawdbot::loader(&[file], None));
}

#[test]
fn nanobot_prints_no_secret() {
    holds("nanobot", &[json!({})], |file| {
        nanobot::loader(nanobot::Setup { paths: vec![file], builtin_agents: true, github_url: String::new() })
    });
}
