//! Everything else that the library does, on an input and on one ten times as large.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use config_core::{Input, LayeredConfig, Loader, Migration};

use crate::Outcome;
use crate::measure::{Job, compared, medians, seconds, table};

#[derive(LayeredConfig)]
#[config(env_prefix = "FLEET", include, version = 2, migrate(to = 2, with = hosts_by_name))]
struct Fleet {
    name: Option<String>,
    hosts: BTreeMap<String, Host>,
    #[merge(by = "id")]
    racks: Vec<Host>,
    #[merge(concat(unique))]
    tags: Vec<String>,
}

#[derive(LayeredConfig)]
struct Host {
    id: Option<String>,
    #[config(default = 22)]
    port: u16,
    notes: Option<String>,
}

fn hosts_by_name(file: &mut Migration<'_>) {
    for name in file.keys("machines").unwrap_or_default() {
        file.rename(
            config_core::KeyPath::from("machines").join(&name),
            config_core::KeyPath::from("hosts").join(&name),
        );
    }
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn hosts(count: usize, port: &str) -> String {
    format!("hosts:\n{}", lines(count, |n| format!("  host{n}:  # rack {}\n    port: {port}", n / 40)))
}

/// A loader over files with these texts.
fn over(folder: &Path, texts: &[String]) -> Outcome<Loader<Fleet>> {
    texts.iter().enumerate().try_fold(Fleet::loader(), |loader, (number, text)| {
        let path = folder.join(format!("{number}.yaml"));
        std::fs::write(&path, text)?;
        Ok(loader.file(path))
    })
}

/// A job that loads, once it is known to have the expected outcome.
fn loads(loader: Loader<Fleet>, valid: bool) -> Outcome<Job<'static>> {
    if loader.load().is_ok() != valid {
        return Err(format!("unexpected outcome: {:?}", loader.load().err()).into());
    }
    Ok(Box::new(move || drop(black_box(loader.load().map_err(|error| error.to_string())))))
}

/// What it does, the smaller count, and how to set it up in a folder.
type Case = (&'static str, usize, fn(&Path, usize) -> Outcome<Job<'static>>);

const CASES: [Case; 13] = [
    ("a prefix among N variables", 1000, |_, count| {
        let vars = (0..count).map(|n| (format!("OTHER_{n}"), "value".to_owned()));
        loads(Fleet::loader().vars(vars.chain([("FLEET_NAME".to_owned(), "a".to_owned())])).env(), true)
    }),
    ("N prefixed variables", 100, |_, count| {
        loads(Fleet::loader().vars((0..count).map(|n| (format!("FLEET_HOSTS__H{n}__PORT"), "1"))).env(), true)
    }),
    ("two maps of N keys merged", 1000, |folder, count| {
        loads(over(folder, &[hosts(count, "1"), hosts(count, "2")])?, true)
    }),
    ("two lists of N merged `by`", 1000, |folder, count| {
        let racks = format!("racks:\n{}", lines(count, |n| format!("- id: r{n}")));
        loads(over(folder, &[racks.clone(), racks])?, true)
    }),
    ("two lists of N, `unique`", 1000, |folder, count| {
        let tags = format!("tags:\n{}", lines(count, |n| format!("- t{n}")));
        loads(over(folder, &[tags.clone(), tags])?, true)
    }),
    ("`explain` of N keys", 1000, |folder, count| {
        let loader = over(folder, &[hosts(count, "1")])?;
        Ok(Box::new(move || {
            drop(black_box(loader.load().and_then(|fleet| fleet.explain("")).map(|all| all.to_string())))
        }))
    }),
    ("N errors, printed", 1000, |folder, count| loads(over(folder, &[hosts(count, "high")])?, false)),
    ("N errors on one line", 1000, |folder, count| {
        loads(
            over(
                folder,
                &[format!(
                    "hosts: {{{}}}",
                    lines(count, |n| format!("h{n}: {{port: é}},")).replace('\n', " ")
                )],
            )?,
            false,
        )
    }),
    ("N duplicate keys", 1000, |folder, count| {
        loads(over(folder, &[lines(count, |_| "name: a".to_owned())])?, false)
    }),
    ("a migration that moves N keys", 100, |folder, count| {
        loads(over(folder, &[hosts(count, "1").replace("hosts:", "_config_version: 1\nmachines:")])?, true)
    }),
    ("N includes", 10, |folder, count| {
        (0..count).try_for_each(|n| {
            std::fs::write(folder.join(format!("part{n}.yaml")), format!("host{n}: {{port: 1}}"))
        })?;
        loads(
            over(
                folder,
                &[format!("hosts:\n  $include:\n{}", lines(count, |n| format!("  - part{n}.yaml")))],
            )?,
            true,
        )
    }),
    ("a folder of N Markdown files", 100, |folder, count| {
        (0..count).try_for_each(|n| {
            std::fs::write(folder.join(format!("host{n}.md")), "---\nport: 1\n---\nBy the window.\n")
        })?;
        loads(Fleet::loader().source(Input::folder(folder).at("hosts").body("notes")), true)
    }),
    ("an edit of a file of N keys, unwritten", 500, |folder, count| {
        let loader = over(folder, &[format!("_config_version: 2\n{}", hosts(count, "1"))])?;
        Ok(Box::new(move || assert!(loader.edit().set("hosts.host7.port", "2").preview().is_ok())))
    }),
];

/// Prints one figure of each case at both sizes.
pub fn report(
    title: &str,
    measure: impl Fn(&mut [Job<'static>]) -> Vec<f64>,
    show: impl Fn(f64) -> String,
) -> Outcome {
    table(&format!("{title} at ten times the input"), &["Work", "At N", "At 10 N"]);
    for (label, count, set_up) in CASES {
        let (small, large) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let figures = measure(&mut [set_up(small.path(), count)?, set_up(large.path(), count * 10)?]);
        compared(&format!("{label}, N = {count}"), &figures.into_iter().map(Some).collect::<Vec<_>>(), &show);
    }
    Ok(())
}

pub fn times() -> Outcome {
    report("Time", |jobs| medians(jobs).iter().map(Duration::as_secs_f64).collect(), seconds)
}
