//! Source text with everything masked that is not known to be harmless.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::{Diagnostic, MASK};
use crate::document::{Document, NodeId, Span};
use crate::key::printable_key;

/// The most bytes of a line that are quoted on each side of a position.
const REACH: usize = 80;

/// A masked source line, in three parts: before, at and after the position.
#[derive(Clone)]
pub(crate) struct Excerpt {
    pub(super) line: usize,
    pub(super) parts: [String; 3],
}

/// Which parts of each document may be quoted: keys, and scalars at declared keys that are not secret.
#[derive(Default)]
pub(crate) struct Shown {
    /// Whether each scalar that was read is harmless, by the address of its document.
    read: HashMap<usize, HashMap<NodeId, bool>>,
    /// The harmless spans in order, worked out on first use.
    spans: HashMap<usize, Vec<Span>>,
}

fn address(document: &Arc<Document>) -> usize {
    Arc::as_ptr(document).addr()
}

impl Shown {
    /// Notes that a scalar was read. One that is ever read as a secret stays masked.
    pub(crate) fn note(&mut self, document: &Arc<Document>, node: NodeId, harmless: bool) {
        *self.read.entry(address(document)).or_default().entry(node).or_insert(true) &= harmless;
    }

    /// What is known of `document`, for another parse of the same text.
    #[cfg(feature = "edit")]
    pub(crate) fn for_copy(&self, document: &Arc<Document>, copy: &Arc<Document>) -> Shown {
        let read = self.read.get(&address(document)).map(|read| (address(copy), read.clone()));
        Shown { read: read.into_iter().collect(), spans: HashMap::new() }
    }

    fn spans(&mut self, document: &Arc<Document>) -> &[Span] {
        let read = self.read.get(&address(document));
        self.spans.entry(address(document)).or_insert_with(|| {
            let verdict = |id: &NodeId| read.and_then(|read| read.get(id)).copied();
            let keys = document.keys().filter(|key| {
                let text = document.text(*key);
                verdict(key) != Some(false)
                    && !document.node(*key).suspect
                    && printable_key(text).len() == text.len()
            });
            let scalars = read.into_iter().flatten().filter(|(_, harmless)| **harmless).map(|(id, _)| *id);
            let parsed = keys.chain(scalars).filter(|id| *id < document.parsed);
            let mut spans: Vec<Span> = parsed.map(|id| document.node(id).span).collect();
            spans.sort_unstable();
            spans
        })
    }

    /// A range of a document's source, masked. Line ends, indentation and punctuation between values stay.
    pub(crate) fn mask(&mut self, document: &Arc<Document>, range: Range<usize>) -> String {
        let (source, spans) = (document.source(), self.spans(document));
        let mut spans =
            spans[spans.partition_point(|span| span.range().end <= range.start)..].iter().peekable();
        let mut masked = String::new();
        // White space after masked text is held back, and dropped if the masked text goes on.
        let mut held: Option<String> = None;
        for (offset, c) in source.get(range.clone()).unwrap_or_default().char_indices() {
            let at = range.start + offset;
            while spans.next_if(|span| span.range().end <= at).is_some() {}
            let harmless = spans.peek().is_some_and(|span| span.range().start <= at);
            let ends_value = || {
                !source[at + c.len_utf8()..]
                    .starts_with(|next: char| !next.is_whitespace() && !",]}".contains(next))
            };
            let punctuation = match held {
                None => "{}[]:,-=.#".contains(c),
                Some(_) => "}],:".contains(c) && ends_value(),
            };
            if let (Some(held), ' ' | '\t', false) = (&mut held, c, harmless) {
                held.push(c);
            } else if harmless || punctuation || c.is_whitespace() {
                masked.extend(held.take());
                masked.push(c);
            } else if held.replace(String::new()).is_none() {
                masked.push_str(MASK);
            }
        }
        masked.extend(held);
        masked
    }

    /// Gives a diagnostic its source line, and a hint if the line shows a known slip.
    pub(crate) fn quote(&mut self, diagnostic: &mut Diagnostic) {
        let Some(origin) = diagnostic.origin.as_ref().filter(|origin| origin.span != Span::NOWHERE) else {
            return;
        };
        let Some(document) = origin.layer.as_ref().map(|layer| &layer.document) else { return };
        let source = document.source();
        let (line, whole) = document.line_at(origin.span.range().start.min(source.len()));
        let within = |at: usize| {
            (whole.start..=at.min(whole.end)).rfind(|&at| source.is_char_boundary(at)).unwrap_or(whole.start)
        };
        let start = within(origin.span.range().start);
        let end = within(origin.span.range().end.clamp(start, start + REACH));
        let (first, last) = (within(start.saturating_sub(REACH)), within(end + REACH));
        let mut parts =
            [first..start, start..end, end..last].map(|part| self.mask(document, part).replace('\t', "    "));
        parts[0].insert_str(0, if first > whole.start { "…" } else { "" });
        parts[2].push_str(if last < whole.end { "…" } else { "" });
        // A line that did not parse is all mask, and quoting it would say nothing.
        diagnostic.excerpt = (!document.broken).then_some(Excerpt { line, parts });
        if diagnostic.hint.is_none() && document.broken {
            diagnostic.hint = slip(&source[first..last]).map(str::to_owned);
        }
    }
}

fn slip(line: &str) -> Option<&'static str> {
    let indent = &line[..line.len() - line.trim_start().len()];
    let slips = [
        (
            line.trim_start().starts_with("```"),
            "remove the Markdown code fence that was pasted with the text",
        ),
        (
            ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark)),
            "resolve the merge conflict",
        ),
        (line.contains(['“', '”', '‘', '’']), "this line has curly quotes; type straight ones"),
        (line.contains('\u{a0}'), "this line has a no-break space (U+00A0); type a plain one"),
        (line.contains(['\u{200b}', '\u{feff}']), "this line has an invisible character; type it again"),
        (line.contains(":\\") && line.contains('"'), "between double quotes, write each `\\` twice"),
        (indent.contains('\t'), "this line is indented with a tab, which YAML does not allow"),
    ];
    slips.iter().find(|(seen, _)| *seen).map(|&(_, hint)| hint)
}
