//! Bytes to text.

use encoding_rs::{Encoding, UTF_8};

use super::Flaw;

/// Decodes UTF-8, or UTF-16 with a BOM, and drops the BOM. On other bytes it gives what text it can, and the flaw.
pub(crate) fn decode(bytes: Vec<u8>) -> (String, Option<Flaw>) {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => return checked(text, false, UTF_8),
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let (text, encoding, malformed) = UTF_8.decode(&bytes);
    checked(text.into_owned(), malformed, encoding)
}

fn checked(text: String, malformed: bool, encoding: &'static Encoding) -> (String, Option<Flaw>) {
    let flaw = if let Some(at) = text.find('\0') {
        Some(Flaw::new(
            at..at + 1,
            "this holds a NUL byte, as UTF-16 without a BOM does; save the file as UTF-8",
        ))
    } else if malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Some(Flaw::new(at..at, format!("this is not valid {}; save the file as UTF-8", encoding.name())))
    } else {
        None
    };
    (text, flaw)
}
