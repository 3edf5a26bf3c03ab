//! Text in quotes, as every format reads it.

use std::fmt::Write;

/// Whether a character must be escaped, in some format or for some reader.
pub(crate) fn needs_escape(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` between `quote`s, with the escapes that JSON, YAML and TOML share.
pub(crate) fn escaped(text: &str, quote: char) -> String {
    let mut result = String::from(quote);
    for c in text.chars() {
        match c {
            '\n' => result.push_str("\\n"),
            '\r' => result.push_str("\\r"),
            '\t' => result.push_str("\\t"),
            _ if c == quote || c == '\\' => result.extend(['\\', c]),
            _ if needs_escape(c) => drop(write!(result, "\\u{:04x}", u32::from(c))),
            _ => result.push(c),
        }
    }
    result.push(quote);
    result
}

/// Printed JSON, JSON5 or TOML with the escapes that its printer left out: those beyond ASCII's control characters.
#[cfg(feature = "describe")]
pub(crate) fn fully_escaped(printed: &str) -> String {
    let mut result = String::new();
    for c in printed.chars() {
        match c {
            '\u{7f}'.. if needs_escape(c) => drop(write!(result, "\\u{:04x}", u32::from(c))),
            _ => result.push(c),
        }
    }
    result
}
