//! The third stage: everything that can be refused without knowing the fields' types.

mod fields;
mod migrations;
mod names;

use darling::error::Accumulator;
use darling::{Error, Result};

use crate::error;
use crate::model::{Body, Content, Item, declared};
use crate::parse::Attributes;

const ROOT_OPTIONS: &str =
    "env_prefix version unversioned allow_newer migrate extends include profiles interpolate";

/// Finds every fault of the item.
pub fn item(item: &Item) -> Result<()> {
    let mut errors = Error::accumulator();
    if let Some(lifetime) = item.generics.lifetimes().next() {
        errors.push(error(lifetime, "a config owns its values; remove the lifetime and use owned types"));
    }
    errors.handle(options_fit_the_body(item).and_then(|()| options_agree(item)));
    body(item, &mut errors);
    for field in item.fields() {
        errors.handle(fields::field(field));
    }
    errors.finish()
}

fn body(item: &Item, errors: &mut Accumulator) {
    match &item.body {
        Body::Struct(fields) => names::section(item, fields, errors),
        Body::Newtype(field) => names::section(item, std::slice::from_ref(field), errors),
        Body::Enum(variants) => {
            if variants.is_empty() {
                errors.push(error(item.ident, "an enum with no variants can never be loaded; add one"));
            }
            names::words(variants, errors);
            for variant in variants {
                names::section(item, variant.fields(), errors);
                if !matches!(variant.content, Content::Struct(_)) {
                    let why = "needs a variant with named fields; to change the word, use `rename`";
                    errors.handle(refuse(&variant.attributes, "rename_all", why));
                }
                if item.attributes.options.untagged.0 && !matches!(variant.content, Content::Unit) {
                    let why = "has no effect: an untagged variant with content has no word; remove it";
                    errors.handle(refuse(&variant.attributes, "alias", why));
                }
            }
        }
        Body::Text => {}
    }
}

fn options_fit_the_body(item: &Item) -> Result<()> {
    let refuse = |options, why| refuse(&item.attributes, options, why);
    let enum_only = || refuse("tag untagged rename_all_fields", "is for enums; remove it");
    match item.body {
        Body::Struct(_) => enum_only(),
        Body::Newtype(_) => {
            enum_only()?;
            refuse("rename_all shorthand", "needs named fields; remove it")
        }
        Body::Enum(_) => {
            refuse("default", "cannot go on an enum; put it on the field that has this type")?;
            refuse("shorthand unknown", "cannot go on an enum; put it on a struct that the variant holds")?;
            refuse(ROOT_OPTIONS, "cannot go on an enum; put it on the root struct")
        }
        Body::Text => only(&item.attributes, "from_str", "finalize validate crate", "the type is read whole"),
    }
}

fn options_agree(item: &Item) -> Result<()> {
    let options = &item.attributes.options;
    conflict(&item.attributes, "tag", "untagged", "an enum names its variants in one way")?;
    if let Some(tag) = &options.tag {
        names::key(tag)?;
    }
    if let Some(prefix) = &options.env_prefix {
        names::prefix(prefix)?;
    }
    if let Some(default) = &options.default {
        fields::default(default)?;
    }
    if let (Some(name), Body::Struct(fields), None) = (&options.shorthand, &item.body, item.shorthand()) {
        let keys: Vec<_> = declared(fields).map(|field| format!("`{}`", field.key.value)).collect();
        return Err(error(
            name,
            format!("`{}` is not a field here; use one of {}", name.value, keys.join(", ")),
        ));
    }
    migrations::check(&item.attributes)
}

fn listed(names: &str, word: &syn::Ident) -> bool {
    names.split(' ').any(|name| word == name)
}

/// Refuses each of the space-separated `options`.
fn refuse<T>(attributes: &Attributes<T>, options: &str, why: &str) -> Result<()> {
    match attributes.words.iter().find(|word| listed(options, word)) {
        Some(word) => Err(error(word, format!("`{word}` {why}"))),
        None => Ok(()),
    }
}

/// Refuses each of `others` beside `option`.
fn conflict<T>(attributes: &Attributes<T>, option: &str, others: &str, why: &str) -> Result<()> {
    if !attributes.has(option) {
        return Ok(());
    }
    refuse(attributes, others, &format!("cannot go with `{option}`: {why}; remove one"))
}

/// Refuses all but `allowed` beside `option`.
fn only<T>(attributes: &Attributes<T>, option: &str, allowed: &str, why: &str) -> Result<()> {
    match attributes.words.iter().find(|word| *word != option && !listed(allowed, word)) {
        Some(other) => conflict(attributes, option, &other.to_string(), why),
        None => Ok(()),
    }
}
