//! The second stage: an item with its keys, words and ways of reading worked out.

use darling::{Error, Result};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Fields, Generics, Ident, Member, Type};

use crate::error;
use crate::parse::{
    Attributes, Binding, Case, FieldOptions, Function, ItemOptions, Place, Text, VariantOptions,
};

/// The type that the derive is on.
pub struct Item<'a> {
    pub ident: &'a Ident,
    pub generics: &'a Generics,
    pub attributes: Attributes<ItemOptions>,
    pub body: Body<'a>,
}

pub enum Body<'a> {
    Struct(Vec<Field<'a>>),
    Newtype(Box<Field<'a>>),
    Enum(Vec<Variant<'a>>),
    /// Any type with `from_str`, whatever it is made of.
    Text,
}

pub struct Variant<'a> {
    pub ident: &'a Ident,
    pub word: Text,
    pub attributes: Attributes<VariantOptions>,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Unit,
    Newtype(&'a Type),
    Struct(Vec<Field<'a>>),
}

pub struct Field<'a> {
    pub member: Member,
    pub ty: &'a Type,
    /// Empty in a newtype.
    pub key: Text,
    pub attributes: Attributes<FieldOptions>,
}

/// What reads and prints a field.
pub enum Codec<'a> {
    Setting,
    Serde,
    FromStr,
    Custom { reader: &'a Function, printer: &'a Function },
}

impl<'a> Item<'a> {
    pub fn new(input: &'a DeriveInput) -> Result<Self> {
        let place = match &input.data {
            Data::Enum(_) => Place::Enum,
            Data::Struct(data) if matches!(data.fields, Fields::Unnamed(_)) => Place::Newtype,
            _ => Place::Struct,
        };
        let attributes = Attributes::<ItemOptions>::parse(&input.attrs, place)?;
        let options = &attributes.options;
        let body = match &input.data {
            data if options.from_str.0 => {
                refuse_inner_options(data)?;
                Body::Text
            }
            Data::Struct(data) => match &data.fields {
                Fields::Named(_) => Body::Struct(fields(&data.fields, options.rename_all)?),
                Fields::Unnamed(inner) if inner.unnamed.len() == 1 => {
                    Body::Newtype(Box::new(Field::new(&inner.unnamed[0], None)?))
                }
                Fields::Unnamed(inner) => return Err(error(inner, UNNAMED)),
                Fields::Unit => {
                    let message = format!("a unit struct has no keys; write `struct {} {{}}`", input.ident);
                    return Err(error(&input.ident, message));
                }
            },
            Data::Enum(data) => Body::Enum(all(data.variants.iter().map(|one| Variant::new(one, options)))?),
            Data::Union(data) => {
                return Err(error(data.union_token, "a union cannot be a config; use an enum"));
            }
        };
        Ok(Item { ident: &input.ident, generics: &input.generics, attributes, body })
    }

    /// Every field, those of struct variants included.
    pub fn fields(&self) -> Vec<&Field<'a>> {
        match &self.body {
            Body::Struct(fields) => fields.iter().collect(),
            Body::Newtype(field) => vec![field],
            Body::Enum(variants) => variants.iter().flat_map(Variant::fields).collect(),
            Body::Text => Vec::new(),
        }
    }

    /// The position of the shorthand's field among those that are read.
    pub fn shorthand(&self) -> Option<usize> {
        let name = &self.attributes.options.shorthand.as_ref()?.value;
        let Body::Struct(fields) = &self.body else { return None };
        let named = |field: &Field| matches!(&field.member, Member::Named(ident) if ident.unraw() == name);
        declared(fields)
            .position(named)
            .or_else(|| declared(fields).position(|field| field.key.value == *name))
    }
}

const UNNAMED: &str = "these fields have no keys; name them in braces, or keep exactly one";

