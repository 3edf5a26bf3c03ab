//! The readable form of a diagnostic.

use std::borrow::Cow;
use std::fmt;
use std::io::{IsTerminal, Write};

use unicode_width::UnicodeWidthStr;

use super::Diagnostic;

/// Text that is safe for a terminal: control and direction characters become escapes.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    let unsafe_char =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(unsafe_char) {
        return text.into();
    }
    let mut escaped = String::new();
    text.chars()
        .for_each(|c| if unsafe_char(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) });
    escaped.into()
}

/// Prints diagnostics to stderr, in colour if it is a terminal.
pub(crate) fn to_stderr(diagnostics: &[Diagnostic]) {
    if diagnostics.is_empty() {
        return;
    }
    let mut stderr = std::io::stderr();
    let colour = stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let render = |diagnostic: &Diagnostic| {
        if colour { format!("{diagnostic:#}\n") } else { format!("{diagnostic}\n") }
    };
    // A closed stderr must not fail the load.
    let _ = stderr.write_all(diagnostics.iter().map(render).collect::<Vec<_>>().join("\n").as_bytes());
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (label, colour) =
            if self.is_error() { ("error", "\x1b[1;31m") } else { ("warning", "\x1b[1;33m") };
        let (colour, frame, plain) =
            if f.alternate() { (colour, "\x1b[1;34m", "\x1b[0m") } else { ("", "", "") };
        write!(f, "{colour}{label}{plain}: ")?;
        if !self.key.is_root() {
            write!(f, "{}: ", escape(&self.key.to_string()))?;
        }
        f.write_str(&escape(&self.message))?;

        let number = self.excerpt.as_ref().map_or(String::new(), |excerpt| excerpt.line.to_string());
        let gutter = " ".repeat(number.len().max(1));
        if let Some(origin) = &self.origin {
            write!(f, "\n{gutter}{frame}-->{plain} {}", escape(&origin.to_string()))?;
        }
        if let Some(excerpt) = &self.excerpt {
            let [before, marked, after] = excerpt.parts.each_ref().map(|part| escape(part));
            let (indent, carets) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
            write!(f, "\n{frame}{number} |{plain} {before}{marked}{after}")?;
            write!(f, "\n{frame}{gutter} |{plain} {indent}{colour}{carets}{plain}")?;
        }
        match &self.hint {
            Some(hint) => write!(f, "\n{frame}{gutter} ={plain} help: {}", escape(hint)),
            None => Ok(()),
        }
    }
}
