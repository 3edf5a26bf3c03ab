//! The values that options take. Each says how it is written when it is written wrongly.

use darling::ast::NestedMeta;
use darling::{Error, FromMeta, Result};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, LitInt, LitStr, Meta, Token};

use super::{Literal, word};
use crate::error;

/// Says that the option is written as its name and then `form`.
pub(super) fn write_as(meta: &Meta, form: &str) -> Error {
    let name = meta.path().to_token_stream();
    let message = format!("write this as `{name}{form}`");
    match meta {
        Meta::NameValue(pair) if form.starts_with(" =") => error(&pair.value, message),
        _ => error(name, message),
    }
}

/// The `T` in `name = T`.
fn value<T: syn::parse::Parse>(meta: &Meta, form: &str) -> Result<T> {
    let Meta::NameValue(pair) = meta else { return Err(write_as(meta, form)) };
    syn::parse2(pair.value.to_token_stream()).map_err(|_| write_as(meta, form))
}

/// The options in `name(..)`, of which there is at least one.
pub(super) fn list(meta: &Meta, form: &str) -> Result<Vec<Meta>> {
    let Meta::List(list) = meta else { return Err(write_as(meta, form)) };
    let items = NestedMeta::parse_meta_list(list.tokens.clone()).map_err(|_| write_as(meta, form))?;
    let named = |item: NestedMeta| match (word(&item).is_some(), item) {
        (true, NestedMeta::Meta(meta)) => Ok(meta),
        _ => Err(write_as(meta, form)),
    };
    if items.is_empty() { Err(write_as(meta, form)) } else { items.into_iter().map(named).collect() }
}

/// The things in `name(a, b)`, each read by `one`.
pub(super) fn separated<T>(
    meta: &Meta,
    form: &str,
    one: fn(ParseStream) -> syn::Result<T>,
) -> Result<Vec<T>> {
    let Meta::List(list) = meta else { return Err(write_as(meta, form)) };
    let all = |input: ParseStream| input.parse_terminated(one, Token![,]);
    match all.parse2(list.tokens.clone()) {
        Ok(all) if !all.is_empty() => Ok(all.into_iter().collect()),
        _ => Err(write_as(meta, form)),
    }
}

pub(super) fn name(meta: &Meta) -> String {
    meta.path().to_token_stream().to_string()
}

/// Says that `given` is none of `choices`.
pub(super) fn one_of<'a>(
    given: impl ToTokens,
    what: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Error {
    let choices: Vec<_> = choices.into_iter().map(|choice| format!("`{choice}`")).collect();
    error(given, format!("unknown {what}; use one of {}", choices.join(", ")))
}

/// What `name = "word"` stands for in `choices`.
pub(super) fn choose<T: Copy>(meta: &Meta, what: &str, choices: &[(&str, T)]) -> Result<T> {
    let text = Text::from_meta(meta)?;
    let found = choices.iter().find(|(word, _)| *word == text.value);
    found
        .map(|(_, meaning)| *meaning)
        .ok_or_else(|| one_of(&text, what, choices.iter().map(|choice| choice.0)))
}

/// An option with no value.
#[derive(Clone, Copy)]
pub struct Flag(pub bool);

impl FromMeta for Flag {
    fn from_none() -> Option<Self> {
        Some(Flag(false))
    }

    fn from_meta(meta: &Meta) -> Result<Self> {
        let Meta::Path(_) = meta else {
            return Err(error(meta.path(), format!("`{0}` takes no value; write `{0}` alone", name(meta))));
        };
        Ok(Flag(true))
    }
}

/// A string.
#[derive(Clone)]
pub struct Text {
    pub value: String,
    pub literal: LitStr,
}

impl Text {
    pub fn new(value: String, span: Span) -> Text {
        Text { literal: LitStr::new(&value, span), value }
    }
}

impl syn::parse::Parse for Text {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let literal: LitStr = input.parse()?;
        Ok(Text { value: literal.value(), literal })
    }
}

impl FromMeta for Text {
    fn from_meta(meta: &Meta) -> Result<Self> {
        value(meta, " = \"..\"")
    }
}

impl ToTokens for Text {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.literal.to_tokens(tokens);
    }
}

/// The path of a function, or a closure.
pub struct Function(Expr);

