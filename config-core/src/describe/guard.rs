//! The upgrade guard: migrates a small file for each key of a snapshot, and sees whether the type still takes it.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::keys::{Key, Name};
use super::outline::placeholder;
use super::snapshot::{Line, Snapshot, forms, lines};
use crate::document::Format;
use crate::key::{KeyPath, Step};
use crate::load::{Stack, child};
use crate::migrate::{Change, VERSION_KEY};
use crate::report::{Diagnostic, Error};
use crate::resolve::{Arena, Mode, Reader};
use crate::shape::{Shape, Unknown};
use crate::{Input, LayeredConfig};

pub(crate) fn guard<T: LayeredConfig>(path: &Path) -> Result<(), Error> {
    let (name, shape) = (path.display(), T::shape());
    let old_text = match std::fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => Some(read.map_err(|error| Error::new(format!("cannot read {name}: {error}")))?),
    };
    let mut snapshot = Snapshot::parse(old_text.as_deref().unwrap_or_default())
        .map_err(|line| Error::new(format!("{name}:{line}: this is not a line of a snapshot")))?;

    let mut problems = Vec::new();
    for (version, line) in
        snapshot.0.iter().flat_map(|(version, lines)| lines.iter().map(|line| (*version, line)))
    {
        if let Some(problem) = line.forms.iter().find_map(|form| probe::<T>(version, line, form).err()) {
            let hint = format!(
                "add an alias or a migration step; to break old files on purpose, delete this key's line from {name}"
            );
            problems.push(Diagnostic::error(problem).on(line.path.clone()).hint(hint));
        }
    }
    if !problems.is_empty() {
        return Err(Error(problems));
    }

    // An old line stays for as long as it says something that the type's own lines do not.
    let current = lines(shape);
    let version = shape.root().version;
    let places: HashSet<_> = current.iter().map(|line| (&line.path, &line.tags)).collect();
    for lines in snapshot.0.values_mut() {
        lines.retain(|line| {
            let stands =
                |form: &String| takes(&find(shape, &document(None, line, form), &line.path, false), form);
            !(places.contains(&(&line.path, &line.tags)) && line.forms.iter().all(stands))
        });
    }
    let retired = snapshot.0.remove(&version).unwrap_or_default();
    snapshot.0.insert(version, current.iter().cloned().chain(retired).collect());
    let text = snapshot.to_string();
    if old_text.as_ref().is_none_or(|old| old.replace("\r\n", "\n") != text) {
        let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        let written = folder.and_then(|()| std::fs::write(path, text));
        written.map_err(|error| Error::new(format!("cannot write {name}: {error}")))?;
    }
    match old_text {
        Some(_) => Ok(()),
        None => {
            Err(Error::new(format!("there was no snapshot, so {name} was written; commit it and run again")))
        }
    }
}

/// Migrates a file of this version that holds one key in one form, and says what is wrong with the outcome.
fn probe<T: LayeredConfig>(version: Option<u32>, line: &Line, form: &str) -> Result<(), String> {
    let nothing: [(&str, &str); 0] = [];
    let file = Input::text("an old file", Format::Json5, document(version, line, form).to_string());
    let loader = T::loader().vars(nothing).files(nothing).source(file);
    let stack = Stack::compose(&loader.plan, T::shape(), None);
    let refused = |problems: &[Diagnostic]| match problems.iter().find(|problem| problem.is_error()) {
        Some(problem) if problem.key().is_root() => {
            Err(format!("a file with this key no longer loads: {}", problem.message()))
        }
        Some(problem) => {
            Err(format!("a file with this key no longer loads: {}: {}", problem.key(), problem.message()))
        }
        None => Ok(()),
    };
    refused(&stack.problems)?;
    let Some(layer) = stack.layers.last() else { return Ok(()) };

    let follow = |path: KeyPath, change: &Change| match change {
        Change::Move(from, to) if path.starts_with(from) => to.then(&path.steps()[from.steps().len()..]),
        _ => path,
    };
    let path = layer.history.changes.iter().fold(line.path.clone(), follow);
    let migrated = layer.document.to_json(layer.root);
    if path.steps().iter().try_fold(&migrated, child) != Some(&sample(form)) {
        // A step rewrote or dropped the value, so what it left must have the right keys and types.
        let (arena, mode) = (Arena::default(), Mode { unknown: Some(Unknown::Deny), ..Mode::default() });
        let mut reader = Reader::new(&stack.world, T::shape(), &[], mode, &arena);
        reader.check_idle::<T>(layer);
        return refused(&reader.problems);
    }
    let keys = find(T::shape(), &migrated, &path, path != line.path);
    let now: Vec<String> = keys.iter().flat_map(forms).collect();
    let subject =
        if path == line.path { "this key".to_owned() } else { format!("this key moves to `{path}`, which") };
    match keys.is_empty() {
        true if path == line.path => {
            Err("this key was removed or renamed, or a key above it changed its type".into())
        }
        true => Err(format!("{subject} is not a key")),
        false if takes(&keys, form) => Ok(()),
        false => {
            Err(format!("{subject} changed its type: it took `{form}`, and now takes `{}`", now.join("`, `")))
        }
    }
}

