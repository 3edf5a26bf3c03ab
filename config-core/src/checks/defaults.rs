//! Whether a literal default is a value of its field's type.

use super::outline::{BOOL, Outline, is_named};
use super::{Check, Message, any, parsed, same};
use crate::shape::{Enum, List, Literal, Lone, Options, Scalar, Shape, Struct, Tagging, Variant};
use crate::types::parse_duration;

impl Check {
    /// Checks a field's `default = literal`.
    #[track_caller]
    pub const fn default(self) {
        let field = self.field();
        if let Some(fault) = fault(&field.default, self.2, field.rules().unit.is_some()) {
            fault.raise();
        }
    }
}

impl Outline {
    /// Checks a struct's `default = literal`.
    #[track_caller]
    pub const fn own_default(self) {
        if let Shape::Struct(Struct { options: Some(options), .. }) = self.0
            && let Some(fault) = fault(&options.default, self, false)
        {
            fault.raise();
        }
    }
}

/// Returns the first fault of a slice's items.
macro_rules! first_fault {
    ($slice:expr, |$item:pat_param| $fault:expr) => {{
        let mut found = None;
        let _ = any!($slice, |_, $item| {
            found = $fault;
            found.is_some()
        });
        found
    }};
}

/// Why `literal` is not a `value`. `unit` says whether a bare number can be a duration.
const fn fault(literal: &Literal, value: Outline, unit: bool) -> Option<Message> {
    match (value.0, literal) {
        (Shape::Scalar(Scalar::Integer { .. }), Literal::Number(digits))
            if !value.1.is_empty() && matches!(digits.as_bytes(), b"0" | b"-0") =>
        {
            Some(Message::of(&["a `NonZero` cannot be 0; write another number, or use an `Option`"]))
        }
        (Shape::Scalar(Scalar::Integer { min, max }), Literal::Number(digits)) => {
            integer_fault(digits, *min, *max)
        }
        (Shape::Scalar(Scalar::String | Scalar::Path), Literal::String(_))
        | (Shape::Scalar(Scalar::Bool), Literal::Bool(_))
        | (Shape::Scalar(Scalar::Float), Literal::Number(_))
        | (Shape::Optional(_), Literal::Null)
        | (Shape::Any | Shape::Foreign, _) => None,
        (Shape::Scalar(Scalar::Parsed(what)), Literal::String(_) | Literal::Number(_) | Literal::Bool(_)) => {
            match parsed::may_be(what, text(literal)) {
                true => None,
                false => Some(Message::of(&["`", text(literal), "` does not fit this field; write ", what])),
            }
        }
        (Shape::Scalar(Scalar::Duration), Literal::String(text) | Literal::Number(text)) => {
            duration_fault(text, unit)
        }
        (Shape::Optional(_) | Shape::Secret(_), _) => fault(literal, value.part(0), unit),
        (Shape::Struct(section), _) if section.whole().is_some() => {
            fault(literal, value.part(0), unit || section.fields[0].rules().unit.is_some())
        }
        (_, Literal::Null) => {
            Some(Message::of(&["`null` is only for an `Option`; remove it, or use an `Option`"]))
        }
        (Shape::List(_), Literal::List(items)) => {
            first_fault!(*items, |item| fault(item, value.part(0), unit))
        }
        (Shape::List(List { lone: Lone::Item | Lone::Split, .. }), _) => fault(literal, value.part(0), unit),
        (Shape::Map(..), Literal::Map(entries)) => first_fault!(*entries, |(key, item)| {
            match key_fault(key, value.part(0)) {
                None => fault(item, value.part(1), unit),
                found => found,
            }
        }),
        (Shape::Struct(section), Literal::Map(entries)) => {
            first_fault!(*entries, |(key, item)| entry_fault(text(key), item, section, value))
        }
        (Shape::Struct(Struct { options: Some(Options { shorthand: Some(at), .. }), fields, .. }), _) => {
            fault(literal, value.part(*at), fields[*at].rules().unit.is_some())
        }
        (Shape::Enum(choice), _) => variant_fault(literal, choice, value, unit),
        _ => Some(mismatch(literal, value)),
    }
}

const fn text(literal: &Literal) -> &'static str {
    match literal {
        Literal::String(text) | Literal::Number(text) => text,
        Literal::Bool(true) => "true",
        Literal::Bool(false) => "false",
        _ => "",
    }
}

const fn mismatch(literal: &Literal, value: Outline) -> Message {
    let start = Message::of(&["expected ", value.describe(), " in this default, found "]);
    let found = match literal {
        Literal::List(_) => start.and("a list"),
        Literal::Map(_) => start.and("a map"),
        Literal::String(text) => start.and("the string \"").and(text).and("\""),
        _ => start.and("`").and(text(literal)).and("`"),
    };
    found.and(match value.0 {
        _ if value.can_be(BOOL) => "; write `true` or `false`",
        Shape::Scalar(Scalar::Integer { .. } | Scalar::Float) => "; write a number, without quotes",
        Shape::Scalar(_) => "; write text in quotes",
        Shape::List(_) => "; write `[item, ..]`",
        _ => "; write `{ key: value, .. }`",
    })
}

