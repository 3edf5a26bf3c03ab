//! Templates, and `init`.

use config_core::{Format, LayeredConfig, Value};

use crate::described::{Hostile, Service, Vault};
use crate::support::{over, says};

const FORMATS: [(Format, &str, &str); 4] = [
    (Format::Yaml, "app.yaml", "# "),
    (Format::Json5, "app.json5", "// "),
    (Format::Toml, "app.toml", "# "),
    (Format::Markdown, "app.md", "# "),
];

fn load<T: LayeredConfig>(name: &str, text: &str) -> Value {
    let loaded = over::<T>(&[(name, text)]).load().unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(loaded.warnings().is_empty(), "{text}");
    loaded.to_revealed()
}

/// Checks that each template loads to the defaults, also with any one line uncommented that shows a value.
/// Returns those lines of the YAML template.
fn loads_to_the_defaults<T: LayeredConfig>(concatenated: &str) -> Vec<String> {
    let defaults = over::<T>(&[]).load().unwrap().to_revealed();
    let shown = FORMATS.map(|(format, name, mark)| {
        let template = T::template(format);
        assert_eq!(load::<T>(name, &template), defaults);
        let (lines, mut shown): (Vec<&str>, _) = (template.lines().collect(), Vec::new());
        for (at, line) in lines.iter().enumerate() {
            let Some(key) = line.trim_start().strip_prefix(mark) else { continue };
            let has_no_value = [":", "=", "null,", "{"].iter().any(|end| key.ends_with(end));
            if has_no_value || key.starts_with(['[', '}', ' ', '#', '/']) || key.starts_with(concatenated) {
                continue;
            }
            let (mut changed, line) = (lines.clone(), line.replacen(mark, "", 1));
            changed[at] = &line;
            assert_eq!(load::<T>(name, &changed.join("\n")), defaults, "{name}: {line}");
            shown.push(line);
        }
        shown
    });
    assert!(shown.iter().all(|lines| lines.len() == shown[0].len()), "{shown:#?}");
    shown[0].clone()
}

#[test]
fn every_default_is_shown_and_changes_nothing_when_uncommented() {
    let shown = loads_to_the_defaults::<Service>("tools");
    let expected = [
        "port: 8080",
        "ratio: 0.5",
        "name: \"web\"",
        "\"on\": true",
        "timeout: 90",
        "mode: \"fast\"",
        "zones: [\"a\", \"b\"]",
        "hosts: []",
        "tags: []",
        "  size: 20",
        "  idle: 2",
        "  id: \"small\"",
        "  temperature: 1.0",
        "servers: {}",
        "weights: {}",
        "store: { type: \"memory\" }",
        "workers: \"auto\"",
        "  children: []",
        "log_level: \"info\"",
    ];
    assert_eq!(shown, expected);
}

#[test]
fn odd_docs_keys_and_values_stay_text() {
    assert_eq!(loads_to_the_defaults::<Hostile>("tools").len(), 5);
    for (format, ..) in FORMATS {
        let odd = |c: char| c != '\n' && (c.is_control() || "\u{2028}\u{202e}\u{feff}".contains(c));
        assert!(!Hostile::template(format).contains(odd));
    }
    let parsed: Value = json5::from_str(&Hostile::template(Format::Json5)).unwrap();
    assert_eq!(parsed, config_core::json!({ "s]\n[t": {} }));
}

#[test]
fn it_tells_of_docs_variables_and_the_keys_of_entries() {
    let template = Service::template(Format::Yaml);
    says(
        &template,
        &[
            "## A service.\n",
            "\n_config_version: 3\n",
            "## Where to listen.\n## Also written `listen`.\n\
         ## Type: integer (at least 0, at most 65535). Variable: APP_PORT, PORT.\n# port: 8080\n",
            "Merge: concat.",
            "Its default is not shown. Variable: APP_TOKEN, SERVICE_TOKEN (as a fallback).\n# token:\n",
            "## - <name>.url: text. Required.\n",
        ],
    );
    assert!(!template.contains("socket"));
}

#[test]
fn an_optional_section_is_commented_out_as_a_whole() {
    for ((format, name, mark), head) in FORMATS.into_iter().zip(["replica:", "replica: {", "[replica]"]) {
        let template = Service::template(format);
        let start = template.find(&format!("{mark}{head}")).unwrap();
        let length = template[start..]
            .find(if format == Format::Json5 { "\n\n  /// " } else { "\n\n## " })
            .or(template[start..].find("\n\n["));
        let (before, rest) = template.split_at(start);
        let (block, after) = rest.split_at(length.unwrap());
        let block: Vec<String> = block.lines().map(|line| line.replacen(mark, "", 1)).collect();
        let loaded = load::<Service>(
            name,
            &format!("{before}{}{after}", block.join("\n").replace(&format!("{mark}idle"), "idle")),
        );
        assert_eq!(loaded["replica"], config_core::json!({ "size": 5, "idle": 2 }), "{name}");
    }
}

#[test]
fn defaults_from_every_level_are_combined() {
    #[derive(LayeredConfig)]
    struct Port(#[config(default = 80)] u16);
    #[derive(LayeredConfig)]
    #[config(default = { b: 20, c: 20 })]
    struct Part {
        #[config(default = 1)]
        a: u8,
        #[config(default = 1)]
        b: u8,
        #[config(default = 1)]
        c: u8,
    }
    #[derive(LayeredConfig)]
    #[config(interpolate(no_escape))]
    struct App {
        port: Port,
        #[config(default = { c: 30 })]
        part: Part,
        #[config(default = { a: 4, b: 5 })]
        #[merge(replace)]
        whole: Part,
        #[config(default = "${HOME}")]
        unwritable: String,
    }
    assert_eq!(
        loads_to_the_defaults::<App>("tools"),
        ["port: 80", "  a: 1", "  b: 20", "  c: 30", "whole: { a: 4, b: 5 }"]
    );
}

#[test]
fn it_holds_no_secret_default() {
    assert_eq!(loads_to_the_defaults::<Vault>("tools"), [""; 0]);
    for (format, ..) in FORMATS {
        assert!(!Vault::template(format).contains("hunter") && !Service::template(format).contains("hunter"));
    }
}

#[test]
fn init_writes_a_private_file_once_and_it_can_be_edited() {
    use std::process::ExitCode;

    use config_core::cli::Command;

    for (format, name, _) in &FORMATS[..3] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("new").join(name);
        let loader = Service::loader().file(&path);
        assert_eq!(Command::Init.run(Ok(loader.clone())), ExitCode::SUCCESS);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), Service::template(*format));
        #[cfg(unix)]
        for (path, mode) in [(path.as_path(), 0o600), (path.parent().unwrap(), 0o700)] {
            use std::os::unix::fs::PermissionsExt;
            assert_eq!(std::fs::metadata(path).unwrap().permissions().mode() & 0o777, mode);
        }
        loader.edit().set("port", "1").set("pool.idle", "9").set("replica.size", "7").commit().unwrap();
        assert_eq!(Command::Init.run(Ok(loader.clone())), ExitCode::FAILURE);
        let service = loader.load().unwrap();
        assert_eq!(
            (service.port, service.pool.idle, service.replica.as_ref().unwrap().size.get()),
            (1, 9, 7)
        );
        says(&service.explain("pool.size").unwrap().to_string(), &["default"]);
    }
}
