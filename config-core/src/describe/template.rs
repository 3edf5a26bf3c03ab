//! A commented file that sets nothing but its version.

use serde_json::Value as Json;

use super::keys::Name;
use super::outline::{Topic, Unset, outline};
use crate::document::quote::{escaped, needs_escape};
use crate::document::{Format, scalar};
use crate::env::shield;
use crate::key::KeyPath;
use crate::migrate::VERSION_KEY;
use crate::shape::{Interpolation, Merge, Shape};

const GUIDE: &str = "Uncomment a key to set it, and the section around it if that is commented too.\n\
                     A value that is shown is the default.";

pub(crate) fn template(shape: &'static Shape, format: Format) -> String {
    let (top, writer) = (outline(shape), Writer { format, dialect: shape.root().interpolation });
    let mut lines: Vec<String> =
        top.docs().lines().chain(GUIDE.lines()).map(|line| writer.note(line)).collect();
    let mut body = Vec::new();
    if let Some(version) = shape.root().version {
        body.extend([String::new(), writer.assignment(VERSION_KEY, Some(version.to_string()))]);
    }
    body.extend(writer.section(&top));
    if format == Format::Json5 {
        lines.extend(writer.block("{".to_owned(), body));
        lines.push("}".to_owned());
    } else {
        lines.extend(body);
    }
    let text = lines.join("\n") + "\n";
    if format == Format::Markdown { format!("---\n{text}---\n") } else { text }
}

struct Writer {
    format: Format,
    dialect: Option<Interpolation>,
}

/// Whether a file can set the keys of this value one by one, and leave the others at their defaults.
fn is_section(topic: &Topic) -> bool {
    let key = &topic.key;
    let is_whole = key.scope.merge == Merge::With || (key.scope.merge == Merge::Replace && key.has_default());
    matches!(key.shape, Shape::Struct(_)) && topic.repeats.is_none() && !is_whole
}

