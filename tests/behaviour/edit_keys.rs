//! Which file an edit lands in, how its text is typed, and when it is refused.

use std::collections::BTreeMap;

use config_core::{CommaList, Context, Format, Input, LayeredConfig, Loader, OneOrMany};

use crate::edit_support::{Folder, edited};
use crate::support::says;

#[derive(LayeredConfig)]
#[config(env_prefix = "APP", extends, include, profiles, validate = has_limit_if_strict)]
struct App {
    #[config(default = 80, range(min = 1))]
    port: u16,
    #[config(alias = "title")]
    name: Option<String>,
    strict: Option<bool>,
    limit: Option<Limit>,
    model: Option<Model>,
    #[config(default = ["web", "files"])]
    tools: Vec<String>,
    #[config(default = ["cli"])]
    #[merge(concat)]
    plugins: Vec<String>,
    ids: CommaList<u64>,
    spare: OneOrMany<Agent>,
    #[merge(concat)]
    hosts: Vec<Agent>,
    #[merge(deep(replace))]
    agents: BTreeMap<String, Agent>,
}

#[derive(LayeredConfig)]
#[config(untagged)]
enum Limit {
    Off,
    Count(u32),
    Switch(bool),
}

#[derive(LayeredConfig)]
#[config(shorthand = "id")]
struct Model {
    id: String,
    provider: Option<String>,
}

#[derive(LayeredConfig)]
struct Agent {
    model: Option<String>,
    prompt: Option<String>,
}

fn has_limit_if_strict(app: &App, cx: &mut Context<'_>) {
    if app.strict == Some(true) && app.limit.is_none() {
        cx.error("limit", "is needed in strict mode");
    }
}

fn app(files: &[(&str, &str)]) -> (Folder, Loader<App>) {
    let folder = Folder::with(files);
    let loader = folder.loader().file("app.yaml");
    (folder, loader)
}

#[test]
fn text_is_typed_by_its_key() {
    for (key, text, written) in [
        ("port", "0x1F90", "port: 8080\n"),
        ("name", "8080", "name: \"8080\"\n"),
        ("strict", "No", "strict: false\n"),
        ("strict", "null", "strict: null\n"),
        ("limit", "off", "limit: \"off\"\n"),
        ("limit", "1", "limit: 1\n"),
        ("limit", "yes", "limit: true\n"),
        ("tools", "a, 1.10", "tools:\n  - a\n  - \"1.10\"\n"),
        ("ids", "[1477179610322964541]", "ids:\n  - 1477179610322964541\n"),
        ("agents.0.model", "x", "agents:\n  \"0\":\n    model: x\n"),
        ("hosts.0.model", "x", "hosts:\n  - model: x\n"),
    ] {
        assert_eq!(edited::<App>("app.yaml", "", |edit| edit.set(key, text)), written);
    }
}

#[test]
fn aliases_and_shorthands_are_edited_as_they_are_written() {
    for (old, key, new) in [
        ("title: a\n", "name", "title: x\n"),
        ("name: a\n", "title", "name: x\n"),
        ("model: a # daily\n", "model.id", "model: x # daily\n"),
        ("model: 'a' # daily\n", "model.provider", "model: # daily\n  id: 'a'\n  provider: x\n"),
        ("model: {id: a, provider: b}\n", "model", "model: {id: x, provider: b}\n"),
    ] {
        assert_eq!(edited::<App>("app.yaml", old, |edit| edit.set(key, "x")), new);
    }
}

#[test]
fn a_list_reads_back_as_it_was_set_or_extended() {
    for (old, key, new) in [
        ("", "tools", "tools:\n  - web\n  - files\n  - \"1\"\n"),
        ("", "plugins", "plugins: [\"1\"]\n"),
        ("plugins: [a]\n", "plugins", "plugins: [a, \"1\"]\n"),
        ("ids: 5,6\n", "ids", "ids:\n  - 5\n  - 6\n  - 1\n"),
    ] {
        assert_eq!(edited::<App>("app.yaml", old, |edit| edit.append(key, "1")), new);
    }
    assert_eq!(edited::<App>("app.yaml", "", |edit| edit.set("tools[1]", "x")), "tools:\n  - web\n  - x\n");
    assert_eq!(
        edited::<App>("app.yaml", "plugins: [a, b]\n", |edit| edit.set("plugins[1]", "x")),
        "plugins: [x, b]\n"
    );

    assert_eq!(
        edited::<App>("app.yaml", "tools: [a]\n", |edit| edit.set("tools[1]", "x")),
        "tools: [a, x]\n"
    );

    let (folder, loader) = app(&[("app.yaml", "plugins: [a]\n")]);
    says(&folder.refused(loader.edit().set("plugins[0]", "x")), &["inherited"]);
    says(&folder.refused(loader.edit().set("plugins[3]", "x")), &["no item 3"]);
    says(&folder.refused(loader.edit().append("port", "1")), &["not a list"]);
    for list in ["b,c", "d"] {
        loader.edit().set("plugins", list).commit().unwrap();
        assert_eq!(loader.load().unwrap().plugins.join(","), list);
    }
}

