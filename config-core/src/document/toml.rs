//! TOML, through the toml crate's spanned tree.

use std::borrow::Cow;

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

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
    let text = with_line_feeds(builder.source);
    check_depth(builder, &text)?;
    let root = DeTable::parse(&text).map_err(|error| {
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

/// The parser allows 80 inline tables of 80 dotted keys each, a tree that overflows the stack when it is dropped.
fn check_depth(builder: &Builder<'_>, text: &str) -> Result<(), Flaw> {
    if text.matches('{').nth(3).is_none() {
        return Ok(());
    }
    let (mut depths, mut dots) = (Vec::new(), 0);
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::Dot => dots += 1,
            TokenKind::Comma | TokenKind::Newline => dots = 0,
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                let depth = depths.last().unwrap_or(&0) + std::mem::take(&mut dots) + 1;
                if depth > builder.limits.nesting {
                    return Err(builder.too_deep((token.span().start()..token.span().end()).into()));
                }
                depths.push(depth);
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => _ = depths.pop(),
            _ => {}
        }
    }
    Ok(())
}

fn value(builder: &mut Builder<'_>, parsed: DeValue<'_>, span: Span) -> Result<(), Flaw> {
    let source = builder.source;
    let written = || source.get(span.range()).unwrap_or_default();
    match parsed {
        DeValue::String(text) if text.as_bytes().contains(&b'\r') && written().contains("\r\n") => {
            builder.scalar(Kind::String, &text.replace("\r\n", "\n"), span)
        }
        DeValue::String(text) => builder.scalar(Kind::String, &text, span),
        DeValue::Integer(_) | DeValue::Float(_) => builder.scalar(Kind::Number, written(), span),
        DeValue::Boolean(_) => builder.scalar(Kind::Bool, written(), span),
        DeValue::Datetime(_) => builder.scalar(Kind::String, written(), span),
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
            let first = builder.pending.len();
            for (key, item) in table {
                builder.scalar(Kind::String, key.get_ref(), key.span().into());
                let span = item.span().into();
                value(builder, item.into_inner(), span)?;
            }
            // The table is sorted by name, and the document keeps the file's order.
            let (pairs, _) = builder.pending[first..].as_chunks_mut::<2>();
            pairs.sort_unstable_by_key(|[key, _]| builder.document.node(*key).span.start);
            builder.close(span.end)
        }
    };
    Ok(())
}
