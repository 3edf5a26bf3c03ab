//! Many reloads under reading threads. It has a process to itself, as it measures that process's memory.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use config_core::LayeredConfig;

#[derive(LayeredConfig)]
#[config(include)]
struct App {
    round: u32,
    copy: u32,
    ballast: String,
}

/// The resident memory in KiB, where the system tells it.
fn resident() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim_end_matches("kB").trim().parse().ok())
}

#[test]
fn ten_thousand_reloads_mix_no_configs_and_keep_memory_flat() {
    let folder = tempfile::tempdir().unwrap();
    // Each round includes a file of a new name, so that anything kept by path would pile up.
    let write = |round: u32| {
        let part = |round: u32| folder.path().join(format!("{round}.json"));
        fs::write(part(round), format!("{{copy: {round}, ballast: '{}'}}", "x".repeat(2000))).unwrap();
        for old in [folder.path().join("app.json"), part(round.wrapping_sub(1))].iter().filter(|_| round > 0)
        {
            fs::remove_file(old).unwrap();
        }
        fs::write(folder.path().join("app.json"), format!("{{round: {round}, $include: '{round}.json'}}"))
            .unwrap();
    };
    write(0);
    let live = App::loader().file(folder.path().join("app.json")).live().unwrap().grace(Default::default());
    let (events, done) = (live.subscribe(), AtomicBool::new(false));
    let read = || {
        let (mut last, mut seen) = (0, 0);
        while !done.load(Ordering::Relaxed) {
            let app = live.get();
            assert!(app.round == app.copy && app.round >= last && app.ballast.len() == 2000);
            seen += usize::from(app.round > last);
            last = app.round;
            thread::sleep(std::time::Duration::from_micros(200));
        }
        seen
    };
    thread::scope(|scope| {
        let readers = [scope.spawn(read), scope.spawn(read), scope.spawn(read)];
        let mut warm = None;
        let all_told = (1..=10_000).all(|round| {
            write(round);
            warm = if round == 1000 { resident() } else { warm };
            let reloaded = if round % 4 == 0 {
                live.set(format!("ballast={}", "y".repeat(2000)))
            } else {
                live.reload()
            };
            reloaded.is_ok() && events.try_recv().is_ok_and(|event| event.affects("copy"))
        });
        let grown = resident().zip(warm).map(|(now, warm)| now.saturating_sub(warm));
        done.store(true, Ordering::Relaxed);
        assert!(all_told && live.get().copy == 10_000);
        assert!(readers.map(|reader| reader.join().unwrap()).iter().all(|seen| *seen > 1));
        println!("resident memory grew by {grown:?} KiB");
        assert!(grown.is_none_or(|grown| grown < 1024), "grew by {grown:?} KiB");
    });
}
