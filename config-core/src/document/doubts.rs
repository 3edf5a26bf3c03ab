//! Text that parses, but probably does not say what its writer meant.

use super::{Document, Flaw, Kind, NodeId};

/// Characters of no width that come along when text is copied from a web page.
const INVISIBLE: [char; 3] = ['\u{200b}', '\u{2060}', '\u{feff}'];

impl Document {
    /// What is worth a warning in a source that has just been parsed.
    pub(super) fn find_doubts(&self, has_bare: bool) -> Vec<Flaw> {
        let is_ascii = self.text.is_ascii();
        let doubt = |id: NodeId| match self.kind(id) {
            Kind::Bare => Some((id - 1, self.lost_value(id - 1)?)),
            _ if is_ascii || self.body == Some(id) => None,
            kind => Some((id, pasted(self.text(id), kind != Kind::Plain)?)),
        };
        let nodes = if is_ascii && !has_bare { 0..0 } else { 1..self.parsed };
        nodes.filter_map(doubt).map(|(id, why)| Flaw::new(self.node(id).span, why)).collect()
    }

    /// Why a YAML key has no value, if one seems to be written for it.
    fn lost_value(&self, key: NodeId) -> Option<&'static str> {
        let after = self.text.get(self.node(key).span.range().end..)?.trim_start_matches(' ');
        match after.strip_prefix(':').map(|rest| rest.trim_start_matches(' ')) {
            Some(rest) if rest.strip_prefix('#')?.starts_with(char::is_alphanumeric) => Some(
                "`#` starts a comment, so this key has no value; quote the value, or put a space after the `#`",
            ),
            None if self.text(key).contains([':', '=']) && after.trim_start().starts_with([',', '}']) => {
                Some("this is read as one key with no value; put `: ` between a key and its value")
            }
            _ => None,
        }
    }
}

/// What a word processor or a web page has left in a key or value. Real quotes show that curly ones inside are meant.
fn pasted(text: &str, is_quoted: bool) -> Option<&'static str> {
    let is_wrapped = |quotes: &[char]| {
        let inside = text.strip_prefix(quotes).and_then(|rest| rest.strip_suffix(quotes));
        inside.is_some_and(|inside| !inside.contains(quotes))
    };
    if text.starts_with(INVISIBLE) || text.ends_with(INVISIBLE) {
        Some(
            "this text starts or ends with an invisible character, which is read as part of it; type it again",
        )
    } else if !is_quoted && (is_wrapped(&['“', '”', '„']) || is_wrapped(&['‘', '’'])) {
        Some("curly quotes are read as part of the text; type straight ones in their place, or around them")
    } else {
        None
    }
}
