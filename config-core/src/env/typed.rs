//! Text that someone typed for one key: a variable's value, or an override.

use crate::Limits;
use crate::document::{Document, Format, Kind, NodeId, Span};
use crate::key::parse_prefix;
use crate::layer::{Layer, Lists, Origin, Place};
use crate::report::Diagnostic;
use crate::shape::{Class, Scalar, Shape};

/// Adds the value that `text` means for a key of this shape: JSON5 for a list or map, `a,b` for a list, else the text.
pub(crate) fn typed_value(
    document: &mut Document,
    text: &str,
    shape: &'static Shape,
    limits: &Limits,
) -> Result<NodeId, String> {
    let (trimmed, bare) = (text.trim(), shape.bare());
    let needs_list =
        matches!(bare.shape, Shape::List(_)) || (shape.accepts(Class::List) && !shape.accepts(Class::Scalar));
    let is_text = matches!(bare.shape, Shape::Scalar(Scalar::String | Scalar::Path));
    if trimmed == "null" && (bare.optional || matches!(bare.shape, Shape::Any)) && !is_text {
        return Ok(document.add_scalar(Kind::Null, trimmed, Span::NOWHERE));
    }
    let bracketed = trimmed
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|_| shape.accepts(Class::List));
    let braced = trimmed.starts_with('{') && (shape.accepts(Class::Map) || needs_list);
    let words = bracketed.filter(|inside| !inside.replace("${", "").contains(['"', '\'', '[', '{']));
    if bracketed.is_some() || braced {
        let parsed = Document::parse(trimmed.to_owned(), Format::Json5, limits);
        match parsed.flaws.first() {
            None => return Ok(document.add_copy(&parsed, parsed.root, Span::NOWHERE)),
            Some(_) if words.is_some() => {}
            Some(flaw) if needs_list || !shape.accepts(Class::Scalar) || !parsed.broken => {
                return Err(flaw.message.clone());
            }
            Some(_) => {}
        }
    }
    if !needs_list && words.is_none() {
        return Ok(document.add_scalar(Kind::Typed, text, Span::NOWHERE));
    }
    let parts = words.unwrap_or(text).split(',').map(str::trim).filter(|part| !part.is_empty());
    let items: Vec<_> = parts.map(|part| document.add_scalar(Kind::Typed, part, Span::NOWHERE)).collect();
    Ok(document.add_container(Kind::List, &items, Span::NOWHERE))
}

/// The layer for `key=value` or `key+=value`.
pub(crate) fn override_layer(
    assignment: &str,
    root: &'static Shape,
    limits: &Limits,
) -> Result<Layer, Box<Diagnostic>> {
    let refuse = |message: String| Diagnostic::error(message).at(Origin::of(Place::Override));
    let (key, rest) = parse_prefix(assignment, &["=", "+="]).map_err(|error| refuse(error.to_string()))?;
    let (lists, text) = match rest.split_once('=') {
        Some(("", text)) if !key.is_root() => (Lists::Replace, text),
        Some(("+", text)) if !key.is_root() => (Lists::Append, text),
        _ => return Err(refuse("an override is written KEY=VALUE or KEY+=VALUE".to_owned()).into()),
    };
    let mut shape = root.at(&key).map_or(&Shape::Any, |spot| spot.shape);
    if lists == Lists::Append {
        if !shape.accepts(Class::List) {
            return Err(refuse("`+=` appends to a list, and this is not one".to_owned()).on(key).into());
        }
        shape = <Vec<serde_json::Value> as crate::Setting>::shape();
    }
    let mut document = Document::empty(String::new());
    let mut value =
        typed_value(&mut document, text, shape, limits).map_err(|message| refuse(message).on(key.clone()))?;
    if lists == Lists::Append && document.kind(value) == Kind::Map {
        value = document.add_container(Kind::List, &[value], Span::NOWHERE);
    }
    document.root = document.wrap(key.steps(), value, Kind::String, Span::NOWHERE);
    Ok(Layer { lists, interpolates: true, ..Layer::new(document, Place::Override) })
}
