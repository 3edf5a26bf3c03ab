//! `Live`, reloaded on demand.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use config_core::{Context, Event, Input, LayeredConfig, Live, Loader, Secret, Unknown};

use crate::support::says;

/// Longer than any stall of a busy machine. A test that passes never waits it out.
pub const LONG: Duration = Duration::from_secs(60);

#[derive(LayeredConfig)]
#[config(env_prefix = "APP", include, interpolate)]
pub struct App {
    #[config(default = 1, range(min = 1))]
    pub port: u16,
    #[config(default = "default", alias = "title")]
    pub name: String,
    pub tags: Vec<String>,
    pub token: Option<Secret<String>>,
    pub limits: BTreeMap<String, u32>,
}

/// A folder that holds an `app.yaml`.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn with(text: &str) -> Home {
        let home = Home(tempfile::tempdir().unwrap());
        home.write("app.yaml", text);
        home
    }

    pub fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.at(name).parent().unwrap()).unwrap();
        fs::write(self.at(name), text).unwrap();
    }

    /// Writes as a careful editor does: beside the file, then by rename.
    pub fn save(&self, name: &str, text: &str) {
        let beside = format!("{name}.tmp");
        self.write(&beside, text);
        fs::rename(self.at(&beside), self.at(name)).unwrap();
    }

    pub fn loader<T: LayeredConfig>(&self) -> Loader<T> {
        T::loader().cwd(self.0.path()).vars([("HOST", "from the variable")]).optional_file("app.yaml")
    }

    pub fn live(&self) -> Live<App> {
        self.loader().live().unwrap().grace(Duration::ZERO)
    }
}

