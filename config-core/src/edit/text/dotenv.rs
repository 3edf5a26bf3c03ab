//! Sets and removes variables in a `.env` text.

use super::lines::{Lines, deletion};
use crate::world::dotenv::{Assignment, statements};

/// The text with `name` set to `value` wherever it is assigned, or else at the end; with no value, without it.
pub(in crate::edit) fn assign(text: &str, name: &str, value: Option<&str>) -> Result<String, String> {
    if value.is_some_and(|value| value.contains('\0')) {
        return Err("a variable cannot hold a NUL byte".to_owned());
    }
    let lines = Lines { text, comment: "#" };
    let own = statements(text)
        .into_iter()
        .filter_map(|(range, found)| Some((range, found.filter(|it| it.name == name)?)));
    let (mut splices, mut is_new) = (Vec::new(), true);
    for (range, Assignment { value: old, value_range, .. }) in own {
        is_new = false;
        splices.extend(match (value, old) {
            (None, _) => Some(deletion(lines.start(range.start)..lines.next(range.end))),
            (Some(value), Some(old)) if old == value => None,
            (Some(value), Some(_)) => Some((value_range.clone(), spell(value, &text[value_range]))),
            (Some(value), None) => {
                let end = lines.skip_spaces_back(value_range.start);
                Some((end..end, format!("={}", spell(value, ""))))
            }
        });
    }
    splices
        .extend(value.filter(|_| is_new).map(|value| lines.append(&format!("{name}={}", spell(value, "")))));

    let edited = lines.spliced(splices);
    let is_own = |(found, _): &(&str, Option<String>)| *found == name;
    let (own, others): (Vec<_>, Vec<_>) = assignments(&edited).partition(is_own);
    let reads_back =
        own.is_empty() == value.is_none() && own.iter().all(|(_, found)| found.as_deref() == value);
    match reads_back && assignments(text).filter(|found| !is_own(found)).eq(others) {
        true => Ok(edited),
        false => Err("another line would change its meaning; look for a quote that is not closed".to_owned()),
    }
}

fn assignments(text: &str) -> impl Iterator<Item = (&str, Option<String>)> {
    statements(text).into_iter().filter_map(|(_, found)| found.map(|found| (found.name, found.value)))
}

/// A value in the quotes of the `old` one. Failing that, in the plainest form that a shell reads alike.
fn spell(value: &str, old: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || "_-./:@+=,%".contains(c);
    if !old.starts_with(['"', '\'']) && !value.is_empty() && value.chars().all(is_word) {
        return value.to_owned();
    }
    if !old.starts_with('"') && !value.contains(['\'', '\\', '\n', '\r']) && !value.contains("${") {
        return format!("'{value}'");
    }
    format!(
        "\"{}\"",
        value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r")
    )
}
