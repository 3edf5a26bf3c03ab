//! Bytes to text.

use super::Flaw;

/// Decodes UTF-8, or UTF-16 with a BOM, and drops the BOM. On other bytes it gives what text it can, and the flaw.
pub(crate) fn decode(bytes: Vec<u8>) -> (String, Option<Flaw>) {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let flaw = if let Some(at) = text.find('\0') {
        let message = "this holds a NUL byte, as UTF-16 without a BOM does; save the file as UTF-8";
        Some(Flaw::new(at..at + 1, message))
    } else if malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Some(Flaw::new(at..at, format!("this is not valid {}; save the file as UTF-8", encoding.name())))
    } else {
        None
    };
    (text.into_owned(), flaw)
}
