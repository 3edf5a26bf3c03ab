//! `.env` files, read as python-dotenv 1.2.5 reads them.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{Var, World};
use crate::document::{Document, decode};
use crate::layer::{Origin, Place};
use crate::report::Diagnostic;

/// One `NAME=value`, or a bare `NAME`.
pub(crate) struct Assignment<'t> {
    pub(crate) name: &'t str,
    /// The value with quotes and escapes decoded, and `${VAR}` as written.
    pub(crate) value: Option<String>,
    /// The bytes of the value, its quotes included.
    pub(crate) value_range: Range<usize>,
}

/// A statement: its bytes from the first word to the end of its last line, and what it assigns unless it is malformed.
pub(crate) type Statement<'t> = (Range<usize>, Option<Assignment<'t>>);

/// Every statement of a file. Blank lines and comments are not statements.
pub(crate) fn statements(text: &str) -> Vec<Statement<'_>> {
    let mut cursor = Cursor { text, at: 0 };
    let mut found = Vec::new();
    loop {
        cursor.skip(char::is_whitespace);
        let start = cursor.at;
        if cursor.rest().is_empty() {
            return found;
        }
        let comment = cursor.rest().starts_with('#');
        let assignment = if comment { None } else { cursor.assignment() };
        cursor.skip(|c| !ends_line(c));
        if !comment {
            found.push((start..cursor.at, assignment));
        }
    }
}

fn ends_line(c: char) -> bool {
    c == '\n' || c == '\r'
}

fn is_space(c: char) -> bool {
    c.is_whitespace() && !ends_line(c)
}

struct Cursor<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Cursor<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn skip(&mut self, test: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn assignment(&mut self) -> Option<Assignment<'t>> {
        if self.rest().strip_prefix("export").is_some_and(|rest| rest.starts_with(is_space)) {
            self.at += "export".len();
            self.skip(is_space);
        }
        let name = match self.rest().strip_prefix('\'') {
            Some(rest) => {
                rest.split_once('\'').map(|(name, _)| name).inspect(|name| self.at += name.len() + 2)?
            }
            None => self.skip(|c| c != '=' && c != '#' && !c.is_whitespace()),
        };
        self.skip(is_space);
        let mut assignment = Assignment { name, value: None, value_range: self.at..self.at };
        if self.rest().starts_with('=') {
            self.at += 1;
            let after_equals = self.at;
            let comment = !self.skip(is_space).is_empty() && self.rest().starts_with('#');
            let start = if comment { after_equals } else { self.at };
            assignment.value = Some(if comment { String::new() } else { self.value()? });
            assignment.value_range = start..if comment { start } else { self.at };
        }
        self.skip(is_space);
        let ended = self.rest().chars().next().is_none_or(|c| c == '#' || ends_line(c));
        (ended && !name.is_empty()).then_some(assignment)
    }

    fn value(&mut self) -> Option<String> {
        let rest = self.rest();
        let Some(quote) = rest.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
            let line = rest.split(ends_line).next().unwrap_or_default();
            let comment = line.match_indices('#').find(|(at, _)| line[..*at].ends_with(char::is_whitespace));
            let value = line[..comment.map_or(line.len(), |(at, _)| at)].trim_end();
            self.at += value.len();
            return Some(value.to_owned());
        };
        let mut value = String::new();
        let mut chars = rest.char_indices().skip(1).peekable();
        loop {
            match chars.next()? {
                (at, c) if c == quote => {
                    self.at += at + 1;
                    return Some(value);
                }
                (_, '\\') => match (chars.next()?.1, quote) {
                    (c @ ('\\' | '\''), _) | (c @ '"', '"') => value.push(c),
                    (c @ ('a' | 'b' | 't' | 'n' | 'v' | 'f' | 'r'), '"') => {
                        value.extend("abtnvfr".find(c).map(|offset| char::from(7 + offset as u8)));
                    }
                    ('\r', _) => {
                        chars.next_if(|&(_, c)| c == '\n');
                        value.push_str("\\\n");
                    }
                    (c, _) => value.extend(['\\', c]),
                },
                (_, '\r') => {
                    chars.next_if(|&(_, c)| c == '\n');
                    value.push('\n');
                }
                (_, c) => value.push(c),
            }
        }
    }
}

/// Replaces `${NAME}` and `${NAME:-default}`. An unset name without a default gives nothing.
/// `budget` is the bytes that replacements may still add.
fn expand(value: &str, lookup: impl Fn(&str) -> Option<String>, budget: &mut usize) -> Option<String> {
    let mut expanded = String::new();
    let mut rest = value;
    while let Some((before, after)) = rest.split_once("${") {
        expanded.push_str(before);
        let (name, tail) = after.split_at(after.find([':', '}']).unwrap_or(after.len()));
        let closed =
            if tail.starts_with(":-") || tail.starts_with('}') { tail.split_once('}') } else { None };
        if let Some((default, next)) = closed {
            let text = lookup(name).unwrap_or_else(|| default.get(2..).unwrap_or_default().to_owned());
            *budget = budget.checked_sub(text.len())?;
            expanded.push_str(&text);
            rest = next;
        } else {
            let literal = if tail.starts_with(":-") { after } else { name };
            expanded.extend(["${", literal]);
            rest = &after[literal.len()..];
        }
    }
    Some(expanded + rest)
}

impl World {
    /// Adds the variables of a `.env` file, if it exists. With `wins` they beat those already set.
    pub(crate) fn add_dotenv(&self, path: &Path, wins: bool, problems: &mut Vec<Diagnostic>) {
        let (text, flaw) = match self.read(path) {
            Ok(bytes) => decode(bytes),
            // A folder of this name is a Python environment, which python-dotenv passes over too.
            Err(error) if error.kind() == ErrorKind::NotFound || self.is_folder(path) == Some(true) => return,
            Err(error) => return problems.push(Diagnostic::unreadable(Place::File(path.into()), &error)),
        };
        let lines = Document::empty(text);
        let line = |offset: usize| lines.line_at(offset).0;
        let at = |offset: usize| Origin::of(Place::Named(format!("{}:{}", path.display(), line(offset))));
        if let Some(flaw) = flaw {
            return problems.push(Diagnostic::error(flaw.message).at(at(flaw.span.range().start)));
        }
        let file: Arc<Path> = path.into();
        let mut own: HashMap<&str, Var> = HashMap::new();
        let mut budget = self.limits().most_bytes();
        for (range, assignment) in statements(lines.source()) {
            let Some(Assignment { name, value, .. }) = assignment else {
                let skipped =
                    Diagnostic::warning("this line is not NAME=value, and is skipped").at(at(range.start));
                problems.push(skipped.hint("look for a missing `=` or a quote that is not closed"));
                continue;
            };
            let Some(value) = value else { continue };
            let lookup = |name: &str| {
                let (earlier, outer) = (own.get(name).cloned(), self.vars.get(name));
                if wins { earlier.or(outer) } else { outer.or(earlier) }.map(|var| var.value)
            };
            let Some(value) = expand(&value, lookup, &mut budget) else {
                let message =
                    format!("`${{...}}` adds more than the limit of {} bytes", self.limits().most_bytes());
                return problems.push(Diagnostic::error(message).at(at(range.start)));
            };
            own.insert(
                name,
                Var { value, is_text: true, line: Some((Arc::clone(&file), line(range.start))) },
            );
        }
        own.retain(|name, _| wins || self.vars.set(name).is_none());
        own.into_iter().for_each(|(name, var)| self.vars.insert(name, var));
    }
}
