//! Configs that span files: `extends`, `$include`, profiles, folders, mounting and sources of one's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use config_core::{
    Context, Format, Group, Input, LayeredConfig, Limits, Loaded, Loader, Source, SourceError, Unknown, json,
};

use crate::support::{over, report, says};

#[derive(Debug, LayeredConfig)]
#[config(extends, include, profiles, version = 2)]
#[config(migrate(to = 2, rename("db.address" => "db.host"), rename("db.retries" => "retries")))]
struct App {
    #[config(default = "app")]
    name: String,
    #[config(default = 0)]
    retries: u32,
    #[merge(concat)]
    tags: Vec<String>,
    hosts: Vec<String>,
    #[merge(by = "id")]
    jobs: Vec<Job>,
    #[merge(replace)]
    labels: BTreeMap<String, String>,
    db: Db,
    pages: BTreeMap<String, Page>,
}

#[derive(Debug, LayeredConfig)]
struct Db {
    host: Option<String>,
    #[config(default = 5432)]
    port: u16,
    #[config(path)]
    cert: Option<PathBuf>,
}

#[derive(Debug, LayeredConfig)]
struct Job {
    id: String,
    every: Option<u32>,
    run: Option<String>,
}

#[derive(Debug, LayeredConfig)]
struct Page {
    weight: Option<u32>,
    text: Option<String>,
    #[config(path)]
    image: Option<PathBuf>,
}

/// A loader that can see these files, and reads none of them yet.
fn among(files: &[(&str, &str)]) -> Loader<App> {
    over(&[]).files(files.iter().copied())
}

/// A loader that reads the first of these files.
fn first(files: &[(&str, &str)]) -> Loader<App> {
    among(files).file(files[0].0)
}

fn explain(app: &Loaded<App>, key: &str) -> String {
    app.explain(key).unwrap().to_string()
}

/// Each way to bring `lib/part.yaml` in beneath `app.yaml`.
const DIRECTIVES: [&str; 2] = ["extends: lib/part.yaml", "$include: ./lib/part.yaml"];

#[test]
fn parents_come_first_from_left_to_right_and_chains_are_followed() {
    let app = first(&[
        ("app/app.yaml", "extends: [../lib/a.json, b.toml]\ntags: [own]"),
        ("lib/a.json", "{ extends: 'deep/root.yaml', name: 'a', tags: ['a'] }"),
        ("lib/deep/root.yaml", "name: root\ntags: [root]"),
        ("app/b.toml", "name = 'b'\ntags = ['b']"),
    ])
    .load()
    .unwrap();
    assert_eq!(app.tags, ["root", "a", "b", "own"]);
    assert_eq!(
        explain(&app, "name"),
        "b from app/b.toml:1:8, over a from lib/a.json:1:36, over root from lib/deep/root.yaml:1:7, over the default app"
    );
}

#[test]
fn strategies_hold_through_each_directive() {
    let part = "tags: [a, b]\njobs: [{ id: sweep, every: 5, run: rm }]\ndb: { host: h, port: 1 }";
    for directive in DIRECTIVES {
        let own = format!(
            "{directive}\ntags: {{ $remove: [a] }}\njobs: [{{ id: sweep, every: 9 }}]\ndb: {{ port: 2 }}"
        );
        let app = first(&[("app.yaml", &own), ("lib/part.yaml", part)]).set("tags+=c").load().unwrap();
        assert_eq!(app.tags, ["b", "c"], "{directive}");
        assert_eq!(app.to_masked()["jobs"], json!([{ "id": "sweep", "every": 9, "run": "rm" }]));
        assert_eq!((app.db.host.as_deref(), app.db.port), (Some("h"), 2));
    }
}

#[test]
fn paths_origins_and_errors_belong_to_the_file_that_a_directive_names() {
    for directive in DIRECTIVES {
        let app =
            first(&[("app.yaml", directive), ("lib/part.yaml", "db:\n  cert: ../tls/a.pem")]).load().unwrap();
        assert_eq!(app.db.cert.as_deref(), Some(Path::new("/srv/tls/a.pem")));
        says(&explain(&app, "db.cert"), &["lib/part.yaml:2:9"]);
        assert_eq!(app.sources(), [Path::new("lib/part.yaml"), Path::new("app.yaml")]);

        let broken = first(&[("app.yaml", directive), ("lib/part.yaml", "db:\n  port: high\n  hots: h")]);
        says(&report(broken), &["db.port", "lib/part.yaml:2:9", "lib/part.yaml:3:3", "`host`"]);
    }
}

