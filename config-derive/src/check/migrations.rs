//! `version` and its steps.

use std::collections::HashSet;

use darling::Result;

use super::{names, refuse};
use crate::error;
use crate::parse::{Action, Attributes, ItemOptions, Step};

pub(super) fn check(attributes: &Attributes<ItemOptions>) -> Result<()> {
    let options = &attributes.options;
    options.migrate.iter().try_for_each(step)?;
    let targets = || options.migrate.iter().filter_map(|step| step.to.as_ref());

    let Some(version) = options.version.as_ref().map(|version| version.number) else {
        if let Some(last) = targets().max_by_key(|to| to.number) {
            let message =
                format!("a numbered step needs the current version; add `version = {}`", last.number);
            return Err(error(last, message));
        }
        return refuse(attributes, "unversioned allow_newer", "needs the current version; add `version = N`");
    };
    if let Some(above) = targets().chain(&options.unversioned).find(|other| other.number > version) {
        let fix = format!("lower it, or write `version = {}`", above.number);
        return Err(error(above, format!("this is above the current version, {version}; {fix}")));
    }
    let mut seen = HashSet::new();
    match targets().find(|to| !seen.insert(to.number)) {
        Some(to) => Err(error(to, format!("two steps lead to version {}; join them into one", to.number))),
        None => Ok(()),
    }
}

fn step(step: &Step) -> Result<()> {
    if step.actions.is_empty() && step.new_variables.is_empty() {
        let fix = "add `rename(..)`, `remove(..)` or `with = function`, or remove it";
        return Err(error(&step.word, format!("this step does nothing; {fix}")));
    }
    if let Some(zero) = step.to.as_ref().filter(|to| to.number == 0) {
        return Err(error(zero, "no version comes before 0; number steps from 1, or write `always`"));
    }
    step.new_variables.iter().try_for_each(names::variable)?;
    step.actions.iter().try_for_each(|action| match action {
        Action::Rename(from, to) if from.value == to.value => {
            Err(error(to, "this renames a key to itself; write the new key here"))
        }
        Action::Rename(from, to) => names::path(from).and_then(|()| names::path(to)),
        Action::Remove(path) => names::path(path),
        Action::With(_) => Ok(()),
    })
}
