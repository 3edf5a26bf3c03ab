//! Random edits of random documents, read back by other parsers.

use std::collections::BTreeMap;

use config_core::{Editing, KeyPath, LayeredConfig, Migration, Value, json};
use fastrand::Rng;

use crate::edit_samples::{self as samples, Kind, Line, Path, children};
use crate::edit_support::{Folder, Free};

/// How many documents each test edits. `EDIT_CASES` asks for more.
fn cases() -> u64 {
    std::env::var("EDIT_CASES").map_or(200, |count| count.parse().unwrap())
}

#[derive(LayeredConfig)]
#[config(version = 1, unversioned = 0, migrate(to = 1, with = move_as_told))]
struct Moving {
    #[config(rest)]
    _keys: BTreeMap<String, Value>,
}

fn move_as_told(file: &mut Migration<'_>) {
    let moves: &Vec<(KeyPath, KeyPath)> = file.context().given().unwrap();
    for (from, to) in moves {
        file.rename(from, to);
    }
}

fn merged(text: &str) -> Result<Value, yaml_serde::Error> {
    let mut value: yaml_serde::Value = yaml_serde::from_str(text)?;
    // One pass does not reach a `<<` that another `<<` brings.
    (0..4).try_for_each(|_| value.apply_merge())?;
    yaml_serde::from_value(value)
}

fn parse(kind: Kind, text: &str) -> Value {
    let value: Result<Value, String> = match kind {
        Kind::Yaml => merged(text).map_err(|error| error.to_string()),
        Kind::Json5 => json5::from_str(text).map_err(|error| error.to_string()),
        Kind::Json => serde_json::from_str(text).map_err(|error| error.to_string()),
        Kind::Toml => toml::from_str(text).map_err(|error| error.to_string()),
    };
    Some(value.unwrap_or_else(|error| panic!("{error} in\n{text}")))
        .filter(|it| !it.is_null())
        .unwrap_or(json!({}))
}

fn paths(value: &Value, at: &[String]) -> Vec<Path> {
    let beneath = |(key, child): (String, &Value)| {
        let path = [at, &[key]].concat();
        [paths(child, &path), vec![path]].concat()
    };
    children(value).into_iter().flat_map(beneath).collect()
}

/// The value at a path, made if need be.
fn slot<'v>(root: &'v mut Value, path: &[String]) -> &'v mut Value {
    path.iter().fold(root, |value, key| match value {
        Value::Array(items) => {
            let index: usize = key.parse().unwrap();
            items.resize(items.len().max(index + 1), Value::Null);
            &mut items[index]
        }
        other => &mut other[key],
    })
}

fn take(root: &mut Value, path: &[String]) -> Value {
    let (last, above) = path.split_last().unwrap();
    match slot(root, above) {
        Value::Array(items) => items.remove(last.parse().unwrap()),
        other => other.as_object_mut().unwrap().remove(last).unwrap(),
    }
}

/// A path that is not set yet: a new key of a map, or the end of a list, and sometimes a key beneath that.
fn fresh(rng: &mut Rng, root: &mut Value) -> Path {
    let mut parents = [paths(root, &[]), vec![Vec::new()]].concat();
    parents.retain(|path| matches!(slot(root, path), Value::Array(_) | Value::Object(_)));
    let mut path = rng.choice(parents).unwrap();
    let list = slot(root, &path).as_array();
    let holds_maps = list.is_some_and(|items| items.iter().any(Value::is_object));
    path.push(list.map_or(format!("fresh{}", rng.u32(..)), |items| items.len().to_string()));
    path.extend((holds_maps || rng.u8(..3) == 0).then(|| samples::key(rng)));
    path
}

fn key(path: &[String]) -> KeyPath {
    path.iter().fold(KeyPath::default(), |key, step| key.join(step))
}