/// A file that holds one key, and the tags that lead to it.
fn document(version: Option<u32>, line: &Line, form: &str) -> Json {
    let mut document: Json = version.map(|version| (VERSION_KEY, version)).into_iter().collect();
    let tags = line.tags.iter().map(|(tag, word)| (tag, Json::from(word.as_str())));
    for (path, value) in tags.chain([(&line.path, sample(form))]) {
        let slot = path.steps().iter().fold(&mut document, |parent, step| {
            let empty = if matches!(step, Step::Index(_)) { json!([null]) } else { json!({}) };
            if std::mem::discriminant(parent) != std::mem::discriminant(&empty) || *parent == json!([]) {
                *parent = empty;
            }
            match step {
                Step::Index(_) => &mut parent[0],
                Step::Key(key) => &mut parent[key],
            }
        });
        *slot = value;
    }
    document
}

fn range(form: &str) -> Option<(i128, i128)> {
    let (min, max) = form.strip_prefix("integer ")?.split_once("..=")?;
    min.parse().ok().zip(max.parse().ok())
}

/// A value in this form.
fn sample(form: &str) -> Json {
    if let Some((min, max)) = range(form) {
        return i64::try_from(7.max(min).min(max)).map_or(Json::Null, Json::from);
    }
    match form {
        "boolean" => json!(true),
        "number" => json!(0.5),
        "duration" => json!("7s"),
        "list" => json!([]),
        "map" => json!({}),
        "an IP address" | "an IPv4 address" => json!("127.0.0.1"),
        "an IPv6 address" => json!("::1"),
        "a URL" => json!("https://example.org/"),
        _ if form.starts_with("number of ") => json!(7),
        _ => form.strip_prefix('=').or(form.split(" such as ").nth(1)).unwrap_or("x").into(),
    }
}

/// Whether one of these keys takes every value in the form `old`, and means the same by it.
fn takes(keys: &[Key], old: &str) -> bool {
    keys.iter().flat_map(forms).any(|new| match (range(old), range(&new)) {
        (Some(old), Some(new)) => new.0 <= old.0 && old.1 <= new.1,
        (Some(_), None) if new == "number" => true,
        _ if old.starts_with('=') && (new == "text" || new.eq_ignore_ascii_case(old)) => true,
        _ => new == old || new == "any value",
    })
}

/// The keys that `path` can mean, given the tags in `document`.
///
/// A key that is left to a catch-all was removed, unless a step `moved` it there.
fn find(shape: &'static Shape, document: &Json, path: &KeyPath, moved: bool) -> Vec<Key> {
    let (mut keys, mut value) = (vec![Key::root(shape)], Some(document));
    for step in path.steps() {
        let mut next = Vec::new();
        for parent in keys.iter().flat_map(Key::spellings) {
            match (parent.shape, step) {
                (Shape::Any | Shape::Foreign, _) => next.push(parent),
                (Shape::List(list), Step::Index(_)) => next.push(parent.item((list.item)())),
                (_, Step::Index(_)) => {}
                (_, Step::Key(name)) => {
                    let mut children = parent.children();
                    children
                        .retain(|key| key.variant.is_none_or(|variant| is_chosen(&parent, value, variant)));
                    let is_free = moved || name.starts_with('<') || matches!(parent.shape, Shape::Map(..));
                    let (declared, others): (Vec<Key>, Vec<Key>) = children.into_iter().partition(|key| {
                        matches!(key.name, Name::Declared(own) | Name::Tag(own, _) if own == name)
                            || key.rules.aliases.contains(&name.as_str())
                    });
                    let is_entry =
                        |key: &Key| matches!(key.name, Name::Entry(keys) if is_free && holds(keys, name));
                    next.extend(if declared.is_empty() {
                        others.into_iter().filter(is_entry).collect()
                    } else {
                        declared
                    });
                }
            }
        }
        (keys, value) = (next, value.and_then(|value| child(value, step)));
    }
    keys
}

/// Whether a map's tag, if it has one, names this variant.
fn is_chosen(parent: &Key, map: Option<&Json>, (tag, word): (&str, &str)) -> bool {
    let Some(written) = map.and_then(|map| map.get(tag)?.as_str()) else { return true };
    parent.children().iter().any(|key| match key.name {
        Name::Tag(own, choice) if own == tag => {
            choice.named(written).is_some_and(|at| choice.variants[at].word == word)
        }
        _ => false,
    })
}

/// Whether a map with keys of this shape can hold every key that `name` stands for.
fn holds(keys: &'static Shape, name: &str) -> bool {
    let own = placeholder(keys);
    let words = |text: &str| text.trim_matches(['<', '>']).split('|').map(str::to_owned).collect::<Vec<_>>();
    own == "<name>" || words(name).iter().all(|word| words(&own).contains(word))
}
