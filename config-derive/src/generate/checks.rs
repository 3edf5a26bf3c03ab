//! An item's outline, and the `const` calls that check attributes against types.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;

use super::{ident, variant_shape};
use crate::model::{Body, Codec, Content, Field, Item, declared};
use crate::parse::DefaultValue;

/// The outlines of the item's fields or variants, in order.
pub(super) fn parts(item: &Item) -> Vec<TokenStream> {
    let near = quote!(NEAR);
    let of_fields =
        |fields: &[Field]| declared(fields).map(|field| outline(field, &near)).collect::<Vec<_>>();
    match &item.body {
        Body::Struct(fields) => of_fields(fields),
        Body::Newtype(field) => vec![outline(field, &near)],
        Body::Enum(variants) => (variants.iter().enumerate())
            .map(|(position, variant)| match &variant.content {
                Content::Unit => quote!(__p::Outline::UNKNOWN),
                Content::Newtype(ty) => of_type(ty, &near),
                Content::Struct(fields) => {
                    let (shape, parts) = (variant_shape(position), of_fields(fields));
                    quote!(__p::Outline(Self::#shape, &[#(#parts),*]))
                }
            })
            .collect(),
        Body::Text => Vec::new(),
    }
}

fn outline(field: &Field, depth: &TokenStream) -> TokenStream {
    let ty = field.ty;
    match field.codec() {
        Codec::Setting => of_type(ty, depth),
        Codec::FromStr => quote!(<#ty as __p::FromText<_>>::OUTLINE),
        Codec::Serde | Codec::Custom { .. } => quote!(__p::Outline::UNKNOWN),
    }
}

fn of_type(ty: &Type, depth: &TokenStream) -> TokenStream {
    // With the type's own span, the error for an unfit type is the same here as elsewhere, and is shown once.
    let (first, last) = ends(ty);
    let (start, end) = (quote_spanned!(first=> <), quote_spanned!(last=> Outline));
    quote!(<#start #ty as __p::Setting>::#end as __p::Outlined>::#depth)
}

/// Statements that fail in a `const` if an attribute does not fit its type.
pub(super) fn item(item: &Item) -> TokenStream {
    let own = quote!(<Self as __p::Outlined>::NEAR.0);
    let mut calls = TokenStream::new();
    match &item.body {
        Body::Struct(fields) => section(&own, fields, &mut calls),
        Body::Newtype(field) => section(&own, std::slice::from_ref(field), &mut calls),
        Body::Enum(variants) => {
            for (position, variant) in variants.iter().enumerate() {
                let shape = variant_shape(position);
                section(&quote!(Self::#shape), variant.fields(), &mut calls);
                if let (Content::Newtype(ty), Some(tag)) = (&variant.content, &item.attributes.options.tag) {
                    calls.extend(call(
                        "Outline",
                        &of_type(ty, &quote!(WHOLE)),
                        "beside_tag",
                        Some(quote!(#tag)),
                        ends(ty),
                    ));
                }
            }
        }
        Body::Text => {}
    }
    if let Some(DefaultValue::Literal(_, tokens)) = &item.attributes.options.default {
        calls.extend(call(
            "Outline",
            &quote!(<Self as __p::Outlined>::WHOLE),
            "own_default",
            None,
            ends(tokens),
        ));
    }
    calls
}

/// The attributes that have a method of `Check` to themselves.
const METHODS: [(&str, &str); 9] = [
    ("flatten", "flatten"),
    ("rest", "rest"),
    ("variables", "variables"),
    ("reveal_if", "reveal_if"),
    ("range", "range"),
    ("len", "length"),
    ("pattern", "pattern"),
    ("path", "path"),
    ("unit", "unit"),
];

fn section(shape: &TokenStream, fields: &[Field], calls: &mut TokenStream) {
    for (position, field) in declared(fields).enumerate() {
        if field.attributes.words.is_empty() || !matches!(field.codec(), Codec::Setting | Codec::FromStr) {
            continue;
        }
        let whole = outline(field, &quote!(WHOLE));
        let subject = quote!(__p::Check(#shape, #position, #whole));
        let mut check =
            |method, argument, ends| calls.extend(call("Check", &subject, method, argument, ends));
        if let Some(merge) = &field.attributes.merge {
            check("merge", None, (merge.span, merge.span));
        }
        for word in &field.attributes.words {
            let name = word.to_string();
            if let Some((_, method)) = METHODS.iter().find(|method| method.0 == name) {
                check(method, None, ends(word));
            }
        }
        if let Some(word) = field.attributes.word("flatten") {
            for earlier in declared(fields).take(position).filter(|earlier| earlier.options().flatten.0) {
                check("beside", Some(outline(earlier, &quote!(WHOLE))), ends(word));
            }
        }
        for key in field.bindings().filter_map(|(binding, _)| binding.key.as_ref()) {
            // A quoted step is left to the load, which alone knows how to read one.
            let first = key.value.split(['.', '[']).next().filter(|first| !first.starts_with('"'));
            if let Some(first) = first {
                check("key", Some(quote!(#first)), ends(key));
            }
        }
        if let Some(DefaultValue::Literal(_, tokens)) = &field.options().default {
            check("default", None, ends(tokens));
        }
    }
}

/// The spans of the first and last tokens.
fn ends(tokens: impl ToTokens) -> (Span, Span) {
    let mut spans = tokens.into_token_stream().into_iter().map(|tree| tree.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// A call whose errors underline the user's tokens from `first` to `last`.
fn call(
    owner: &str,
    subject: &TokenStream,
    method: &str,
    argument: Option<TokenStream>,
    (first, last): (Span, Span),
) -> TokenStream {
    let (owner, method, argument) = (ident(owner), ident(method), argument.into_iter());
    let (start, arguments) = (quote_spanned!(first=> __p), quote_spanned!(last=> (#subject #(, #argument)*)));
    quote!(#start::#owner::#method #arguments;)
}

/// Writes the type's name for each `Self`, so that checks can stand outside its impls.
pub(super) fn outside(tokens: TokenStream, name: &Ident) -> TokenStream {
    let replace = |tree| match tree {
        TokenTree::Ident(word) if word == "Self" => TokenTree::Ident(name.clone()),
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), outside(group.stream(), name));
            replaced.set_span(group.span());
            TokenTree::Group(replaced)
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}
