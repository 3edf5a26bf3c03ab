//! Key paths: `a.b[0].c`, `a.b.0.c` and `models."gpt-4.1".alias`.

use std::fmt::{self, Write};
use std::str::FromStr;

/// One step of a [`KeyPath`].
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    /// A key of a section or map. Over a list, a key made of digits is an index.
    Key(String),
    /// A position in a list, from 0.
    Index(usize),
}

impl Step {
    /// The position that this step names in a list.
    pub fn index(&self) -> Option<usize> {
        match self {
            Step::Index(index) => Some(*index),
            Step::Key(key) => parse_index(key),
        }
    }

    /// The key that this step names in a map.
    pub fn key(&self) -> std::borrow::Cow<'_, str> {
        match self {
            Step::Key(key) => key.into(),
            Step::Index(index) => index.to_string().into(),
        }
    }
}

pub(crate) fn parse_index(text: &str) -> Option<usize> {
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().ok())?
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Step::Key(key.to_owned())
    }
}

impl From<&String> for Step {
    fn from(key: &String) -> Self {
        Step::Key(key.clone())
    }
}

impl From<String> for Step {
    fn from(key: String) -> Self {
        Step::Key(key)
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Step::Index(index)
    }
}

/// The place of a value in a config. The empty path is the root.
///
/// ```
/// use config_core::KeyPath;
///
/// let typed: KeyPath = r#"models."gpt-4.1".tags[0]"#.parse()?;
/// assert_eq!(typed, KeyPath::from("models").join("gpt-4.1").join("tags").join(0));
/// # Ok::<(), config_core::KeyPathError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KeyPath(pub(crate) Vec<Step>);

impl KeyPath {
    /// The steps from the root.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// Whether this is the root.
    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// This path and one more step. A key is taken whole, dots included.
    #[must_use]
    pub fn join(&self, step: impl Into<Step>) -> KeyPath {
        let mut path = self.clone();
        path.0.push(step.into());
        path
    }

    /// This path and then `tail`, which is read as a path.
    #[must_use]
    pub fn then(&self, tail: impl Into<KeyPath>) -> KeyPath {
        let mut path = self.clone();
        path.0.extend(tail.into().0);
        path
    }

    /// The path without its last step, unless this is the root.
    pub fn parent(&self) -> Option<KeyPath> {
        self.0.split_last().map(|(_, parent)| parent.into())
    }

    /// Whether this path is `prefix` or lies beneath it.
    pub fn starts_with(&self, prefix: &KeyPath) -> bool {
        self.0.len() >= prefix.0.len() && prefix.0.iter().zip(&self.0).all(|(a, b)| a.key() == b.key())
    }
}

impl From<&[Step]> for KeyPath {
    fn from(steps: &[Step]) -> Self {
        KeyPath(steps.to_vec())
    }
}

impl From<&KeyPath> for KeyPath {
    fn from(path: &KeyPath) -> Self {
        path.clone()
    }
}

impl From<String> for KeyPath {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

/// For paths written in code: text that is not a valid path is taken as one key.
impl From<&str> for KeyPath {
    fn from(text: &str) -> Self {
        text.parse().unwrap_or_else(|_| KeyPath(vec![text.into()]))
    }
}

/// Text that is not a key path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KeyPathError(&'static str);

impl fmt::Display for KeyPathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; keys are written a.b[0].c or a.\"b.c\"", self.0)
    }
}

impl std::error::Error for KeyPathError {}

impl FromStr for KeyPath {
    type Err = KeyPathError;

    fn from_str(text: &str) -> Result<Self, KeyPathError> {
        match parse_prefix(text, &[])? {
            (path, "") => Ok(path),
            _ => Err(KeyPathError("a dot is missing in the key")),
        }
    }
}

/// Reads a path up to the first of `stops` outside quotes, and returns what follows it.
pub(crate) fn parse_prefix<'t>(text: &'t str, stops: &[&str]) -> Result<(KeyPath, &'t str), KeyPathError> {
    let stopped = |rest: &str| rest.is_empty() || stops.iter().any(|stop| rest.starts_with(stop));
    let mut steps = Vec::new();
    let mut rest = text;
    while !stopped(rest) {
        if let Some(inside) = rest.strip_prefix('[') {
            let (digits, after) = inside.split_once(']').ok_or(KeyPathError("a `[` is not closed"))?;
            steps
                .push(Step::Index(parse_index(digits).ok_or(KeyPathError("a list index must be a number"))?));
            rest = after;
            continue;
        }
        if !steps.is_empty() {
            let Some(after) = rest.strip_prefix('.') else { break };
            rest = after;
        }
        if rest.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            let key = strings.next().and_then(Result::ok).ok_or(KeyPathError("a quote is not closed"))?;
            steps.push(Step::Key(key));
            rest = &rest[strings.byte_offset()..];
            continue;
        }
        let end = rest.char_indices().find(|&(at, c)| matches!(c, '.' | '[') || stopped(&rest[at..]));
        let (key, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        if key.is_empty() {
            return Err(KeyPathError("a part of the key is empty"));
        }
        steps.push(key.into());
        rest = after;
    }
    Ok((KeyPath(steps), rest))
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            let key = match step {
                Step::Index(index) => {
                    write!(f, "[{index}]")?;
                    continue;
                }
                Step::Key(key) => key,
            };
            if position > 0 {
                f.write_char('.')?;
            }
            let special = |c: char| c.is_whitespace() || c.is_control() || ".[]\"=".contains(c);
            if key.is_empty() || key.contains(special) {
                write!(f, "{}", serde_json::Value::from(key.as_str()))?;
            } else {
                f.write_str(key)?;
            }
        }
        Ok(())
    }
}

/// The part of a key that can be printed. After a slip such as `token:abc`, the rest may be a value.
pub(crate) fn printable_key(key: &str) -> &str {
    let separator = |c: char| matches!(c, ':' | '=' | '"' | '\'') || c.is_whitespace();
    key.find(separator).map_or(key, |at| &key[..at])
}
