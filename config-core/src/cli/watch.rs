//! `watch`.

use std::io::{self, Write};

use super::print;
use crate::report::to_stderr;
use crate::{Diagnostic, Error, Event, LayeredConfig, Loader};

pub(super) fn run<T: LayeredConfig + Send + Sync + 'static>(loader: Loader<T>) -> Result<(), Error> {
    let live = loader.live()?;
    let events = live.subscribe();
    live.watch()?;
    drop(writeln!(io::stderr(), "watching for changes; press Ctrl-C to stop"));
    for event in events {
        match event {
            Event::Changed(changes) => changes.iter().try_for_each(|change| print(&change.to_string()))?,
            Event::Rejected(error) => {
                to_stderr(error.diagnostics());
                to_stderr(&[Diagnostic::warning("the last good configuration stays in place")]);
            }
        }
    }
    Ok(())
}
