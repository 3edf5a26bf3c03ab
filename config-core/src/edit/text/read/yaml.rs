//! The tree of a YAML text. The parser gives the values; the marks between them are found in the gaps.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use granit_parser::{Event, Parser, ScalarStyle, StrInput, StructureStyle};

use crate::edit::text::data::Data;
use crate::edit::text::lines::Lines;
use crate::edit::text::print::is_retyped;
use crate::edit::text::tree::{Entry, Layout, Node};

const NULLS: [&str; 5] = ["", "~", "null", "Null", "NULL"];

type Spanned<'t> = (Event<'t>, Range<usize>);

pub(super) fn read(lines: Lines<'_>) -> Option<Node> {
    let mut options = granit_parser::Options::default();
    options.block_scalar_eof_without_line_feed = true;
    let parser = Parser::new_from_str_with_options(lines.text, options);
    let mut reader = Reader { lines, parser, anchors: HashMap::new(), at: 0 };
    let mut root = None;
    loop {
        match reader.next()? {
            (Event::StreamEnd { .. }, _) => break,
            (Event::DocumentStart { explicit: true, .. }, span) => reader.at = span.end,
            (Event::StreamStart { .. } | Event::DocumentStart { .. } | Event::DocumentEnd { .. }, _) => {}
            first if root.is_none() => root = Some(reader.node(first)?),
            // A `---` with nothing after it.
            (Event::Scalar { style, .. }, _) if style.is_omitted() => {}
            _ => return None,
        }
    }
    let no_keys = |span| Node::map(span, Layout::Block, Vec::new());
    Some(match root {
        Some(root) if root.data != Data::Null => root,
        Some(root) if !root.span.is_empty() => no_keys(root.span),
        _ => no_keys(lines.skip_blank(reader.at)..lines.skip_blank(reader.at)),
    })
}

struct Reader<'t> {
    lines: Lines<'t>,
    parser: Parser<'t, StrInput<'t>>,
    anchors: HashMap<usize, Data>,
    /// The end of what has been read.
    at: usize,
}

impl<'t> Reader<'t> {
    fn next(&mut self) -> Option<Spanned<'t>> {
        let (event, span) = self.parser.next_event()?.ok()?;
        Some((event, span.byte_range()?))
    }

    /// Passes `mark` if it comes next.
    fn pass(&mut self, mark: char) -> bool {
        self.lines.after(self.at, mark).map(|after| self.at = after).is_some()
    }

    fn node(&mut self, (event, span): Spanned<'t>) -> Option<Node> {
        let anchor = event.anchor_id();
        for _ in 0..anchor.iter().len() + event.tag().iter().len() {
            let start = self.lines.skip_blank(self.at);
            let rest = &self.lines.text[start..];
            let ends = |c: char| c.is_ascii_whitespace() || !rest.starts_with("!<") && ",]}".contains(c);
            self.at = start + rest.find(ends).unwrap_or(rest.len());
        }
        let is_text = event.tag().is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
        let node = match event {
            Event::Alias { anchor_id, .. } => Node::leaf(span, self.anchors.get(&anchor_id)?.clone()),
            Event::Scalar { value, style, .. } => {
                let is_bare = style.is_plain() && !is_text;
                let data = match &*value {
                    word if is_bare && NULLS.contains(&word) => Data::Null,
                    word if is_bare && is_retyped(word) => Data::Bare(word.into()),
                    text => Data::Text(text.into()),
                };
                Node::leaf(self.scalar_span(style, span), data)
            }
            Event::SequenceStart { style, .. } => self.collection(style, false)?,
            Event::MappingStart { style, .. } => self.collection(style, true)?,
            _ => return None,
        };
        self.at = node.span.end;
        self.anchors.extend(anchor.map(|anchor| (anchor, node.data.clone())));
        Some(node)
    }

    fn scalar_span(&self, style: ScalarStyle, span: Range<usize>) -> Range<usize> {
        let lines = self.lines;
        if style.is_omitted() || span.is_empty() && style.is_plain() {
            return self.at..self.at;
        }
        if !style.is_literal() && !style.is_folded() {
            return span;
        }
        // A block runs from its header to its last line, blank lines included only if it keeps them.
        let start = lines.skip_blank(self.at);
        let keeps = lines.text[start..].chars().take(3).take_while(|c| !c.is_whitespace()).any(|c| c == '+');
        let filled = lines.text[..span.end].trim_end_matches([' ', '\r', '\n']).len();
        let last = if keeps { lines.previous_end(lines.start(span.end)).max(filled) } else { filled };
        start..lines.end(last.max(start))
    }

    fn collection(&mut self, style: StructureStyle, is_map: bool) -> Option<Node> {
        let start = self.lines.skip_blank(self.at);
        let is_flow = style == StructureStyle::Flow;
        let (open, close) = if is_map { ('{', '}') } else { ('[', ']') };
        let has_brackets = is_flow && self.pass(open);
        let mut entries = Vec::new();
        loop {
            let first = self.next()?;
            if matches!(first.0, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                break;
            }
            entries.push(self.entry(first, is_map, is_flow)?);
            if has_brackets {
                self.pass(',');
            }
        }
        if has_brackets && !self.pass(close) {
            return None;
        }
        let layout = if is_flow { Layout::Flow } else { Layout::Block };
        let build = if is_map { Node::map } else { Node::list };
        let mut node = build(start..self.at.max(start), layout, entries);
        self.inherit(&mut node);
        // A lone pair in a flow list has no brackets to add to.
        Some(if is_flow && !has_brackets { Node::leaf(node.span, node.data) } else { node })
    }

    fn entry(&mut self, first: Spanned<'t>, is_map: bool, is_flow: bool) -> Option<Entry> {
        let start = self.lines.skip_blank(self.at);
        if !is_map {
            let lead = if !is_flow && self.pass('-') { self.at } else { start };
            return Some(Entry { start, key: None, lead, value: self.node(first)? });
        }
        if start < first.1.start {
            self.pass('?');
        }
        // `null` and its like are names here.
        let spelt = first.0.scalar().map(|(text, _)| text).filter(|text| NULLS.contains(text)).map(Rc::from);
        let key = self.node(first)?;
        let name = match (spelt, key.data) {
            (Some(name), _) | (_, Data::Text(name) | Data::Bare(name)) => name,
            _ => return None,
        };
        self.pass(':');
        let (lead, value) = (self.at, self.next()?);
        Some(Entry { start, key: Some((name, key.span)), lead, value: self.node(value)? })
    }

    /// Gives a map the keys that its `<<` brings.
    fn inherit(&self, node: &mut Node) {
        let is_merge =
            |entry: &Entry| entry.key.as_ref().is_some_and(|(_, key)| &self.lines.text[key.clone()] == "<<");
        let Data::Map(map) = &mut node.data else { return };
        for entry in node.entries.iter().filter(|entry| is_merge(entry)) {
            let map = Rc::make_mut(map);
            map.shift_remove("<<");
            let merged = &entry.value.data;
            let parents =
                if let Data::List(parents) = merged { parents } else { std::slice::from_ref(merged) };
            for parent in parents {
                let Data::Map(parent) = parent else { continue };
                for (key, value) in parent.iter() {
                    map.entry(key.clone()).or_insert_with(|| value.clone());
                }
            }
        }
    }
}