/// Moves a value to a fresh path, unless that lies in the list that the value leaves.
fn move_at_random(rng: &mut Rng, root: &mut Value) -> Option<(KeyPath, KeyPath)> {
    let (from, mut moved) = (rng.choice(paths(root, &[]))?, root.clone());
    let value = take(&mut moved, &from);
    let (to, above) = (fresh(rng, &mut moved), &from[..from.len() - 1]);
    // A step takes its target as the document stands before the move.
    if slot(&mut moved, above).is_array() && to.starts_with(above) {
        return None;
    }
    *slot(&mut moved, &to) = value;
    *root = moved;
    Some((key(&from), key(&to)))
}

/// A value, and how a user would type it for a free-form key.
fn typed(rng: &mut Rng) -> (String, Value) {
    match samples::value(rng, 2) {
        Value::String(text) if text == "null" || text == "1.10" => (json!([text]).to_string(), json!([text])),
        Value::String(text) => (text.clone(), text.into()),
        other => (other.to_string(), other),
    }
}

/// Asserts that each line outside the entry at `path` is still there, in order and with its own line break.
/// A neighbour may gain or lose a comma, or take over a dash.
fn assert_other_lines_stay(lines: &[Line], path: &[String], new: &str) {
    let plain = |line: &str| line.replace(',', "").replace("- ", "  ");
    let mut rest = new.split_inclusive('\n');
    let is_other =
        |line: &&Line| !line.owner.starts_with(path) && (line.is_comment || !path.starts_with(&line.owner));
    for line in lines.iter().filter(is_other).filter(|line| !line.text.is_empty()) {
        let is_neighbour = line.owner.starts_with(&path[..path.len().saturating_sub(2)]) && !line.is_comment;
        let is_kept = |found: &str| {
            let found = if line.text.ends_with('\n') { found } else { found.trim_end_matches(['\r', '\n']) };
            found == line.text || is_neighbour && plain(found) == plain(&line.text)
        };
        assert!(rest.any(is_kept), "{:?} is gone from\n{new}", line.text);
    }
}

fn assert_comments_stay(old: &str, new: &str) {
    for comment in old.match_indices("note").map(|(at, _)| &old[at..=at + old[at..].find(':').unwrap()]) {
        assert_eq!(new.matches(comment).count(), 1, "{comment} of\n{old}\nin\n{new}");
    }
}

/// Edits documents of one kind that stand between `open` and `close` in the file `name`.
fn edit_at_random(kind: Kind, name: &str, [open, close]: [&str; 2]) {
    let (folder, mut refused, mut ordinary) = (Folder::with(&[]), 0, 0);
    for seed in 0..cases() {
        let rng = &mut Rng::with_seed(seed);
        let mut root = samples::map(rng, 1 + seed as usize % 3);
        let mut lines = samples::print(rng, kind, &root);
        lines
            .iter_mut()
            .filter(|line| !close.is_empty() && !line.text.ends_with('\n'))
            .for_each(|line| line.text.push('\n'));
        let text: String = lines.iter().map(|line| line.text.as_str()).collect();
        assert_eq!(parse(kind, &text), root, "the sample of seed {seed}");
        let open = format!("{}{open}", if rng.u8(..5) == 0 { "\u{feff}" } else { "" });
        folder.write(name, format!("{open}{text}{close}"));

        let loader = folder.loader::<Free>().file(name);
        let (result, touched) = match (rng.u8(..5), rng.choice(paths(&root, &[]))) {
            (0, Some(path)) => {
                take(&mut root, &path);
                (loader.edit().unset(key(&path)).commit(), Some(path))
            }
            (1, Some(_)) => {
                let moves: Vec<_> = (0..=seed % 5).filter_map(|_| move_at_random(rng, &mut root)).collect();
                if moves.is_empty() {
                    continue;
                }
                root["_config_version"] = json!(1);
                (folder.loader::<Moving>().give(moves).file(name).edit().migrate().commit(), None)
            }
            (choice, existing) => {
                let path = existing.filter(|_| choice == 2).unwrap_or_else(|| fresh(rng, &mut root));
                let (typed, value) = typed(rng);
                *slot(&mut root, &path) = value;
                (loader.edit().set(key(&path), typed).commit(), Some(path))
            }
        };

        let file = folder.read(name);
        let new = file.strip_prefix(&open).and_then(|rest| rest.strip_suffix(close)).expect(&file);
        let report = result.as_ref().err().map(ToString::to_string).unwrap_or_default();
        // These cannot be made without changing other keys or their lines.
        let is_impossible = report.contains("takes only tables")
            || text.contains("*a") && (report.contains("anchor") || report.contains("`<<`"));
        ordinary += u32::from(!is_impossible);
        if let Err(error) = result {
            assert_eq!(new, text, "seed {seed}");
            refused += u32::from(!is_impossible);
            println!("seed {seed}: {error}\n{text}");
            continue;
        }
        assert_eq!(parse(kind, new), root, "seed {seed}, from\n{text}\nto\n{new}");
        match touched {
            Some(path) => assert_other_lines_stay(&lines, &path, new),
            None => assert_comments_stay(&text, new),
        }
    }
    println!("{name}: {refused} of {ordinary} ordinary edits were refused");
    assert!(refused * 100 < ordinary);
}

