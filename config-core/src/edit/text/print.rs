//! Spells keys, scalars and bracketed collections in the manner of the text around them.

use super::data::Data;
use super::tree::{Entry, Layout, Node};
use super::{Dialect, Editor};
use crate::document::quote::{escaped, needs_escape};

/// Whether YAML 1.1 or 1.2 might read this bare word as something other than text.
pub(super) fn is_retyped(text: &str) -> bool {
    const WORDS: [&str; 15] =
        ["", "~", "null", "true", "false", "yes", "no", "on", "off", "y", "n", ".inf", ".nan", "=", "<<"];
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let radix = ["0x", "0o", "0b", "0X"].iter().find_map(|prefix| unsigned.strip_prefix(prefix));
    WORDS.iter().any(|word| unsigned.eq_ignore_ascii_case(word))
        || radix.is_some_and(|digits| digits.chars().all(|c| c.is_ascii_hexdigit() || c == '_'))
        || unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && unsigned.chars().all(|c| c.is_ascii_digit() || "_.:+-eEtTZ ".contains(c))
}

/// Whether every YAML reader takes this as the same text without quotes.
fn is_plain(text: &str, in_flow: bool) -> bool {
    let is_option = text.starts_with('-') && !text.starts_with("- ") && !text.starts_with("---");
    (is_option || !text.starts_with(|c| "-?:,[]{}#&*!|>'\"%@`".contains(c)) && !text.starts_with("..."))
        && text.trim() == text
        && !(text.contains(": ") || text.contains(" #") || text.ends_with(':') || text.contains(needs_escape))
        && !(in_flow && text.contains([',', '[', ']', '{', '}', ':', '?']))
        && !is_retyped(text)
}

/// The habits of a text, which what is added to it follows.
#[derive(Clone)]
pub(super) struct Style {
    dialect: Dialect,
    /// The quote around text; none where it is left bare if it can be.
    quote: Option<char>,
    key_quote: Option<char>,
    /// One level of indentation.
    pub indent: String,
    /// How far a YAML list stands in from its key.
    pub list_indent: usize,
    pub trailing_comma: bool,
    /// Whether to keep to forms that do not depend on the lines around them.
    pub careful: bool,
}

impl Style {
    /// The habits of `near`, or else of the whole text.
    pub fn of(editor: &Editor, near: &Node, careful: bool) -> Style {
        let lines = editor.lines();
        let quote_at = |at: usize| editor.text[at..].chars().next().filter(|c| matches!(c, '"' | '\''));
        let (dialect, root) = (editor.dialect, &editor.root);
        let step_in = |entry: &Entry| {
            let first = entry.value.entries.first().filter(|first| lines.opens_line(first.start))?;
            lines.text[lines.start(first.start)..first.start].get(lines.column(entry.start)..)
        };
        let indent = habit(near, root, |entry| {
            let is_nested =
                entry.key.is_some() && entry.value.data.is_map() && entry.value.layout != Layout::Table;
            is_nested.then(|| step_in(entry)).flatten().filter(|step| !step.is_empty())
        });
        let root_indent = root.entries.first().map(|first| lines.indent(first.start));
        let root_indent = root_indent.filter(|indent| root.layout == Layout::Flow && !indent.is_empty());
        let indent = indent.or(root_indent).unwrap_or("  ").to_owned();
        let list_indent = habit(near, root, |entry| {
            let is_list =
                entry.key.is_some() && entry.value.data.is_list() && entry.value.layout == Layout::Block;
            is_list.then(|| step_in(entry)).flatten().map(str::len)
        });
        let (quote, key_quote) = match dialect {
            Dialect::Json5 => {
                let quote = habit(near, root, |entry| quote_at(entry.value.span.start));
                // A key that needs its quotes says nothing of the others.
                let key_quote = habit(near, root, |entry| {
                    entry
                        .key
                        .as_ref()
                        .filter(|(key, _)| can_be_bare(dialect, key))
                        .map(|(_, at)| quote_at(at.start))
                });
                (quote, key_quote.unwrap_or(Some('"')))
            }
            _ => (None, None),
        };
        let last = near.entries.last().or(root.entries.last());
        let trailing_comma = last.is_some_and(|last| lines.after(last.end(), ',').is_some());
        let list_indent = list_indent.unwrap_or(indent.len());
        Style { dialect, quote, key_quote, indent, list_indent, trailing_comma, careful }
    }

