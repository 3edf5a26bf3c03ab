//! What goes wrong in another crate's `Deserialize` impl.

use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};

/// A failure in serde's terms. It is held until the value that it is about reports it.
#[derive(Debug)]
pub(super) enum Failure {
    Reported,
    /// A struct lacks this key.
    Missing(&'static str),
    /// A message that repeats no value.
    Ours(String),
    /// A message that may.
    Theirs(String),
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Reported => f.write_str("invalid value"),
            Failure::Missing(key) => write!(f, "`{key}` is required"),
            Failure::Ours(message) | Failure::Theirs(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Failure {}

/// Serde's own messages quote the value. Under `flatten` or a tag nothing says whose it is, so it may be a secret.
impl de::Error for Failure {
    fn custom<T: Display>(message: T) -> Self {
        Failure::Theirs(message.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(_) => "a boolean",
            Unexpected::Unsigned(_) | Unexpected::Signed(_) | Unexpected::Float(_) => "a number",
            Unexpected::Char(_) | Unexpected::Str(_) | Unexpected::UnitVariant => "text",
            Unexpected::Seq => "a list",
            Unexpected::Map => "a map",
            Unexpected::Unit => "null",
            _ => "something else",
        };
        Failure::Ours(format!("expected {expected}, found {found}"))
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Failure::Ours(format!("expected {expected}"))
    }

    fn unknown_variant(_: &str, words: &'static [&'static str]) -> Self {
        Failure::Ours(format!("expected one of `{}`", words.join("`, `")))
    }

    fn missing_field(key: &'static str) -> Self {
        Failure::Missing(key)
    }

    fn duplicate_field(key: &'static str) -> Self {
        Failure::Ours(format!("`{key}` is set under two names; use one of them in every layer"))
    }
}
