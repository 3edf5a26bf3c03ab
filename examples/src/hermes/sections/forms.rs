//! The forms that many keys share. A key with several forms keeps the one that it was written in.

use config_core::{IndexMap, LayeredConfig, Secret, Value};

/// Values by a name that the user chooses, in the order written.
pub type Map<T> = IndexMap<String, T>;

/// Free-form values, such as the extra fields of a request.
pub type Table = Map<Value>;

/// Free-form settings of a plugin or a service. Nothing says which are credentials, so all are secret.
pub type Settings = Map<Secret<Value>>;

/// Ids as a list, or as one value such as `"111,222"`.
pub type Ids = OneOrList<Id>;

/// The id of a chat, channel or user.
#[derive(Debug, Clone, PartialEq, Eq, LayeredConfig)]
#[config(untagged)]
pub enum Id {
    Number(i64),
    Text(String),
}

/// A word or a boolean. A listed word wins, so a bare `off` is the word where there is one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(untagged)]
pub enum OrBool<T> {
    Word(T),
    Bool(bool),
}

/// One value, or a list of them.
#[derive(Debug, Clone, PartialEq, Eq, LayeredConfig)]
#[config(untagged)]
pub enum OneOrList<T> {
    One(T),
    List(Vec<T>),
}

impl<T> OneOrList<T> {
    /// The values, whichever form they have.
    pub fn as_slice(&self) -> &[T] {
        match self {
            OneOrList::One(value) => std::slice::from_ref(value),
            OneOrList::List(values) => values,
        }
    }
}

/// Text, or a section.
#[derive(Debug, Clone, LayeredConfig)]
#[config(untagged)]
pub enum TextOr<T> {
    Text(String),
    Section(T),
}

/// The word `auto`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum Auto {
    Auto,
}

/// `auto`, a boolean, or a list of names.
#[derive(Debug, Clone, PartialEq, Eq, LayeredConfig)]
#[config(untagged, rename_all = "snake_case")]
pub enum ModelSwitch {
    Auto,
    Bool(bool),
    Only(Vec<String>),
}

/// How hard a model reasons.
#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "snake_case")]
pub enum Effort {
    #[config(rename = "")]
    Unset,
    None,
    Minimal,
    Low,
    Medium,
    High,
    Xhigh,
    Max,
    Ultra,
}
