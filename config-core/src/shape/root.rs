//! The attributes that apply to the root type of a load.

use crate::migrate::Migration;

/// The attributes that apply to the root type of a load.
#[derive(Debug)]
pub struct Root {
    /// What the name of every key's variable starts with, before an `_`.
    pub env_prefix: Option<&'static str>,
    /// The current `_config_version`.
    pub version: Option<u32>,
    /// The version of a file that states none.
    pub unversioned: Option<u32>,
    /// Whether a file from a newer program loads, with a warning.
    pub allow_newer: bool,
    /// The numbered steps in rising order, then the `always` steps.
    pub migrations: &'static [MigrationStep],
    /// Whether `extends` is a directive.
    pub extends: bool,
    /// Whether `$include` is a directive.
    pub include: bool,
    /// Whether `profiles` is a directive.
    pub profiles: bool,
    /// The dialect of `${VAR}`, if it is on.
    pub interpolation: Option<Interpolation>,
}

impl Root {
    /// No attributes.
    pub const NONE: Root = Root {
        env_prefix: None,
        version: None,
        unversioned: None,
        allow_newer: false,
        migrations: &[],
        extends: false,
        include: false,
        profiles: false,
        interpolation: None,
    };
}

/// One `migrate(...)` attribute.
#[derive(Debug)]
pub struct MigrationStep {
    /// The version that it leads to; `None` for `always`.
    pub to: Option<u32>,
    /// What it does, in order.
    pub actions: &'static [Action],
    /// The variables that the program reads from this version on.
    pub new_variables: &'static [&'static str],
}

/// A part of a [`MigrationStep`].
#[derive(Debug)]
pub enum Action {
    /// Moves the value at one path to another.
    Rename(&'static str, &'static str),
    /// Drops the value at a path.
    Remove(&'static str),
    /// Calls a hook.
    With(fn(&mut Migration<'_>)),
}

/// A dialect of `${VAR}`. Every option is off in the standard one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interpolation {
    /// A name is any text up to `}`, so there is no `:-`.
    pub any_name: bool,
    /// A name has no lower-case letters; anything else stays as typed.
    pub upper_case: bool,
    /// `${VAR:-fallback}` stays as typed.
    pub no_fallback: bool,
    /// `$${VAR}` is not an escape.
    pub no_escape: bool,
    /// A missing variable stays as typed, with a warning.
    pub keep_missing: bool,
    /// An empty variable gives empty text, rather than counting as missing.
    pub allow_empty: bool,
}

impl Interpolation {
    /// `${VAR}`, `${VAR:-fallback}` and `$${VAR}`; a missing variable is an error.
    pub const STANDARD: Interpolation = Interpolation {
        any_name: false,
        upper_case: false,
        no_fallback: false,
        no_escape: false,
        keep_missing: false,
        allow_empty: false,
    };
}
