//! What a scalar's text can mean, whatever its format.

use std::borrow::Cow;

use serde_json::Value as Json;

use super::Kind;

/// Why text is not a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NotNumber {
    Text,
    LeadingZero,
    Fraction,
    TooLarge,
    NotFinite,
}

pub(crate) fn boolean(text: &str) -> Option<bool> {
    let among = |words: [&str; 4]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    if among(["true", "yes", "on", "1"]) {
        Some(true)
    } else {
        among(["false", "no", "off", "0"]).then_some(false)
    }
}

/// Whether text is a boolean of YAML 1.2.
pub(crate) fn is_true_or_false(text: &str) -> bool {
    matches!(text, "true" | "false" | "True" | "False" | "TRUE" | "FALSE")
}

/// Whether a variable or an override starts with a `+`, which a number would lose and a telephone number needs.
pub(crate) fn is_phone_number(kind: Kind, text: &str) -> bool {
    kind == Kind::Typed && text.trim_start().starts_with('+')
}

/// Splits off the sign, and drops each `_` that stands between digits.
fn unsigned(text: &str) -> (bool, Cow<'_, str>) {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let grouped = digits.contains('_') && !digits.split('_').any(str::is_empty);
    (text.starts_with('-'), if grouped { digits.replace('_', "").into() } else { digits.into() })
}

/// Reads `8080`, `8_080`, `0x1F90`, `0o17`, `0b11` or `8080.0` as a sign and a magnitude.
pub(crate) fn integer(text: &str) -> Result<(bool, u128), NotNumber> {
    if !text.starts_with(['0', '+'])
        && let Ok(small) = text.parse::<u64>()
    {
        return Ok((false, small.into()));
    }
    let (negative, digits) = unsigned(text);
    let (radix, body) = match digits.get(..2) {
        Some("0x" | "0X") => (16, &digits[2..]),
        Some("0o") => (8, &digits[2..]),
        Some("0b") => (2, &digits[2..]),
        _ => (
            10,
            digits
                .split_once('.')
                .filter(|(_, zeros)| zeros.bytes().all(|b| b == b'0'))
                .map_or(&*digits, |s| s.0),
        ),
    };
    if body.is_empty() || !body.chars().all(|c| c.is_digit(radix)) {
        let float = decimal(&digits)?;
        return match float.fract() == 0.0 {
            true if float < 9e15 => Ok((negative, float as u128)),
            true => Err(NotNumber::TooLarge),
            false => Err(NotNumber::Fraction),
        };
    }
    if radix == 10 && body.len() > 1 && body.starts_with('0') {
        return Err(NotNumber::LeadingZero);
    }
    u128::from_str_radix(body, radix).map(|magnitude| (negative, magnitude)).map_err(|_| NotNumber::TooLarge)
}

fn decimal(digits: &str) -> Result<f64, NotNumber> {
    let endless =
        ["inf", "infinity", "nan"].iter().any(|w| digits.trim_start_matches('.').eq_ignore_ascii_case(w));
    match digits.parse::<f64>() {
        _ if endless => Err(NotNumber::NotFinite),
        _ if digits.starts_with(['-', '+']) => Err(NotNumber::Text),
        Ok(float) if float.is_finite() => Ok(float),
        Ok(_) => Err(NotNumber::NotFinite),
        Err(_) => Err(NotNumber::Text),
    }
}

/// Reads any finite number.
pub(crate) fn float(text: &str) -> Result<f64, NotNumber> {
    if matches!(text.as_bytes(), [b'1'..=b'9', ..] | [b'0', b'.', ..])
        && let Some(plain) = text.parse::<f64>().ok().filter(|plain| plain.is_finite())
    {
        return Ok(plain);
    }
    let (negative, digits) = unsigned(text);
    let magnitude = match digits.as_bytes() {
        [b'0', next, ..] if *next != b'.' && !digits.contains('.') => integer(text)?.1 as f64,
        _ => decimal(&digits)?,
    };
    Ok(if negative { -magnitude } else { magnitude })
}

/// Reads a number, keeping an integer's digits. An integer past 64 bits is too large.
pub(crate) fn number(text: &str) -> Result<serde_json::Number, NotNumber> {
    let hex = text.contains(['x', 'X']);
    if !hex && text.contains(['.', 'e', 'E']) {
        return serde_json::Number::from_f64(float(text)?).ok_or(NotNumber::NotFinite);
    }
    let (negative, magnitude) = integer(text)?;
    let magnitude = i128::try_from(magnitude).map_err(|_| NotNumber::TooLarge)?;
    serde_json::Number::from_i128(if negative { -magnitude } else { magnitude }).ok_or(NotNumber::TooLarge)
}

/// The value that a scalar has by its own format's typing. An integer past 64 bits stays text, with every digit.
pub(crate) fn free_form(kind: Kind, text: &str) -> Result<Json, NotNumber> {
    let untyped = matches!(kind, Kind::Plain | Kind::Typed) && !is_phone_number(kind, text);
    let unsigned = text.trim_start_matches(['-', '+']);
    let numeric = unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') && !text.contains('_');
    Ok(match kind {
        Kind::Bare | Kind::Null => Json::Null,
        _ if kind == Kind::Bool || (untyped && is_true_or_false(text)) => {
            Json::Bool(text.starts_with(['t', 'T']))
        }
        _ if kind == Kind::Number || (untyped && numeric) => match number(text) {
            Ok(number) => Json::Number(number),
            Err(NotNumber::NotFinite) if kind == Kind::Number || unsigned.starts_with('.') => {
                return Err(NotNumber::NotFinite);
            }
            Err(_) => text.into(),
        },
        _ => text.into(),
    })
}