/// The next event, as text.
#[track_caller]
pub fn next(events: &Receiver<Event>) -> String {
    match events.recv_timeout(LONG).unwrap() {
        Event::Changed(changes) => changes.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "),
        Event::Rejected(error) => error.to_string(),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < LONG, "it never came to pass");
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_snapshot_outlives_a_reload() {
    let home = Home::with("port: 80");
    let live = home.live();
    let old = live.get();
    home.write("app.yaml", "port: 81");
    assert_eq!(live.get().port, 80);
    live.clone().reload().unwrap();
    assert_eq!((old.clone().port, live.get().port), (80, 81));
    says(&live.get().explain("port").unwrap().to_string(), &["81 from app.yaml:1:7"]);
}

#[test]
fn a_bad_edit_keeps_the_last_good_config_and_is_reported_once() {
    let home = Home::with("port: 80");
    let live = home.live();
    let events = live.subscribe();
    home.write("app.yaml", "port: 0\nname: new");
    says(&live.reload().unwrap_err().to_string(), &["port: must be at least 1", "app.yaml:1:7"]);
    assert!(live.reload().is_err() && live.error().is_some());
    assert_eq!((live.get().port, live.get().name.as_str()), (80, "default"));
    home.write("app.yaml", "port: 81");
    live.reload().unwrap();
    says(&next(&events), &["must be at least 1"]);
    assert_eq!(next(&events), "port: 80 -> 81");
    assert!(live.error().is_none());
}

#[test]
fn subscribers_hear_which_keys_changed_and_no_secret() {
    let home = Home::with("token: hunter1\nlimits: {a: 1, b: 2}\ntags: [x]");
    let live = home.live();
    let (events, others) = (live.subscribe(), live.subscribe());
    home.write("app.yaml", "# the same\nlimits: {b: 2, a: 1}\ntags: [x]\ntoken: hunter1");
    live.reload().unwrap();
    home.write(
        "app.yaml",
        "token: hunter2\nlimits: {a: 1, c.d: 3}\ntags: [x, \"\\e[2J\\u009b\"]\nname: ${HOST}",
    );
    live.reload().unwrap();
    let expected = [
        r#"name: "default" -> "${HOST}""#,
        r#"tags: ["x"] -> ["x","\u001b[2J\u{9b}"]"#,
        r#"token: "********" -> "********""#,
        r#"limits."c.d": (unset) -> 3"#,
        "limits.b: 2 -> (unset)",
    ];
    assert_eq!(next(&events), expected.join("; "));
    let event = others.try_recv().unwrap();
    assert!(
        event.affects("limits")
            && event.affects("tags[1]")
            && !event.affects("port")
            && !event.affects("limits.a")
    );
    assert!(!format!("{event:?} {live:?} {:?}", live.get()).contains("hunter"));
    drop(live);
    assert!(events.recv().is_err());
}

#[test]
fn overrides_are_validated_survive_reloads_and_can_be_unset() {
    let home = Home::with("port: 80\ntags: [a]");
    let live = home.live();
    for assignment in ["port=90", "port=91", "tags+=b", "tags+=c", "title=t", "limits.x=1"] {
        live.set(assignment).unwrap();
    }
    for bad in ["port=0", "prot=1", "port", "=1", "name+=x"] {
        assert!(live.set(bad).is_err() && live.error().is_none(), "{bad}");
    }
    home.write("app.yaml", "port: 81\ntags: [z]");
    live.reload().unwrap();
    assert_eq!((live.get().port, live.get().tags.join("")), (91, "zbc".to_owned()));
    assert_eq!(live.overrides(), ["port", "tags", "name", "limits.x"].map(Into::into));

    live.unset("port").unwrap();
    live.unset("port").unwrap();
    live.unset("limits").unwrap();
    assert_eq!((live.get().port, live.get().limits.len()), (81, 0));
    says(&live.unset("prot").unwrap_err().to_string(), &["did you mean `port`?"]);
    live.set("limits={a: 1, b: 2}").unwrap();
    says(&live.unset("limits.a").unwrap_err().to_string(), &["within the override of `limits`"]);
    live.unset("").unwrap();
    assert_eq!((live.get().name.as_str(), live.overrides().len()), ("default", 0));
}

#[test]
fn an_override_that_the_config_needs_cannot_be_unset() {
    let home = Home::with("name: a");
    let live = home.live();
    live.set("name=b").unwrap();
    home.write("app.yaml", "name: ${UNSET}");
    assert!(live.unset("name").is_err());
    live.reload().unwrap();
    assert_eq!(live.get().name, "b");
}

#[test]
fn a_time_to_live_reloads_only_once_it_has_passed() {
    let home = Home::with("port: 80");
    let (sender, heard) = mpsc::channel();
    let loader = home.loader::<App>().on_warning(move |problem| sender.send(problem.to_string()).unwrap());
    let live = loader.unknown(Unknown::Warn).live().unwrap();
    home.write("app.yaml", "port: 81\nstray: 1");
    assert_eq!((live.get_fresh(LONG).port, live.get_fresh(Duration::ZERO).port), (80, 81));
    home.write("app.yaml", "port: 82\nstray: 1");
    eventually(|| live.get_fresh(Duration::from_millis(20)).port == 82);
    home.write("app.yaml", "port: [");
    assert_eq!((live.get_fresh(Duration::ZERO).port, live.get_fresh(Duration::ZERO).port), (82, 82));
    // Nobody subscribes, so the handler hears of the failure, and of each thing once.
    let heard: Vec<String> = heard.try_iter().collect();
    assert!(heard.len() == 2 && heard[0].contains("stray") && heard[1].starts_with("error"), "{heard:?}");
}

#[test]
fn no_prefix_of_a_file_is_believed_while_it_is_written() {
    let new = "port: 8081\ntags:\n  - a\n  - b\nlimits:\n  a: 10\nname: new\n";
    let home = Home::with(&new.replace("8081", "8080"));
    for cut in (0..new.len()).map(Some).chain([None]) {
        home.write("app.yaml", &new.replace("8081", "8080"));
        let live = home.loader::<App>().on_warning(|_| {}).live().unwrap().grace(LONG);
        let events = live.subscribe();
        match cut {
            Some(cut) => home.write("app.yaml", &new[..cut]),
            None => fs::remove_file(home.at("app.yaml")).unwrap(),
        }
        assert_eq!(live.get_fresh(Duration::ZERO).port, 8080, "{cut:?}");
        home.save("app.yaml", new);
        live.reload().unwrap();
        let changes: Vec<_> = events.try_iter().filter(|event| matches!(event, Event::Changed(_))).collect();
        assert!(live.get().port == 8081 && changes.len() == 1, "{cut:?}: {changes:?}");
    }
}

#[test]
fn no_kind_of_source_is_believed_while_it_is_emptied_or_missing() {
    let files =
        [("conf.d/a.yaml", "port: 2\n"), (".env", "APP_NAME=n\n"), ("s/limits.a", "3\n"), ("token", "t\n")];
    for ((name, text), remove) in files.into_iter().flat_map(|file| [(file, false), (file, true)]) {
        let home = Home::with("");
        files.iter().for_each(|(name, text)| home.write(name, text));
        let loader = home.loader::<App>().source(Input::conf_d("conf.d")).source(Input::secrets("s"));
        let loader = loader.vars([("APP_TOKEN_FILE", "token")]).dotenv(".env").env().on_warning(|_| {});
        let live = loader.live().unwrap().grace(LONG);
        let before = live.get().to_revealed();
        if remove {
            fs::remove_file(home.at(name)).unwrap()
        } else {
            home.write(name, "")
        }
        assert_eq!(live.get_fresh(Duration::ZERO).to_revealed(), before, "{name}");
        home.save(name, text);
        live.reload().unwrap();
        assert_eq!(live.get().to_revealed(), before, "{name}");
    }
}

#[test]
fn a_value_that_is_cut_short_is_not_believed_at_once() {
    for (name, text) in [("app.yaml", "name: long"), (".env", "APP_NAME=long\n")] {
        let home = Home::with("");
        home.write(name, text);
        let live = home.loader::<App>().dotenv(".env").env().live().unwrap().grace(LONG);
        home.write(name, text.trim_end().trim_end_matches("ng"));
        assert_eq!(live.get_fresh(Duration::ZERO).name, "long", "{name}");
        home.save(name, text);
        live.reload().unwrap();
    }
}

#[test]
fn a_loss_that_lasts_is_believed() {
    let (home, grace) = (Home::with("port: 80\nname: a\n"), Duration::from_millis(100));
    let live = home.live().grace(grace);
    home.write("app.yaml", "port: 80\n");
    let started = Instant::now();
    live.reload().unwrap();
    assert!(started.elapsed() >= grace && live.get().name == "default");
    fs::remove_file(home.at("app.yaml")).unwrap();
    eventually(|| live.get_fresh(Duration::ZERO).port == 1);
}

#[test]
fn readers_do_not_wait_for_a_reload() {
    struct Gate(std::sync::Barrier);

    #[derive(LayeredConfig)]
    #[config(validate = stall)]
    struct Slow {
        step: u8,
    }

    fn stall(slow: &Slow, cx: &mut Context<'_>) {
        for _ in 0..slow.step * 2 {
            cx.given::<&Gate>().unwrap().0.wait();
        }
    }

    static GATE: Gate = Gate(std::sync::Barrier::new(2));
    let live = Slow::loader().give(&GATE).set("step=0").live().unwrap();
    thread::scope(|scope| {
        scope.spawn(|| live.set("step=1").unwrap());
        GATE.0.wait();
        let seen = (live.get().step, live.get_fresh(Duration::ZERO).step, live.error().is_none());
        GATE.0.wait();
        assert_eq!(seen, (0, 0, true));
    });
    assert_eq!(live.get().step, 1);
}
