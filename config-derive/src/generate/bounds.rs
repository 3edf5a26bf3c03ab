//! The bounds that the impls of a generic type need.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Generics, Type, parse_quote};

use crate::model::{Body, Codec, Content, Item};
use crate::parse::DefaultValue;

/// The item's generics, with `Setting` asked of each parameter that is read as one.
///
/// Bounding parameters rather than field types lets generic types be recursive.
pub(super) fn generics(item: &Item) -> Generics {
    let mut generics = item.generics.clone();
    let parameters: Vec<&Ident> = item.generics.type_params().map(|parameter| &parameter.ident).collect();
    if parameters.is_empty() {
        return generics;
    }
    let bounds = &mut generics.make_where_clause().predicates;
    let is_generic = |ty: &Type| parameters.iter().any(|parameter| mention(ty, parameter).is_some());

    let mut settings: Vec<&Type> = Vec::new();
    for field in item.fields().into_iter().filter(|field| is_generic(field.ty)) {
        let (ty, options) = (field.ty, field.options());
        if options
            .default
            .as_ref()
            .map_or(options.skip.0, |default| matches!(default, DefaultValue::Trait(_)))
        {
            bounds.push(parse_quote!(#ty: ::core::default::Default));
        }
        if !options.skip.0 && matches!(field.codec(), Codec::Setting) {
            settings.push(ty);
        }
    }
    if let Body::Enum(variants) = &item.body {
        settings.extend(variants.iter().filter_map(|variant| match variant.content {
            Content::Newtype(ty) => Some(ty),
            _ => None,
        }));
    }
    if let Some(DefaultValue::Trait(_)) = item.attributes.options.default {
        bounds.push(parse_quote!(Self: ::core::default::Default));
    }
    for ty in settings {
        for parameter in &parameters {
            match mention(ty, parameter) {
                Some(Mention::Plain) => bounds.push(parse_quote!(#parameter: __p::Setting)),
                Some(Mention::Projected) => bounds.push(parse_quote!(#ty: __p::Setting)),
                None => {}
            }
        }
    }
    generics
}

/// How a type names a parameter.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mention {
    /// As in `Vec<T>`.
    Plain,
    /// As in `T::Item` or `<T as Trait>::Item`.
    Projected,
}

pub(super) fn mention(ty: &Type, name: &Ident) -> Option<Mention> {
    fn search(tokens: TokenStream, name: &Ident) -> Option<Mention> {
        let trees: Vec<TokenTree> = tokens.into_iter().collect();
        let found = trees.iter().enumerate().map(|(position, tree)| match (tree, trees.get(position + 1)) {
            (TokenTree::Group(group), _) => search(group.stream(), name),
            (TokenTree::Ident(ident), next) if ident == name => Some(match next {
                Some(TokenTree::Punct(sign)) if sign.as_char() == ':' => Mention::Projected,
                Some(TokenTree::Ident(word)) if word == "as" => Mention::Projected,
                _ => Mention::Plain,
            }),
            _ => None,
        });
        found.max().flatten()
    }
    search(ty.to_token_stream(), name)
}
