//! The JSON Schema, judged by an independent validator and by the loader.

use std::collections::BTreeMap;

use config_core::{LayeredConfig, Value, json};
use jsonschema::Validator;

use crate::described::{Hostile, ODD_TEXT, Service, Vault};
use crate::support::over;

fn validator<T: LayeredConfig>() -> Validator {
    let schema = T::json_schema();
    jsonschema::draft202012::meta::validate(&schema).unwrap();
    jsonschema::draft202012::new(&schema).unwrap()
}

/// Asserts that the schema and the loader both give this verdict on each file.
#[track_caller]
fn agree<T: LayeredConfig>(valid: bool, files: &Value) {
    let validator = validator::<T>();
    for file in files.as_array().unwrap() {
        let text = file.to_string();
        let loader = over::<T>(&[("app.json", &text)]).vars([("N", "1"), ("WORD", "safe")]);
        let loaded = loader.files([("app.json", &*text), ("empty.json", "{}"), ("one.json", "1")]).load();
        assert_eq!(loaded.is_ok(), valid, "the loader, on {file}: {loaded:?}");
        assert_eq!(validator.is_valid(file), valid, "the schema, on {file}");
    }
}

#[test]
fn it_accepts_what_people_write() {
    agree::<Service>(
        true,
        &json!([
            null, {}, { "$schema": "app.schema.json", "_config_version": 3 },
            { "port": 80 }, { "listen": 80 }, { "port": "8_080" }, { "port": null }, { "port": "${N}" },
            { "ratio": 1 }, { "ratio": "0.25" }, { "on": "Off" }, { "on": 0 }, { "name": "${WORD}" },
            { "timeout": "1h 30m" }, { "timeout": 5 }, { "log_level": 1.10 }, { "socket": "a" },
            { "mode": "safe" }, { "mode": "CAREFUL" }, { "mode": "${WORD}" },
            { "hosts": "a" }, { "hosts": ["a"] }, { "tags": "a,b" },
            { "pool": null }, { "replica": {} }, { "model": "big" }, { "model": { "temperature": 0 } },
            { "servers": { "a": { "url": "u" } } }, { "weights": { "1": 0.5 } },
            { "store": "memory" }, { "store": { "type": "disk", "folder": "f" } },
            { "store": { "type": "remote", "url": "u" } },
            { "workers": "auto" }, { "workers": 4 }, { "workers": ["a"] },
            { "tree": { "children": [{ "children": [{ "label": "leaf" }] }] } }, { "extra": [{ "any": null }] },
        ]),
    );
}

#[test]
fn it_accepts_the_directives_that_are_on() {
    agree::<Service>(
        true,
        &json!([
            { "tools": { "$replace": ["a"] } }, { "tools": { "$remove": ["cli"] } },
            { "servers": { "$remove": ["a"], "b": { "url": "u" } } }, { "servers": { "$replace": {} } },
            { "weights": { "$remove": [1] } }, { "pool": { "$replace": { "size": 1 } } },
            { "extends": "empty.json" }, { "extends": ["empty.json"] }, { "profiles": { "dev": { "port": 1 } } },
            { "$include": "empty.json" }, { "pool": { "$include": ["empty.json"], "size": 1 } },
            { "servers": { "$include": "empty.json" } }, { "port": { "$include": "one.json" } },
        ]),
    );
}

#[test]
fn it_refuses_wrong_types_and_misspelt_keys() {
    agree::<Service>(
        false,
        &json!([
            [], { "prot": 80 }, { "pool": { "sise": 1 } }, { "_config_version": 4 }, { "logging": {} },
            { "port": "eighty" }, { "port": 65536 }, { "port": -1 }, { "port": 1.5 }, { "port": [80] }, { "port": {} },
            { "ratio": 0 }, { "ratio": 1.5 }, { "pool": { "size": 0 } }, { "on": "maybe" }, { "on": 2 },
            { "name": "Web" }, { "name": "abcdefghi" }, { "name": true }, { "timeout": "soon" }, { "mode": "slow" },
            { "tools": "a" }, { "tools": [[]] }, { "tools": [null] }, { "zones": [] }, { "pool": 5 },
            { "tools": { "$replace": "a" } }, { "pool": { "$replace": { "sise": 1 } } },
            { "servers": { "a": { "url": "u", "uri": "u" } } }, { "weights": { "one": 1 } }, { "model": ["a"] },
            { "store": { "type": "tape" } }, { "store": { "type": "disk", "folder": "f", "url": "u" } },
            { "workers": "many" }, { "workers": 256 }, { "tree": { "children": [{ "lable": "a" }] } },
            { "profiles": { "dev": { "prot": 1 } } }, { "extends": {} },
        ]),
    );
}

