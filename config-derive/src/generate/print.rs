//! `Setting::print`, whose printer is `__o`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Type;

use super::{local, variant_shape};
use crate::model::{Body, Codec, Content, Field, Item, Variant, declared};

pub(super) fn item(item: &Item) -> TokenStream {
    let fields = match &item.body {
        Body::Struct(fields) => fields,
        Body::Newtype(field) => std::slice::from_ref(&**field),
        Body::Enum(variants) => {
            let arms = variants.iter().enumerate().map(arm);
            return quote!(let (__i, __v) = match self { #(#arms,)* }; __o.variant(<Self as __p::Setting>::shape(), __i, __v));
        }
        Body::Text => return quote!(__p::print_text(self)),
    };
    let values = declared(fields).map(|field| {
        let member = &field.member;
        value(field, quote!(&self.#member))
    });
    quote!(__o.fields(<Self as __p::Setting>::shape(), &[#(#values),*]))
}

fn arm((position, variant): (usize, &Variant)) -> TokenStream {
    let ident = variant.ident;
    match &variant.content {
        Content::Unit => quote!(Self::#ident => (#position, __None)),
        Content::Newtype(ty) => {
            let json = json(ty, &Codec::Setting, &quote!(__v));
            quote!(Self::#ident(__v) => (#position, __Some(#json)))
        }
        Content::Struct(fields) => {
            let shape = variant_shape(position);
            let members = declared(fields).map(|field| &field.member);
            let locals: Vec<_> = (0..declared(fields).count()).map(local).collect();
            let values =
                declared(fields).zip(&locals).map(|(field, local)| value(field, local.to_token_stream()));
            quote! {
                Self::#ident { #(#members: #locals,)* .. } => {
                    (#position, __Some(__o.fields(Self::#shape, &[#(#values),*])))
                }
            }
        }
    }
}

/// A field as a `&dyn Setting`, given a reference to it.
fn value(field: &Field, reference: TokenStream) -> TokenStream {
    let ty = field.ty;
    let erased = quote!(<#ty as __p::Setting>::erased(#reference));
    match (field.codec(), &field.options().reveal_if) {
        (_, Some(test)) => quote!(&__o.reveal_if({ let __t: fn(&Self) -> _ = #test; __t(self) }, #erased)),
        (Codec::Setting, None) => erased,
        (codec, None) => {
            let json = json(ty, &codec, &reference);
            quote!(&#json)
        }
    }
}

/// A value as `Json`, given a reference to it.
pub(super) fn json(ty: &Type, codec: &Codec, reference: &TokenStream) -> TokenStream {
    match codec {
        Codec::Setting => quote!(<#ty as __p::Setting>::print(#reference, __o)),
        Codec::Serde => quote!(__o.serde(#reference)),
        Codec::FromStr => quote!(<#ty as __p::FromText<_>>::print(#reference, __o)),
        Codec::Custom { printer, .. } => quote!((#printer)(#reference)),
    }
}
