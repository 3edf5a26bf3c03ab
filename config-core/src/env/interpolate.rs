//! `${VAR}` in a value.

use crate::report::Diagnostic;
use crate::shape::Interpolation;
use crate::world::World;

#[derive(Default)]
pub(crate) struct Expanded {
    pub(crate) text: String,
    /// The name and value of each variable that gave text.
    pub(crate) used: Vec<(String, String)>,
    pub(crate) problems: Vec<Diagnostic>,
}

/// Replaces each placeholder, in one pass.
pub(crate) fn interpolate(text: &str, dialect: Interpolation, world: &World) -> Expanded {
    let mut expanded = Expanded::default();
    let (mut rest, last_brace) = (text, text.rfind('}').unwrap_or(0));
    while let Some(at) = rest.find("${").filter(|at| text.len() - rest.len() + at < last_brace) {
        let (before, from) = rest.split_at(at);
        let Some((name, fallback, length)) = placeholder(from, dialect) else {
            expanded.text.extend([before, "${"]);
            rest = &from[2..];
            continue;
        };
        let (written, after) = from.split_at(length);
        rest = after;
        if let Some(before) = before.strip_suffix('$').filter(|_| !dialect.no_escape) {
            expanded.text.extend([before, written]);
            continue;
        }
        expanded.text.push_str(before);
        let var = world
            .vars
            .get(name)
            .filter(|var| !var.value.is_empty() || (dialect.allow_empty && fallback.is_none()));
        match (var, fallback) {
            (Some(var), _) if !var.is_text => {
                expanded.problems.push(Diagnostic::error(format!("variable {name} is not valid Unicode")))
            }
            (Some(var), _) => {
                expanded.text.push_str(&var.value);
                expanded.used.push((name.to_owned(), var.value));
            }
            (None, Some(fallback)) => expanded.text.push_str(fallback),
            (None, None) => {
                expanded.text.push_str(written);
                expanded.problems.push(missing(name, dialect));
            }
        }
        let limit = world.limits().most_bytes();
        if expanded.text.len() > limit {
            expanded.problems.push(Diagnostic::error(format!(
                "`${{...}}` makes this longer than the limit of {limit} bytes"
            )));
            break;
        }
    }
    expanded.text.push_str(rest);
    expanded
}

/// What to write so that [`interpolate`] gives `text` itself, unless the dialect has no way to.
#[cfg(feature = "describe")]
pub(crate) fn shield(text: &str, dialect: Interpolation) -> Option<String> {
    let (mut shielded, mut rest) = (String::new(), text);
    while let Some(at) = rest.find("${") {
        let length = placeholder(&rest[at..], dialect).map(|(.., length)| length);
        let escape = if length.is_some() { (!dialect.no_escape).then_some("$")? } else { "" };
        let end = at + length.unwrap_or(2);
        shielded.extend([&rest[..at], escape, &rest[at..end]]);
        rest = &rest[end..];
    }
    Some(shielded + rest)
}

fn missing(name: &str, dialect: Interpolation) -> Diagnostic {
    // Under `any_name`, what looks like a name may be a part of a password.
    let name = if name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-.:".contains(&b)) {
        name
    } else {
        "in `${...}`"
    };
    if dialect.keep_missing {
        return Diagnostic::warning(format!("variable {name} is not set, so its placeholder stays as text"));
    }
    let problem = Diagnostic::error(format!("variable {name} is not set, or is empty"));
    if dialect.no_escape {
        problem
    } else {
        problem.hint(format!("set it, or write `$${{{name}}}` for the text itself"))
    }
}

/// The name, fallback and length of the placeholder that `text` starts with.
fn placeholder(text: &str, dialect: Interpolation) -> Option<(&str, Option<&str>, usize)> {
    let inside = &text[2..];
    let in_name = |c: char| match dialect {
        Interpolation { any_name: true, .. } => c != '}',
        Interpolation { upper_case, .. } => {
            c == '_'
                || c.is_ascii_digit()
                || c.is_ascii_uppercase()
                || (!upper_case && c.is_ascii_lowercase())
        }
    };
    let (name, tail) = inside.split_at(inside.find(|c| !in_name(c))?);
    if name.is_empty() || (!dialect.any_name && name.starts_with(|c: char| c.is_ascii_digit())) {
        return None;
    }
    if tail.starts_with('}') {
        return Some((name, None, name.len() + 3));
    }
    let (fallback, _) = tail.strip_prefix(":-").filter(|_| !dialect.no_fallback)?.split_once('}')?;
    Some((name, Some(fallback), name.len() + fallback.len() + 5))
}
