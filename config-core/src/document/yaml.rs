//! YAML, through granit-parser's events.

use std::collections::HashSet;
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, ScanError, Tag};

use super::build::{Builder, Built};
use super::{Flaw, Kind, NodeId, Span};

const NO_BREAK_SPACE: char = '\u{a0}';

/// Parses the one document in `range` of the builder's source.
pub(super) fn parse(builder: &mut Builder<'_>, range: Range<usize>) -> Result<(), Flaw> {
    let (source, base) = (&builder.source[range.clone()], range.start);
    let deepest = builder.limits.nesting.saturating_add(1);
    let options = granit_parser::options! { flow_nesting_limit: deepest, block_nesting_limit: deepest };
    let mut yaml = Yaml { builder, anchors: Vec::new(), open: Vec::new(), plain_ascii: source.is_ascii() };
    let mut later_document = None;
    for event in Parser::new_from_str_with_options(source, options) {
        let (event, span) = event.map_err(|error| syntax(yaml.builder, &error, base))?;
        let bytes = span.byte_range().unwrap_or_default();
        let span = Span::from(base + bytes.start..base + bytes.end);
        match (&event, later_document) {
            (Event::DocumentStart { .. }, _) if !yaml.builder.pending.is_empty() => {
                later_document = Some(span)
            }
            // A `---` with nothing after it hides nothing.
            (Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. }, Some(_))
                if is_bare(value, span) => {}
            (
                Event::Scalar { .. } | Event::MappingStart { .. } | Event::SequenceStart { .. },
                Some(start),
            ) => {
                return Err(Flaw::new(start, "a second YAML document starts here; a config file holds one"));
            }
            _ => yaml.take(event, span)?,
        }
    }
    Ok(())
}

fn syntax(builder: &Builder<'_>, error: &ScanError, base: usize) -> Flaw {
    let at = base + error.marker().byte_offset().unwrap_or(0);
    match error.kind() {
        granit_parser::ErrorKind::RecursionLimitExceeded => builder.too_deep((at..at).into()),
        _ => Flaw::new(at..at, format!("invalid YAML: {}", error.info())),
    }
}

fn is_bare(value: &str, span: Span) -> bool {
    value.is_empty() || span.start == span.end
}

struct Yaml<'b, 't> {
    builder: &'b mut Builder<'t>,
    /// Finished nodes by anchor id.
    anchors: Vec<Option<Built>>,
    /// For each open container, its anchor id and whether it has a `<<` key.
    open: Vec<(usize, bool)>,
    plain_ascii: bool,
}

