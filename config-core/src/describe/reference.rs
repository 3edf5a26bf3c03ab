//! The Markdown reference: a table of every key.

use super::outline::{Topic, Unset, outline};
use crate::document::quote::fully_escaped;
use crate::migrate::VERSION_KEY;
use crate::report::escape;
use crate::shape::{Root, Shape};

pub(crate) fn reference(shape: &'static Shape) -> String {
    let top = outline(shape);
    let name = top.key.type_name().map_or("Configuration", |(name, _)| name);
    let mut blocks = vec![format!("# {}", plain(name))];
    blocks.extend(top.docs().split("\n\n").map(prose));
    blocks.push(directives(shape.root()));
    let (sections, single): (Vec<&Topic>, Vec<&Topic>) =
        top.children.iter().partition(|topic| !topic.listed().is_empty());
    blocks.push(table(single));
    for section in sections {
        blocks.push(format!("## {}", plain(&section.path.to_string())));
        blocks.push(table(std::iter::once(section).chain(section.listed()).collect()));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn directives(root: &Root) -> String {
    let version = root
        .version
        .map(|version| format!("`{VERSION_KEY}` states a file's version. The current one is {version}."));
    let others = [
        (root.extends, "`extends` names the files that a file is laid over."),
        (root.include, "`$include` puts the content of other files in place of any value."),
        (root.profiles, "`profiles` holds sets of keys that apply when they are chosen by name."),
        (root.interpolation.is_some(), "`${VAR}` in a value stands for a variable."),
    ];
    let others = others.into_iter().filter(|(on, _)| *on).map(|(_, sentence)| sentence.to_owned());
    version.into_iter().chain(others).map(|sentence| format!("- {sentence}")).collect::<Vec<_>>().join("\n")
}

fn table(topics: Vec<&Topic>) -> String {
    if topics.is_empty() {
        return String::new();
    }
    let head = "| Key | Type | Default | Merge | Variable | Description |\n|---|---|---|---|---|---|";
    topics.into_iter().fold(head.to_owned(), |table, topic| table + "\n" + &row(topic))
}

fn row(topic: &Topic) -> String {
    let default = match topic.unset() {
        Unset::Is(value) => code(&fully_escaped(&value.to_string())),
        Unset::Hidden => "not shown".into(),
        Unset::Required => "required".into(),
        Unset::Nothing => String::new(),
    };
    let about: Vec<String> = std::iter::once(prose(topic.docs())).chain(topic.remarks(code, prose)).collect();
    let cells = [
        code(&topic.path.to_string()),
        topic.key.type_in_words(code),
        default,
        plain(&topic.strategy()),
        topic.variables(code, prose),
        about.join(" ").trim().to_owned(),
    ];
    // A table is split into cells before its code spans are read.
    let cells = cells.map(|cell| cell.replace('|', "\\|"));
    format!("| {} |", cells.join(" | "))
}

/// A code span that shows `text` exactly, on one line.
fn code(text: &str) -> String {
    let text = escape(text);
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let padded = text.is_empty() || text.starts_with(['`', ' ']) || text.ends_with(['`', ' ', '\\']);
    let pad = if padded { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// Text with no markup in it.
fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for c in escape(text).chars() {
        escaped.extend(r"\`*_~[]<>&#$".contains(c).then_some('\\'));
        escaped.push(c);
    }
    escaped
}

/// A doc comment as one line of text. Its simple code spans stay code.
fn prose(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let parts: Vec<&str> = text.split('`').collect();
    let line: String = if parts.len().is_multiple_of(2) || text.contains("``") {
        plain(&text)
    } else {
        parts.iter().zip([plain, code].iter().cycle()).map(|(part, write)| write(part)).collect()
    };
    // It must not start a list.
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let marks = if digits.is_empty() { ['-', '+'] } else { ['.', ')'] };
    if rest.starts_with(marks) { format!("{digits}\\{rest}") } else { line }
}
