//! Closes the gap that opens where the lines between two blank ones are taken out.

use std::collections::HashMap;
use std::ops::Range;

use super::Editor;
use super::lines::{Lines, deletion};

/// Blank lines in a row, and the lines around them. There is no line before the start of a text, nor after its end.
struct Gap<'t> {
    before: Option<&'t str>,
    blanks: Vec<Range<usize>>,
    after: Option<&'t str>,
}

fn gaps(lines: Lines<'_>) -> Vec<Gap<'_>> {
    let (mut found, mut before, mut blanks, mut start) = (Vec::new(), None, Vec::new(), 0);
    while start < lines.text.len() {
        let range = start..lines.next(start);
        start = range.end;
        match lines.text[range.clone()].trim() {
            "" => blanks.push(range),
            line => {
                found.push(Gap { before, blanks: std::mem::take(&mut blanks), after: Some(line) });
                before = Some(line);
            }
        }
    }
    found.push(Gap { before, blanks, after: None });
    found.retain(|gap| !gap.blanks.is_empty());
    found
}

impl Editor {
    /// Narrows each gap to one line, or to none at either end of the text, unless it was wider in the `old` text.
    pub fn close_gaps(&mut self, old: &str) {
        let (mut below, mut above) = (HashMap::new(), HashMap::new());
        for gap in gaps(self.dialect.lines(old)) {
            for widest in [below.entry(gap.before).or_insert(0), above.entry(gap.after).or_insert(0)] {
                *widest = gap.blanks.len().max(*widest);
            }
        }
        let mut splices = Vec::new();
        for gap in gaps(self.lines()) {
            let [below, above] = [below.get(&gap.before), above.get(&gap.after)].map(|it| *it.unwrap_or(&0));
            let kept = match (gap.before, gap.after) {
                (None, _) => below,
                (_, None) => above,
                _ => below.max(above).max(1),
            };
            splices.extend(gap.blanks.into_iter().skip(kept).map(deletion));
        }
        if !splices.is_empty() {
            // If some of those lines are part of a value, they all stay.
            drop(self.adopt(splices, &self.root.data.clone()));
        }
    }
}