impl<'a> Variant<'a> {
    fn new(variant: &'a syn::Variant, item: &ItemOptions) -> Result<Self> {
        let attributes = Attributes::<VariantOptions>::parse(&variant.attrs, Place::Variant)?;
        let ident = &variant.ident;
        let word = attributes.options.rename.clone().unwrap_or_else(|| {
            Text::new(item.rename_all.unwrap_or(Case::Snake).word(&ident.unraw().to_string()), ident.span())
        });
        let content = match &variant.fields {
            Fields::Unit => Content::Unit,
            Fields::Unnamed(inner) if inner.unnamed.len() == 1 => {
                let field = Field::new(&inner.unnamed[0], None)?;
                if let Some(word) = field.attributes.words.first() {
                    let advice = "move it to a newtype struct, and hold that here";
                    return Err(error(
                        word,
                        format!("a variant's unnamed field cannot take `{word}`; {advice}"),
                    ));
                }
                Content::Newtype(field.ty)
            }
            Fields::Unnamed(inner) => return Err(error(inner, UNNAMED)),
            Fields::Named(_) => {
                let case = attributes.options.rename_all.or(item.rename_all_fields).or(item.rename_all);
                Content::Struct(fields(&variant.fields, case)?)
            }
        };
        Ok(Variant { ident, word, attributes, content })
    }

    pub fn fields(&self) -> &[Field<'a>] {
        match &self.content {
            Content::Struct(fields) => fields,
            _ => &[],
        }
    }
}

impl<'a> Field<'a> {
    fn new(field: &'a syn::Field, case: Option<Case>) -> Result<Self> {
        let attributes = Attributes::<FieldOptions>::parse(&field.attrs, Place::Field)?;
        let (member, key) = match &field.ident {
            Some(ident) => {
                let key = attributes.options.rename.clone().unwrap_or_else(|| {
                    Text::new(case.unwrap_or(Case::Snake).key(&ident.unraw().to_string()), ident.span())
                });
                (Member::Named(ident.clone()), key)
            }
            None => (Member::from(0), Text::new(String::new(), proc_macro2::Span::call_site())),
        };
        Ok(Field { member, ty: &field.ty, key, attributes })
    }

    pub fn options(&self) -> &FieldOptions {
        &self.attributes.options
    }

    pub fn codec(&self) -> Codec<'_> {
        match self.options() {
            FieldOptions { reader: Some(reader), printer: Some(printer), .. } => {
                Codec::Custom { reader, printer }
            }
            options if options.serde.0 => Codec::Serde,
            options if options.from_str.0 => Codec::FromStr,
            _ => Codec::Setting,
        }
    }

    /// Whether the field is written under its own key, unlike `flatten`, `rest` and a newtype's.
    pub fn has_key(&self) -> bool {
        matches!(self.member, Member::Named(_)) && !self.options().flatten.0 && !self.options().rest.0
    }

    /// Each variable of the field, and whether it is a fallback.
    pub fn bindings(&self) -> impl Iterator<Item = (&Binding, bool)> {
        let both = [(&self.options().env, false), (&self.options().env_fallback, true)];
        both.into_iter().flat_map(|(lists, fallback)| {
            lists.iter().flat_map(|list| &list.0).map(move |binding| (binding, fallback))
        })
    }
}

/// The fields that are not skipped.
pub fn declared<'f, 'a>(fields: &'f [Field<'a>]) -> impl Iterator<Item = &'f Field<'a>> {
    fields.iter().filter(|field| !field.options().skip.0)
}

fn fields(fields: &Fields, case: Option<Case>) -> Result<Vec<Field<'_>>> {
    all(fields.iter().map(|field| Field::new(field, case)))
}

/// Every value, or every error.
fn all<T>(results: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut errors = Error::accumulator();
    let values = results.filter_map(|result| errors.handle(result)).collect();
    errors.finish_with(values)
}

/// A `from_str` type is read whole, so nothing inside it can take options.
fn refuse_inner_options(data: &Data) -> Result<()> {
    let attributes: Vec<_> = match data {
        Data::Struct(data) => data.fields.iter().flat_map(|field| &field.attrs).collect(),
        Data::Union(data) => data.fields.named.iter().flat_map(|field| &field.attrs).collect(),
        Data::Enum(data) => data
            .variants
            .iter()
            .flat_map(|variant| {
                variant.attrs.iter().chain(variant.fields.iter().flat_map(|field| &field.attrs))
            })
            .collect(),
    };
    match attributes
        .iter()
        .map(|one| one.path())
        .find(|path| path.is_ident("config") || path.is_ident("merge"))
    {
        Some(path) => {
            Err(error(path, "a `from_str` type is read whole, by `FromStr`; remove this attribute"))
        }
        None => Ok(()),
    }
}
