//! Keeps the credentials of a URL out of output.

use std::borrow::Cow;

use super::MASK;

/// Where the `@` after a user and password is, in what follows a URL's `://`.
fn user_end(rest: &str) -> Option<usize> {
    // A password with an unescaped `/`, `?` or `#` still ends at an `@`.
    let authority = rest.split(['/', '?', '#']).next().unwrap_or(rest);
    let port = authority.rsplit_once(':').map(|(_, port)| port).filter(|port| !port.ends_with(']'));
    if port.is_some_and(|port| port.parse::<u16>().is_err()) { rest.rfind('@') } else { authority.rfind('@') }
}

/// A URL without its user, password and query, any of which may be a secret.
pub(crate) fn without_credentials(url: &str) -> String {
    let (scheme, rest) = url.split_at(url.find("://").map_or(0, |at| at + 3));
    let rest = user_end(rest).map_or(rest, |at| &rest[at + 1..]);
    format!("{scheme}{}", rest.split(['?', '#']).next().unwrap_or(rest))
}

/// Text with the password of each URL in it masked, unless that is a `${VAR}`. It is borrowed if it has none.
pub(crate) fn mask_passwords(text: &str) -> Cow<'_, str> {
    let (mut masked, mut copied, mut start) = (String::new(), 0, 0);
    for (position, part) in text.split("://").enumerate() {
        let rest = part.split(char::is_whitespace).next().filter(|_| position > 0).unwrap_or_default();
        if let Some(end) = user_end(rest)
            && let Some((user, password)) = rest[..end].split_once(':')
            && !password.is_empty()
            && !password.contains("${")
        {
            masked.extend([&text[copied..=start + user.len()], MASK]);
            copied = start + end;
        }
        start += part.len() + "://".len();
    }
    if copied == 0 { text.into() } else { (masked + &text[copied..]).into() }
}
