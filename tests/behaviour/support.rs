//! Loads configs from text, so that a test needs no disk and no process variables.

use config_core::{LayeredConfig, Loaded, Loader};

/// A loader over these files, in this order, with no variables and no output.
pub fn over<T: LayeredConfig>(files: &[(&str, &str)]) -> Loader<T> {
    let nothing: [(&str, &str); 0] = [];
    let loader = T::loader().cwd("/srv").vars(nothing).files(files.iter().copied()).on_warning(|_| {});
    files.iter().fold(loader, |loader, (name, _)| loader.file(name))
}

/// A loader over YAML layers named `1.yaml`, `2.yaml` and so on.
pub fn layers<T: LayeredConfig>(texts: &[&str]) -> Loader<T> {
    let names: Vec<String> = (1..=texts.len()).map(|number| format!("{number}.yaml")).collect();
    over(&names.iter().map(String::as_str).zip(texts.iter().copied()).collect::<Vec<_>>())
}

/// Loads YAML layers that must be valid.
#[track_caller]
pub fn yaml<T: LayeredConfig>(texts: &[&str]) -> Loaded<T> {
    layers(texts).load().unwrap()
}

/// The report of a load that must fail.
#[track_caller]
pub fn report<T: LayeredConfig>(loader: Loader<T>) -> String {
    loader.load().unwrap_err().to_string()
}

/// Asserts that `text` holds each of `parts`.
#[track_caller]
pub fn says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