#[test]
fn a_value_in_a_replace_is_unset_with_its_key() {
    let (folder, loader) = app(&[("app.yaml", "agents: {$replace: {a: {}}}\nport: 1\nplugins: [a]\n")]);
    loader.edit().set("plugins", "b").commit().unwrap();
    says(&folder.read("app.yaml"), &["plugins: {$replace: [b]}"]);
    loader.edit().unset("plugins").unset("agents").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "port: 1\n");
}

#[test]
fn a_directive_or_an_empty_key_is_refused_as_such() {
    let (folder, loader) = app(&[("app.yaml", "profiles:\n  dev: {port: 2}\n")]);
    for key in ["extends", "profiles.dev.port", "model.$include"] {
        says(&folder.refused(loader.edit().set(key, "1")), &["is a directive"]);
    }
    says(&folder.refused(loader.profile("dev").edit().unset("")), &["the key is empty"]);
}

#[test]
fn a_key_lands_in_the_top_file_that_sets_it_and_a_new_one_in_the_top_file() {
    let (folder, loader) = app(&[
        ("app.yaml", "port: 1\nname: a\nhosts: [{model: a}]\n"),
        ("local.json", "{ name: 'b', hosts: [{}] }"),
    ]);
    let loader = loader.file("local.json");
    let edit = loader.edit().set("port", "2").set("name", "c").set("strict", "no");
    edit.set("hosts[0].prompt", "p").set("hosts[1].model", "m").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "port: 2\nname: a\nhosts: [{model: a, prompt: p}]\n");
    assert_eq!(folder.read("local.json"), "{ name: 'c', hosts: [{ model: 'm' }], strict: false }");

    let outcome = loader.edit().unset("name").commit().unwrap();
    says(&outcome.notes()[0], &["still set", "app.yaml"]);
}

#[test]
fn a_value_that_is_replaced_whole_is_edited_where_it_is_whole() {
    let (folder, loader) = app(&[("app.yaml", "agents:\n  a: {model: m}\n"), ("local.yaml", "port: 1\n")]);
    loader.file("local.yaml").edit().set("agents.a.prompt", "p").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "agents:\n  a: {model: m, prompt: p}\n");
}

#[test]
fn includes_take_their_own_keys() {
    let root = "model: {$include: model.toml}\nhosts: {$include: hosts.json}\n";
    let (folder, loader) =
        app(&[("app.yaml", root), ("model.toml", "id = 'a'\n"), ("hosts.json", "[{ model: 'a' }]")]);
    loader
        .edit()
        .set("model.id", "b")
        .set("model.provider", "c")
        .set("hosts[0].model", "d")
        .append("hosts", "{}")
        .commit()
        .unwrap();
    assert_eq!(folder.read("app.yaml"), root);
    assert_eq!(folder.read("model.toml"), "id = 'b'\nprovider = \"c\"\n");
    assert_eq!(folder.read("hosts.json"), "[{ model: 'd' }, {}]");

    loader.edit().unset("model").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "hosts: {$include: hosts.json}\n");
}

#[test]
fn a_parent_is_overridden_and_never_edited() {
    let base = "port: 1\ntools: [a]\nagents:\n  a: {model: m}\n";
    let (folder, loader) = app(&[("app.yaml", "extends: base.yaml\n"), ("base.yaml", base)]);
    says(&folder.refused(loader.edit().unset("port")), &["base.yaml"]);
    loader.edit().set("port", "2").append("tools", "b").set("agents.a.prompt", "p").commit().unwrap();
    assert_eq!(folder.read("base.yaml"), base);
    let child =
        "extends: base.yaml\nport: 2\ntools:\n  - a\n  - b\nagents:\n  a:\n    model: m\n    prompt: p\n";
    assert_eq!(folder.read("app.yaml"), child);
}

#[test]
fn a_chosen_profile_takes_the_keys_that_it_sets() {
    let (folder, loader) = app(&[("app.yaml", "port: 1\nprofiles:\n  dev: {port: 2}\n")]);
    loader.profile("dev").edit().set("port", "3").set("name", "a").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "port: 1\nprofiles:\n  dev: {port: 3}\nname: a\n");
}