#[test]
fn a_missing_file_is_reported_at_the_directive_that_names_it() {
    says(
        &report(first(&[("app.yaml", "name: a\nextends: [b.yaml, gone.yaml]"), ("b.yaml", "")])),
        &["gone.yaml", "app.yaml:2:19"],
    );
    says(&report(first(&[("app.yaml", "db:\n  $include: gone.yaml")])), &["gone.yaml", "app.yaml:2:13"]);
    says(
        &report(first(&[("app.yaml", "extends: { a: b }")])),
        &["a path or a list of paths", "app.yaml:1:10"],
    );
}

#[test]
fn a_cycle_shows_its_chain_and_a_diamond_is_none() {
    let cycle = [
        ("a.yaml", "extends: sub/b.yaml"),
        ("sub/b.yaml", "db: { $include: c.yaml }"),
        ("sub/c.yaml", "$include: ../a.yaml"),
    ];
    says(
        &report(first(&cycle)),
        &["cycle", "a.yaml -> sub/b.yaml -> sub/c.yaml -> a.yaml", "sub/c.yaml:1:11"],
    );
    says(&report(first(&[("a.yaml", "extends: ./a.yaml")])), &["cycle", "a.yaml -> a.yaml"]);

    let diamond = [
        ("a.yaml", "extends: [b.yaml, c.yaml]"),
        ("b.yaml", "extends: d.yaml"),
        ("c.yaml", "extends: d.yaml"),
        ("d.yaml", "tags: [d]"),
    ];
    assert_eq!(first(&diamond).load().unwrap().tags, ["d", "d"]);
}

#[test]
fn the_limits_on_depth_and_documents_hold_on_both_sides() {
    let chain = [("a.yaml", "extends: b.yaml"), ("b.yaml", "$include: c.yaml"), ("c.yaml", "name: c")];
    let limited = |include_depth, documents| {
        let mut limits = Limits::default();
        (limits.include_depth, limits.documents) = (include_depth, documents);
        first(&chain).limits(limits)
    };
    assert_eq!(limited(2, 3).load().unwrap().name, "c");
    says(&report(limited(1, 3)), &["depth limit of 1", "a.yaml -> b.yaml -> c.yaml"]);
    says(&report(limited(2, 2)), &["limit of 2 documents", "c.yaml"]);
}

#[test]
fn directives_are_unknown_keys_until_the_type_turns_them_on() {
    for text in ["extends: b.yaml", "$include: b.yaml", "profiles: {}"] {
        says(&report(over::<Db>(&[("a.yaml", text)])), &["unknown key", "a.yaml:1:1"]);
    }
}

#[test]
fn an_include_and_its_siblings_are_one_value() {
    let app = first(&[
        (
            "app.yaml",
            "extends: base.yaml\nlabels: { $include: [x.yaml, y.json], b: own }\nhosts: { $include: [one.yaml, two.yaml] }\n\
             jobs:\n  - { $include: job.yaml, every: 2 }\nname: { $include: name.yaml }",
        ),
        ("base.yaml", "labels: { old: gone }\nhosts: [gone]"),
        ("x.yaml", "a: x\nb: x\nc: x"),
        ("y.json", "{ c: 'y' }"),
        ("one.yaml", "[h1]"),
        ("two.yaml", "[h2]"),
        ("job.yaml", "id: sweep\nevery: 1"),
        ("name.yaml", "included"),
    ])
    .load()
    .unwrap();
    assert_eq!(app.to_masked()["labels"], json!({ "a": "x", "b": "own", "c": "y" }));
    assert_eq!(app.hosts, ["h1", "h2"]);
    assert_eq!(app.to_masked()["jobs"], json!([{ "id": "sweep", "every": 2 }]));
    assert_eq!(explain(&app, "jobs[0].every"), "2 from app.yaml:5:34, over 1 from job.yaml:2:8");
    assert_eq!(app.name, "included");
}

