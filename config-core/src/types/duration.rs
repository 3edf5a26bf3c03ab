//! The text of a duration. It is read in a `const`, so that a default is checked as a file's value is.

use std::time::Duration;

const SECOND: u128 = 1_000_000_000;
const DAY: u128 = 86_400 * SECOND;

/// Reads `90s`, `1h 30m` or `1.5 days`, to the nearest nanosecond.
pub(crate) const fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let mut rest = text.as_bytes().trim_ascii();
    let mut total: u128 = 0;
    loop {
        let (whole, after) = split_digits(rest);
        let (fraction, after) = match after {
            [b'.', after @ ..] => split_digits(after),
            _ => after.split_at(0),
        };
        if whole.is_empty() {
            return Err("each part starts with a digit");
        }
        let (unit, after) = split_word(after.trim_ascii_start());
        let nanos = match nanos_in(unit) {
            Ok(nanos) => nanos,
            Err(reason) => return Err(reason),
        };
        // Later digits are worth less than a nanosecond of any unit, and would overflow.
        let fraction = if fraction.len() > 18 { fraction.split_at(18).0 } else { fraction };
        let scale = 10_u128.pow(fraction.len() as u32);
        let part = (value_of(fraction) * nanos + scale / 2) / scale;
        total = total.saturating_add(value_of(whole).saturating_mul(nanos)).saturating_add(part);
        rest = after.trim_ascii_start();
        if total > Duration::MAX.as_nanos() {
            return Err("it is too long");
        } else if rest.is_empty() {
            return Ok(Duration::new((total / SECOND) as u64, (total % SECOND) as u32));
        }
    }
}

/// The names and lengths are those of `humantime`, which prints durations.
const fn nanos_in(unit: &[u8]) -> Result<u128, &'static str> {
    Ok(match unit {
        b"ns" | b"nsec" | b"nanos" => 1,
        b"us" | b"\xC2\xB5s" | b"usec" => 1_000,
        b"ms" | b"msec" | b"millis" => 1_000_000,
        b"s" | b"sec" | b"secs" | b"second" | b"seconds" => SECOND,
        b"m" | b"min" | b"mins" | b"minute" | b"minutes" => 60 * SECOND,
        b"h" | b"hr" | b"hrs" | b"hour" | b"hours" => 3_600 * SECOND,
        b"d" | b"day" | b"days" => DAY,
        b"w" | b"wk" | b"wks" | b"week" | b"weeks" => 7 * DAY,
        b"month" | b"months" => 3_044 * DAY / 100,
        b"y" | b"yr" | b"yrs" | b"year" | b"years" => 36_525 * DAY / 100,
        b"M" => return Err("`M` is ambiguous, so write `m` or `months`"),
        b"" => return Err("each number needs a unit"),
        _ => return Err("the units are ns, us, ms, s, m, h, d, w, months and y"),
    })
}

const fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    let mut end = 0;
    while end < text.len() && text[end].is_ascii_digit() {
        end += 1;
    }
    text.split_at(end)
}

const fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let mut end = 0;
    while end < text.len() && !text[end].is_ascii_digit() && !text[end].is_ascii_whitespace() {
        end += 1;
    }
    text.split_at(end)
}

const fn value_of(mut digits: &[u8]) -> u128 {
    let mut value: u128 = 0;
    while let [digit, rest @ ..] = digits {
        (value, digits) = (value.saturating_mul(10).saturating_add((*digit - b'0') as u128), rest);
    }
    value
}
