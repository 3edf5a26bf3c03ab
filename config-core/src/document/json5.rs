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
    let (mut scanner, mut base) = (Scanner::new(source, &ScannerOptions::default()), 0);
    let mut expect = Expect::Value;
    loop {
        let scanned = scanner.scan();
        let start = base + scanner.token_start();
        let (token, end) = match scanned {
            Ok(token) => (token, base + scanner.token_end()),
            Err(error) => {
                let at = base + error.range().start;
                let invalid = || {
                    Flaw::new(at..at, format!("invalid JSON5: {}", error.kind().to_string().to_lowercase()))
                };
                let (text, length) =
                    source.get(start..).and_then(string_with_controls).ok_or_else(invalid)?;
                base = start + length;
                scanner = Scanner::new(&source[base..], &ScannerOptions::default());
                (Some(Token::String(text.into())), base)
            }
        };
        let span = Span::from(start..end);
        let parent = builder.parent().map(|(kind, _)| kind);
        let Some(token) = token else {
            let end = source.trim_end().len();
            return parent.map_or(Ok(()), |_| Err(unexpected(expect, parent, (end..end).into(), "")));
        };
        let written = || source.get(start..end).unwrap_or_default();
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
                scalar(builder, Kind::String, written(), span, Expect::Colon)
            }
            (Expect::Value | Expect::ItemOrEnd, token, _) => match token {
                Token::OpenBrace => builder.open(Kind::Map, span).map(|()| Expect::KeyOrEnd)?,
                Token::OpenBracket => builder.open(Kind::List, span).map(|()| Expect::ItemOrEnd)?,
                Token::String(text) => scalar(builder, Kind::String, text, span, Expect::CommaOrEnd),
                Token::Number(_) => scalar(builder, Kind::Number, written(), span, Expect::CommaOrEnd),
                Token::Boolean(_) => scalar(builder, Kind::Bool, written(), span, Expect::CommaOrEnd),
                Token::Null => scalar(builder, Kind::Null, written(), span, Expect::CommaOrEnd),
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

/// The value and length of the string that `text` starts with. JSON5 allows a raw tab, or any control character but a
/// line break, in a string. The scanner does not, so it is given a copy in which they are escaped.
#[cold]
fn string_with_controls(text: &str) -> Option<(String, usize)> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let (mut copy, mut escaped) = (String::from(quote), false);
    for (at, c) in text.char_indices().skip(1) {
        match c {
            '\n' | '\r' => copy.push(c),
            ..' ' => copy.push_str(&format!("{}u{:04x}", if escaped { "" } else { "\\" }, u32::from(c))),
            _ => copy.push(c),
        }
        if c == quote && !escaped {
            return match Scanner::new(&copy, &ScannerOptions::default()).scan() {
                Ok(Some(Token::String(value))) => Some((value.into_owned(), at + 1)),
                _ => None,
            };
        }
        escaped = c == '\\' && !escaped;
    }
    None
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
