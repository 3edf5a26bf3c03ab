//! `migrate(..)`, whose actions keep the order that they are written in.

use darling::{FromMeta, Result};
use syn::parse::{Parse, ParseStream};
use syn::{Meta, Path, Token};

use super::values::{Flag, Version, list, name, one_of, separated};
use super::{Function, Text};
use crate::error;

/// One `migrate(..)`.
pub struct Step {
    /// The word `migrate`.
    pub word: Path,
    /// `None` for `always`.
    pub to: Option<Version>,
    pub actions: Vec<Action>,
    pub new_variables: Vec<Text>,
}

pub enum Action {
    Rename(Text, Text),
    Remove(Text),
    With(Function),
}

impl FromMeta for Step {
    fn from_meta(meta: &Meta) -> Result<Self> {
        let word = meta.path().clone();
        let mut step = Step { word, to: None, actions: Vec::new(), new_variables: Vec::new() };
        let mut scheduled = false;
        for item in list(meta, "(to = 2, rename(\"old\" => \"new\"))")? {
            match name(&item).as_str() {
                "to" | "always" if scheduled => {
                    return Err(error(item.path(), "a step has one `to = N`, or else `always`; remove one"));
                }
                "to" => (step.to, scheduled) = (Some(Version::from_meta(&item)?), true),
                "always" => scheduled = Flag::from_meta(&item)?.0,
                "rename" => step.actions.extend(separated(&item, "(\"old\" => \"new\")", rename)?),
                "remove" => {
                    step.actions
                        .extend(separated(&item, "(\"key\")", Text::parse)?.into_iter().map(Action::Remove));
                }
                "with" => step.actions.push(Action::With(Function::from_meta(&item)?)),
                "new_variables" => step.new_variables.extend(separated(&item, "(\"NAME\")", Text::parse)?),
                _ => {
                    let choices = ["to", "always", "rename", "remove", "with", "new_variables"];
                    return Err(one_of(item.path(), "option of `migrate`", choices));
                }
            }
        }
        if !scheduled {
            return Err(error(
                &step.word,
                "say when this step runs: add `to = N`, or `always` for every file",
            ));
        }
        Ok(step)
    }
}

fn rename(input: ParseStream) -> syn::Result<Action> {
    let from = input.parse()?;
    input.parse::<Token![=>]>()?;
    Ok(Action::Rename(from, input.parse()?))
}
