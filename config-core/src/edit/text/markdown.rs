//! The two parts of a Markdown text: its YAML front matter, and its body.

use super::lines::{Lines, insertion};
use crate::document::front_matter;

/// The text with its front matter as `change` leaves it. A text that has none gains it if there is something to hold.
pub(in crate::edit) fn change_front(
    text: &str,
    change: impl FnOnce(String) -> Result<String, String>,
) -> Result<String, String> {
    let lines = Lines { text, comment: "#" };
    let front = front_matter(text).map_err(|flaw| flaw.message)?.map(|(front, _)| front);
    Ok(match front {
        Some(front) if !front.is_empty() => {
            [&text[..front.start], &change(text[front.clone()].to_owned())?, &text[front.end..]].concat()
        }
        Some(front) => lines.spliced(vec![insertion(front.start, change(String::new())?)]),
        None => match change(String::new())? {
            yaml if yaml.is_empty() => text.to_owned(),
            yaml => lines.spliced(vec![insertion(0, format!("---\n{yaml}---\n"))]),
        },
    })
}

/// The text with another body. The blank lines around the old one stay.
pub(in crate::edit) fn replace_body(text: &str, body: &str) -> Result<String, String> {
    let lines = Lines { text, comment: "#" };
    let front = front_matter(text).map_err(|flaw| flaw.message)?;
    let old = text[front.as_ref().map_or(0, |(_, after)| *after)..].trim_start();
    let fence = if front.is_none() && body.trim_start().starts_with("---") { "---\n---\n" } else { "" };
    let (start, body) = (text.len() - old.len(), body.trim().replace("\r\n", "\n"));
    let splice = match (old.is_empty(), body.is_empty()) {
        (true, true) => return Ok(text.to_owned()),
        (true, false) => lines.append(&body),
        (false, true) => (start..text.len(), body),
        (false, false) => (start..start + old.trim_end().len(), body),
    };
    Ok(lines.spliced(vec![insertion(0, fence.to_owned()), splice]))
}