impl Yaml<'_, '_> {
    #[inline]
    fn take(&mut self, event: Event<'_>, span: Span) -> Result<(), Flaw> {
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let kind = match (core_tag(tag.as_deref(), span)?, style) {
                    (Some("int" | "float" | "bool" | "null" | "merge"), _)
                    | (None, ScalarStyle::Plain { .. }) => self.plain(&value, span)?,
                    _ => Kind::String,
                };
                let built = self.builder.scalar(kind, if kind == Kind::Bare { "" } else { &value }, span);
                self.anchor(anchor_id, built);
            }
            Event::MappingStart { anchor_id, tag, .. } => {
                self.start(Kind::Map, anchor_id, tag.as_deref(), span)?
            }
            Event::SequenceStart { anchor_id, tag, .. } => {
                self.start(Kind::List, anchor_id, tag.as_deref(), span)?
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                let (anchor_id, merges) = self.open.pop().unwrap_or_default();
                if merges {
                    self.merge()?;
                } else {
                    self.builder.drop_repeated_keys();
                }
                let built = self.builder.close(span.end);
                self.anchor(anchor_id, built);
            }
            Event::Alias { anchor_id, .. } => {
                let built = self.anchors.get(anchor_id).copied().flatten();
                let built = built.ok_or_else(|| Flaw::new(span, "this alias is inside its own anchor"))?;
                if built.height > 0 {
                    self.refuse_as_key(span)?;
                }
                self.builder.repeat(built, span)?;
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn plain(&mut self, text: &str, span: Span) -> Result<Kind, Flaw> {
        if !self.plain_ascii && hides_no_break_space(text, self.builder.expects_key()) {
            return Err(Flaw::new(span, "a no-break space (U+00A0) stands where YAML needs a plain one"));
        }
        Ok(match text {
            _ if is_bare(text, span) => {
                self.builder.note_lost_value();
                Kind::Bare
            }
            "~" | "null" | "Null" | "NULL" if !self.builder.expects_key() => Kind::Null,
            "<<" if self.builder.expects_key() => {
                self.open.last_mut().into_iter().for_each(|(_, merges)| *merges = true);
                Kind::Plain
            }
            _ => Kind::Plain,
        })
    }

    fn start(&mut self, kind: Kind, anchor_id: usize, tag: Option<&Tag>, span: Span) -> Result<(), Flaw> {
        core_tag(tag, span)?;
        self.refuse_as_key(span)?;
        self.open.push((anchor_id, false));
        self.builder.open(kind, span)
    }

    fn refuse_as_key(&self, span: Span) -> Result<(), Flaw> {
        if self.builder.expects_key() {
            return Err(Flaw::new(
                span,
                "a list or map cannot be a key; quote text that starts with `{` or `[`",
            ));
        }
        Ok(())
    }

    #[inline]
    fn anchor(&mut self, id: usize, built: Built) {
        if id > 0 {
            self.anchors.resize(self.anchors.len().max(id + 1), None);
            self.anchors[id] = Some(built);
        }
    }

    /// Replaces each `<<` of the open map by the keys that it lacks. Earlier sources win.
    fn merge(&mut self) -> Result<(), Flaw> {
        let builder = &mut *self.builder;
        let first = builder.parent().map_or(0, |(_, first)| first);
        let mut sources: Vec<NodeId> = Vec::new();
        for pair in builder.pending.split_off(first).chunks_exact(2) {
            let document = &builder.document;
            match document.kind(pair[1]) {
                _ if builder.text(pair[0]) != "<<" || document.kind(pair[0]) != Kind::Plain => {
                    builder.pending.extend(pair);
                }
                Kind::List => sources.extend(document.children(pair[1])),
                _ => sources.push(pair[1]),
            }
        }
        builder.drop_repeated_keys();
        let mut seen: HashSet<&str> =
            builder.pending[first..].iter().step_by(2).map(|&k| builder.text(k)).collect();
        let mut inherited = Vec::new();
        for source in sources {
            if builder.document.kind(source) != Kind::Map {
                return Err(Flaw::new(
                    builder.document.node(source).span,
                    "`<<` takes a map or a list of maps",
                ));
            }
            let lacking = builder.document.pairs(source).filter(|&(key, _)| seen.insert(builder.text(key)));
            inherited.extend(lacking.flat_map(|(key, value)| [key, value]));
        }
        inherited.iter().for_each(|&id| builder.document.share(id));
        builder.pending.splice(first..first, inherited);
        Ok(())
    }
}

fn core_tag(tag: Option<&Tag>, span: Span) -> Result<Option<&str>, Flaw> {
    let Some(tag) = tag else { return Ok(None) };
    let unknown =
        || Flaw::new(span, "YAML reads a leading `!` as a tag, and this one is unknown; quote the text");
    tag.core_suffix().map(Some).ok_or_else(unknown)
}

/// Whether a no-break space was meant as indentation or as the space in `key: value`.
fn hides_no_break_space(text: &str, is_key: bool) -> bool {
    let first_word = text.split_once(NO_BREAK_SPACE).map(|(word, _)| word).filter(|word| !word.contains(' '));
    first_word.is_some_and(|word| word.is_empty() || word == "-" || word.ends_with(':'))
        || (is_key && text.ends_with(NO_BREAK_SPACE))
}
