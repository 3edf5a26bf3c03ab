//! What an edit changes.

use std::fmt::{self, Write};
use std::path::Path;
use std::sync::Arc;

use similar::{Algorithm, DiffTag};

use super::disk::Replacement;
use super::draft::Draft;
use super::session::Reads;
use crate::document::{Document, decode};
use crate::layer::Place;
use crate::load::Stack;
use crate::migrate::VERSION_KEY;
use crate::report::{MASK, Shown, escape};
use crate::world::dotenv::statements;

/// The lines that a diff shows around each change.
const CONTEXT: usize = 2;

/// What an [`Edit`](super::Edit) changed, or would change.
pub struct Outcome {
    drafts: Vec<Draft>,
    notes: Vec<String>,
    /// The sources before and after.
    stacks: [Arc<Stack>; 2],
    reads: Reads,
    backups: usize,
}

impl Outcome {
    pub(super) fn new(
        drafts: Vec<Draft>,
        notes: Vec<String>,
        stacks: [Arc<Stack>; 2],
        reads: Reads,
        backups: usize,
    ) -> Outcome {
        let mut outcome = Outcome { drafts, notes, stacks, reads, backups };
        for draft in &outcome.drafts {
            if draft.private && super::disk::is_open_to_others(&outcome.stacks[0].world.locate(&draft.path)) {
                let file = Place::File(draft.path.clone());
                outcome
                    .notes
                    .push(format!("{file} holds a secret now, so other users lose their access to it"));
            }
        }
        outcome
    }

    /// The files that change. There are none if the config already says what was asked.
    pub fn files(&self) -> Vec<&Path> {
        self.drafts.iter().map(|draft| draft.path.as_path()).collect()
    }

    /// What the user should hear, such as that a variable wins over the key that was set.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A unified diff of the files. It shows keys, and values at declared keys that are not secret; the rest is masked.
    pub fn diff(&self) -> String {
        let shown = self.stacks.each_ref().map(|stack| (self.reads.trace)(stack).shown);
        let mut diff = String::new();
        for draft in &self.drafts {
            let texts = [decode(draft.old.clone().unwrap_or_default()).0, draft.text.clone()];
            let masked = [0, 1].map(|side| match draft.is_dotenv {
                true => mask_dotenv(&texts[side]),
                false => mask(&self.stacks[side], &shown[side], &draft.path, &texts[side]),
            });
            let name = Place::File(draft.path.clone()).to_string();
            let _ = writeln!(diff, "--- {0}\n+++ {0}", escape(&name));
            hunks(
                &mut diff,
                texts.each_ref().map(|text| lines(text)),
                masked.each_ref().map(|text| lines(text)),
            );
        }
        diff
    }

    pub(super) fn replacements(&self) -> Vec<Replacement> {
        let replacement = |draft: &Draft| Replacement {
            path: self.stacks[0].world.locate(&draft.path),
            old: draft.old.clone(),
            new: draft.bytes(),
            backups: if draft.is_dotenv { 0 } else { self.backups.max(draft.is_migrated.into()) },
            private: draft.private,
        };
        self.drafts.iter().map(replacement).collect()
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome").field("files", &self.files()).field("notes", &self.notes).finish()
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().flat_map(|line| line.split('\r')).collect()
}

/// Compares the real lines of two texts, and prints the masked ones.
fn hunks(diff: &mut String, [old, new]: [Vec<&str>; 2], masked: [Vec<&str>; 2]) {
    for group in similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT)
    {
        let (Some(first), Some(last)) = (group.first(), group.last()) else { continue };
        let extent =
            |start: usize, end: usize| format!("{},{}", start + usize::from(end > start), end - start);
        let (old, new) = (
            extent(first.old_range().start, last.old_range().end),
            extent(first.new_range().start, last.new_range().end),
        );
        let _ = writeln!(diff, "@@ -{old} +{new} @@");
        for (tag, old, new) in group.iter().map(similar::DiffOp::as_tag_tuple) {
            let parts = if tag == DiffTag::Equal {
                [(' ', 0, 0..0), (' ', 1, new)]
            } else {
                [('-', 0, old), ('+', 1, new)]
            };
            for (sign, side, range) in parts {
                for line in masked[side].get(range).unwrap_or_default() {
                    let _ = writeln!(diff, "{sign}{}", escape(&line.replace('\t', "    ")));
                }
            }
        }
    }
}

/// The text of a config file, masked as a quoted source line is.
fn mask(stack: &Stack, shown: &Shown, path: &Path, text: &str) -> String {
    let mut found = None;
    stack.each_layer(&mut |layer| {
        found = found.or(Some(layer).filter(|it| it.file() == Some(path) && it.document.source() == text))
    });
    let Some((layer, format)) = found.and_then(|layer| Some((layer, layer.format?))) else {
        return mask_lines(text);
    };
    // Migration takes old keys out of the layer's document, and they are worth seeing.
    let written = Arc::new(Document::parse(text.to_owned(), format, stack.world.limits()));
    let mut shown = shown.for_copy(&layer.document, &written);
    if let Some(version) = written.get(written.root, VERSION_KEY).filter(|_| layer.history.stated.is_some()) {
        shown.note(&written, version, true);
    }
    shown.mask(&written, 0..text.len())
}

/// The text of a `.env` file, with only its names left.
fn mask_dotenv(text: &str) -> String {
    let (mut masked, mut done) = (String::new(), 0);
    for found in statements(text) {
        let (range, Some(assignment)) = found else { continue };
        if assignment.value.is_some_and(|value| !value.is_empty() && !value.starts_with('=')) {
            masked.extend([
                &mask_lines(&text[done..range.start]),
                &text[range.start..assignment.value_range.start],
            ]);
            done = assignment.value_range.start;
        }
    }
    masked + &mask_lines(&text[done..])
}

fn mask_lines(text: &str) -> String {
    let mask = |line: &str| {
        let content = line.trim_end_matches(['\n', '\r']);
        [if content.trim().is_empty() { "" } else { MASK }, &line[content.len()..]].concat()
    };
    text.split_inclusive(['\n', '\r']).map(mask).collect()
}
