//! Files as people save them, and input at the limits.

use config_core::{LayeredConfig, Limits, Loader, Secret, Value, json};

use crate::support::{layers, over, report, says, yaml};

#[derive(Debug, LayeredConfig)]
#[config(include, extends, env_prefix = "APP")]
struct App {
    v: Value,
    port: Option<u16>,
    token: Option<Secret<String>>,
    next: Option<Box<App>>,
}

fn saved(name: &str, bytes: Vec<u8>) -> Loader<App> {
    App::loader().files([(name, bytes)]).file(name)
}

fn ways_to_save(text: &str) -> Vec<Vec<u8>> {
    let mut ways = Vec::new();
    for text in [text.into(), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.trim_end().into()] {
        let marked = format!("\u{feff}{text}");
        ways.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        ways.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        ways.extend([marked.into_bytes(), String::into_bytes(text)]);
    }
    ways
}

#[test]
fn every_way_to_save_gives_the_clean_result_and_position() {
    let samples = [
        ("a.YAML", "# é\nv: |-\n  é\n  🦀\nport: PORT\n", "5:7"),
        ("a.json", "// é\n{v: 'é\\n🦀',\n\n\nport: PORT}\n", "5:7"),
        ("a.toml", "# é\nv = '''é\n🦀'''\n\nport= PORT\n", "5:7"),
    ];
    for (name, text, position) in samples {
        for bytes in ways_to_save(&text.replace("PORT", "80")) {
            let app = saved(name, bytes).load().unwrap();
            assert_eq!((&app.v, app.port), (&json!("é\n🦀"), Some(80)), "{name}");
        }
        for bytes in ways_to_save(&text.replace("PORT", "-1")) {
            says(&report(saved(name, bytes)), &[&format!("{name}:{position}")]);
        }
    }
    for bytes in ways_to_save("# é\nAPP_PORT=80\nAPP_V=\"é\n🦀\"\n") {
        let app =
            App::loader().files([(".env", bytes)]).vars([("A", "")]).dotenv(".env").env().load().unwrap();
        assert_eq!((&app.v, app.port), (&json!("é\n🦀"), Some(80)));
    }
}

#[test]
fn what_cannot_be_read_names_its_cause() {
    says(&report(saved("a.yaml", b"port: 1\nv: bl\xe5".to_vec())), &["not valid UTF-8", "a.yaml:2:6"]);
    says(&report(saved("a.yaml", b"v\0:\0 \x001\0".to_vec())), &["UTF-16 without a BOM"]);
    let cases = [
        ("a.yaml", "v:\n\ta: 1", "tab"),
        ("a.yaml", "```yaml\nv: 1\n```", "code fence"),
        ("a.yaml", "v:\n\u{a0}\u{a0}a: 1", "no-break space"),
        ("a.yaml", "v:\n  a:\u{a0}1", "no-break space"),
        ("a.yaml", "v: 1\n---\nv: 2", "second YAML document"),
        ("a.yaml", "v: {a: 1, a: 2}", "v.a: this key is a duplicate"),
        ("a.yaml", "v: &a [*a]", "its own anchor"),
        ("a.yaml", "v: !x y", "tag"),
        ("a.yaml", "v: {{ name }}", "cannot be a key"),
        ("a.yaml", "v: \"C:\\Users\"", "write each `\\` twice"),
        ("a.yaml", "- v", "expected a map"),
        ("a.json", "{v: “a”}", "curly quotes"),
        ("a.json", "{v: 010}", "leading zero"),
        ("a.json", "{v: 1 port: 2}", "expected `,` or `}`"),
        ("a.json", "{v: 1}\n{}", "the end of the text"),
        ("a.toml", "v = 1\nv = 2", "duplicate"),
        ("a.toml", "[v]\n[v]", "duplicate"),
        ("a.toml", "v = \"C:\\Users\"", "write each `\\` twice"),
        ("a.toml", "v = word", "must be quoted"),
        ("a.ini", "", "must end in"),
    ];
    for (name, text, cause) in cases {
        says(&report(over::<App>(&[(name, text)])), &[cause, name]);
    }
}

