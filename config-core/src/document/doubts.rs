//! Text that parses, but probably does not say what its writer meant.

use super::{Document, Flaw, Kind};

/// Characters of no width that come along when text is copied from a web page.
const INVISIBLE: [char; 3] = ['\u{200b}', '\u{2060}', '\u{feff}'];

#[cfg(feature = "yaml")]
impl super::build::Builder<'_> {
    /// Looks at what follows the last key, which has no value.
    pub(super) fn note_lost_value(&mut self) {
        let is_value = matches!(self.parent(), Some((Kind::Map, _))) && !self.expects_key();
        let Some(&key) = self.pending.last().filter(|_| is_value) else { return };
        let span = self.document.node(key).span;
        let after = self.source.get(span.range().end..).unwrap_or_default().trim_start_matches([' ', '\t']);
        let doubt = match after.strip_prefix(':').map(|rest| rest.trim_start_matches([' ', '\t'])) {
            Some(rest) => rest.strip_prefix('#').filter(|word| word.starts_with(char::is_alphanumeric)).map(|_| { "`#` starts a comment, so this key has no value; quote the value, or put a space after the `#`" }),
            None => {
                self.document.nodes[key as usize].suspect = true;
                self.text(key).contains([':', '=']).then_some("this is read as one key with no value; put `: ` between a key and its value")
            }
        };
        self.document.doubts.extend(doubt.map(|why| Flaw::new(span, why)));
    }
}

impl Document {
    /// Looks for what a word processor or a web page has left in a key or value.
    pub(super) fn note_pasted_text(&mut self) {
        let nodes =
            (0..if self.text.is_ascii() { 0 } else { self.parsed }).filter(|id| self.body != Some(*id));
        let doubt =
            |id| Some(Flaw::new(self.node(id).span, pasted(self.text(id), self.kind(id) != Kind::Plain)?));
        let doubts: Vec<Flaw> = nodes.filter_map(doubt).collect();
        self.doubts.extend(doubts);
    }
}

/// Real quotes show that curly ones inside are meant.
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