#[test]
fn yaml() {
    edit_at_random(Kind::Yaml, "app.yaml", ["", ""]);
}

#[test]
fn json5() {
    edit_at_random(Kind::Json5, "app.json5", ["", ""]);
}

#[test]
fn json_stays_json() {
    edit_at_random(Kind::Json, "app.json", ["", ""]);
}

#[test]
fn toml() {
    edit_at_random(Kind::Toml, "app.toml", ["", ""]);
}

#[test]
fn front_matter() {
    edit_at_random(Kind::Yaml, "app.md", ["---\n", "---\n\nname: not a key\n\n---\n"]);
}

#[test]
fn dotenv() {
    const LINES: [&str; 9] = [
        "A=1",
        "export B = 'two words' # why",
        "C=\"x\ny\"",
        "",
        "# A=0",
        "AA=",
        "  B=again",
        "D",
        "C= # none",
    ];
    const PIECES: [&str; 12] = ["a", "é", " ", "#", "'", "\"", "\\", "\n", "\r", "$x", "=", "\\n"];
    let folder = Folder::with(&[]);
    let loader = folder.loader::<Free>().dotenv(".env").editing(Editing::new().dotenv(".env"));
    let variables = || -> BTreeMap<_, _> {
        loader
            .load()
            .unwrap()
            .variables()
            .into_iter()
            .map(|(name, value)| (name, value.expose().clone()))
            .collect()
    };
    for seed in 0..cases() {
        let rng = &mut Rng::with_seed(seed);
        let line = |_| format!("{}{}", LINES[rng.usize(..LINES.len())], ["\n", "\r\n"][rng.usize(..2)]);
        let lines: Vec<String> = (0..seed % 7).map(line).collect();
        folder.write(".env", lines.concat());
        let (mut expected, name) = (variables(), ["A", "B", "C", "D", "E"][rng.usize(..5)]);
        if rng.u8(..4) == 0 {
            expected.remove(name);
            loader.edit().unset(name).commit().unwrap();
        } else {
            let value: String = (0..rng.usize(..5)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
            expected.insert(name.to_owned(), value.clone());
            loader.edit().set(name, value).commit().unwrap();
        }
        let new = folder.read(".env");
        assert_eq!(variables(), expected, "seed {seed}:\n{new}");
        let is_own =
            |line: &str| line.trim_start_matches("export").trim().split(['=', ' ']).next() == Some(name);
        let mut others = lines.iter().filter(|line| !is_own(line));
        let kept = others.try_fold(new.as_str(), |rest, line| Some(rest.split_once(line.as_str())?.1));
        assert!(kept.is_some(), "seed {seed}:\n{new}");
    }
}
