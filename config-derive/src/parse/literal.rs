//! Defaults: a literal, which becomes static data, or any other expression.

use darling::{FromMeta, Result};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Lit, Meta, Token, token};

use super::Text;
use super::values::write_as;

/// What follows `default`.
pub enum DefaultValue {
    /// Nothing: the type's `Default` impl.
    Trait(Span),
    /// A literal, and the tokens that it was read from.
    Literal(Literal, TokenStream),
    Expression(Box<Expr>),
}

/// A value as a file would hold it.
pub enum Literal {
    Null,
    Bool(bool),
    /// In decimal, with no `_` or suffix.
    Number(String),
    String(String),
    List(Vec<Literal>),
    Map(Vec<(Text, Literal)>),
}

impl FromMeta for DefaultValue {
    fn from_meta(meta: &Meta) -> Result<Self> {
        let tokens = match meta {
            Meta::Path(path) => return Ok(DefaultValue::Trait(syn::spanned::Spanned::span(path))),
            Meta::NameValue(pair) => pair.value.to_token_stream(),
            Meta::List(list) if list.tokens.clone().into_iter().all(|tree| is_collection(&tree)) => {
                list.tokens.clone()
            }
            Meta::List(_) => return Err(write_as(meta, " = value")),
        };
        match syn::parse2(tokens.clone()) {
            Ok(literal) => Ok(DefaultValue::Literal(literal, tokens)),
            Err(reason) => Ok(DefaultValue::Expression(syn::parse2(tokens).map_err(|_| reason)?)),
        }
    }
}

/// Turns `default = { .. }` and `default = [..]` into `default(..)`. A map is not a Rust expression,
/// so darling would refuse it after an `=`.
pub(super) fn protect(tokens: TokenStream) -> TokenStream {
    let is = |tree: &TokenTree, sign| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == sign);
    let mut trees = tokens.into_iter().peekable();
    let mut protected = Vec::new();
    while let Some(tree) = trees.next() {
        if let [.., TokenTree::Ident(word), equals] = protected.as_slice()
            && is(equals, '=')
            && is_collection(&tree)
            && word == "default"
            && trees.peek().is_none_or(|next| is(next, ','))
        {
            protected.pop();
            protected.push(Group::new(Delimiter::Parenthesis, tree.into()).into());
        } else {
            protected.push(tree);
        }
    }
    protected.into_iter().collect()
}

fn is_collection(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Group(group) if matches!(group.delimiter(), Delimiter::Brace | Delimiter::Bracket))
}

impl Parse for Literal {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let span = input.span();
        let inside;
        Ok(if input.peek(token::Bracket) {
            syn::bracketed!(inside in input);
            Literal::List(inside.parse_terminated(Literal::parse, Token![,])?.into_iter().collect())
        } else if input.peek(token::Brace) {
            syn::braced!(inside in input);
            Literal::Map(inside.parse_terminated(entry, Token![,])?.into_iter().collect())
        } else if input.peek(Lit) {
            match input.parse()? {
                Lit::Bool(literal) => Literal::Bool(literal.value),
                Lit::Str(literal) => Literal::String(literal.value()),
                Lit::Char(literal) => Literal::String(literal.value().into()),
                Lit::Int(literal) => Literal::Number(literal.base10_digits().to_owned()),
                Lit::Float(literal) => {
                    let digits = literal.base10_digits();
                    Literal::Number(if digits.ends_with('.') { format!("{digits}0") } else { digits.into() })
                }
                _ => return Err(not_literal(span)),
            }
        } else if input.parse::<Ident>().is_ok_and(|word| word == "null") {
            Literal::Null
        } else {
            return Err(not_literal(span));
        })
    }
}

fn not_literal(span: Span) -> syn::Error {
    syn::Error::new(span, "a map default holds only literals; to compute it, write `default = function()`")
}

fn entry(input: ParseStream) -> syn::Result<(Text, Literal)> {
    let span = input.span();
    let refusal = || syn::Error::new(span, "write an entry as `key: value` or `\"some-key\": value`");
    let key = if input.peek(Ident::peek_any) {
        Ident::parse_any(input)?.unraw().to_string()
    } else {
        match input.parse().map_err(|_| refusal())? {
            Lit::Str(key) => key.value(),
            Lit::Int(key) => key.base10_digits().to_owned(),
            _ => return Err(refusal()),
        }
    };
    input.parse::<Token![:]>().map_err(|_| refusal())?;
    let (start, value) = (input.span(), input.parse()?);
    if !input.is_empty() && !input.peek(Token![,]) {
        return Err(not_literal(start));
    }
    Ok((Text::new(key, span), value))
}
