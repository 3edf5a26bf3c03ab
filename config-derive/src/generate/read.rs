//! `Setting::read`, whose reader is `__r`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{expression, local, variant_shape};
use crate::model::{Body, Codec, Content, Field, Item, Variant, declared};
use crate::parse::DefaultValue;

pub(super) fn item(item: &Item) -> TokenStream {
    let own = |fields| section(item, &quote!(Self), &quote!(<Self as __p::Setting>::shape()), fields);
    let value = match &item.body {
        Body::Struct(fields) => own(fields),
        Body::Newtype(field) => own(std::slice::from_ref(field)),
        Body::Enum(variants) => choice(item, variants),
        Body::Text => quote!(__p::read_text::<Self>(__r)),
    };
    let (finalize, validate) = (&item.attributes.options.finalize, &item.attributes.options.validate);
    if finalize.is_empty() && validate.is_empty() {
        return value;
    }
    quote! {
        let __v = { #value }?;
        __r.finish(__v, &[#(#finalize),*], &[#(#validate),*])
    }
}

fn choice(item: &Item, variants: &[Variant]) -> TokenStream {
    let arms = variants.iter().enumerate().map(|(position, variant)| {
        let ident = variant.ident;
        let value = match &variant.content {
            Content::Unit => quote!(__Some(Self::#ident)),
            Content::Newtype(ty) => quote!(<#ty as __p::Setting>::read(__r).map(Self::#ident)),
            Content::Struct(fields) => {
                let shape = variant_shape(position);
                section(item, &quote!(Self::#ident), &quote!(Self::#shape), fields)
            }
        };
        quote!(#position => { #value })
    });
    quote!(__r.variant(<Self as __p::Setting>::shape(), |__r, __i| match __i { #(#arms)* _ => __None }))
}

/// Reads every field before giving up, so that one load reports every problem.
fn section(item: &Item, constructor: &TokenStream, shape: &TokenStream, fields: &[Field]) -> TokenStream {
    let locals: Vec<_> = (0..declared(fields).count()).map(local).collect();
    let reads = declared(fields).enumerate().map(|(position, field)| {
        let position = syn::Index::from(position);
        let slot = quote!(&mut __s.#position);
        let (read, checks) = (read(field, &slot), &field.options().validate);
        quote!(#read; #(__f.check(#slot, #checks);)*)
    });
    let members = declared(fields).map(|field| &field.member);
    let skipped = fields.iter().filter(|field| field.options().skip.0).map(|field| {
        let (member, value) = (&field.member, skipped(item, field));
        quote!(#member: #value)
    });
    // With every value in one tuple, a failure or a panic has one thing to drop, which compiles much faster.
    let nothing = locals.iter().map(|_| quote!(__None));
    let unwrap =
        (!locals.is_empty()).then(|| quote!(let (#(__Some(#locals),)*) = __s else { return __None };));
    quote! {
        let (mut __f, mut __s) = (__r.fields(#shape), (#(#nothing,)*));
        #(#reads)*
        if !__f.close() { return __None; }
        #unwrap
        __Some(#constructor { #(#members: #locals,)* #(#skipped,)* })
    }
}

fn read(field: &Field, slot: &TokenStream) -> TokenStream {
    let ty = field.ty;
    let fold = field.attributes.merge.as_ref().and_then(|merge| merge.function.as_ref());
    let function = match field.codec() {
        Codec::Setting => quote!(<#ty as __p::Setting>::read),
        Codec::Serde => quote!(__p::read_serde::<#ty>),
        Codec::FromStr => quote!(<#ty as __p::FromText<_>>::read),
        Codec::Custom { reader, .. } => quote!(|__r| -> ::core::option::Option<#ty> { __r.custom(#reader) }),
    };
    match fold {
        Some(fold) => quote!(__f.fold(#slot, #function, #fold)),
        None => quote!(__f.read(#slot, #function)),
    }
}

/// The value of a skipped field: its own default, the struct's, or its type's.
fn skipped(item: &Item, field: &Field) -> TokenStream {
    let (ty, member) = (field.ty, &field.member);
    match (&field.options().default, &item.attributes.options.default) {
        (Some(own), _) => expression(own, Some(ty)),
        (None, None | Some(DefaultValue::Literal(..))) => {
            quote!(<#ty as ::core::default::Default>::default())
        }
        (None, Some(whole)) => {
            let whole = expression(whole, None);
            quote!({ let __v: Self = #whole; __v.#member })
        }
    }
}
