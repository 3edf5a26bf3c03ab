//! A load and a reload, beside the peers.

use std::hint::black_box;

use crate::Outcome;
use crate::measure::{Job, compared, median, medians, seconds, table};
use crate::sides::{Load, SIDES, json5_alone, ours};
use crate::work::{FORMATS, Files};

/// Each format in each size, with its label.
pub fn cases() -> impl Iterator<Item = (String, &'static str, usize)> {
    let sizes = |format| [1, 300].map(|kb| (format!("{format}, {kb} KB"), format, kb * 1000));
    FORMATS.into_iter().flat_map(sizes)
}

pub fn columns(more: &[&'static str]) -> Vec<&'static str> {
    [&["Work"], &SIDES.map(|side| side.name)[..], more].concat()
}

/// A job for each side that reads the files' format, once all are known to give the same values.
fn jobs(files: &Files) -> Outcome<Vec<Option<Job<'_>>>> {
    let expected = (SIDES[0].load)(files)?.values();
    for side in SIDES.iter().filter(|side| side.reads(files.format())) {
        if (side.load)(files)?.values() != expected {
            return Err(format!("{} gives other values in {}", side.name, files.format()).into());
        }
    }
    Ok(SIDES.iter().map(|side| side.reads(files.format()).then(|| job(side.load, files))).collect())
}

fn job(load: Load, files: &Files) -> Job<'_> {
    Box::new(move || drop(black_box(load(files))))
}

fn row(label: &str, jobs: Vec<Option<Job<'_>>>) {
    let present: Vec<bool> = jobs.iter().map(Option::is_some).collect();
    let mut times = medians(&mut jobs.into_iter().flatten().collect::<Vec<_>>()).into_iter();
    let figures: Vec<_> =
        present.into_iter().map(|present| Some(present.then(|| times.next())??.as_secs_f64())).collect();
    compared(label, &figures, seconds);
}

/// Defaults, two files and five variables.
pub fn times() -> Outcome {
    table("Load", &columns(&["json5 alone"]));
    let folder = tempfile::tempdir()?;
    for (label, format, size) in cases() {
        let files = Files::write(folder.path(), format, size)?;
        let mut jobs = jobs(&files)?;
        jobs.push((format == "json5").then(|| job(json5_alone, &files)));
        row(&label, jobs);
    }
    Ok(())
}

/// A small overlay changes over a large base. The peers load everything again.
pub fn reload() -> Outcome {
    table("Reload after the overlay changes", &columns(&[]));
    let folder = tempfile::tempdir()?;
    for format in FORMATS {
        let files = &Files::write(folder.path(), format, 300_000)?;
        let live = &ours::loader(files).live()?;
        let mut jobs = jobs(files)?;
        // Our side alone pays for writing the overlay.
        let mut workers = 0;
        jobs[0] = Some(Box::new(move || {
            workers = workers % 9 + 1;
            let reloaded = files.write_overlay(workers).is_ok() && live.reload().is_ok();
            assert!(reloaded && live.get().server.workers == workers);
        }));
        row(&format!("{format}, 300 KB"), jobs);
    }
    let live = ours::loader(&Files::write(folder.path(), "yaml", 1000)?).live()?;
    let reads = median(|| (0..100_000).for_each(|_| _ = black_box(black_box(&live).get().server.workers)));
    println!("\nReading a live snapshot: {:.1} ns", reads.as_secs_f64() * 1e4);
    Ok(())
}

/// Loads about 3 MB in files of one size.
pub fn repeat(name: &str, format: &str, size: usize) -> Outcome {
    let side = SIDES.iter().find(|side| side.name == name).ok_or("no such side")?;
    let folder = tempfile::tempdir()?;
    let files = Files::write(folder.path(), format, size)?;
    (0..3_000_000 / size).try_for_each(|_| (side.load)(&files).map(drop))
}
