//! The last stage: static data, and one call per field to read it and one to print it.
//!
//! Every token here is compiled once per field of every user's config, so little is written.
//! Generated code sits in a `const _` block, where `__p` is the runtime's hidden module and
//! `__Some` and `__None` are `Option`'s variants, whatever the user's scope holds.

mod bounds;
mod checks;
mod print;
mod read;
mod shape;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{DeriveInput, Path, Type};

use crate::model::Item;
use crate::parse::{self, DefaultValue};

/// The impls for an item that passed its checks.
pub fn item(item: &Item) -> TokenStream {
    let ident = item.ident;
    let generics = bounds::generics(item);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let (shape, read, print) = (shape::item(item), read::item(item), print::item(item));
    let variant_shapes = shape::struct_variants(item);
    let inherent = (!variant_shapes.is_empty())
        .then(|| quote!(impl #parameters #ident #arguments #bounds { #variant_shapes }));
    let krate = root(item.attributes.options.krate.as_ref().map(|path| &path.0));
    let parts = checks::parts(item);
    // A generic type is checked once for each of its uses, when its parameters are known.
    let (inside, outside) = match checks::item(item) {
        checks if item.generics.params.is_empty() => (None, Some(checks::outside(checks, ident))),
        checks => (Some(quote!(const { #checks };)), None),
    };
    quote! {
        const _: () = {
            use #krate::__private as __p;
            use ::core::option::Option::{None as __None, Some as __Some};
            #inherent
            #[automatically_derived]
            impl #parameters __p::Outlined for #ident #arguments #bounds {
                const NEAR: __p::Outline = __p::Outline(#shape, &[]);
                const WHOLE: __p::Outline = __p::Outline(<Self as __p::Outlined>::NEAR.0, &[#(#parts),*]);
            }
            #[automatically_derived]
            impl #parameters __p::Setting for #ident #arguments #bounds {
                type Outline = Self;
                // Inlined, the shape's data would be copied into each codegen unit that asks for it.
                #[inline(never)]
                fn shape() -> &'static __p::Shape { #inside <Self as __p::Outlined>::NEAR.0 }
                #[inline(never)]
                fn read(__r: &mut __p::Reader<'_>) -> ::core::option::Option<Self> { #read }
                fn print(&self, __o: &__p::Printer) -> __p::Json { #print }
            }
            #[automatically_derived]
            impl #parameters #krate::LayeredConfig for #ident #arguments #bounds {}
            #outside
        };
    }
}

/// The errors, and impls that never run, so that each use of the type does not add an error.
pub fn fallback(input: &DeriveInput, errors: darling::Error) -> TokenStream {
    let errors = errors.write_errors();
    let ident = &input.ident;
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let krate = root(parse::crate_path(&input.attrs).as_ref());
    quote! {
        #errors
        const _: () = {
            use #krate::__private as __p;
            impl #parameters __p::Setting for #ident #arguments #bounds {
                type Outline = __p::Outline;
                fn shape() -> &'static __p::Shape { loop {} }
                fn read(_: &mut __p::Reader<'_>) -> ::core::option::Option<Self> { loop {} }
                fn print(&self, _: &__p::Printer) -> __p::Json { loop {} }
            }
            impl #parameters #krate::LayeredConfig for #ident #arguments #bounds {}
        };
    }
}

fn root(path: Option<&Path>) -> TokenStream {
    path.map_or_else(|| quote!(::config_core), ToTokens::to_token_stream)
}

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// The variable that holds the field at this position.
fn local(position: usize) -> Ident {
    ident(&format!("__v{position}"))
}

/// The constant that holds the shape of the struct variant at this position.
fn variant_shape(position: usize) -> Ident {
    ident(&format!("__CONFIG_VARIANT_{position}"))
}

fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(__None), |value| quote!(__Some(#value)))
}

/// A default as a Rust expression of the type `ty`.
fn expression(default: &DefaultValue, ty: Option<&Type>) -> TokenStream {
    match default {
        DefaultValue::Trait(span) => {
            let ty = ty.map_or_else(|| quote_spanned!(*span=> Self), ToTokens::to_token_stream);
            quote!(<#ty as ::core::default::Default>::default())
        }
        DefaultValue::Literal(literal, tokens) => match literal {
            parse::Literal::String(_) | parse::Literal::List(_) => {
                quote!(::core::convert::From::from(#tokens))
            }
            _ => tokens.clone(),
        },
        DefaultValue::Expression(expression) => expression.to_token_stream(),
    }
}