#[test]
fn a_markdown_file_takes_its_keys_and_its_body() {
    let root = "agents:\n  a: {model: hidden}\n";
    let (folder, loader) = app(&[("app.yaml", root), ("agents/a.md", "Look.\r\n")]);
    let loader = loader.source(Input::folder("agents").at("agents").body("prompt"));
    loader.edit().set("agents.a.model", "m").commit().unwrap();
    assert_eq!(folder.read("agents/a.md"), "---\r\nmodel: m\r\n---\r\nLook.\r\n");
    loader.edit().set("agents.a.prompt", "One.\nTwo.").commit().unwrap();
    assert_eq!(folder.read("agents/a.md"), "---\r\nmodel: m\r\n---\r\nOne.\r\nTwo.\r\n");
    loader.edit().unset("agents.a.prompt").commit().unwrap();
    assert_eq!(folder.read("agents/a.md"), "---\r\nmodel: m\r\n---\r\n");
    assert_eq!(folder.read("app.yaml"), root);
    says(&folder.refused(loader.edit().unset("agents.a")), &["delete that file"]);
}

#[test]
fn a_locked_file_keeps_its_keys() {
    let (folder, loader) = app(&[("app.yaml", "port: 1\n"), ("system.yaml", "port: 2\nmodel: {id: a}\n")]);
    let loader = loader.source(Input::file("system.yaml").locked());
    says(&folder.refused(loader.edit().set("port", "3")), &["system.yaml", "locked"]);
    says(&folder.refused(loader.edit().set("model", "b")), &["locked"]);
    loader.edit().set("model.provider", "p").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "port: 1\nmodel:\n  provider: p\n");
}

#[test]
fn an_edit_that_adds_an_error_is_refused_with_the_rest_of_its_transaction() {
    let (folder, loader) = app(&[("app.yaml", "port: 1\n")]);
    says(&folder.refused(loader.edit().set("name", "a").set("port", "many")), &["expected a whole number"]);
    says(&folder.refused(loader.edit().set("strict", "true")), &["limit: is needed"]);
    says(&folder.refused(loader.edit().set("prot", "2")), &["unknown key", "`port`"]);
    says(&folder.refused(loader.edit().unset("prot")), &["unknown key"]);
    says(&folder.refused(loader.edit().set("name", "********")), &["how a secret is shown"]);
    loader.edit().set("strict", "true").set("limit", "3").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "port: 1\nstrict: true\nlimit: 3\n");
}

#[test]
fn a_config_that_does_not_load_can_be_repaired() {
    let (_folder, loader) =
        app(&[("app.yaml", "port: many\nnmae: a\nhosts: [{}, {modle: m}]\nmodel: {$include: gone.yaml}\n")]);
    for key in ["nmae", "hosts[0]", "hosts[0].modle", "model"] {
        assert!(loader.load().is_err());
        loader.edit().unset(key).commit().unwrap();
    }
    loader.edit().set("port", "1").commit().unwrap();
    assert_eq!(loader.load().unwrap().port, 1);
}

#[test]
fn a_source_that_cannot_be_read_blocks_edits() {
    let (folder, loader) = app(&[("app.yaml", "port: 1\n")]);
    says(&folder.refused(loader.file("gone.yaml").edit().set("port", "2")), &["gone.yaml"]);
}

#[test]
fn a_shadowed_key_is_still_checked_and_names_its_shadow() {
    let (folder, loader) = app(&[("app.yaml", "port: 1\n")]);
    let loader = loader.vars([("APP_PORT", "9"), ("APP_NAME", "n")]).env().set("strict=no");
    says(&folder.refused(loader.edit().set("port", "0")), &["at least 1"]);
    let outcome = loader.edit().set("port", "2").commit().unwrap();
    assert_eq!(outcome.notes(), ["variable APP_PORT sets port too, and wins over the file"]);
    assert_eq!(folder.read("app.yaml"), "port: 2\n");
}

#[test]
fn an_edit_that_changes_nothing_writes_nothing() {
    let (_folder, loader) = app(&[("app.yaml", "port: 1\nname: 'a'\n")]);
    assert!(
        loader.edit().set("port", "1").set("name", "a").unset("strict").commit().unwrap().files().is_empty()
    );
}

#[test]
fn a_lone_value_is_the_first_item_of_its_list() {
    let (folder, loader) = app(&[("app.yaml", "spare: {model: a}\nids: 5,6\n")]);
    says(&folder.refused(loader.edit().set("spare[1].model", "b")), &["not written as a list"]);
    says(&folder.refused(loader.edit().set("ids[0]", "7")), &["not written as a list"]);
    loader.edit().set("spare[0].model", "b").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "spare: {model: b}\nids: 5,6\n");
    loader.edit().append("spare", "{model: 'c'}").commit().unwrap();
    assert_eq!(folder.read("app.yaml"), "spare: [{model: b}, {model: c}]\nids: 5,6\n");
}

#[test]
fn a_key_that_a_layer_above_would_win_is_refused() {
    let (folder, loader) = app(&[("app.yaml", "port: 1\n")]);
    let loader = loader.source(Input::text("built in", Format::Yaml, "port: 2\nagents: {a: {model: m}}"));
    for key in ["port", "agents.a.prompt"] {
        says(&folder.refused(loader.edit().set(key, "3")), &["would win"]);
    }
}
