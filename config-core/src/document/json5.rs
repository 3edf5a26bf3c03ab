//! JSON5, through jsonc-parser's tokens.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::build::Builder;
use super::{Flaw, Kind, Span};

/// What may come next.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Value,
    ItemOrEnd,
    KeyOrEnd,
    Colon,
    CommaOrEnd,
}

pub(super) fn parse(builder: &mut Builder<'_>) -> Result<(), Flaw> {
    let source = builder.source;
    let mut scanner = Scanner::new(source, &ScannerOptions::default());
    let mut expect = Expect::Value;
    loop {
        let token = scanner.scan().map_err(|error| {
            let at = error.range().start;
            Flaw::new(at..at, format!("invalid JSON5: {}", error.kind().to_string().to_lowercase()))
        })?;
        let span = Span::from(scanner.token_start()..scanner.token_end());
        let parent = builder.parent().map(|(kind, _)| kind);
        let Some(token) = token else {
            let end = source.trim_end().len();
            return parent.map_or(Ok(()), |_| Err(unexpected(expect, parent, (end..end).into(), "")));
        };
        let written = source.get(span.range()).unwrap_or_default();
        expect = match (expect, &token, parent) {
            (_, Token::CommentLine(_) | Token::CommentBlock(_), _) => expect,
            (Expect::Colon, Token::Colon, _) => Expect::Value,
            (Expect::CommaOrEnd, Token::Comma, Some(Kind::Map)) => Expect::KeyOrEnd,
            (Expect::CommaOrEnd, Token::Comma, Some(_)) => Expect::ItemOrEnd,
            (Expect::CommaOrEnd | Expect::KeyOrEnd, Token::CloseBrace, Some(Kind::Map))
            | (Expect::CommaOrEnd | Expect::ItemOrEnd, Token::CloseBracket, Some(Kind::List)) => {
                builder.drop_repeated_keys();
                builder.close(span.end);
                Expect::CommaOrEnd
            }
            (Expect::KeyOrEnd, Token::String(key), _) => {
                scalar(builder, Kind::String, key, span, Expect::Colon)
            }
            (Expect::KeyOrEnd, Token::Word(_) | Token::Boolean(_) | Token::Null | Token::Number(_), _) => {
                scalar(builder, Kind::String, written, span, Expect::Colon)
            }
            (Expect::Value | Expect::ItemOrEnd, token, _) => match token {
                Token::OpenBrace => builder.open(Kind::Map, span).map(|()| Expect::KeyOrEnd)?,
                Token::OpenBracket => builder.open(Kind::List, span).map(|()| Expect::ItemOrEnd)?,
                Token::String(text) => scalar(builder, Kind::String, text, span, Expect::CommaOrEnd),
                Token::Number(_) => scalar(builder, Kind::Number, written, span, Expect::CommaOrEnd),
                Token::Boolean(_) => scalar(builder, Kind::Bool, written, span, Expect::CommaOrEnd),
                Token::Null => scalar(builder, Kind::Null, written, span, Expect::CommaOrEnd),
                Token::Word(_) => return Err(Flaw::new(span, "invalid JSON5: text must be in quotes")),
                _ => return Err(unexpected(expect, parent, span, "")),
            },
            (_, Token::Number(_), _) => {
                return Err(unexpected(expect, parent, span, &source[..span.range().start]));
            }
            _ => return Err(unexpected(expect, parent, span, "")),
        };
    }
}

#[inline]
fn scalar(builder: &mut Builder<'_>, kind: Kind, text: &str, span: Span, next: Expect) -> Expect {
    builder.scalar(kind, text, span);
    next
}

/// `before_number` is the source before the token, if the token is a number.
fn unexpected(expect: Expect, parent: Option<Kind>, span: Span, before_number: &str) -> Flaw {
    if before_number.ends_with('0') {
        let span = Span { start: span.start - 1, ..span };
        return Flaw::new(span, "invalid JSON5: a number has no leading zero; drop it, or quote the text");
    }
    let wanted = match (expect, parent) {
        (Expect::Value, _) => "a value",
        (Expect::ItemOrEnd, _) => "a value or `]`",
        (Expect::KeyOrEnd, _) => "a key or `}`",
        (Expect::Colon, _) => "`:` after the key",
        (Expect::CommaOrEnd, Some(Kind::Map)) => "`,` or `}`",
        (Expect::CommaOrEnd, Some(_)) => "`,` or `]`",
        (Expect::CommaOrEnd, None) => "the end of the text",
    };
    Flaw::new(span, format!("invalid JSON5: expected {wanted}"))
}
