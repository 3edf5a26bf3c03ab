//! The attributes of a field.

use std::cmp::Ordering;
use std::fmt;

/// The attributes of a field, other than its key and default.
#[derive(Debug)]
pub struct Rules {
    /// How the field takes its keys.
    pub role: Role,
    /// How its layers combine.
    pub merge: Merge,
    /// Other spellings of its key.
    pub aliases: &'static [&'static str],
    /// Advice for those who still set it; may be empty.
    pub deprecated: Option<&'static str>,
    /// Whether some layer must set it, even if its type has an empty value.
    pub required: bool,
    /// Whether it is masked in output.
    pub secret: bool,
    /// Whether its entries are variables, for `${VAR}` and hooks.
    pub variables: bool,
    /// How the paths in it are made absolute.
    pub path: Option<PathRule>,
    /// The unit of a bare number given for a duration, such as `ms`.
    pub unit: Option<&'static str>,
    /// The variables that set it.
    pub env: &'static [Binding],
    /// The lower bound of each number in it.
    pub min: Option<Bound>,
    /// The upper bound of each number in it.
    pub max: Option<Bound>,
    /// The fewest characters, items or entries.
    pub min_len: Option<usize>,
    /// The most characters, items or entries.
    pub max_len: Option<usize>,
    /// A regular expression that is found in each string in it.
    pub pattern: Option<&'static str>,
}

impl Rules {
    /// No attributes.
    pub const NONE: Rules = Rules {
        role: Role::Key,
        merge: Merge::Auto,
        aliases: &[],
        deprecated: None,
        required: false,
        secret: false,
        variables: false,
        path: None,
        unit: None,
        env: &[],
        min: None,
        max: None,
        min_len: None,
        max_len: None,
        pattern: None,
    };
}

/// How a field takes its keys from the struct around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It has one key.
    Key,
    /// Its own keys stand beside those of the struct.
    Flatten,
    /// It takes the keys that nothing else declares.
    Rest,
    /// It is the content of a newtype.
    Whole,
}

/// How the layers of a value combine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Merge {
    /// `replace` for scalars and lists, `deep` for the rest.
    Auto,
    /// The top layer's value, whole.
    Replace,
    /// Every layer's items.
    Concat,
    /// Every layer's items, without repeats.
    ConcatUnique,
    /// Key by key.
    Deep,
    /// Key by key, joining lists.
    DeepConcat,
    /// Key by key, each value whole.
    DeepReplace,
    /// Items with the same value at this key merge.
    By(&'static str),
    /// The user's function folds the layers.
    With,
}

/// How a path is made absolute. `~` expands under every rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathRule {
    /// A relative path starts at the folder of the file that set it.
    File,
    /// A relative path starts at the working folder.
    Cwd,
    /// A relative path stays as written.
    Home,
}

/// A variable that sets a field, or a key beneath it.
#[derive(Debug)]
pub struct Binding {
    /// The variable's name.
    pub name: &'static str,
    /// The path beneath the field; empty for the field itself.
    pub key: &'static str,
    /// Whether it ranks just above the defaults, rather than with the environment.
    pub fallback: bool,
}

/// One end of a range.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bound {
    /// Where the range ends.
    pub limit: Number,
    /// Whether the limit itself is allowed.
    pub inclusive: bool,
}

/// A number that keeps all the digits of an integer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Number {
    /// A whole number.
    Integer(i128),
    /// Any other.
    Float(f64),
}

impl Number {
    pub(crate) fn as_float(self) -> f64 {
        match self {
            Number::Integer(integer) => integer as f64,
            Number::Float(float) => float,
        }
    }

    pub(crate) fn compare(self, other: Number) -> Ordering {
        match (self, other) {
            (Number::Integer(a), Number::Integer(b)) => a.cmp(&b),
            (a, b) => a.as_float().partial_cmp(&b.as_float()).unwrap_or(Ordering::Equal),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Integer(integer) => integer.fmt(f),
            Number::Float(float) => float.fmt(f),
        }
    }
}

/// What a key that no field declares means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    /// It is an error. This is the default.
    Deny,
    /// It is dropped with a warning.
    Warn,
    /// It is dropped.
    Allow,
}
