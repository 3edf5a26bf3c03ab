//! TOML, through the toml crate's spanned tree.

use toml::de::{DeTable, DeValue};

use super::build::Builder;
use super::{Flaw, Kind, Span};

pub(super) fn parse(builder: &mut Builder<'_>) -> Result<(), Flaw> {
    let source = builder.source;
    // TOML has no lone CR. One byte stands for another, so every span holds.
    let with_line_feeds;
    let text = if source.contains('\r') && !source.contains('\n') {
        with_line_feeds = source.replace('\r', "\n");
        &with_line_feeds
    } else {
        source
    };
    let root = DeTable::parse(text).map_err(|error| {
        let message = match error.message() {
            message if message.contains("recurs") => {
                "this is nested deeper than TOML's limit of 80 levels".into()
            }
            message => format!("invalid TOML: {message}"),
        };
        Flaw::new(error.span().unwrap_or_default(), message)
    })?;
    let span = root.span().into();
    value(builder, DeValue::Table(root.into_inner()), span)
}

fn value(builder: &mut Builder<'_>, parsed: DeValue<'_>, span: Span) -> Result<(), Flaw> {
    let written = builder.source.get(span.range()).unwrap_or_default();
    match parsed {
        DeValue::String(text) if text.contains("\r\n") && written.contains("\r\n") => {
            builder.scalar(Kind::String, &text.replace("\r\n", "\n"), span)
        }
        DeValue::String(text) => builder.scalar(Kind::String, &text, span),
        DeValue::Integer(_) | DeValue::Float(_) => builder.scalar(Kind::Number, written, span),
        DeValue::Boolean(_) => builder.scalar(Kind::Bool, written, span),
        DeValue::Datetime(_) => builder.scalar(Kind::String, written, span),
        DeValue::Array(items) => {
            builder.open(Kind::List, span)?;
            for item in items {
                let span = item.span().into();
                value(builder, item.into_inner(), span)?;
            }
            builder.close(span.end)
        }
        DeValue::Table(table) => {
            builder.open(Kind::Map, span)?;
            for (key, item) in table {
                builder.scalar(Kind::String, key.get_ref(), key.span().into());
                let span = item.span().into();
                value(builder, item.into_inner(), span)?;
            }
            builder.close(span.end)
        }
    };
    Ok(())
}
