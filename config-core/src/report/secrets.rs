//! The values of the secret keys, to take them out of what a hook says.

use std::collections::HashMap;

use super::MASK;

/// A shorter value would match ordinary words.
pub(crate) const SHORTEST_SECRET: usize = 6;

/// Each secret, by its first bytes.
#[derive(Default)]
pub(crate) struct Secrets(HashMap<[u8; SHORTEST_SECRET], Vec<String>>);

impl Secrets {
    pub(crate) fn add(&mut self, secret: &str) {
        if let Some(start) = secret.as_bytes().first_chunk() {
            let known = self.0.entry(*start).or_default();
            if let Err(at) = known.binary_search_by(|other| other.as_str().cmp(secret)) {
                known.insert(at, secret.to_owned());
            }
        }
    }

    pub(crate) fn mask(&self, message: &str) -> String {
        let (mut masked, mut rest) = (String::new(), message.chars());
        loop {
            let text = rest.as_str();
            let known = text.as_bytes().first_chunk().and_then(|start| self.0.get(start));
            match (
                known.into_iter().flatten().rev().find_map(|secret| text.strip_prefix(secret)),
                rest.next(),
            ) {
                (Some(after), _) => (masked, rest) = (masked + MASK, after.chars()),
                (None, Some(c)) => masked.push(c),
                (None, None) => return masked,
            }
        }
    }
}