#[test]
fn a_parent_migrates_by_its_own_version() {
    let files = |base| [("app.yaml", "_config_version: 2\nextends: base.yaml"), ("base.yaml", base)];
    let app = first(&files("_config_version: 1\ndb: { address: old }")).load().unwrap();
    assert_eq!(explain(&app, "db.host"), "old from base.yaml:2:16");
    says(
        &report(first(&files("_config_version: 2\ndb: { address: old }"))),
        &["db.address", "base.yaml:2:7"],
    );
}

#[test]
fn a_migration_moves_keys_within_and_out_of_an_included_file() {
    let part = ("lib/db.yaml", "address: old\nretries: 3\ncert: a.pem\nport: 1");
    let app = first(&[("app.yaml", "_config_version: 1\ndb: { $include: lib/db.yaml, port: 2 }"), part])
        .load()
        .unwrap();
    assert_eq!(explain(&app, "db.host"), "old from lib/db.yaml:1:10");
    assert_eq!(explain(&app, "retries"), "3 from lib/db.yaml:2:10, over the default 0");
    assert_eq!((app.db.port, app.db.cert.as_deref()), (2, Some(Path::new("/srv/lib/a.pem"))));

    let own = first(&[("app.yaml", "_config_version: 1\nretries: 9\ndb: { $include: lib/db.yaml }"), part]);
    assert_eq!(own.load().unwrap().retries, 9);
    let wrong = first(&[("app.yaml", "db: { $include: db.yaml }"), ("db.yaml", "retries: often")]);
    says(&report(wrong), &["retries", "db.yaml:1:10"]);
}

#[test]
fn a_file_whose_keys_migrate_out_still_beats_the_includes_before_it() {
    let low = [("low.yaml", "db: { port: 1 }\nname: low"), ("port.yaml", "port: 1")];
    let old = [("db.yaml", "retries: 3\nport: 2"), ("mid.yaml", "db: { $include: db.yaml }")];
    for own in [
        "db: { $include: [port.yaml, db.yaml] }",
        "$include: low.yaml\ndb: { $include: db.yaml }",
        "$include: [low.yaml, mid.yaml]",
    ] {
        let app = first(&[("app.yaml", own), low[0], low[1], old[0], old[1]]).load().unwrap();
        assert_eq!((app.db.port, app.retries), (2, 3), "{own}");
    }
    let later = first(&[("app.yaml", "$include: [mid.yaml, low.yaml]"), low[0], old[0], old[1]]);
    assert_eq!(later.load().unwrap().db.port, 1);
}

#[test]
fn an_include_that_cannot_be_read_is_one_error_whatever_the_type() {
    for key in ["name", "tags", "db"] {
        let error = first(&[("app.yaml", &format!("{key}: {{ $include: gone.yaml }}"))]).load().unwrap_err();
        assert_eq!(error.diagnostics().len(), 1, "{error}");
    }
}

#[test]
fn an_included_file_has_its_includers_version_unless_it_states_one() {
    let files = |part| [("app.yaml", "_config_version: 2\ndb: { $include: db.yaml }"), ("db.yaml", part)];
    says(&report(first(&files("address: old"))), &["db.address", "unknown key"]);
    assert_eq!(
        first(&files("_config_version: 1\naddress: old")).load().unwrap().db.host.as_deref(),
        Some("old")
    );
}

const PROFILED: [(&str, &str); 3] = [
    (
        "app.yaml",
        "extends: lib/base.yaml\nname: own\ntags: [own]\nprofiles:\n  dev: { tags: [own-dev] }\n  fast: { tags: [fast] }",
    ),
    (
        "lib/base.yaml",
        "_config_version: 1\nprofiles:\n  dev: { name: dev, tags: [base-dev], db: { address: h, cert: a.pem } }",
    ),
    ("top.yaml", "name: top"),
];

#[test]
fn profiles_apply_in_the_order_chosen_over_their_source_and_beneath_the_next() {
    assert_eq!(first(&PROFILED).load().unwrap().tags, ["own"]);
    let chosen = first(&PROFILED).profile("fast").profile("absent?").profile("dev");
    let app = chosen.load().unwrap();
    assert_eq!(app.tags, ["own", "fast", "base-dev", "own-dev"]);
    says(&explain(&app, "name"), &["dev from lib/base.yaml:3:16, over own from app.yaml:2:7"]);
    assert_eq!(
        (app.db.host.as_deref(), app.db.cert.as_deref()),
        (Some("h"), Some(Path::new("/srv/lib/a.pem")))
    );
    assert_eq!(chosen.file("top.yaml").load().unwrap().name, "top");
}

