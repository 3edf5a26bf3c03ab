//! `#[serde(..)]` options that affect reading become `#[config(..)]` options, or errors.

use darling::ast::NestedMeta;
use darling::{FromMeta, Result};
use syn::{Meta, MetaNameValue, parse_quote_spanned};

use super::values::{list, name};
use super::{Place, Text, word};
use crate::error;

/// Options that change nothing about what is read.
const HARMLESS: &str =
    "bound borrow crate expecting getter into serialize_with skip_serializing skip_serializing_if";

/// Adds the meaning of `serde`'s options to `config`. What `config` already says wins.
pub(super) fn adopt(serde: Vec<NestedMeta>, config: &mut Vec<NestedMeta>, place: Place) -> Result<()> {
    if serde.is_empty() {
        return Ok(());
    }
    let own: Vec<String> = config.iter().filter_map(word).map(ToString::to_string).collect();
    let says = |names: &[&str]| own.iter().any(|word| names.contains(&word.as_str()));
    let is_item = !matches!(place, Place::Variant | Place::Field);
    if (is_item && says(&["from_str"])) || says(&["skip"]) {
        return Ok(());
    }
    let cases_fields = serde.iter().filter_map(word).any(|word| word == "rename_all_fields");

    for item in serde {
        let NestedMeta::Meta(meta) = item else { return Err(error(item, "expected an option of serde")) };
        let (option, span) = (name(&meta), syn::spanned::Spanned::span(meta.path()));
        let mut add = |meta: Meta| config.push(NestedMeta::Meta(meta));
        match (option.as_str(), place) {
            (option, _) if HARMLESS.split(' ').any(|harmless| harmless == option) => {}
            ("rename", _) if is_item => {}
            ("transparent", Place::Newtype) => {}
            ("alias", _) => add(meta),
            ("default", _) if says(&["required"]) => {}
            ("flatten", _) if says(&["rest"]) => {}
            ("tag" | "untagged", Place::Enum) if says(&["tag", "untagged"]) => {}
            ("deny_unknown_fields", _) if place == Place::Enum || says(&["unknown"]) => {}
            ("with" | "deserialize_with", Place::Field) if says(&["reader", "from_str"]) => {}
            (option, _) if says(&[option]) => {}
            ("rename" | "rename_all" | "rename_all_fields", _) => {
                let Some(meta) = reading_half(meta)? else { continue };
                add(meta);
                // Serde's `rename_all` on an enum leaves the keys of its struct variants alone.
                if option == "rename_all"
                    && place == Place::Enum
                    && !cases_fields
                    && !says(&["rename_all_fields"])
                {
                    add(parse_quote_spanned!(span=> rename_all_fields = "snake_case"));
                }
            }
            ("default", _) if matches!(meta, Meta::NameValue(_)) => {
                let function: syn::ExprPath = Text::from_meta(&meta)?.literal.parse()?;
                add(parse_quote_spanned!(span=> default = #function()));
            }
            ("default", _) | ("flatten", Place::Field) | ("tag" | "untagged", Place::Enum) => add(meta),
            ("skip" | "skip_deserializing", Place::Field) => add(parse_quote_spanned!(span=> skip)),
            ("deny_unknown_fields", _) => add(parse_quote_spanned!(span=> unknown = "deny")),
            (option, _) => {
                let advice = match place {
                    Place::Field => "add `#[config(reader = .., printer = ..)]` to say how the field is read",
                    _ => {
                        "remove it, or drop this derive and put `#[config(serde)]` on the fields of this type"
                    }
                };
                let message = format!("`LayeredConfig` cannot follow `#[serde({option})]`; {advice}");
                return Err(error(meta.path(), message));
            }
        }
    }
    Ok(())
}

/// Turns `rename(deserialize = "a")` into `rename = "a"`.
fn reading_half(meta: Meta) -> Result<Option<Meta>> {
    let Meta::List(_) = meta else { return Ok(Some(meta)) };
    Ok(list(&meta, " = \"..\"")?.into_iter().find_map(|half| match half {
        Meta::NameValue(pair) if pair.path.is_ident("deserialize") => {
            Some(Meta::NameValue(MetaNameValue { path: meta.path().clone(), ..pair }))
        }
        _ => None,
    }))
}