const fn integer_fault(digits: &str, min: i128, max: u128) -> Option<Message> {
    let (negative, unsigned) =
        if let [b'-', ..] = digits.as_bytes() { (true, digits.split_at(1).1) } else { (false, digits) };
    let fits = match u128::from_str_radix(unsigned, 10) {
        Ok(magnitude) if negative => min < 0 && magnitude <= min.unsigned_abs(),
        Ok(magnitude) => magnitude <= max && (min <= 0 || magnitude >= min.unsigned_abs()),
        Err(_) => false,
    };
    if fits {
        return None;
    }
    let start = Message::of(&["`", digits, "` does not fit this field; write a whole number from "]);
    Some(start.and(if min < 0 { "-" } else { "" }).and_number(min.unsigned_abs()).and(" to ").and_number(max))
}

const fn duration_fault(text: &str, unit: bool) -> Option<Message> {
    let Err(reason) = parse_duration(text) else { return None };
    let bare = !any!(text.as_bytes(), |_, byte| !matches!(byte, b'0'..=b'9' | b'.' | b'_' | b'e' | b'-'));
    Some(match text.as_bytes() {
        [b'0'] => return None,
        [b'0'..=b'9', ..] if bare && unit => return None,
        [b'0'..=b'9', ..] if bare => Message::of(&[
            "`",
            text,
            "` has no unit; write \"",
            text,
            "s\", or add `unit = \"s\"` to the field",
        ]),
        _ => Message::of(&["`", text, "` is not a duration such as \"90s\" or \"1h 30m\": ", reason]),
    })
}

const fn key_fault(key: &Literal, value: Outline) -> Option<Message> {
    match value.bare().0 {
        Shape::Scalar(Scalar::Integer { min, max }) => integer_fault(text(key), *min, *max),
        Shape::Enum(Enum { tagging: Tagging::External, .. }) => fault(key, value, false),
        _ => None,
    }
}

const fn entry_fault(key: &str, item: &Literal, section: &Struct, value: Outline) -> Option<Message> {
    let mut at = 0;
    while at < section.fields.len() {
        if is_named(&section.fields[at], key) {
            return fault(item, value.part(at), section.fields[at].rules().unit.is_some());
        }
        at += 1;
    }
    if value.takes(key) { None } else { Some(value.lacks(key)) }
}

const fn variant_fault(literal: &Literal, choice: &Enum, value: Outline, unit: bool) -> Option<Message> {
    let word = match (choice.tagging, literal) {
        (Tagging::Untagged, _) => {
            let fits = any!(choice.variants, |at, variant| match variant.content {
                None => is_word(variant, text(literal)),
                Some(_) => fault(literal, value.part(at), unit).is_none(),
            });
            if fits {
                return None;
            }
            return Some(Message::of(&[
                "this default fits no variant of `",
                choice.name,
                "`; write one that does",
            ]));
        }
        (Tagging::External, Literal::Map([(word, _)])) => text(word),
        (Tagging::Internal(tag), Literal::Map(entries)) => {
            let mut word = "";
            let tagged = any!(*entries, |_, (key, item)| {
                word = text(item);
                same(text(key), tag)
            });
            // A default without a tag takes the one beneath it, or is overridden.
            if !tagged {
                return None;
            }
            word
        }
        _ => text(literal),
    };
    let mut content = Outline::UNKNOWN;
    if any!(choice.variants, |at, variant| {
        content = value.part(at);
        is_word(variant, word)
    }) {
        return match (choice.tagging, literal, content.0) {
            (Tagging::External, Literal::Map([(_, item)]), _) => fault(item, content, unit),
            (Tagging::Internal(tag), Literal::Map(entries), Shape::Struct(section)) => {
                first_fault!(*entries, |(key, item)| match same(text(key), tag) {
                    true => None,
                    false => entry_fault(text(key), item, section, content),
                })
            }
            _ => None,
        };
    }
    let mut message = Message::of(&["this default names no variant of `", choice.name, "`; use one of"]);
    let mut variants = choice.variants;
    while let [variant, rest @ ..] = variants {
        (message, variants) = (message.and_choice(variant.word), rest);
    }
    Some(message)
}

const fn is_word(variant: &Variant, word: &str) -> bool {
    variant.word.eq_ignore_ascii_case(word)
        || any!(variant.aliases, |_, alias| alias.eq_ignore_ascii_case(word))
}