#[test]
fn a_missing_profile_and_a_mistake_in_an_idle_one_are_errors() {
    says(&report(first(&PROFILED).profile("fasst")), &["`fasst`", "`fast`"]);
    says(
        &report(first(&[("app.yaml", "profiles:\n  dev: { retries: often }")])),
        &["retries", "app.yaml:2:19"],
    );
}

#[test]
fn a_profile_can_include_files_and_they_migrate() {
    let files = [
        (
            "app.yaml",
            "_config_version: 1\nprofiles:\n  dev: { db: { $include: db.yaml } }\n  all: { $include: all.yaml }",
        ),
        ("db.yaml", "address: dev"),
        ("all.yaml", "name: all"),
    ];
    assert_eq!(first(&files).load().unwrap().db.host, None);
    let app = first(&files).profile("dev").profile("all").load().unwrap();
    assert_eq!((app.db.host.as_deref(), app.name.as_str()), (Some("dev"), "all"));
}

#[test]
fn keys_that_migrate_out_of_a_profiles_include_stay_in_that_profile() {
    let files = [
        (
            "app.yaml",
            "_config_version: 1\nretries: 1\nprofiles:\n  dev: { db: { $include: db.yaml, port: 2 } }",
        ),
        ("db.yaml", "retries: 3\naddress: dev\nport: 1"),
    ];
    let idle = first(&files).load().unwrap();
    assert_eq!((idle.retries, idle.db.host.as_deref(), idle.db.port), (1, None, 5432));
    says(&first(&files).edit().migrate().preview().err().unwrap().to_string(), &["move them by hand"]);
    let dev = first(&files).profile("dev").load().unwrap();
    assert_eq!((dev.retries, dev.db.host.as_deref(), dev.db.port), (3, Some("dev"), 2));
}

#[test]
fn a_mounted_file_keeps_its_paths_positions_and_migrations() {
    let mounted = |text| among(&[("lib/db.toml", text)]).source(Input::file("lib/db.toml").at("db"));
    let app = mounted("cert = 'a.pem'\naddress = 'old'\nretries = 3").load().unwrap();
    assert_eq!((app.retries, app.db.cert.as_deref()), (3, Some(Path::new("/srv/lib/a.pem"))));
    assert_eq!(explain(&app, "db.host"), "old from lib/db.toml:2:11");
    says(&report(mounted("port = 'high'")), &["db.port", "lib/db.toml:1:8"]);

    let list = first(&[("app.yaml", "tags: [a]"), ("tags.json", "['b']")])
        .source(Input::file("tags.json").at("tags"));
    assert_eq!(list.source(Input::file("gone.yaml").at("db").optional()).load().unwrap().tags, ["a", "b"]);
}

fn pages() -> Input {
    Input::folder("pages").at("pages").body("text")
}

#[test]
fn a_folder_is_a_map_of_its_files() {
    let app = first(&[
        ("app.yaml", "pages: { home: { weight: 1, text: old }, v1.2: { weight: 7 } }"),
        ("pages/home.md", "---\r\nimage: img/a.png\r\n---\r\n\r\nOne.\r\nTwo.\r\n"),
        ("pages/bare.md", "No front matter."),
        ("pages/silent.md", "---\ntext: kept\n---\n\n"),
        ("pages/v1.2.toml", "text = 'data'"),
        ("pages/README.md", "Passed over."),
        ("pages/.draft.md", "Passed over."),
        ("pages/notes.txt", "Passed over."),
        ("pages/old/deep.md", "Passed over."),
    ])
    .source(pages())
    .load()
    .unwrap();
    assert_eq!(
        app.to_masked()["pages"],
        json!({
            "bare": { "text": "No front matter." },
            "home": { "weight": 1, "text": "One.\nTwo.", "image": Path::new("/srv/pages/img/a.png") },
            "silent": { "text": "kept" },
            "v1.2": { "weight": 7, "text": "data" },
        })
    );
    says(&explain(&app, "pages.home.text"), &["pages/home.md:5:1, over old from app.yaml:1:35"]);
}