#[test]
fn what_parses_but_was_hardly_meant_is_warned_of() {
    for (name, text, cause) in [
        ("a.yaml", "v: “a”", "curly quotes"),
        ("a.yaml", "v:\n  channel: #general", "`#` starts a comment"),
        ("a.yaml", "v: {a:1, b: 2}", "put `: ` between"),
        ("a.toml", "v = 'a\u{200b}'", "invisible character"),
    ] {
        says(&format!("{:?}", over::<App>(&[(name, text)]).load().unwrap().warnings()), &[cause, name]);
    }
    let meant = "v:\n  a: '“a”'\n  b: “a” and “b”\n  c: # later\n  d: #note\n    e: [~, {f}]";
    assert!(yaml::<App>(&[meant]).warnings().is_empty());
}

#[test]
fn a_column_counts_characters_on_a_long_line() {
    let text = format!("# é\n{{v: '{}', port: x}}", "é🦀a".repeat(1000));
    says(&report(layers::<App>(&[&text])), &["1.yaml:2:3015"]);
}

#[derive(Debug, LayeredConfig)]
#[config(untagged, rename_all = "lowercase")]
enum Sender {
    Anyone,
    Known(bool),
    Id(u64),
}

#[derive(Debug, PartialEq, LayeredConfig)]
#[config(untagged)]
enum Peer {
    Id(u64),
    Name(String),
}

#[derive(Debug, LayeredConfig)]
struct Chat {
    sender: Option<Sender>,
    peers: Vec<Peer>,
    v: Value,
}

#[test]
fn a_union_lists_its_forms_and_suggests_a_word() {
    let text = report(layers::<Chat>(&["sender: anyon"]));
    says(&text, &["expected `anyone`, true, false or a whole number", "did you mean `anyone`?"]);
}

#[test]
fn a_typed_telephone_number_keeps_its_plus() {
    let chat = layers::<Chat>(&[]).set("peers=+15550100,7").set("v=+15550100").load().unwrap();
    assert_eq!(chat.peers, [Peer::Name("+15550100".into()), Peer::Id(7)]);
    assert_eq!(chat.v, "+15550100");
}

#[test]
fn empty_files_and_a_schema_key_change_nothing() {
    let files =
        [("a.yaml", "# c\n---\n"), ("b.json", "/* c */"), ("c.toml", ""), ("d.json", "{$schema: 'x'}")];
    assert_eq!(over::<App>(&files).set("port=1").load().unwrap().port, Some(1));
}

#[test]
fn merge_keys_give_way_to_own_keys_and_earlier_sources() {
    let app = yaml::<App>(&["v:\n  a: &a {x: 1, y: 1}\n  b: &b {y: 2, z: 2}\n  c: {x: 3, <<: [*a, *b]}"]);
    assert_eq!(app.v["c"], json!({"x": 3, "y": 1, "z": 2}));
}

