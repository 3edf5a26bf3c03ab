//! Booleans, numbers, strings, paths, durations and addresses.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value as Json;

use super::{Printer, Setting, parse_duration, print_text, read_text};
use crate::checks::{Outline, Outlined, parsed};
use crate::document::scalar::{self, NotNumber};
use crate::resolve::Reader;
use crate::shape::{Number, Scalar, Shape};

/// Implements [`Setting`] for a scalar type. A `NonZero` names the integer that it wraps.
macro_rules! scalar {
    ($type:ty $(| $wraps:ty)?, $kind:expr, |$reader:ident| $read:expr, |$value:ident| $print:expr) => {
        impl Outlined for $type {
            const NEAR: Outline = Outline(&Shape::Scalar($kind), &[$(<$wraps>::NEAR)?]);
        }

        impl Setting for $type {
            type Outline = Self;

            fn shape() -> &'static Shape {
                Self::NEAR.0
            }

            fn read($reader: &mut Reader<'_>) -> Option<Self> {
                $read
            }

            fn print(&self, _: &Printer) -> Json {
                let $value = self;
                $print
            }
        }
    };
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        scalar!(
            $type,
            Scalar::Integer { min: <$type>::MIN as i128, max: <$type>::MAX as u128 },
            |reader| narrow(reader.integer(<$type>::MIN as i128, <$type>::MAX as u128, true)?),
            |value| i128::try_from(*value).ok().and_then(serde_json::Number::from_i128).map_or_else(|| print_text(value), Json::Number)
        );
        scalar!(
            NonZero<$type> | $type,
            Scalar::Integer { min: NonZero::<$type>::MIN.get() as i128, max: <$type>::MAX as u128 },
            |reader| NonZero::new(narrow(reader.integer(Self::MIN.get() as i128, <$type>::MAX as u128, false)?)?),
            |value| value.get().print(&Printer::REVEALING)
        );
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

fn narrow<T: TryFrom<i128> + TryFrom<u128>>((negative, magnitude): (bool, u128)) -> Option<T> {
    if negative {
        T::try_from(0_i128.checked_sub_unsigned(magnitude)?).ok()
    } else {
        T::try_from(magnitude).ok()
    }
}

scalar!(bool, Scalar::Bool, |reader| boolean(reader), |value| Json::Bool(*value));
scalar!(f64, Scalar::Float, |reader| float(reader, |float| float), |value| print_float(*value));
scalar!(
    f32,
    Scalar::Float,
    |reader| float(reader, |float| (float as f32).into()).map(|float| float as f32),
    |value| {
        // Widening would print 0.1 as 0.10000000149.
        value.to_string().parse().map_or(Json::Null, print_float)
    }
);
scalar!(serde_json::Number, Scalar::Float, |reader| number(reader), |value| Json::Number(value.clone()));
scalar!(String, Scalar::String, |reader| reader.string(), |value| value.as_str().into());
scalar!(Box<str>, Scalar::String, |reader| reader.string().map(Into::into), |value| Json::from(&**value));
scalar!(Arc<str>, Scalar::String, |reader| reader.string().map(Into::into), |value| Json::from(&**value));
scalar!(PathBuf, Scalar::Path, |reader| reader.string().map(Into::into), |value| value
    .to_string_lossy()
    .into());
scalar!(Duration, Scalar::Duration, |reader| duration(reader), |value| print_text(
    &humantime::format_duration(*value)
));

macro_rules! parsed {
    ($($type:ty: $what:expr,)*) => {$(
        scalar!($type, Scalar::Parsed($what), |reader| read_text(reader), |value| print_text(value));
    )*};
}

parsed! {
    char: parsed::CHARACTER,
    IpAddr: parsed::IP,
    Ipv4Addr: parsed::IP_V4,
    Ipv6Addr: parsed::IP_V6,
    SocketAddr: parsed::SOCKET,
    SocketAddrV4: parsed::SOCKET,
    SocketAddrV6: parsed::SOCKET_V6,
}

#[cfg(feature = "url")]
parsed! { url::Url: "a URL", }

#[cfg(feature = "bytesize")]
scalar!(bytesize::ByteSize, Scalar::Parsed("a size such as 10 MiB"), |reader| read_text(reader), |value| {
    // The readable form is rounded, and is used only where that loses nothing.
    let readable = value.to_string();
    if readable.parse() == Ok(*value) { readable.into() } else { format!("{} B", value.as_u64()).into() }
});

fn boolean(reader: &mut Reader<'_>) -> Option<bool> {
    let text = reader.text()?;
    let value = scalar::boolean(text.text.trim());
    if value.is_none() {
        reader.mismatch(text.node);
    }
    value
}

/// Reads a number for a type that holds it as `round` gives it.
fn float(reader: &mut Reader<'_>, round: fn(f64) -> f64) -> Option<f64> {
    let text = reader.text()?;
    let float = match scalar::float(text.text.trim()).map(round) {
        Ok(float) if float.is_finite() => float,
        Ok(_) => return reader.not_number(&text, NotNumber::TooLarge),
        Err(why) => return reader.not_number(&text, why),
    };
    // A value that the type cannot tell from a bound counts as that bound.
    let bound = reader.rule(|rules| {
        [rules.min, rules.max].into_iter().flatten().find(|bound| round(bound.limit.as_float()) == float)
    });
    reader.check_range(&text, bound.map_or(Number::Float(float), |bound| bound.limit)).map(|()| float)
}

/// JSON has no number that is not finite, and `null` in its place would read as unset.
fn print_float(value: f64) -> Json {
    if value.is_finite() { value.into() } else { print_text(&value) }
}

fn number(reader: &mut Reader<'_>) -> Option<serde_json::Number> {
    let text = reader.text()?;
    let number = scalar::number(text.text.trim()).map_or_else(|why| reader.not_number(&text, why), Some)?;
    let exact = number.as_i128().map(Number::Integer).or(number.as_f64().map(Number::Float))?;
    reader.check_range(&text, exact).map(|()| number)
}

fn duration(reader: &mut Reader<'_>) -> Option<Duration> {
    let text = reader.text()?;
    let written = text.text.trim();
    let parsed = match (scalar::float(written), reader.rule(|rules| rules.unit)) {
        (Ok(0.0), _) => Ok(Duration::ZERO),
        (Ok(..0.0), _) => return reader.broken(text.node, "must not be negative"),
        (Ok(count), Some(unit)) => match scalar::integer(written) {
            Ok((_, whole)) => parse_duration(&format!("{whole}{unit}")),
            Err(_) => parse_duration(&format!("{count}{unit}")),
        },
        (Ok(_), None) => return reader.broken(text.node, "must have a unit, as 90s or 500ms do"),
        (Err(why @ NotNumber::LeadingZero), Some(_)) => return reader.not_number(&text, why),
        (Err(_), _) => parse_duration(written),
    };
    parsed.map_or_else(|reason| reader.refuse(&text, &reason), Some)
}