#[test]
fn front_matter_errors_count_lines_from_the_top_of_the_file() {
    let page = |text, input| among(&[("pages/a.md", text)]).source(input);
    says(&report(page("---\n\nweight: heavy\n---\nText", pages())), &["pages.a.weight", "pages/a.md:3:9"]);
    says(&report(page("---\nweight: 1\nText", pages())), &["never closed", "pages/a.md:1:1"]);
    let lenient = page("---\nauthor: x\n---\nText", pages().unknown(Unknown::Warn)).load().unwrap();
    says(&lenient.warnings()[0].to_string(), &["pages.a.author", "pages/a.md:2:1"]);
    says(&report(among(&[]).source(pages())), &["pages", "does not exist"]);
    assert!(among(&[]).source(pages().optional()).load().unwrap().pages.is_empty());
}

fn tag(name: &str) -> Input {
    Input::value(name, &json!({ "tags": [name] }))
}

#[test]
fn conf_d_layers_its_files_by_name_each_with_its_parents() {
    let files = [
        ("conf.d/20.toml", "extends = '../base.yaml'\ntags = ['20']"),
        ("conf.d/10.yaml", "tags: ['10']"),
        ("conf.d/notes.md", "Passed over."),
        ("base.yaml", "tags: [base]"),
    ];
    let app = among(&files).source(Input::conf_d("conf.d").over(tag("under"))).load().unwrap();
    assert_eq!(app.tags, ["under", "10", "base", "20"]);
}

#[test]
fn an_input_can_mask_its_own_keys_and_lie_over_another() {
    let files = [
        ("app.yaml", "extends: base.yaml\ntags: [own]\ndb: { port: 2, extra: 1 }"),
        ("base.yaml", "tags: [base]\ndb: { port: 1 }"),
    ];
    let input = Input::file("app.yaml").mask("db.port").mask("db.extra").over(tag("between"));
    let app = among(&files).source(input).load().unwrap();
    assert_eq!((app.tags.join(" ").as_str(), app.db.port), ("base between own", 1));
}

/// A file that may ask for `extra.yaml`, has embedded parents, and is tagged with its name if that is new.
struct Preset(&'static str);

#[derive(LayeredConfig)]
struct Header {
    name: Option<String>,
    #[config(default = false)]
    extra: bool,
}

impl Source for Preset {
    fn inputs(&self, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
        let file = Input::file(self.0).mask("extra");
        let extra = file.peek::<Header>(cx).filter(|header| header.extra).map(|_| Input::file("extra.yaml"));
        Ok([file].into_iter().chain(extra).collect())
    }

    fn parents(&self, _: &Input, reference: &str, _: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
        match reference {
            "standard" => Ok(vec![Input::text("the standard preset", Format::Yaml, "name: standard")]),
            _ => Err(format!("there is no preset `{reference}`").into()),
        }
    }

    fn finish(&self, group: &mut Group<'_, '_>) {
        let name = |header: Option<Header>| header?.name;
        match name(group.read()) {
            Some(own) if name(group.read_earlier()).as_ref() == Some(&own) => {
                group.context().warn("name", "repeated")
            }
            Some(own) => group.add(tag(&own)),
            None => {}
        }
    }
}

#[test]
fn a_source_chooses_its_inputs_and_parents_and_extends_its_group() {
    let files = [
        ("a.yaml", "extends: standard\nextra: true"),
        ("extra.yaml", "retries: 3"),
        ("b.yaml", "name: b\nprofiles: { dev: { name: standard } }"),
        ("c.yaml", "extends: fancy"),
    ];
    let both = among(&files).source(Preset("a.yaml")).source(Preset("b.yaml"));
    let app = both.load().unwrap();
    assert_eq!((app.tags.join(" ").as_str(), app.retries), ("standard b", 3));
    says(&explain(&app, "name"), &["over standard from the standard preset:1:7"]);

    let repeated = both.profile("dev").load().unwrap();
    assert_eq!(repeated.tags, ["standard"]);
    says(&repeated.warnings()[0].to_string(), &["repeated", "b.yaml:2:26"]);
    says(&report(among(&files).source(Preset("c.yaml"))), &["no preset `fancy`", "c.yaml:1:10"]);
}
