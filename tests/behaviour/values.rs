use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::time::Duration;

use config_core::{CommaList, LayeredConfig, Secret, Setting, Value, json};

use crate::support::{layers, over, report, says, yaml};

#[derive(Debug, LayeredConfig)]
struct One<T> {
    v: T,
}

#[track_caller]
fn read<T: Setting>(text: &str) -> T {
    yaml::<One<T>>(&[&format!("v: {text}")]).into_inner().v
}

#[track_caller]
fn refused<T: Setting>(text: &str, parts: &[&str]) {
    says(&report(layers::<One<T>>(&[&format!("v: {text}")])), parts);
}

#[test]
fn an_integer_has_many_spellings() {
    for text in ["8080", "'8080'", "8_080", "0x1F90", "0o17620", "8080.0", "+8080", "8.08e3"] {
        assert_eq!(read::<u16>(text), 8080, "{text}");
    }
    assert_eq!(read::<i128>(&i128::MIN.to_string()), i128::MIN);
    assert_eq!(read::<u128>(&u128::MAX.to_string()), u128::MAX);
    assert_eq!(read::<u8>("-0"), 0);
}

#[test]
fn an_ambiguous_or_unfit_number_is_refused_with_its_cause() {
    refused::<u16>("010", &["leading zero"]);
    refused::<f64>("010", &["leading zero"]);
    refused::<u16>("2.5", &["expected a whole number, found `2.5`"]);
    refused::<u16>("1:30", &["expected a whole number"]);
    refused::<u8>("256", &["at most 255"]);
    refused::<u8>("-1", &["at least 0"]);
    refused::<i8>("-129", &["at least -128"]);
    refused::<NonZeroU8>("0", &["at least 1"]);
    refused::<f32>("1e39", &["smaller"]);
    for text in [".inf", "-.inf", ".nan", "1e999"] {
        refused::<f64>(text, &["finite"]);
    }
    refused::<Value>(".inf", &["finite"]);
}

#[test]
fn a_string_keeps_its_text() {
    for text in ["no", "1.10", "007", "147717961032296454", "2027-01-05", "12:30"] {
        assert_eq!(read::<String>(text), text);
    }
    refused::<String>("true", &["quote it"]);
    assert_eq!(read::<String>("'true'"), "true");
    assert_eq!(over::<One<String>>(&[("a.json", "{v: 1.10}")]).load().unwrap().v, "1.10");
    assert_eq!(over::<One<String>>(&[("a.toml", "v = 1.10")]).load().unwrap().v, "1.10");
    assert_eq!(layers::<One<String>>(&[]).set("v=true").load().unwrap().v, "true");
}

#[test]
fn booleans_take_the_usual_words() {
    for (yes, no) in [("true", "FALSE"), ("Yes", "no"), ("on", "Off"), ("1", "'0'")] {
        assert!(read::<bool>(yes) && !read::<bool>(no));
    }
    refused::<bool>("2", &["expected true or false"]);
}

#[test]
fn free_form_values_follow_yaml_1_2() {
    let value = read::<Value>("[no, 1.10, 0x10, 010, 1_000, ~, True, '1', 123456789012345678901234567890]");
    assert_eq!(
        value,
        json!(["no", 1.1, 16, "010", "1_000", null, true, "1", "123456789012345678901234567890"])
    );
}

#[test]
fn other_built_in_types() {
    assert_eq!(read::<Duration>("1h 30m"), Duration::from_secs(5400));
    refused::<Duration>("90", &["must have a unit"]);
    assert_eq!(read::<SocketAddr>("127.0.0.1:80").port(), 80);
    refused::<SocketAddr>("localhost", &["an address such as"]);
    assert_eq!(read::<char>("é"), 'é');
    assert_eq!(
        read::<BTreeMap<u16, bool>>("{80: on, '443': off}"),
        BTreeMap::from([(80, true), (443, false)])
    );
    assert_eq!(*read::<CommaList<u8>>("1, 2"), [1, 2]);
    assert_eq!(*read::<CommaList<String>>("['a,b']"), ["a,b"]);
    refused::<CommaList<u8>>("1, x", &["v[1]", "1.yaml:1:4"]);
    assert_eq!(read::<bytesize::ByteSize>("2 KiB").as_u64(), 2048);
    assert_eq!(read::<url::Url>("https://example.org/a").path(), "/a");
    assert_eq!(secrecy::ExposeSecret::expose_secret(&read::<secrecy::SecretString>("s")), "s");
}

