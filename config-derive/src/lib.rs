//! The `LayeredConfig` derive. Use it through `config-core`, which re-exports it.
//!
//! An item goes through four stages: `parse` reads its attributes, `model` gives it keys and
//! variants, `check` refuses what cannot work, and `generate` writes the impls. What depends on a
//! field's type is left to `const` checks in `config-core`, because a macro sees only its spelling.

mod check;
mod generate;
mod model;
mod parse;

use proc_macro::TokenStream;

/// Makes a struct, newtype or enum loadable from layers of configuration.
///
/// The options of `#[config(..)]` and `#[merge(..)]` are listed in `docs/attributes.md`.
#[proc_macro_derive(LayeredConfig, attributes(config, merge, serde))]
pub fn derive_layered_config(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    let checked = model::Item::new(&input).and_then(|item| check::item(&item).map(|()| item));
    match checked {
        Ok(item) => generate::item(&item),
        Err(errors) => generate::fallback(&input, errors),
    }
    .into()
}

/// An error that underlines `tokens`.
fn error(tokens: impl quote::ToTokens, message: impl std::fmt::Display) -> darling::Error {
    syn::Error::new_spanned(tokens, message).into()
}
