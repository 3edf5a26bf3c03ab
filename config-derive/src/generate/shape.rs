//! The static `Shape` of an item.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Ident, Member};

use super::{expression, ident, optional, print, variant_shape};
use crate::model::{Body, Codec, Content, Field, Item, Variant, declared};
use crate::parse::{Action, DefaultValue, ItemOptions, Limit, Literal, Merge, Step};

/// A reference to the shape, for a `const`.
pub(super) fn item(item: &Item) -> TokenStream {
    let docs = &item.attributes.docs;
    let shape = match &item.body {
        Body::Struct(fields) => section(item.ident, docs, fields, options(item)),
        Body::Newtype(field) => section(item.ident, docs, std::slice::from_ref(field), options(item)),
        Body::Enum(variants) => choice(item, variants),
        Body::Text => return quote!(__p::TEXT),
    };
    quote!(&#shape)
}

/// A constant for the shape of each struct variant, which `shape`, `read` and `print` share.
pub(super) fn struct_variants(item: &Item) -> TokenStream {
    let Body::Enum(variants) = &item.body else { return TokenStream::new() };
    let constants = variants.iter().enumerate().filter_map(|(position, variant)| {
        let Content::Struct(fields) = &variant.content else { return None };
        let (name, shape) =
            (variant_shape(position), section(variant.ident, &variant.attributes.docs, fields, None));
        Some(quote!(const #name: &'static __p::Shape = &#shape;))
    });
    constants.collect()
}

fn section(name: &Ident, docs: &str, fields: &[Field], options: Option<TokenStream>) -> TokenStream {
    let name = name.unraw().to_string();
    let fields = declared(fields).map(field);
    let options = optional(options);
    quote!(__p::Shape::Struct(__p::Struct { name: #name, docs: #docs, fields: &[#(#fields),*], options: #options }))
}

fn choice(item: &Item, variants: &[Variant]) -> TokenStream {
    let (name, docs) = (item.ident.unraw().to_string(), &item.attributes.docs);
    let tagging = match &item.attributes.options {
        ItemOptions { tag: Some(tag), .. } => quote!(Internal(#tag)),
        options if options.untagged.0 => quote!(Untagged),
        _ => quote!(External),
    };
    let variants = variants.iter().enumerate().map(|(position, variant)| {
        let (word, aliases, docs) =
            (&variant.word, &variant.attributes.options.alias, &variant.attributes.docs);
        let content = optional(match variant.content {
            Content::Unit => None,
            Content::Newtype(ty) => Some(quote!(<#ty as __p::Setting>::shape)),
            Content::Struct(_) => Some(variant_shape(position)).map(|shape| quote!(|| Self::#shape)),
        });
        quote!(__p::Variant { word: #word, aliases: &[#(#aliases),*], docs: #docs, content: #content })
    });
    quote! {
        __p::Shape::Enum(__p::Enum {
            name: #name, docs: #docs, tagging: __p::Tagging::#tagging, variants: &[#(#variants),*]
        })
    }
}

fn field(field: &Field) -> TokenStream {
    let (key, docs, ty) = (&field.key, &field.attributes.docs, field.ty);
    let shape = match field.codec() {
        Codec::Setting => quote!(<#ty as __p::Setting>::shape),
        Codec::FromStr => quote!(<#ty as __p::FromText<_>>::shape),
        Codec::Serde | Codec::Custom { .. } => quote!(__p::foreign_shape),
    };
    let default = match &field.options().default {
        None => quote!(__p::Literal::Unset),
        Some(DefaultValue::Literal(value, _)) => literal(value),
        Some(other) => {
            computed(ty, expression(other, Some(ty)), print::json(ty, &field.codec(), &quote!(&__v)))
        }
    };
    let rules = optional(rules(field));
    quote!(__p::Field { key: #key, docs: #docs, shape: #shape, default: #default, rules: #rules })
}

fn computed(ty: impl ToTokens, value: TokenStream, json: TokenStream) -> TokenStream {
    quote!(__p::Literal::Computed(|| { let __v: #ty = #value; let __o = &__p::Printer::REVEALING; #json }))
}

fn literal(value: &Literal) -> TokenStream {
    match value {
        Literal::Null => quote!(__p::Literal::Null),
        Literal::Bool(value) => quote!(__p::Literal::Bool(#value)),
        Literal::Number(digits) => quote!(__p::Literal::Number(#digits)),
        Literal::String(text) => quote!(__p::Literal::String(#text)),
        Literal::List(items) => {
            let items = items.iter().map(literal);
            quote!(__p::Literal::List(&[#(#items),*]))
        }
        Literal::Map(entries) => {
            let (keys, values) =
                (entries.iter().map(|entry| &entry.0), entries.iter().map(|entry| literal(&entry.1)));
            quote!(__p::Literal::Map(&[#((__p::Literal::String(#keys), #values)),*]))
        }
    }
}

/// The members of a runtime struct that differ from its `NONE`.
#[derive(Default)]
struct Changes(Vec<TokenStream>);

impl Changes {
    fn set(&mut self, member: &str, value: Option<impl ToTokens>) {
        self.0.extend(value.map(|value| {
            let member = ident(member);
            quote!(#member: #value)
        }));
    }

    fn some(&mut self, member: &str, value: Option<impl ToTokens>) {
        self.set(member, value.map(|value| quote!(__Some(#value))));
    }

    fn flag(&mut self, member: &str, on: bool) {
        self.set(member, on.then_some(true));
    }

    fn list(&mut self, member: &str, items: impl IntoIterator<Item = impl ToTokens>) {
        let items: Vec<_> = items.into_iter().collect();
        self.set(member, (!items.is_empty()).then(|| quote!(&[#(#items),*])));
    }

    /// The struct, unless nothing differs.
    fn finish(self, name: &str) -> Option<TokenStream> {
        let members = self.0;
        (!members.is_empty()).then(|| {
            let name = ident(name);
            quote!(__p::#name { #(#members,)* ..__p::#name::NONE })
        })
    }
}

fn variant_of(name: &str, variant: &str) -> TokenStream {
    let (name, variant) = (ident(name), ident(variant));
    quote!(__p::#name::#variant)
}

fn merge(merge: &Merge) -> TokenStream {
    let (variant, key) = (variant_of("Merge", merge.variant), merge.key.iter());
    quote!(#variant #((#key))*)
}

fn rules(field: &Field) -> Option<TokenStream> {
    let options = field.options();
    let role = match field.member {
        Member::Unnamed(_) => Some("Whole"),
        _ if options.flatten.0 => Some("Flatten"),
        _ => options.rest.0.then_some("Rest"),
    };
    let bindings = field.bindings().map(|(binding, fallback)| {
        let (name, key) = (&binding.name, binding.key.as_ref().map_or("", |key| &key.value));
        quote!(__p::Binding { name: #name, key: #key, fallback: #fallback })
    });
    let mut rules = Changes::default();
    rules.set("role", role.map(|role| variant_of("Role", role)));
    rules.set("merge", field.attributes.merge.as_ref().map(merge));
    rules.list("aliases", &options.alias);
    rules.some("deprecated", options.deprecated.as_ref().map(|advice| &advice.0));
    rules.flag("required", options.required.0);
    rules.flag("secret", options.secret.0);
    rules.flag("variables", options.variables.0);
    rules.some("path", options.path.as_ref().map(|rule| variant_of("PathRule", rule.0)));
    rules.some("unit", options.unit.as_ref().map(|unit| unit.0));
    rules.list("env", bindings);
    if let Some(range) = &options.range {
        rules.some("min", range.min.as_ref().map(bound));
        rules.some("max", range.max.as_ref().map(bound));
    }
    if let Some(len) = &options.len {
        rules.some("min_len", len.0.min.as_ref().map(|limit| &limit.expression));
        rules.some("max_len", len.0.max.as_ref().map(|limit| &limit.expression));
    }
    rules.some("pattern", options.pattern.as_ref());
    rules.finish("Rules").map(|rules| quote!(&#rules))
}

fn bound(limit: &Limit) -> TokenStream {
    let (value, inclusive) = (&limit.expression, limit.inclusive);
    let digits = limit.digits.as_deref().unwrap_or_default();
    let number = match (digits.parse::<i128>(), digits.parse::<f64>()) {
        (Ok(integer), _) => quote!(__p::Number::Integer(#integer)),
        (_, Ok(float)) if float.is_finite() => quote!(__p::Number::Float(#float)),
        _ => quote!(__p::number((#value) as _, (#value) as _)),
    };
    quote!(__p::Bound { limit: #number, inclusive: #inclusive })
}

fn options(item: &Item) -> Option<TokenStream> {
    let given = &item.attributes.options;
    let default = given.default.as_ref().map(|default| match default {
        DefaultValue::Literal(value, _) => literal(value),
        other if item.attributes.serde_default => {
            computed(quote!(Self), expression(other, None), quote!(__o.lacking_defaults(&__v)))
        }
        other => computed(quote!(Self), expression(other, None), quote!(__p::Setting::print(&__v, __o))),
    });
    let mut options = Changes::default();
    options.some("shorthand", item.shorthand());
    options.some("unknown", given.unknown.as_ref().map(|policy| variant_of("Unknown", policy.0)));
    options.set("default", default);
    options.set("root", root(given));
    options.finish("Options").map(|options| quote!(&#options))
}

fn root(options: &ItemOptions) -> Option<TokenStream> {
    let mut steps: Vec<&Step> = options.migrate.iter().collect();
    steps.sort_by_key(|step| step.to.as_ref().map_or(u64::MAX, |to| to.number.into()));
    let dialect = options.interpolate.as_ref().map(|dialect| {
        let switches = &dialect.0;
        quote!(__p::Interpolation { #(#switches: true,)* ..__p::Interpolation::STANDARD })
    });
    let mut root = Changes::default();
    root.some("env_prefix", options.env_prefix.as_ref());
    root.some("version", options.version.as_ref());
    root.some("unversioned", options.unversioned.as_ref());
    root.flag("allow_newer", options.allow_newer.0);
    root.list("migrations", steps.into_iter().map(step));
    root.flag("extends", options.extends.0);
    root.flag("include", options.include.0);
    root.flag("profiles", options.profiles.0);
    root.some("interpolation", dialect);
    root.finish("Root")
}

fn step(step: &Step) -> TokenStream {
    let (to, variables) = (optional(step.to.as_ref()), &step.new_variables);
    let actions = step.actions.iter().map(|action| match action {
        Action::Rename(from, to) => quote!(__p::Action::Rename(#from, #to)),
        Action::Remove(path) => quote!(__p::Action::Remove(#path)),
        Action::With(hook) => quote!(__p::Action::With(#hook)),
    });
    quote!(__p::MigrationStep { to: #to, actions: &[#(#actions),*], new_variables: &[#(#variables),*] })
}
