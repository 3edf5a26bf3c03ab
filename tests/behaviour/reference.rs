//! The Markdown reference, as an independent Markdown parser reads it.

use config_core::LayeredConfig;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::described::{Hostile, ODD_TEXT, Service, Vault};

/// The text of each table row's cells. It fails on markup other than the page's own.
fn rows<T: LayeredConfig>() -> Vec<Vec<String>> {
    let page = T::reference();
    let (mut rows, mut text): (Vec<Vec<String>>, _) = (Vec::new(), String::new());
    for event in Parser::new_ext(&page, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Start(Tag::TableRow | Tag::TableHead) => rows.push(Vec::new()),
            Event::Start(Tag::TableCell) => text.clear(),
            Event::End(TagEnd::TableCell) => rows.last_mut().unwrap().push(text.clone()),
            Event::Text(part) | Event::Code(part) => text.push_str(&part),
            Event::Start(
                Tag::Heading { .. } | Tag::Paragraph | Tag::Table(_) | Tag::List(None) | Tag::Item,
            ) => {}
            Event::End(_) => {}
            other => panic!("{other:?} in:\n{page}"),
        }
    }
    rows.retain(|row| row[0] != "Key");
    rows
}

fn row<T: LayeredConfig>(key: &str) -> Vec<String> {
    rows::<T>()
        .into_iter()
        .find(|row| row[0] == key)
        .unwrap_or_else(|| panic!("no {key} in {}", T::reference()))
}

#[test]
fn it_lists_every_key() {
    let keys: Vec<String> = rows::<Service>().into_iter().map(|row| row[0].clone()).collect();
    assert_eq!(
        keys.join(" "),
        "port ratio name on timeout mode tools zones hosts tags socket token weights workers extra log_level \
         pool pool.size pool.idle pool.password replica replica.size replica.idle replica.password \
         model model.id model.temperature servers servers.<name>.url servers.<name>.retries \
         store store.type store.folder store.url store.retries tree tree.label tree.children tree.children[0]"
    );
}

#[test]
fn words_are_visible_and_take_no_keys() {
    #[derive(LayeredConfig)]
    enum Mode {
        #[config(rename = "")]
        Unset,
        Fast,
    }
    #[derive(LayeredConfig)]
    #[config(untagged)]
    enum Modes {
        One(Mode),
        Many(Vec<Mode>),
    }
    #[derive(LayeredConfig)]
    struct App {
        modes: Option<Modes>,
    }
    let rows = rows::<App>();
    assert_eq!(rows.len(), 1, "{rows:?}");
    assert_eq!(rows[0][1], r#""" or fast or list of ("" or fast)"#);
}

#[test]
fn a_row_has_the_type_default_strategy_variables_and_docs() {
    let expected = [
        [
            "port",
            "integer (at least 0, at most 65535)",
            "8080",
            "replace",
            "APP_PORT, PORT",
            "Where to listen. Also written listen.",
        ],
        ["tools", "list of text", "[\"cli\"]", "concat", "APP_TOOLS", ""],
        ["mode", "fast or safe", "\"fast\"", "replace", "APP_MODE", "fast: Skips the checks."],
        ["socket", "text", "", "replace", "APP_SOCKET", "Deprecated. use port"],
        ["token", "text", "not shown", "replace", "APP_TOKEN, SERVICE_TOKEN (as a fallback)", "Secret."],
        [
            "pool.size",
            "integer (at least 1, at most 255)",
            "20",
            "replace",
            "APP_POOL_SIZE",
            "How many are kept.",
        ],
        ["model", "section or text", "\"small\"", "deep", "APP_MODEL", "A value alone sets id."],
        ["servers.<name>.url", "text", "required", "replace", "APP_SERVERS__<NAME>__URL", ""],
        ["store.folder", "text", "required", "replace", "APP_STORE_FOLDER", "Only where type is disk."],
    ];
    for cells in expected {
        assert_eq!(row::<Service>(cells[0]), cells);
    }
}

#[test]
fn each_variable_that_it_names_sets_its_key() {
    #[derive(LayeredConfig)]
    struct Inner {
        b: Option<u8>,
        c: Option<u8>,
    }
    #[derive(LayeredConfig)]
    #[config(env_prefix = "APP")]
    struct App {
        #[config(env("c" = "OTHER"))]
        a: Inner,
        map: std::collections::BTreeMap<String, Inner>,
        list: Vec<Inner>,
    }
    for (key, names) in [("a.b", 1), ("a.c", 2), ("map.<name>.b", 1), ("list[0].c", 1)] {
        let cell = row::<App>(key).remove(4).replace("<NAME>", "X");
        assert_eq!(cell.split(", ").count(), names);
        for name in cell.split(", ") {
            let loaded = App::loader().vars([(name, "7")]).env().load().unwrap();
            crate::support::says(
                &loaded.explain(&key.replace("<name>", "x")).unwrap().to_string(),
                &["7", name],
            );
        }
    }
}

#[test]
fn odd_docs_keys_and_values_stay_text() {
    let rows = rows::<Hostile>();
    assert_eq!(rows.len(), 7);
    assert!(!Hostile::reference().contains(|c: char| c.is_control() && c != '\n'));
    assert_eq!(serde_json::from_str::<String>(&rows[0][2]).unwrap(), ODD_TEXT);
    assert_eq!(
        rows[0][5],
        r"One | two injected: 3 injected = 4\u{1b}[31m\u{0} */ <img src=x> [a](b) x|y *c* &amp; \"
    );
    assert_eq!(rows[1][0], r#""a.b: \"c\" | `d`\n#""#);
    assert_eq!(rows[4][5], "Deprecated. <u>old</u> news | here");
}

#[test]
fn it_holds_no_secret_default() {
    assert!(!Vault::reference().contains("hunter") && !Service::reference().contains("hunter"));
    assert_eq!(row::<Vault>("pools")[2], "not shown");
}