    /// This style with the quotes of `old`, the text of a scalar that is replaced or stands beside.
    pub fn quoted_like(&self, old: &str) -> Style {
        let quote = old.chars().next().filter(|c| matches!(c, '"' | '\''));
        Style { quote: quote.or(self.quote), ..self.clone() }
    }

    fn text(&self, text: &str, quote: Option<char>, in_flow: bool) -> String {
        let is_literal = quote == Some('\'') && !text.contains(needs_escape);
        match self.dialect {
            Dialect::Json5 => escaped(text, quote.unwrap_or('"')),
            Dialect::Yaml if quote.is_none() && is_plain(text, in_flow) => text.to_owned(),
            Dialect::Yaml if is_literal => format!("'{}'", text.replace('\'', "''")),
            Dialect::Toml if is_literal && !text.contains('\'') => format!("'{text}'"),
            _ => escaped(text, '"'),
        }
    }

    /// A key, with the quotes of the key that it replaces if there is one.
    pub fn key(&self, key: &str, old: &str, in_flow: bool) -> String {
        let quote = old.chars().next().filter(|c| matches!(c, '"' | '\'')).or(self.key_quote);
        match quote.is_none() && can_be_bare(self.dialect, key) {
            true => key.to_owned(),
            false => self.text(key, quote.or(self.quote.filter(|_| self.dialect == Dialect::Json5)), in_flow),
        }
    }

    /// A key in brackets, and what leads to its value.
    pub fn lead(&self, key: Option<&str>) -> String {
        let mark = if self.dialect == Dialect::Toml { " = " } else { ": " };
        key.map_or_else(String::new, |key| self.key(key, "", true) + mark)
    }

    /// A value on one line.
    pub fn inline(&self, data: &Data, in_flow: bool) -> String {
        let parts = || entries(data).map(|(key, value)| self.lead(key) + &self.inline(value, true));
        match data {
            Data::Null => "null".to_owned(),
            Data::Bare(word) => word.to_string(),
            Data::Text(text) => self.text(text, self.quote, in_flow),
            Data::List(_) => format!("[{}]", parts().collect::<Vec<_>>().join(", ")),
            Data::Map(map) => {
                format!("{{{1}{}{1}}}", parts().collect::<Vec<_>>().join(", "), self.padding(map.len()))
            }
        }
    }

    /// What stands inside the braces of a one-line map with `count` entries.
    pub fn padding(&self, count: usize) -> &'static str {
        if count == 0 || self.dialect == Dialect::Yaml { "" } else { " " }
    }

    /// A value in brackets, for a line that opens with `indent`. In JSON5 a map takes a line for each key.
    pub fn spread(&self, data: &Data, indent: &str) -> String {
        let is_deep =
            data.is_map() && data.has_children() || entries(data).any(|(_, value)| value.has_children());
        if self.dialect != Dialect::Json5 || !is_deep {
            return self.inline(data, true);
        }
        let inner = format!("{indent}{}", self.indent);
        let lines = entries(data)
            .map(|(key, value)| format!("\n{inner}{}{}", self.lead(key), self.spread(value, &inner)));
        let (open, close) = if data.is_list() { ('[', ']') } else { ('{', '}') };
        let comma = if self.trailing_comma { "," } else { "" };
        format!("{open}{}{comma}\n{indent}{close}", lines.collect::<Vec<_>>().join(","))
    }
}

/// Whether a key needs no quotes, by the rules for keys alone. YAML has none: its keys are text like any other.
fn can_be_bare(dialect: Dialect, key: &str) -> bool {
    let made_of = |extra: char| {
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == extra)
    };
    let is_keyword = matches!(key, "true" | "false" | "null" | "NaN" | "Infinity");
    match dialect {
        Dialect::Json5 => made_of('$') && !key.starts_with(|c: char| c.is_ascii_digit()) && !is_keyword,
        Dialect::Toml => made_of('-'),
        Dialect::Yaml => false,
    }
}

fn habit<T>(near: &Node, root: &Node, ask: impl Fn(&Entry) -> Option<T>) -> Option<T> {
    near.search(&ask).or_else(|| root.search(&ask))
}

/// The values of a collection, with their keys if it is a map.
pub(super) fn entries(data: &Data) -> Box<dyn Iterator<Item = (Option<&str>, &Data)> + '_> {
    match data {
        Data::List(items) => Box::new(items.iter().map(|item| (None, item))),
        Data::Map(map) => Box::new(map.iter().map(|(key, value)| (Some(&**key), value))),
        _ => Box::new(std::iter::empty()),
    }
}
