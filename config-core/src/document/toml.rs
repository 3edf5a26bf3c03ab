//! TOML, through toml-spanner's tree.

use std::borrow::Cow;

use toml_spanner::{Arena, Error, ErrorKind, Item, Value};

use super::build::Builder;
use super::{Flaw, Kind, Span};

/// TOML has no lone CR. One byte stands for another, so every span holds.
pub(crate) fn with_line_feeds(source: &str) -> Cow<'_, str> {
    if source.contains('\r') && !source.contains('\n') {
        source.replace('\r', "\n").into()
    } else {
        source.into()
    }
}

pub(super) fn parse(builder: &mut Builder<'_>) -> Result<(), Flaw> {
    let (text, arena) = (with_line_feeds(builder.source), Arena::new());
    let parsed = toml_spanner::parse(&text, &arena).map_err(|error| syntax(builder, &error))?;
    value(builder, parsed.table().as_item())
}

fn syntax(builder: &Builder<'_>, error: &Error) -> Flaw {
    let span = error.span().range();
    // The parser's own words for the first three repeat a character, which may be a part of a secret.
    let message = match error.kind() {
        ErrorKind::InvalidEscape(_) | ErrorKind::InvalidHexEscape(_) | ErrorKind::InvalidEscapeValue(_) => {
            "unknown escape; write each `\\` twice, or use single quotes".into()
        }
        ErrorKind::InvalidCharInString(_) => "this string has a line break or a control character".into(),
        ErrorKind::Unexpected(_) => "unexpected character".into(),
        ErrorKind::DuplicateKey { .. } | ErrorKind::DuplicateTable { .. } => {
            "this key is a duplicate of an earlier one; keep one of them".into()
        }
        ErrorKind::OutOfRange { ty, .. } if ty.contains("recursion") => return builder.too_deep(span.into()),
        _ => error.message(builder.source),
    };
    Flaw::new(span, format!("invalid TOML: {message}"))
}

fn value(builder: &mut Builder<'_>, item: &Item<'_>) -> Result<(), Flaw> {
    let (source, span) = (builder.source, Span::from(item.span().range()));
    let written = || source.get(span.range()).unwrap_or_default();
    match item.value() {
        Value::String(text) if text.as_bytes().contains(&b'\r') && written().contains("\r\n") => {
            builder.scalar(Kind::String, &text.replace("\r\n", "\n"), span)
        }
        Value::String(text) => builder.scalar(Kind::String, text, span),
        Value::Integer(_) | Value::Float(_) => builder.scalar(Kind::Number, written(), span),
        Value::Boolean(_) => builder.scalar(Kind::Bool, written(), span),
        Value::DateTime(_) => builder.scalar(Kind::String, written(), span),
        Value::Array(items) => {
            builder.open(Kind::List, span)?;
            items.iter().try_for_each(|item| value(builder, item))?;
            builder.close(span.end)
        }
        Value::Table(table) => {
            builder.open(Kind::Map, span)?;
            for (key, item) in table {
                builder.scalar(Kind::String, key.name, key.span.range().into());
                value(builder, item)?;
            }
            builder.close(span.end)
        }
    };
    Ok(())
}
