//! The thread that reloads when files change.
//!
//! The files' stamps decide whether to reload. Notifications only say when to look, so one that is lost, or a file
//! system that sends none, delays a reload by [`POLL`] at most.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::reload::Shared;
use super::stamp::{Stamp, stamps};
use crate::LayeredConfig;
use crate::world::lock;

const POLL: Duration = Duration::from_secs(1);
/// How long the files must rest before they are read, so that the steps of one save make one reload.
const REST: Duration = Duration::from_millis(30);
/// The coarsest file times: two writes this close together may leave the same stamp.
const TICK: Duration = Duration::from_secs(2);

pub(super) fn run<T: LayeredConfig>(shared: &Weak<Shared<T>>) {
    let touched = || shared.upgrade().map(|shared| lock(&shared.state).touched.clone());
    let (wake, woken) = mpsc::sync_channel(1);
    while let Some(paths) = touched() {
        // Both come before the read, so that no change falls between. A new path makes another round.
        let _notifier = notifier(&paths, wake.clone());
        let seen = at_rest(&paths);
        let is_recent =
            |stamp: &Stamp| stamp.modified.is_some_and(|at| at.elapsed().is_ok_and(|age| age < TICK));
        let unsure_since = seen.iter().flatten().any(is_recent).then(Instant::now);
        shared.upgrade().inspect(|shared| shared.reload_unattended());
        while touched().as_ref() == Some(&paths)
            && stamps(&paths) == seen
            && unsure_since.is_none_or(|since| since.elapsed() < TICK)
        {
            // The pause keeps a busy neighbour, such as a log, from making this spin.
            if woken.recv_timeout(POLL).is_ok() {
                thread::sleep(REST);
            }
        }
    }
}

/// The stamps once they stop changing, or after [`POLL`] if they do not.
fn at_rest(paths: &[PathBuf]) -> Vec<Option<Stamp>> {
    let (started, mut seen) = (Instant::now(), stamps(paths));
    loop {
        thread::sleep(REST);
        if std::mem::replace(&mut seen, stamps(paths)) == seen || started.elapsed() > POLL {
            return seen;
        }
    }
}

/// Watches folders, as a watch on a file is lost when the file is replaced.
fn notifier(paths: &[PathBuf], wake: SyncSender<()>) -> Option<RecommendedWatcher> {
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(move |_| wake.try_send(()).unwrap_or_default(), config).ok()?;
    let ends = paths.iter().flat_map(|path| [std::path::absolute(path), path.canonicalize()]).flatten();
    let nearest = |path: PathBuf| path.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned);
    for folder in ends.filter_map(nearest).collect::<BTreeSet<_>>() {
        // Polling covers a folder that cannot be watched.
        drop(watcher.watch(&folder, RecursiveMode::NonRecursive));
    }
    Some(watcher)
}
