//! The first stage: attributes become options, each with the span of what was written.

mod case;
mod literal;
mod migrate;
mod options;
mod serde;
mod values;

pub use case::Case;
pub use literal::{DefaultValue, Literal};
pub use migrate::{Action, Step};
pub use options::{FieldOptions, ItemOptions, VariantOptions, crate_path};
pub use values::{Binding, Function, Limit, Merge, Range, Text};

use darling::ast::NestedMeta;
use darling::{Error, FromMeta, Result};
use proc_macro2::Ident;
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

use crate::error;

/// What an attribute is written on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Struct,
    Newtype,
    Enum,
    Variant,
    Field,
}

/// Everything that the attributes of one item, variant or field say.
pub struct Attributes<T> {
    pub options: T,
    /// The name of each option that was given, in order. `#[merge]` counts as one.
    pub words: Vec<Ident>,
    /// Whether its `default` was written in `#[serde(..)]`.
    pub serde_default: bool,
    pub merge: Option<Merge>,
    pub docs: String,
}

impl<T: FromMeta> Attributes<T> {
    pub fn parse(attributes: &[Attribute], place: Place) -> Result<Self> {
        let mut items = items(attributes, "config")?;
        let own = items.len();
        serde::adopt(self::items(attributes, "serde")?, &mut items, place)?;
        let serde_default = items[own..].iter().filter_map(word).any(|word| word == "default");
        let options = T::from_list(&items).map_err(reword)?;
        let mut words: Vec<Ident> = items.iter().filter_map(word).cloned().collect();

        let mut merge = None;
        for attribute in attributes {
            let Some(word) = attribute.path().get_ident().filter(|word| *word == "merge") else { continue };
            if place != Place::Field {
                return Err(error(
                    word,
                    "`#[merge]` belongs on a field; move it to the field that has this type",
                ));
            }
            if merge.replace(Merge::from_meta(&attribute.meta)?).is_some() {
                return Err(error(
                    word,
                    "a field has one merge strategy; remove this `#[merge]` or the other",
                ));
            }
            words.push(word.clone());
        }
        Ok(Attributes { options, words, serde_default, merge, docs: docs(attributes) })
    }
}

impl<T> Attributes<T> {
    /// Where the option `name` was written, if it was.
    pub fn word(&self, name: &str) -> Option<&Ident> {
        self.words.iter().find(|word| *word == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.word(name).is_some()
    }
}

/// The contents of every `#[name(..)]`, as one list.
fn items(attributes: &[Attribute], name: &str) -> Result<Vec<NestedMeta>> {
    let mut items = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
        let Meta::List(list) = &attribute.meta else {
            return Err(error(attribute.path(), format!("options go in parentheses: `#[{name}(default)]`")));
        };
        items.extend(NestedMeta::parse_meta_list(literal::protect(list.tokens.clone()))?);
    }
    Ok(items)
}

/// The name that an option starts with.
fn word(item: &NestedMeta) -> Option<&Ident> {
    match item {
        NestedMeta::Meta(meta) => meta.path().get_ident(),
        NestedMeta::NameValueInvalidExpr(meta) => meta.path.get_ident(),
        NestedMeta::Lit(_) => None,
    }
}

/// Darling calls an option a field, which misleads when the option is written on one.
fn reword(errors: Error) -> Error {
    let reworded = syn::Error::from(errors).into_iter().map(|error| {
        let message = error.to_string();
        let message = if let Some(option) = message.strip_prefix("Duplicate field ") {
            format!("{option} is given twice; remove one")
        } else if let Some(rest) = message.strip_prefix("Unknown field: ") {
            let (option, advice) =
                rest.split_once(". ").unwrap_or((rest, "See docs/attributes.md for the list"));
            let (first, advice) = advice.split_at(1);
            format!("unknown option {option}; {}{advice}", first.to_lowercase())
        } else {
            return error.into();
        };
        syn::Error::new(error.span(), message).into()
    });
    Error::multiple(reworded.collect())
}

/// The doc comment, without the space that follows each `///`.
fn docs(attributes: &[Attribute]) -> String {
    let mut docs = String::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
        let Meta::NameValue(pair) = &attribute.meta else { continue };
        let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = &pair.value else { continue };
        for line in text.value().split('\n') {
            docs.push_str(line.strip_prefix(' ').unwrap_or(line).trim_end());
            docs.push('\n');
        }
    }
    docs.trim().to_owned()
}
