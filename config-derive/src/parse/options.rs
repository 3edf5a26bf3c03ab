//! The options that `#[config(..)]` takes in each place.

use darling::ast::NestedMeta;
use darling::{Error, FromMeta, Result};
use syn::{Attribute, Path};

use super::values::{Bindings, Deprecated, Dialect, Flag, Len, PathRule, Range, Unit, Unknown, Version};
use super::{Case, DefaultValue, Function, Step, Text, items, word};
use crate::error;

/// The options of a struct, newtype or enum.
#[derive(FromMeta)]
pub struct ItemOptions {
    pub rename_all: Option<Case>,
    pub rename_all_fields: Option<Case>,
    pub shorthand: Option<Text>,
    pub unknown: Option<Unknown>,
    pub default: Option<DefaultValue>,
    #[darling(multiple)]
    pub finalize: Vec<Function>,
    #[darling(multiple)]
    pub validate: Vec<Function>,
    pub from_str: Flag,
    pub tag: Option<Text>,
    pub untagged: Flag,
    #[darling(rename = "crate")]
    pub krate: Option<CratePath>,
    pub env_prefix: Option<Text>,
    pub version: Option<Version>,
    pub unversioned: Option<Version>,
    pub allow_newer: Flag,
    #[darling(multiple)]
    pub migrate: Vec<Step>,
    pub extends: Flag,
    pub include: Flag,
    pub profiles: Flag,
    pub interpolate: Option<Dialect>,
    #[darling(flatten)]
    _others: Misplaced,
}

/// The options of a variant.
#[derive(FromMeta)]
pub struct VariantOptions {
    pub rename: Option<Text>,
    #[darling(multiple)]
    pub alias: Vec<Text>,
    pub rename_all: Option<Case>,
    #[darling(flatten)]
    _others: Misplaced,
}

/// The options of a field.
#[derive(FromMeta)]
pub struct FieldOptions {
    pub default: Option<DefaultValue>,
    pub required: Flag,
    pub rename: Option<Text>,
    #[darling(multiple)]
    pub alias: Vec<Text>,
    pub deprecated: Option<Deprecated>,
    pub flatten: Flag,
    pub rest: Flag,
    pub skip: Flag,
    pub secret: Flag,
    pub reveal_if: Option<Function>,
    pub variables: Flag,
    pub path: Option<PathRule>,
    pub unit: Option<Unit>,
    #[darling(multiple)]
    pub env: Vec<Bindings>,
    #[darling(multiple)]
    pub env_fallback: Vec<Bindings>,
    pub range: Option<Range>,
    pub len: Option<Len>,
    pub pattern: Option<Text>,
    #[darling(multiple)]
    pub validate: Vec<Function>,
    pub serde: Flag,
    pub from_str: Flag,
    pub reader: Option<Function>,
    pub printer: Option<Function>,
    #[darling(flatten)]
    _others: Misplaced,
}

/// Takes the options that a place does not have, and says where they belong.
struct Misplaced;

const HOMES: &[(&str, &str)] = &[
    (
        "rename_all rename_all_fields shorthand unknown finalize tag untagged crate",
        "belongs on the struct or enum; move it there",
    ),
    (
        "env_prefix version unversioned allow_newer migrate extends include profiles interpolate",
        "belongs on the root struct; move it there",
    ),
    ("rename alias", "belongs on a field or variant; to change every key, use `rename_all`"),
    (
        "default required deprecated flatten rest skip secret reveal_if variables path unit env env_fallback \
         range len pattern serde reader printer",
        "belongs on a field; move it there",
    ),
    ("validate from_str", "belongs on a field or on the type; move it there"),
    ("merge replace concat deep by", "is not an option of `#[config]`; write the strategy as `#[merge(..)]`"),
    ("min max", "goes inside `range(..)` for numbers or `len(..)` for lengths"),
    ("nested", "is not needed: a field whose type derives `LayeredConfig` is a section; remove it"),
];

impl FromMeta for Misplaced {
    fn from_list(items: &[NestedMeta]) -> Result<Self> {
        let mut errors = Error::accumulator();
        for item in items {
            errors.push(match word(item) {
                None => error(item, "expected the name of an option, such as `default`"),
                Some(word) => match HOMES.iter().find(|(names, _)| names.split(' ').any(|name| word == name))
                {
                    Some((_, advice)) => error(word, format!("`{word}` {advice}")),
                    None => Error::unknown_field(&word.to_string()).with_span(word),
                },
            });
        }
        errors.finish_with(Misplaced)
    }
}

/// `crate = "path"`.
pub struct CratePath(pub Path);

impl FromMeta for CratePath {
    fn from_meta(meta: &syn::Meta) -> Result<Self> {
        let text = Text::from_meta(meta)?;
        let path = text.literal.parse();
        path.map(CratePath)
            .map_err(|_| error(&text, "expected the path of the crate, such as \"::config_core\""))
    }
}

/// The `crate` option alone, for an item whose other options may be faulty.
pub fn crate_path(attributes: &[Attribute]) -> Option<Path> {
    let items = items(attributes, "config").ok()?;
    let item = items.iter().find(|item| word(item).is_some_and(|word| word == "crate"))?;
    CratePath::from_nested_meta(item).ok().map(|path| path.0)
}