#[test]
fn control_characters_are_escaped_in_reports() {
    let text = report(over::<App>(&[(
        "a.json",
        "{port: '\\u001b[2J', '\\u001b]0;\\u0007': 1, v: '\u{9b}\u{202e}'}",
    )]));
    assert!(!text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{text:?}");
}

fn limited(change: impl Fn(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

#[test]
fn a_source_may_have_16_mib() {
    let padded = |size: usize| saved("a.json", format!("{{}}{}", " ".repeat(size - 2)).into_bytes());
    assert!(padded(16 << 20).load().is_ok());
    says(&report(padded((16 << 20) + 1)), &["a.json", "16 MiB"]);
    says(&report(padded(11).limits(limited(|limits| limits.source_bytes = 10))), &["10 bytes"]);
}

#[test]
fn nesting_up_to_128_fits_a_small_stack() {
    let run = || {
        for (open, close) in [("{next: ", "}"), ("{v: ", "}")] {
            for name in ["a.yaml", "a.json"] {
                let nested = |depth: usize| {
                    saved(name, format!("{}null{}", open.repeat(depth), close.repeat(depth)).into())
                };
                let app = nested(128).load().unwrap();
                assert!(app.explain("").is_ok() && app.to_masked().is_object());
                says(&report(nested(129)), &[name, "128"]);
                says(&report(nested(200_000)), &[name, "128"]);
            }
        }
        let dotted = |depth: usize| saved("a.toml", format!("{}v = 1", "next.".repeat(depth - 1)).into());
        assert!(dotted(128).load().is_ok());
        says(&report(dotted(129)), &["a.toml", "128"]);
        says(&report(dotted(200_000)), &["a.toml", "128"]);
        for open in ["[", "{v = "] {
            says(
                &report(saved("a.toml", format!("v = {}", open.repeat(200_000)).into())),
                &["a.toml", "128"],
            );
        }
        let both = format!("{}1{}", format!("{}v = {{", "v.".repeat(78)).repeat(78) + "v = ", "}".repeat(78));
        says(&report(saved("a.toml", both.into())), &["a.toml", "128"]);
        says(&report(layers::<App>(&[]).set(format!("{}v=1", "v.".repeat(200_000)))), &["128"]);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_chain_may_be_ten_files_deep() {
    for directive in ["$include", "extends"] {
        let chain = |depth: usize| {
            let link = |at: usize| {
                if at < depth { format!("{directive}: {}.yaml", at + 1) } else { "port: 1".into() }
            };
            App::loader().files((0..=depth).map(|at| (format!("{at}.yaml"), link(at)))).file("0.yaml")
        };
        assert_eq!(chain(10).load().unwrap().port, Some(1));
        says(&report(chain(11)), &["11.yaml", "limit of 10"]);
    }
}

#[test]
fn a_load_may_have_1000_documents() {
    let fan = |count: usize| {
        let root = format!("$include: [{}]", "b.yaml,".repeat(count - 1));
        App::loader().files([("a.yaml", root), ("b.yaml", "port: 1".into())]).file("a.yaml")
    };
    assert!(fan(1000).load().is_ok());
    says(&report(fan(1001)), &["b.yaml", "1000 documents"]);
}

#[test]
fn aliases_and_repeats_may_add_a_million_nodes() {
    let list = format!("[{}]", "0,".repeat(999));
    let aliased =
        |count: usize| layers::<App>(&[&format!("v: {{a: &a {list}, b: [{}]}}", "*a,".repeat(count))]);
    assert!(aliased(1000).load().is_ok());
    says(&report(aliased(1001)), &["1.yaml", "1000000 nodes"]);

    let doubling: String = (1..60).map(|at| format!("  a{at}: &a{at} [*a{0}, *a{0}]\n", at - 1)).collect();
    says(&report(layers::<App>(&[&format!("v:\n  a0: &a0 x\n{doubling}")])), &["1000000 nodes"]);

    let repeats = [("a.yaml", "v: {$include: [b.yaml, b.yaml, b.yaml]}".to_owned()), ("b.yaml", list)];
    let within = |nodes| {
        App::loader()
            .files(repeats.clone())
            .file("a.yaml")
            .limits(limited(|limits| limits.repeated_nodes = nodes))
    };
    assert!(within(2000).load().is_ok());
    says(&report(within(1999)), &["b.yaml", "1999 nodes"]);
}

#[cfg(unix)]
#[test]
fn devices_pipes_loops_and_odd_names_are_refused_or_read() {
    use std::os::unix::ffi::OsStrExt;

    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    std::os::unix::fs::symlink("loop.yaml", at("loop.yaml")).unwrap();
    std::os::unix::fs::symlink("nowhere.yaml", at("dangling.yaml")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(at("pipe.yaml")).status().unwrap().success());
    for target in ["/dev/zero", "pipe.yaml", "loop.yaml", "."] {
        std::fs::write(at("a.yaml"), format!("$include: {target}")).unwrap();
        says(&report(App::loader().file(at("a.yaml"))), &["cannot read", "a.yaml:1:11"]);
    }
    says(&report(App::loader().optional_file(at("dangling.yaml"))), &["link to a file that does not exist"]);

    let odd = folder.path().join(std::ffi::OsStr::from_bytes(b"\xff.yaml"));
    if std::fs::write(&odd, "port: x").is_ok() {
        says(&report(App::loader().file(odd)), &[".yaml:1:7"]);
    }
}
