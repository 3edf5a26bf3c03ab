//! Turns typed text into the value that a file should hold, by the shape of its key.

use serde_json::Value as Json;

use super::locate::shorthand;
use crate::Limits;
use crate::document::{Document, Kind, NodeId, scalar};
use crate::env::typed_value;
use crate::key::{KeyPath, Step};
use crate::report::MASK;
use crate::shape::{Scalar, Shape, Tagging};

/// How far a search for a scalar follows variants and shorthands, which may be recursive.
const DEEPEST: usize = 8;

pub(super) fn read(text: &str, shape: &'static Shape, limits: &Limits) -> Result<Json, String> {
    let mut document = Document::empty(String::new());
    let node = typed_value(&mut document, text, shape, limits)?;
    convert(&document, node, shape)
}

/// The items that `text` gives to a list of this shape.
pub(super) fn read_items(text: &str, shape: &'static Shape, limits: &Limits) -> Result<Vec<Json>, String> {
    let mut document = Document::empty(String::new());
    let node = typed_value(&mut document, text, <Vec<Json> as crate::Setting>::shape(), limits)?;
    let items = if document.kind(node) == Kind::List { document.children(node) } else { &[node] };
    items.iter().map(|item| convert(&document, *item, child(shape, &Step::Index(0)))).collect()
}

fn child(shape: &'static Shape, step: &Step) -> &'static Shape {
    let lone_item = || {
        shape.children(&Step::Index(0)).first().and_then(|item| item.shape.children(step).first().copied())
    };
    shape.children(step).first().copied().or_else(lone_item).map_or(&Shape::Any, |spot| spot.shape)
}

fn convert(document: &Document, node: NodeId, shape: &'static Shape) -> Result<Json, String> {
    let (kind, text) = (document.kind(node), document.text(node));
    match kind {
        Kind::List => document
            .children(node)
            .iter()
            .map(|item| convert(document, *item, child(shape, &Step::Index(0))))
            .collect(),
        Kind::Map => {
            let pairs = document.pairs(node).map(|(key, value)| (document.text(key), value));
            pairs
                .map(|(key, value)| Ok((key, convert(document, value, child(shape, &key.into()))?)))
                .collect()
        }
        _ if text.trim() == MASK || text.contains(&format!(":{MASK}@")) => Err(masked()),
        Kind::Typed | Kind::Number => Ok(typed(kind, text, shape, DEEPEST).unwrap_or_else(|| text.into())),
        _ => Ok(document.to_json(node)),
    }
}

pub(super) fn masked() -> String {
    format!("`{MASK}` is how a secret is shown, not a value")
}

/// What `text` is for this shape, unless it can only be text.
fn typed(kind: Kind, text: &str, shape: &'static Shape, depth: usize) -> Option<Json> {
    let (word, depth) = (text.trim(), depth.checked_sub(1)?);
    let number = || scalar::number(word).ok().map(Json::Number);
    match shape.bare().shape {
        Shape::Scalar(Scalar::Bool) => scalar::boolean(word).map(Json::Bool),
        Shape::Scalar(Scalar::Integer { .. }) => {
            scalar::integer(word).ok()?;
            scalar::number(&shape.spelling(word)).ok().map(Json::Number)
        }
        Shape::Scalar(Scalar::Float | Scalar::Duration) => number(),
        Shape::Any | Shape::Foreign => scalar::free_form(kind, text).ok(),
        Shape::List(list) => typed(kind, text, (list.item)(), depth),
        Shape::Struct(_) => typed(kind, text, child(shape, &shorthand(shape)?.into()), depth),
        Shape::Enum(choice) if choice.tagging != Tagging::Untagged => choice.named(word).map(|_| word.into()),
        Shape::Enum(choice) if choice.named(word).is_some_and(|at| choice.variants[at].content.is_none()) => {
            Some(word.into())
        }
        Shape::Enum(_) if scalar::is_phone_number(kind, text) => None,
        Shape::Enum(choice) => {
            // A listed word beats a number, and a number beats a boolean.
            let readings = choice.contents().filter_map(|content| typed(kind, text, content, depth));
            readings.min_by_key(|value| (!value.is_string(), !value.is_number()))
        }
        _ => None,
    }
}

/// Each scalar in `value`, which stands at `key`, that is a secret and is not empty.
pub(super) fn secrets<'v>(
    root: &'static Shape,
    key: &KeyPath,
    value: &'v mut Json,
) -> Vec<(KeyPath, &'v mut Json)> {
    match value {
        Json::Array(items) => items
            .iter_mut()
            .enumerate()
            .flat_map(|(index, item)| secrets(root, &key.join(index), item))
            .collect(),
        Json::Object(map) => {
            map.iter_mut().flat_map(|(name, value)| secrets(root, &key.join(name), value)).collect()
        }
        Json::Null | Json::Bool(_) => Vec::new(),
        _ if *value == "" => Vec::new(),
        _ => Vec::from_iter(is_secret(root, key.steps()).then(|| (key.clone(), value))),
    }
}

fn is_secret(shape: &'static Shape, steps: &[Step]) -> bool {
    let Some((step, rest)) = steps.split_first() else { return shape.holds_secret_scalar() };
    let mut spots = shape.children(step);
    // A lone value may stand for a list of one.
    if let (Shape::List(list), true) = (shape.bare().shape, spots.is_empty()) {
        spots = (list.item)().children(step);
    }
    spots.iter().any(|spot| spot.secret || is_secret(spot.shape, rest))
}