impl FromMeta for Function {
    fn from_meta(meta: &Meta) -> Result<Self> {
        match value(meta, " = function")? {
            Expr::Lit(literal) => {
                Err(error(literal, format!("name the function without quotes: `{} = function`", name(meta))))
            }
            function => Ok(Function(function)),
        }
    }
}

impl ToTokens for Function {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// A `_config_version`.
pub struct Version {
    pub number: u32,
    pub span: Span,
}

impl FromMeta for Version {
    fn from_meta(meta: &Meta) -> Result<Self> {
        let literal: LitInt = value(meta, " = 2")?;
        let number =
            literal.base10_parse().map_err(|_| error(&literal, "a version is a `u32`, such as 2"))?;
        Ok(Version { number, span: literal.span() })
    }
}

impl ToTokens for Version {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        LitInt::new(&self.number.to_string(), self.span).to_tokens(tokens);
    }
}

/// The advice in `deprecated = ".."`; empty for a bare `deprecated`.
pub struct Deprecated(pub String);

impl FromMeta for Deprecated {
    fn from_meta(meta: &Meta) -> Result<Self> {
        match meta {
            Meta::Path(_) => Ok(Deprecated(String::new())),
            _ => Text::from_meta(meta).map(|text| Deprecated(text.value)),
        }
    }
}

