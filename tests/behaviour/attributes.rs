//! What the derive makes of names, literals and `#[serde(..)]` options.

use std::collections::BTreeMap;
use std::time::Duration;

use config_core::{Error, Format, Input, LayeredConfig, Loaded, OneOrMany, Value, json};
use serde::{Deserialize, Serialize};

fn load<T: LayeredConfig>(text: &str) -> Result<T, Error> {
    T::loader().source(Input::text("app.json", Format::Json5, text)).load().map(Loaded::into_inner)
}

/// Reads back what serde writes.
fn assert_reads<T: LayeredConfig + Serialize + PartialEq + std::fmt::Debug>(value: T) {
    assert_eq!(load::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
}

#[test]
fn each_case_agrees_with_serde() {
    macro_rules! cases {
        ($($case:literal)*) => {$({
            #[derive(Debug, PartialEq, Serialize, LayeredConfig)]
            #[serde(rename_all = $case)]
            enum Mode {
                HTTPOnly2 { keep_alive: bool },
                VeryFast(u8),
            }

            #[derive(Debug, PartialEq, Serialize, LayeredConfig)]
            #[serde(rename_all = $case)]
            struct App {
                max_2nd_try: Vec<Mode>,
                _x: u8,
            }

            assert_reads(App { max_2nd_try: vec![Mode::HTTPOnly2 { keep_alive: true }, Mode::VeryFast(1)], _x: 1 });
        })*};
    }
    cases!("lowercase" "UPPERCASE" "PascalCase" "camelCase" "snake_case" "SCREAMING_SNAKE_CASE");
    cases!("kebab-case" "SCREAMING-KEBAB-CASE");
}

#[test]
fn serde_options_read_as_serde_reads_them() {
    #[derive(Debug, PartialEq, Deserialize, LayeredConfig)]
    #[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
    enum Store {
        #[serde(alias = "fs")]
        LocalDisk { max_size: u8 },
    }

    #[derive(Debug, PartialEq, Deserialize, LayeredConfig)]
    struct App {
        #[serde(rename(serialize = "out", deserialize = "in"), skip_serializing_if = "Option::is_none")]
        input: Option<u8>,
        #[serde(default = "seven", alias = "tries")]
        retries: u8,
        #[serde(default)]
        verbose: bool,
        #[serde(skip, default = "seven")]
        cache: u8,
        #[serde(flatten)]
        store: Store,
    }

    fn seven() -> u8 {
        7
    }

    for text in
        [r#"{"in": 1, "kind": "local-disk", "maxSize": 2}"#, r#"{"tries": 1, "kind": "fs", "maxSize": 2}"#]
    {
        assert_eq!(load::<App>(text).unwrap(), serde_json::from_str(text).unwrap());
    }
}

#[test]
fn config_options_win_over_serdes() {
    #[derive(LayeredConfig)]
    struct App {
        #[serde(rename = "a", default)]
        #[config(rename = "b", default = 2)]
        first: u8,
        #[serde(flatten)]
        #[config(rest)]
        others: BTreeMap<String, u8>,
    }

    let app: App = load("{a: 1}").unwrap();
    assert_eq!((app.first, app.others["a"]), (2, 1));
}

#[test]
fn a_structs_default_fills_its_skipped_fields() {
    #[derive(Debug, PartialEq, LayeredConfig)]
    #[config(default = App { port: 80, cache: 3 })]
    struct App {
        port: u16,
        #[config(skip)]
        cache: u8,
    }

    assert_eq!(App::defaults().unwrap(), App { port: 80, cache: 3 });
}

#[test]
fn literals_fit_up_to_the_edges_of_their_types() {
    #[derive(LayeredConfig)]
    struct App {
        #[config(default = [-128, 0x7f, 0b11, 1_0i8])]
        small: Vec<i8>,
        #[config(default = 340282366920938463463374607431768211455)]
        large: u128,
        #[config(default = [1, -0.5, 2., 1e3])]
        floats: Vec<f64>,
        #[config(default = 'x')]
        letter: char,
        #[config(default = null)]
        nothing: Option<String>,
        #[config(default = [0, 250, "1m"], unit = "ms")]
        waits: Vec<Duration>,
        #[config(default = "one")]
        names: OneOrMany<String>,
        #[config(default = { 1: "a", "2": "b" })]
        numbered: BTreeMap<u8, String>,
        #[config(default = { a: [null, true, {}], "b-c": 1.5 })]
        free: Value,
    }

    let app = App::defaults().unwrap();
    assert_eq!((app.small, app.large), (vec![-128, 127, 3, 10], u128::MAX));
    assert_eq!((app.floats, app.letter, app.nothing), (vec![1.0, -0.5, 2.0, 1000.0], 'x', None));
    assert_eq!(app.waits, [0, 250, 60_000].map(Duration::from_millis));
    assert_eq!((app.names[0].as_str(), app.numbered[&2].as_str()), ("one", "b"));
    assert_eq!(app.free, json!({ "a": [null, true, {}], "b-c": 1.5 }));
}

#[test]
fn bounds_can_be_constants() {
    const MOST: u64 = u64::MAX - 1;
    const LEAST: f32 = 0.5;

    #[derive(Debug, LayeredConfig)]
    struct App {
        #[config(range(max = MOST))]
        count: Option<u64>,
        #[config(range(min = LEAST))]
        ratio: Option<f64>,
    }

    let app: App = load("{count: 18446744073709551614, ratio: 0.5}").unwrap();
    assert_eq!((app.count, app.ratio), (Some(MOST), Some(0.5)));
    assert!(
        load::<App>("{count: 18446744073709551615}").unwrap_err().to_string().contains("must be at most")
    );
    assert!(load::<App>("{ratio: 0.4}").unwrap_err().to_string().contains("must be at least 0.5"));
}

#[test]
fn a_fields_default_beats_the_structs_as_it_does_in_serde() {
    #[derive(Debug, PartialEq, Deserialize, LayeredConfig)]
    #[serde(default)]
    struct App {
        #[serde(default = "yes")]
        verify: bool,
        #[serde(default)]
        retries: u8,
        port: u16,
    }

    impl Default for App {
        fn default() -> Self {
            App { verify: false, retries: 3, port: 80 }
        }
    }

    fn yes() -> bool {
        true
    }

    assert_eq!(load::<App>("{}").unwrap(), App { verify: true, retries: 0, port: 80 });
    assert_eq!(load::<App>("{}").unwrap(), serde_json::from_str("{}").unwrap());
}

#[test]
fn defaults_that_parse_pass_the_compile_time_checks() {
    #[derive(Debug, PartialEq, LayeredConfig)]
    #[config(tag = "type")]
    enum Store {
        Disk { keep: Duration },
    }

    #[derive(LayeredConfig)]
    struct App {
        #[config(default = ["0.0.0.0:80", "[::1]:443"])]
        listen: Vec<std::net::SocketAddr>,
        #[config(default = -1)]
        step: std::num::NonZeroI8,
        #[config(default = { type: "disk", keep: "1.5 days" })]
        store: Store,
    }

    let app = App::defaults().unwrap();
    assert_eq!((app.listen[0].port(), app.listen[1].port(), app.step.get()), (80, 443, -1));
    assert_eq!(app.store, Store::Disk { keep: Duration::from_secs(36 * 3600) });
}
