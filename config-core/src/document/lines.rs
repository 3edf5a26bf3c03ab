//! Lines and columns, counted when the first one is asked for.

use std::ops::Range;

use super::Document;

/// The most bytes that are counted to find one column, so that many errors on one long line stay cheap.
const BLOCK: usize = 256;

#[derive(Debug, Clone)]
pub(super) struct Lines {
    starts: Vec<u32>,
    /// How many characters come before each block of the text.
    blocks: Vec<u32>,
}

fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !matches!(byte, 0x80..0xc0)).count()
}

impl Lines {
    fn new(bytes: &[u8]) -> Lines {
        let ends_line =
            |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let after_ends = (0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at as u32 + 1);
        let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
            *total += characters(block) as u32;
            Some(*total)
        });
        Lines {
            starts: std::iter::once(0).chain(after_ends).collect(),
            blocks: std::iter::once(0).chain(totals).collect(),
        }
    }
}

impl Document {
    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(self.text.as_bytes()))
    }

    /// The line that holds a byte, counted from 1, and its range without the line end.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = &self.lines().starts;
        let line = starts.partition_point(|&start| start as usize <= offset);
        let start = starts[line - 1] as usize;
        let next = starts.get(line).map_or(self.text.len(), |&next| next as usize);
        (line, start..start + self.text[start..next].trim_end_matches(['\n', '\r']).len())
    }

    /// The line and column of a byte, both counted from 1, the column in characters.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let before = |at: usize| {
            self.lines().blocks[at / BLOCK] as usize + characters(&self.text.as_bytes()[at - at % BLOCK..at])
        };
        let offset = offset.min(self.text.len());
        let (line, range) = self.line_at(offset);
        (line, before(offset) - before(range.start) + 1)
    }
}