fn quoted_word(word: &str) -> String {
    format!("`{word}`")
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Writer {
    /// The lines of a section's keys, each after an empty line.
    fn section(&self, parent: &Topic) -> Vec<String> {
        let (mut lines, mut tables) = (Vec::new(), Vec::new());
        for topic in parent.children.iter().filter(|topic| topic.key.rules.deprecated.is_none()) {
            let is_table = self.format == Format::Toml && is_section(topic);
            let out = if is_table { &mut tables } else { &mut lines };
            out.push(String::new());
            let name = match topic.key.name {
                Name::Declared(name) | Name::Tag(name, _) if !topic.key.conditional => name,
                _ => {
                    out.extend(
                        std::iter::once(topic).chain(topic.listed()).map(|own| self.summary(own, parent)),
                    );
                    continue;
                }
            };
            out.extend(topic.docs().lines().map(|line| self.note(line)));
            out.extend(topic.remarks(quoted_word, one_line).iter().map(|remark| self.note(remark)));
            out.extend(if is_section(topic) { self.nested(name, topic) } else { self.single(name, topic) });
        }
        // A TOML table takes every key that follows it.
        lines.append(&mut tables);
        lines
    }

    fn nested(&self, name: &str, topic: &Topic) -> Vec<String> {
        let body = self.section(topic);
        let mut lines = match self.format {
            Format::Toml => {
                let path: Vec<String> = topic.path.steps().iter().map(|step| self.key(&step.key())).collect();
                self.block(format!("[{}]", path.join(".")), body)
            }
            Format::Json5 => self.block(format!("{}: {{", self.key(name)), body),
            _ => self.block(format!("{}:", self.key(name)), body),
        };
        lines.extend((self.format == Format::Json5).then(|| "},".to_owned()));
        // Such a section has an effect even when it is empty.
        let key = &topic.key;
        if (key.optional && !key.has_default()) || key.rules.required || key.scope.merge == Merge::Replace {
            lines.iter_mut().filter(|line| !line.is_empty()).for_each(|line| *line = self.comment(line));
        }
        lines
    }

    fn block(&self, head: String, body: Vec<String>) -> Vec<String> {
        let indent = |line: &String| if line.is_empty() || self.format == Format::Toml { "" } else { "  " };
        let body =
            body.into_iter().skip_while(String::is_empty).map(|line| format!("{}{line}", indent(&line)));
        std::iter::once(head).chain(body).collect()
    }

    /// A key that is written whole, on one line.
    fn single(&self, name: &str, topic: &Topic) -> Vec<String> {
        let mut facts = format!("Type: {}.", topic.key.type_in_words(quoted_word));
        let unset = topic.unset();
        let value = if let Unset::Is(value) = &unset { self.value(value) } else { None };
        facts += match unset {
            Unset::Required => " Required.",
            Unset::Is(_) | Unset::Hidden if value.is_none() => " Its default is not shown.",
            _ => "",
        };
        if !matches!(topic.key.scope.merge, Merge::Auto | Merge::Replace | Merge::Deep) {
            facts += &format!(" Merge: {}.", topic.strategy());
        }
        if !topic.variables.is_empty() {
            facts += &format!(" Variable: {}.", topic.variables(str::to_owned, str::to_owned));
        }
        let beneath = topic.listed().into_iter().map(|own| self.summary(own, topic));
        std::iter::once(self.note(&facts))
            .chain(beneath)
            .chain([self.comment(&self.assignment(name, value))])
            .collect()
    }

    /// One line on a key that has no line of its own to uncomment.
    fn summary(&self, topic: &Topic, above: &Topic) -> String {
        let path = KeyPath::from(&topic.path.steps()[above.path.steps().len()..]);
        let mut parts = vec![format!("- {path}: {}.", topic.key.type_in_words(quoted_word))];
        match topic.unset() {
            Unset::Is(value) => parts.push(format!("Default: {value}.")),
            Unset::Required => parts.push("Required.".to_owned()),
            Unset::Hidden | Unset::Nothing => {}
        }
        parts.push(topic.docs().to_owned());
        parts.extend(topic.remarks(quoted_word, one_line));
        self.note(&one_line(&parts.join(" ")))
    }

    fn comment(&self, line: &str) -> String {
        format!("{} {line}", if self.format == Format::Json5 { "//" } else { "#" })
    }

    /// A line of prose. Its mark differs from that of a key that is commented out.
    fn note(&self, text: &str) -> String {
        let mark = if self.format == Format::Json5 { "///" } else { "##" };
        let shown = |c: char| if needs_escape(c) { c.escape_default().to_string() } else { c.to_string() };
        format!("{mark} {}", text.replace('\t', " ").chars().map(shown).collect::<String>())
            .trim_end()
            .to_owned()
    }

    fn assignment(&self, name: &str, value: Option<String>) -> String {
        let (key, value) = (self.key(name), value.as_deref());
        let line = match self.format {
            Format::Json5 => format!("{key}: {},", value.unwrap_or("null")),
            Format::Toml => format!("{key} = {}", value.unwrap_or_default()),
            _ => format!("{key}: {}", value.unwrap_or_default()),
        };
        line.trim_end().to_owned()
    }

    fn key(&self, name: &str) -> String {
        let in_name =
            |c: char| c.is_ascii_alphanumeric() || c == '_' || (c == '-' && self.format != Format::Json5);
        let is_word =
            name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && name.chars().all(in_name);
        let is_typed = scalar::boolean(name).is_some() || name.eq_ignore_ascii_case("null");
        if is_word && !is_typed { name.to_owned() } else { quoted(name) }
    }

    /// A value on one line, unless this format cannot write it.
    fn value(&self, value: &Json) -> Option<String> {
        let is_toml = self.format == Format::Toml;
        Some(match value {
            Json::Null if is_toml => return None,
            Json::Number(number) if is_toml && number.is_u64() && !number.is_i64() => {
                quoted(&number.to_string())
            }
            Json::String(text) => {
                quoted(&self.dialect.map_or_else(|| Some(text.clone()), |on| shield(text, on))?)
            }
            Json::Array(items) => {
                format!(
                    "[{}]",
                    items.iter().map(|item| self.value(item)).collect::<Option<Vec<_>>>()?.join(", ")
                )
            }
            Json::Object(map) if !map.is_empty() => {
                let joint = if is_toml { " =" } else { ":" };
                let pairs = map
                    .iter()
                    .map(|(key, value)| Some(format!("{}{joint} {}", self.key(key), self.value(value)?)));
                format!("{{ {} }}", pairs.collect::<Option<Vec<_>>>()?.join(", "))
            }
            other => other.to_string(),
        })
    }
}

fn quoted(text: &str) -> String {
    escaped(text, '"')
}