#[test]
fn it_refuses_the_directives_that_are_off() {
    #[derive(LayeredConfig)]
    struct Plain {
        port: Option<u16>,
    }
    agree::<Plain>(
        false,
        &json!([
            { "extends": "empty.json" }, { "$include": "empty.json" }, { "profiles": {} }, { "port": "${N}" },
            { "_config_version": 1 },
        ]),
    );
}

#[test]
fn a_file_may_leave_required_keys_to_another_layer() {
    assert!(
        validator::<Service>()
            .is_valid(&json!({ "servers": { "a": { "retries": 1 } }, "store": { "folder": "f" } }))
    );
}

#[test]
fn it_carries_docs_defaults_and_deprecations() {
    let schema = Service::json_schema();
    let at = |pointer| schema.pointer(pointer).unwrap_or(&Value::Null);
    assert_eq!([at("/title"), at("/description")], ["Service", "A service."]);
    assert_eq!(at("/properties/port/description"), "Where to listen.");
    assert_eq!(at("/properties/port/default"), 8080);
    assert_eq!(at("/properties/socket/deprecated"), true);
    assert_eq!(at("/$defs/Pool/description"), "Connections.");
    assert_eq!(at("/$defs/Pool/properties/size/default"), 5);
    assert_eq!(at("/$defs/Mode/anyOf/0"), &json!({ "const": "fast", "description": "Skips the checks." }));
}

#[test]
fn it_holds_no_secret_default() {
    for schema in [Service::json_schema(), Vault::json_schema()] {
        assert!(!schema.to_string().contains("hunter"), "{schema:#}");
    }
}

#[test]
fn odd_keys_and_values_stay_as_they_are() {
    agree::<Hostile>(true, &json!([{ "a.b: \"c\" | `d`\n#": ["x"], "s]\n[t": { "log_level": "x" } }]));
    assert_eq!(Hostile::json_schema()["properties"]["text"]["default"], ODD_TEXT);
}

#[test]
fn generic_types_and_types_of_one_name_stay_apart() {
    mod other {
        #[derive(config_core::LayeredConfig)]
        pub struct Limit {
            pub bytes: Option<u8>,
        }
    }
    #[derive(LayeredConfig)]
    struct Limit<T> {
        value: Option<T>,
    }
    #[derive(LayeredConfig)]
    struct Größe(Vec<Größe>);
    #[derive(LayeredConfig)]
    struct App {
        number: Limit<u8>,
        again: Limit<u8>,
        flag: Limit<Limit<bool>>,
        other: other::Limit,
        nest: Größe,
        next: Option<Box<App>>,
    }
    agree::<App>(
        true,
        &json!([
            { "number": { "value": 7 }, "flag": { "value": { "value": true } }, "other": { "bytes": 1 } },
            { "nest": [[[]], []], "next": { "next": { "again": { "value": 7 } } } },
        ]),
    );
    agree::<App>(
        false,
        &json!([
            { "number": { "value": true } }, { "flag": { "value": 7 } }, { "other": { "value": 1 } },
            { "nest": [[1]] }, { "next": { "next": { "agian": {} } } },
        ]),
    );
    let schema = App::json_schema();
    assert_eq!(schema["properties"]["number"], schema["properties"]["again"]);
}

#[test]
fn unknown_keys_pass_where_the_type_takes_them() {
    #[derive(LayeredConfig)]
    struct Part {
        size: Option<u8>,
    }
    #[derive(LayeredConfig)]
    #[config(unknown = "allow")]
    struct Open {
        part: Part,
    }
    #[derive(LayeredConfig)]
    struct App {
        open: Open,
        part: Part,
        #[config(rest)]
        counts: BTreeMap<String, u8>,
    }
    agree::<App>(true, &json!([{ "open": { "x": 1, "part": { "y": 1 } }, "z": 1 }]));
    agree::<App>(false, &json!([{ "part": { "y": 1 } }, { "z": "one" }]));
}

#[test]
fn constraints_reach_items_newtypes_and_variants() {
    #[derive(LayeredConfig)]
    struct Level(#[config(range(min = 1))] u8);
    #[derive(LayeredConfig)]
    #[config(rename_all = "lowercase")]
    enum Shape {
        Dot,
        Line(u8),
    }
    #[derive(LayeredConfig)]
    struct App {
        #[config(range(max = 5))]
        low: Vec<u8>,
        level: Option<Level>,
        shape: Option<Shape>,
        #[config(pattern = "(?i)^a$")]
        letter: Option<String>,
    }
    agree::<App>(
        true,
        &json!([{ "low": [5], "level": 9, "shape": { "line": 1 }, "letter": "A" }, { "shape": "dot" }]),
    );
    agree::<App>(
        false,
        &json!([{ "low": [6] }, { "level": 0 }, { "shape": "line" }, { "shape": { "lien": 1 } }]),
    );
    // JavaScript has no `(?i)`, and one pattern that it cannot read would spoil the whole schema.
    assert!(!App::json_schema().to_string().contains("(?i)"));
}
