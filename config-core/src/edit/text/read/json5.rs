//! The tree of a JSON5 text.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use crate::edit::text::data::Data;
use crate::edit::text::lines::Lines;
use crate::edit::text::tree::{Entry, Layout, Node};

pub(super) fn read(lines: Lines<'_>) -> Option<Node> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = jsonc_parser::parse_to_ast(lines.text, &CollectOptions::default(), &options).ok()?;
    let nothing = || Node::leaf(lines.text.len()..lines.text.len(), Data::empty_map());
    Some(parsed.value.map_or_else(nothing, |value| node(lines, &value)))
}

fn node(lines: Lines<'_>, value: &Value<'_>) -> Node {
    let span = value.start()..value.end();
    match value {
        Value::NullKeyword(_) => Node::leaf(span, Data::Null),
        Value::StringLit(text) => Node::leaf(span, Data::Text(text.value.as_ref().into())),
        Value::NumberLit(_) | Value::BooleanLit(_) => {
            Node::leaf(span.clone(), Data::Bare(lines.text[span].into()))
        }
        Value::Array(list) => Node::list(
            span,
            Layout::Flow,
            list.elements.iter().map(|item| Entry::item(node(lines, item))).collect(),
        ),
        Value::Object(map) => {
            let entries = map.properties.iter().map(|pair| Entry {
                start: pair.name.start(),
                key: Some((pair.name.as_str().into(), pair.name.start()..pair.name.end())),
                lead: pair.value.start(),
                value: node(lines, &pair.value),
            });
            Node::map(span, Layout::Flow, entries.collect())
        }
    }
}