#[derive(Debug, LayeredConfig)]
struct Ruled {
    #[config(range(min = 1, max = 10))]
    ports: Vec<u8>,
    #[config(range(above = 0))]
    rate: Option<f64>,
    #[config(len(min = 2, max = 3), pattern = "^[a-zé]+$")]
    name: Option<String>,
    #[config(len(max = 1))]
    tags: Vec<String>,
    #[config(unit = "ms")]
    wait: Option<Duration>,
    #[config(validate = even, default = 0)]
    even: u8,
    #[config(required)]
    hosts: Vec<String>,
    #[config(alias = "colour", deprecated = "use a theme")]
    color: Option<String>,
}

fn even(number: &u8) -> Result<(), &'static str> {
    if number.is_multiple_of(2) { Ok(()) } else { Err("must be even") }
}

#[test]
fn constraints_are_reported_together_with_positions() {
    let text = "ports: [1, 11]\nrate: 0\nname: A1\ntags: [a, b]\neven: 3\n";
    let expected = [
        "ports[1]: must be at most 10, but is `11`\n --> 1.yaml:1:12",
        "rate: must be above 0",
        "name: must match `^[a-zé]+$`",
        "tags: must have at most 1 item, but has 2",
        "even: must be even\n --> 1.yaml:5:7",
        "hosts: a value is required",
    ];
    says(&report(layers::<Ruled>(&[text])).replace("/srv/", ""), &expected);
    let fixed = yaml::<Ruled>(&[
        text,
        "{ports: [], rate: 1, name: ééé, tags: [long], even: 2, hosts: [], wait: 1.5}",
    ]);
    assert_eq!(fixed.wait, Some(Duration::from_micros(1500)));
}

#[test]
fn an_alias_stands_for_its_key_but_not_beside_it() {
    let app = yaml::<Ruled>(&["{hosts: [], color: red}", "colour: blue"]);
    assert_eq!(app.color.as_deref(), Some("blue"));
    says(&app.warnings()[0].to_string(), &["deprecated", "use a theme"]);
    says(&report(layers::<Ruled>(&["{hosts: [], color: a, colour: b}"])), &["set twice", "1:23"]);
}

#[derive(Debug, LayeredConfig)]
struct Paths {
    #[config(path, default = "data")]
    data: PathBuf,
    #[config(path)]
    more: Vec<PathBuf>,
    #[config(path = "cwd")]
    cwd: Option<PathBuf>,
    #[config(path = "home")]
    home: Vec<String>,
}

#[cfg(unix)]
#[test]
fn a_relative_path_starts_at_the_file_that_set_it() {
    let text = "{more: [a, ../b/, ~/c, /d], cwd: e, home: [./f, ' ~/g/../h ', ~user]}";
    let app =
        over::<Paths>(&[("etc/app.yaml", text)]).vars([("HOME", "/home/me")]).set("more+=z").load().unwrap();
    let expected = json!({
        "data": "/srv/data",
        "more": ["/srv/etc/a", "/srv/b", "/home/me/c", "/d", "/srv/z"],
        "cwd": "/srv/e",
        "home": ["./f", "/home/me/h", "~user"],
    });
    assert_eq!(app.to_revealed(), expected);
}

#[derive(Debug, LayeredConfig)]
struct Open {
    name: Option<String>,
    #[config(flatten)]
    net: Net,
    #[config(rest)]
    extra: BTreeMap<String, u8>,
}

#[derive(Debug, LayeredConfig)]
struct Net {
    #[config(default = 80, alias = "p")]
    port: u16,
}

#[test]
fn flattened_keys_and_a_catch_all_share_one_map() {
    let app = yaml::<Open>(&["{name: a, port: 1, x: 2}", "{y: 3, x: 4}"]);
    assert_eq!(app.to_revealed(), json!({"name": "a", "port": 1, "x": 4, "y": 3}));
    says(&report(layers::<Open>(&["{port: 1, p: 2}"])), &["set twice"]);
    says(&report(layers::<Open>(&["x: wide"])), &["error: x: expected a whole number"]);
}

