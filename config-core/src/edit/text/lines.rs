//! Lines, comments and splices. LF, CRLF and CR end a line.

use std::ops::Range;

const BREAKS: [char; 2] = ['\n', '\r'];
const SPACES: [char; 2] = [' ', '\t'];

/// A range of a text and what replaces it. Its `\n` stands for the line end in use there.
pub(super) type Splice = (Range<usize>, String);

pub(super) fn insertion(at: usize, text: String) -> Splice {
    (at..at, text)
}

pub(super) fn deletion(range: Range<usize>) -> Splice {
    (range, String::new())
}

/// A text, and the mark that starts a comment in it.
#[derive(Clone, Copy)]
pub(super) struct Lines<'t> {
    pub text: &'t str,
    pub comment: &'static str,
}

impl<'t> Lines<'t> {
    pub fn start(self, at: usize) -> usize {
        self.text[..at].rfind(BREAKS).map_or(0, |found| found + 1)
    }

    /// The end of the line, before its line break.
    pub fn end(self, at: usize) -> usize {
        self.text[at..].find(BREAKS).map_or(self.text.len(), |found| at + found)
    }

    /// The start of the next line, or the end of the text.
    pub fn next(self, at: usize) -> usize {
        let end = self.end(at);
        (end + 1 + usize::from(self.text[end..].starts_with("\r\n"))).min(self.text.len())
    }

    /// The end of the line before the one that starts at `start`.
    pub fn previous_end(self, start: usize) -> usize {
        start.saturating_sub(1 + usize::from(self.text[..start].ends_with("\r\n")))
    }

    pub fn column(self, at: usize) -> usize {
        at - self.start(at)
    }

    pub fn skip_spaces(self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches(SPACES).len()
    }

    pub fn skip_spaces_back(self, at: usize) -> usize {
        self.text[..at].trim_end_matches(SPACES).len()
    }

    /// The spaces that open the line.
    pub fn indent(self, at: usize) -> &'t str {
        let start = self.start(at);
        &self.text[start..self.skip_spaces(start)]
    }

    pub fn opens_line(self, at: usize) -> bool {
        let before = self.skip_spaces_back(at);
        before == 0 || self.text[..before].ends_with(BREAKS)
    }

    pub fn spans_lines(self, range: Range<usize>) -> bool {
        self.text[range].contains(BREAKS)
    }

    /// Skips spaces and comments, up to a line break or anything else.
    pub fn skip_comments(self, at: usize) -> usize {
        let mut at = self.skip_spaces(at);
        while self.comment == "//" && self.text[at..].starts_with("/*") {
            let close = self.text[at + 2..].find("*/");
            at = close.map_or(self.text.len(), |close| self.skip_spaces(at + close + 4));
        }
        if self.text[at..].starts_with(self.comment) { self.end(at) } else { at }
    }

    /// The end of the line, if only spaces and comments lead there.
    pub fn closes_line(self, at: usize) -> Option<usize> {
        let at = self.skip_comments(at);
        (at == self.text.len() || self.text[at..].starts_with(BREAKS)).then_some(at)
    }

    /// The next byte that is not a space, a line break or part of a comment.
    pub fn skip_blank(self, mut at: usize) -> usize {
        loop {
            at = self.skip_comments(at);
            if !self.text[at..].starts_with(BREAKS) {
                return at;
            }
            at += 1;
        }
    }

    /// The byte after `mark`, if that is the next thing from `at`.
    pub fn after(self, at: usize, mark: char) -> Option<usize> {
        let at = self.skip_blank(at);
        self.text[at..].starts_with(mark).then_some(at + 1)
    }

    /// The end of the comment lines that open the text.
    pub fn heading(self) -> usize {
        let mut end = 0;
        while let Some(line_end) = self.closes_line(end).filter(|line_end| self.skip_spaces(end) < *line_end)
        {
            end = self.next(line_end);
        }
        end
    }

    /// The comment lines right above the line of `at`, none before `floor`. Those indented further are about what
    /// comes before.
    pub fn comments_above(self, at: usize, floor: usize) -> Range<usize> {
        let end = self.start(at);
        let mut start = end;
        while start > floor {
            let line_end = self.previous_end(start);
            let closes_block =
                self.comment == "//" && self.text[..line_end].trim_end_matches(SPACES).ends_with("*/");
            let block = closes_block.then(|| self.text[floor.min(line_end)..line_end].rfind("/*")).flatten();
            let above = self.start(block.map_or(line_end, |open| floor + open));
            let is_comment = self.skip_spaces(above) < line_end && self.closes_line(above) == Some(line_end);
            if above < floor || !is_comment || self.indent(above).len() > self.indent(at).len() {
                break;
            }
            start = above;
        }
        start..end
    }

    /// The line break that ends the line of `at`, or else the one before it.
    pub fn line_break(self, at: usize) -> &'t str {
        let (end, start) = (self.end(at), self.start(at));
        match (&self.text[end..self.next(at)], &self.text[self.previous_end(start)..start]) {
            ("", "") => "\n",
            ("", before) => before,
            (own, _) => own,
        }
    }

    /// Adds `lines` after the last line of the text.
    pub fn append(self, lines: &str) -> Splice {
        let open = !self.text.is_empty() && !self.text.ends_with(BREAKS);
        insertion(self.text.len(), format!("{}{lines}\n", if open { "\n" } else { "" }))
    }

    /// The text with `splices` made. Where two overlap, the later one starts after the earlier.
    pub fn spliced(self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|(range, _)| range.start);
        let mut result = String::with_capacity(self.text.len() + 64);
        let mut done = 0;
        for (range, new) in splices {
            result.push_str(&self.text[done..range.start.max(done)]);
            result.push_str(&new.replace('\n', self.line_break(range.start)));
            done = done.max(range.end);
        }
        result + &self.text[done..]
    }
}

/// `text` with `\n` for each line break, and `new` in place of up to `old` spaces at the start of each line but the first.
pub(super) fn reindent(text: &str, old: usize, new: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let mut lines = text.split(BREAKS);
    let mut result = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let rest = &line[old.min(line.len() - line.trim_start_matches(SPACES).len())..];
        result.extend(["\n", if rest.is_empty() { "" } else { new }, rest]);
    }
    result
}
