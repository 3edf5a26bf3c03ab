//! The fuzz targets. Each cuts its input at form feeds, and uses the parts as files, keys or values.

mod app;

use config_core::{Diagnostic, Error, Input, KeyPath, LayeredConfig, Limits, Loaded, Loader, json};

use crate::app::{App, Lenient};

const FILES: [&str; 3] = ["a.yaml", "b.json", "c.toml"];
/// The value of the variable `HIDDEN`, which no masked output may hold.
const HIDDEN: &str = "\u{10fffd}\u{e000}\u{10fffc}\u{e001}";

fn parts<const N: usize>(data: &[u8]) -> [&[u8]; N] {
    // The fuzzer learns the hidden value from the comparisons, and an input that holds it may print it.
    let data = if text(data).contains(HIDDEN) { &[] } else { data };
    let mut parts = data.splitn(N, |byte| *byte == b'\x0c');
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// A loader that reaches no real file or variable.
fn loader<T: LayeredConfig>(files: &[(&str, &[u8])]) -> Loader<T> {
    let mut limits = Limits::default();
    (limits.repeated_nodes, limits.documents) = (5_000, 50);
    let vars = [("HOME", "/home"), ("N", "7"), ("EMPTY", ""), ("HIDDEN", HIDDEN)];
    T::loader().cwd("/srv").vars(vars).files(files.iter().copied()).limits(limits).on_warning(|_| {})
}

fn assert_printable(output: &str) {
    assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "a control character in {output:?}");
    assert!(!output.contains(HIDDEN), "a variable's value in {output:?}");
}

fn render(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        assert_printable(&diagnostic.to_string());
        assert!(format!("{diagnostic:#}").starts_with('\x1b'));
    }
}

/// Prints everything that a load offers.
fn print<T: LayeredConfig>(result: &Result<Loaded<T>, Error>) {
    match result {
        Ok(loaded) => {
            render(loaded.warnings());
            assert!(!loaded.to_masked().to_string().contains(HIDDEN));
            assert_printable(&loaded.explain("").expect("the root is a key").to_string());
        }
        Err(error) => {
            assert!(error.errors().any(|error| error.message() != "the configuration could not be resolved"));
            render(error.diagnostics());
        }
    }
}

/// A file in each format, alone and then merged. They can include and extend each other.
pub fn documents(data: &[u8]) {
    let files: Vec<_> = FILES.into_iter().zip(parts::<3>(data)).collect();
    let base = loader::<App>(&files).profile("p?");
    let valid = FILES.into_iter().filter(|name| base.clone().file(name).load().is_ok());
    print(&valid.fold(base.clone(), Loader::file).load());
}

/// Two `.env` files, and the keys that their variables set.
pub fn dotenv(data: &[u8]) {
    let [lower, upper] = parts(data);
    let loader = loader::<App>(&[("1.env", lower), ("2.env", upper)]).vars([("N", "7")]);
    print(&loader.dotenv("1.env").dotenv_override("2.env").env().load());
}

/// A Markdown file in a folder, read and then edited.
pub fn front_matter(data: &[u8]) {
    let [page, value] = parts(data);
    let loader = loader::<App>(&[("bots/a.md", page), ("a.yaml", b"")])
        .file("a.yaml")
        .source(Input::folder("bots").at("bots").body("text"));
    print(&loader.load());
    for key in ["bots.a.id", "bots.a.text"] {
        preview(loader.edit().set(key, text(value)));
    }
}

/// A key path reads back as it prints, and any text can be explained or be an override.
pub fn keys(data: &[u8]) {
    let [key, first, second] = parts(data).map(text);
    if let Ok(path) = key.parse::<KeyPath>() {
        assert_eq!(path.to_string().parse::<KeyPath>().ok(), Some(path));
    }
    let file =
        b"{v: {a: [1, {b: 2}]}, list: [{id: a}, b], bots: {a: b}, ids: [1], link: {type: web, url: u}}";
    let overrides = [first, second].into_iter().filter(|assignment| !assignment.is_empty());
    let result = overrides.fold(loader::<App>(&[("a.yaml", file)]).file("a.yaml"), Loader::set).load();
    print(&result);
    if let Ok(app) = result {
        assert_printable(
            &app.explain(&key).map_or_else(|error| error.to_string(), |found| found.to_string()),
        );
    }
}

/// Text at a key of each type, in two dialects. Text without a placeholder stays as it is.
pub fn interpolation(data: &[u8]) {
    let [value] = parts(data).map(text);
    for key in ["v", "name", "port", "ratio", "wait", "home", "token", "words", "some", "size", "agent"] {
        print(&loader::<App>(&[]).source(Input::value("value", &json!({ key: value }))).load());
    }
    let lenient = loader::<Lenient>(&[]).source(Input::value("value", &json!({ "name": value }))).load();
    print(&lenient);
    if let (Ok(lenient), false) = (lenient, value.contains("${")) {
        assert_eq!(lenient.name, value);
    }
}

/// The errors of one text, read in each format.
pub fn diagnostics(data: &[u8]) {
    let [data] = parts(data);
    for name in FILES {
        print(&loader::<App>(&[(name, data)]).file(name).load());
    }
}

fn preview(edit: config_core::Edit<'_>) {
    match edit.preview() {
        Ok(outcome) => {
            assert!(!outcome.diff().contains(['\x1b', '\x07']) && !outcome.diff().contains(HIDDEN))
        }
        Err(error) => render(error.diagnostics()),
    }
}

/// Each kind of edit, on a text in the first format that reads it.
pub fn edits(data: &[u8]) {
    let [file, key, value] = parts(data);
    let (key, value) = (text(key), text(value));
    let loaders = ["c.toml", "b.json", "a.yaml"].map(|name| loader::<App>(&[(name, file)]).file(name));
    let loader = loaders.iter().find(|loader| loader.load().is_ok()).unwrap_or(&loaders[2]);
    preview(loader.edit().set(key.as_str(), value.as_str()));
    preview(loader.edit().append(key.as_str(), value));
    preview(loader.edit().unset(key.as_str()));
    preview(loader.edit().migrate());
}
