//! Errors and warnings.

mod excerpt;
mod render;
mod secrets;
mod urls;

use std::fmt;

pub(crate) use excerpt::{Excerpt, Shown};
pub(crate) use render::{escape, to_stderr};
pub(crate) use secrets::{SHORTEST_SECRET, Secrets};
pub(crate) use urls::{mask_passwords, without_credentials};

use crate::key::KeyPath;
use crate::layer::{Origin, Place};

/// What a secret prints as.
pub const MASK: &str = "********";

/// How much a [`Diagnostic`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    /// A warning that a migration moved or dropped this key.
    Legacy,
}

/// One error or warning. `Display` gives the readable form, with the source line; `{:#}` adds colour.
#[derive(Clone)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) key: KeyPath,
    pub(crate) origin: Option<Origin>,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    pub(crate) excerpt: Option<Excerpt>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: String) -> Diagnostic {
        Diagnostic { severity, key: KeyPath::default(), origin: None, message, hint: None, excerpt: None }
    }

    pub(crate) fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, message.into())
    }

    pub(crate) fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, message.into())
    }

    pub(crate) fn unreadable(place: Place, error: &std::io::Error) -> Diagnostic {
        match error.kind() {
            std::io::ErrorKind::NotFound if error.get_ref().is_none() => {
                Diagnostic::error(format!("cannot read {place}: it does not exist"))
            }
            _ => Diagnostic::error(format!("cannot read {place}: {error}")),
        }
    }

    pub(crate) fn on(self, key: KeyPath) -> Diagnostic {
        Diagnostic { key, ..self }
    }

    pub(crate) fn at(self, origin: Origin) -> Diagnostic {
        Diagnostic { origin: Some(origin), ..self }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Diagnostic {
        Diagnostic { hint: Some(hint.into()), ..self }
    }

    /// Adds "did you mean" if there is something to suggest.
    pub(crate) fn suggest(self, meant: Option<impl fmt::Display>) -> Diagnostic {
        Diagnostic { hint: meant.map(|meant| format!("did you mean `{meant}`?")).or(self.hint), ..self }
    }

    /// Whether this stops the load.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether this warns of an old key that a migration moved or dropped.
    pub fn is_legacy(&self) -> bool {
        self.severity == Severity::Legacy
    }

    /// The key that it is about: the root if it is about a whole source.
    pub fn key(&self) -> &KeyPath {
        &self.key
    }

    /// Where the value or key was written.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// Everything that is wrong with a config. `Debug` prints the readable form too, so `?` in `main` does.
#[derive(Clone)]
pub struct Error(pub(crate) Vec<Diagnostic>);

impl Error {
    /// An error that is about no key, such as a profile that does not exist.
    pub fn new(message: impl fmt::Display) -> Error {
        Diagnostic::error(message.to_string()).into()
    }

    /// The errors, and the warnings found beside them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// The errors alone.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter().filter(|diagnostic| diagnostic.is_error())
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error(vec![diagnostic])
    }
}

impl From<crate::KeyPathError> for Error {
    fn from(error: crate::KeyPathError) -> Error {
        Error::new(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, diagnostic) in self.0.iter().enumerate() {
            f.write_str(if position > 0 { "\n\n" } else { "" })?;
            diagnostic.fmt(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `main` prints "Error: " first, and `{:#?}` does not ask for colour.
        write!(f, "the configuration is not valid\n\n{self}")
    }
}

impl std::error::Error for Error {}