/// The name of a variant of the runtime's `Unknown`.
pub struct Unknown(pub &'static str);

impl FromMeta for Unknown {
    fn from_meta(meta: &Meta) -> Result<Self> {
        choose(meta, "policy", &[("deny", "Deny"), ("warn", "Warn"), ("allow", "Allow")]).map(Unknown)
    }
}

/// The name of a variant of the runtime's `PathRule`.
pub struct PathRule(pub &'static str);

impl FromMeta for PathRule {
    fn from_meta(meta: &Meta) -> Result<Self> {
        match meta {
            Meta::Path(_) => Ok(PathRule("File")),
            _ => choose(meta, "path rule", &[("cwd", "Cwd"), ("home", "Home")]).map(PathRule),
        }
    }
}

/// The unit of a bare number given for a duration.
pub struct Unit(pub &'static str);

impl FromMeta for Unit {
    fn from_meta(meta: &Meta) -> Result<Self> {
        choose(meta, "unit", &["ns", "us", "ms", "s", "m", "h", "d"].map(|unit| (unit, unit))).map(Unit)
    }
}

/// The switches of `interpolate(..)` that are on.
pub struct Dialect(pub Vec<Ident>);

impl FromMeta for Dialect {
    fn from_meta(meta: &Meta) -> Result<Self> {
        if let Meta::Path(_) = meta {
            return Ok(Dialect(Vec::new()));
        }
        let names = ["any_name", "upper_case", "no_fallback", "no_escape", "keep_missing", "allow_empty"];
        let mut switches = Vec::new();
        for (switch, name) in slots(meta, "(keep_missing)", names)?.into_iter().zip(names) {
            if let Some(switch) = switch {
                Flag::from_meta(&switch)?;
                switches.push(Ident::new(name, Span::call_site()));
            }
        }
        Ok(Dialect(switches))
    }
}

/// The options in `name(..)`, each in the position that its name has in `names`.
fn slots<const N: usize>(meta: &Meta, form: &str, names: [&str; N]) -> Result<[Option<Meta>; N]> {
    let mut slots = [const { None }; N];
    for item in list(meta, form)? {
        let Some(position) = names.iter().position(|name| item.path().is_ident(name)) else {
            return Err(one_of(item.path(), &format!("option of `{}`", name(meta)), names));
        };
        if slots[position].is_some() {
            return Err(error(item.path(), format!("`{}` is given twice; remove one", names[position])));
        }
        slots[position] = Some(item);
    }
    Ok(slots)
}

/// A variable, and the key beneath the field that it sets.
pub struct Binding {
    pub name: Text,
    pub key: Option<Text>,
}

/// `env = "NAME"` or `env("key" = "NAME", ..)`.
pub struct Bindings(pub Vec<Binding>);

impl FromMeta for Bindings {
    fn from_meta(meta: &Meta) -> Result<Self> {
        let Meta::List(_) = meta else {
            return Ok(Bindings(vec![Binding { name: value(meta, " = \"NAME\"")?, key: None }]));
        };
        let form =
            format!(" = \"NAME\"`, or for a key beneath the field `{}(\"key\" = \"NAME\")", name(meta));
        let pair = |input: ParseStream| {
            let key = Some(input.parse()?);
            input.parse::<Token![=]>()?;
            Ok(Binding { key, name: input.parse()? })
        };
        separated(meta, &form, pair).map(Bindings)
    }
}

/// One end of a `range` or `len`: a number, or the name of a constant.
pub struct Limit {
    pub expression: Expr,
    /// Its decimal digits, if it is a literal.
    pub digits: Option<String>,
    pub inclusive: bool,
}

impl Limit {
    fn new(meta: Option<Meta>, inclusive: bool) -> Result<Option<Limit>> {
        let Some(meta) = meta else { return Ok(None) };
        let expression: Expr = value(&meta, " = 1")?;
        let digits = match syn::parse2::<Literal>(expression.to_token_stream()) {
            Ok(Literal::Number(digits)) => Some(digits),
            Ok(_) => return Err(write_as(&meta, " = 1")),
            Err(_) => None,
        };
        Ok(Some(Limit { expression, digits, inclusive }))
    }
}

/// `range(min = .., max = .., above = .., below = ..)`.
pub struct Range {
    pub min: Option<Limit>,
    pub max: Option<Limit>,
}

impl FromMeta for Range {
    fn from_meta(meta: &Meta) -> Result<Self> {
        let [min, max, above, below] = slots(meta, "(min = 1, max = 10)", ["min", "max", "above", "below"])?;
        let end = |closed: Option<Meta>, open: Option<Meta>| match (closed, open) {
            (Some(closed), Some(open)) => {
                let (kept, refused) = (name(&closed), name(&open));
                Err(error(open.path(), format!("`{refused}` and `{kept}` set the same end; keep one")))
            }
            (None, open) => Limit::new(open, false),
            (closed, None) => Limit::new(closed, true),
        };
        Ok(Range { min: end(min, above)?, max: end(max, below)? })
    }
}

/// `len(min = .., max = ..)`.
pub struct Len(pub Range);

impl FromMeta for Len {
    fn from_meta(meta: &Meta) -> Result<Self> {
        let [min, max] = slots(meta, "(min = 1, max = 10)", ["min", "max"])?;
        Ok(Len(Range { min: Limit::new(min, true)?, max: Limit::new(max, true)? }))
    }
}

/// The strategy in `#[merge(..)]`.
pub struct Merge {
    /// The name of a variant of the runtime's `Merge`.
    pub variant: &'static str,
    /// The strategy's word, or the key after `by`.
    pub span: Span,
    pub key: Option<Text>,
    pub function: Option<Function>,
}

impl FromMeta for Merge {
    fn from_meta(meta: &Meta) -> Result<Self> {
        const PLAIN: [(&str, &str); 6] = [
            ("replace", "Replace"),
            ("concat", "Concat"),
            ("concat(unique)", "ConcatUnique"),
            ("deep", "Deep"),
            ("deep(concat)", "DeepConcat"),
            ("deep(replace)", "DeepReplace"),
        ];
        let items = list(meta, "(concat)")?;
        let item = &items[0];
        if let Some(second) = items.get(1) {
            return Err(error(second, "a field has one merge strategy; remove this one or the other"));
        }
        let span = syn::spanned::Spanned::span(item.path());
        let plain = |variant| Merge { variant, span, key: None, function: None };
        match name(item).as_str() {
            "by" => {
                let key: Text = value(item, " = \"key\"")?;
                Ok(Merge { span: key.literal.span(), key: Some(key), ..plain("By") })
            }
            "with" => Ok(Merge { function: Some(Function::from_meta(item)?), ..plain("With") }),
            _ => {
                let written: String = quote!(#item).to_string().split_whitespace().collect();
                let choices = PLAIN.iter().map(|choice| choice.0).chain(["by = \"key\"", "with = function"]);
                let found = PLAIN.iter().find(|choice| choice.0 == written);
                found.map(|choice| plain(choice.1)).ok_or_else(|| one_of(item, "merge strategy", choices))
            }
        }
    }
}