#[test]
fn an_unset_key_is_shown_only_if_it_declares_a_default() {
    #[derive(LayeredConfig)]
    struct Limits {
        #[config(default = null)]
        declared: Option<u8>,
        plain: Option<u8>,
    }
    assert_eq!(yaml::<Limits>(&[]).to_revealed(), json!({"declared": null}));
}

#[test]
fn a_duration_is_the_sum_of_its_parts() {
    for (text, nanos) in [
        ("0", 0),
        ("1h30m", 5_400_000_000_000),
        ("2 days 1 sec", 172_801_000_000_000),
        ("1ms 2µs 3ns", 1_002_003),
        ("0.001h", 3_600_000_000),
        ("0.30000000000000004s", 300_000_000),
        ("0.09999999999999999999999999999999999999999s", 100_000_000),
    ] {
        assert_eq!(read::<Duration>(text), Duration::from_nanos(nanos), "{text}");
    }
    refused::<Duration>("5M", &["ambiguous"]);
    refused::<Duration>("1 0s", &["needs a unit"]);
    refused::<Duration>("1h30", &["needs a unit"]);
    refused::<Duration>("3 fortnights", &["the units are"]);
    refused::<Duration>("-1s", &["starts with a digit"]);
    refused::<Duration>("''", &["starts with a digit"]);
    refused::<Duration>("18446744073709551615s 1000000000ns", &["too long"]);
    refused::<Duration>(&format!("{}y", "9".repeat(50)), &["too long"]);
}

#[test]
fn a_printed_duration_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let others = (0..64).map(|shift| Duration::new(random.u64(..) >> shift, random.u32(..1_000_000_000)));
    for duration in others.chain([Duration::ZERO, Duration::MAX]) {
        let exact = format!("v: {}.{:09}s", duration.as_secs(), duration.subsec_nanos());
        let printed = yaml::<One<Duration>>(&[&exact]).to_revealed();
        assert_eq!(read::<Duration>(&printed["v"].to_string()), duration);
    }
}

#[test]
fn rules_apply_to_the_value_that_the_type_holds() {
    const MOST: f32 = 0.7;
    #[derive(Debug, LayeredConfig)]
    struct App {
        #[config(range(max = MOST))]
        heat: Option<f32>,
        #[config(range(below = 1))]
        share: Option<f32>,
        #[config(default = f32::MAX)]
        most: f32,
        #[config(len(min = 2))]
        zones: Option<BTreeSet<u8>>,
        #[config(unit = "s")]
        wait: Option<Duration>,
    }
    let app = yaml::<App>(&["{ heat: 0.7, zones: [1, 2, 1], wait: 0.30000000000000004 }"]).into_inner();
    assert_eq!((app.heat, app.most), (Some(0.7), f32::MAX));
    assert_eq!((app.zones, app.wait), (Some(BTreeSet::from([1, 2])), Some(Duration::from_millis(300))));
    says(
        &report(layers::<App>(&[
            "{ heat: 0.71, share: 0.9999999999, most: 1e39, zones: [1, 1], wait: 010 }",
        ])),
        &[
            "heat: must be at most",
            "share: must be below 1",
            "smaller",
            "2 distinct items, but has 1",
            "octal",
        ],
    );
}

#[test]
fn an_endless_default_is_refused_and_not_dropped() {
    #[derive(Debug, LayeredConfig)]
    struct App {
        #[config(default = Some(f64::INFINITY))]
        budget: Option<f64>,
    }
    says(&App::defaults().unwrap_err().to_string(), &["budget: must be a finite number", "the default"]);
}

#[test]
fn a_secret_can_be_read_with_from_str() {
    #[derive(Debug, LayeredConfig)]
    struct App {
        #[config(from_str)]
        pin: Option<Secret<u32>>,
    }
    let app = yaml::<App>(&["pin: 4711"]);
    assert_eq!(app.pin, Some(Secret::new(4711)));
    assert_eq!(
        (app.to_masked(), app.to_revealed()),
        (json!({ "pin": "********" }), json!({ "pin": "4711" }))
    );
    says(&report(layers::<App>(&["pin: hunter2"])), &["found ********", "pin: ********"]);
}
