//! `set`, `unset` and `migrate`.

use std::io::Write;

use super::print;
use crate::layer::Place;
use crate::report::escape;
use crate::{Edit, Error, Outcome};

/// Makes an edit and says where. It never repeats a value, which may be a secret.
pub(super) fn commit(edit: Edit<'_>) -> Result<(), Error> {
    report(&edit.commit()?, "nothing changed")
}

pub(super) fn migrate(edit: Edit<'_>, dry_run: bool) -> Result<(), Error> {
    let edit = edit.migrate();
    let outcome = if dry_run { edit.preview() } else { edit.commit() }?;
    print(&outcome.diff())?;
    if dry_run && !outcome.files().is_empty() {
        notes(&outcome);
        return Ok(());
    }
    report(&outcome, "nothing to migrate")
}

fn report(outcome: &Outcome, otherwise: &str) -> Result<(), Error> {
    let wrote =
        |file: &&std::path::Path| format!("wrote {}\n", escape(&Place::File(file.into()).to_string()));
    let written: String = outcome.files().iter().map(wrote).collect();
    notes(outcome);
    print(if written.is_empty() { otherwise } else { &written })
}

fn notes(outcome: &Outcome) {
    for note in outcome.notes() {
        // A closed stderr must not fail an edit that was made.
        let _ = writeln!(std::io::stderr(), "note: {}", escape(note));
    }
}
