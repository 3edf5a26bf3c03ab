//! The overrides that a running program sets and unsets.

use crate::key::parse_prefix;
use crate::load::{Plan, Stage};
use crate::shape::Shape;
use crate::{Diagnostic, Error, KeyPath};

/// Each assignment with its key, oldest first.
#[derive(Clone, Default)]
pub(super) struct Overrides(Vec<(KeyPath, String)>);

impl Overrides {
    pub(super) fn set(&mut self, assignment: String, shape: &'static Shape) -> Result<(), Error> {
        let (key, rest) = parse_prefix(&assignment, &["=", "+="])?;
        let key = shape.canonical(&key);
        if rest.starts_with('=') {
            self.0.retain(|(earlier, _)| !earlier.starts_with(&key));
        }
        self.0.push((key, assignment));
        Ok(())
    }

    pub(super) fn unset(&mut self, key: &KeyPath, shape: &'static Shape) -> Result<(), Error> {
        let (key, count) = (shape.canonical(key), self.0.len());
        self.0.retain(|(set, _)| !set.starts_with(&key));
        let problem = match (self.0.iter().find(|(set, _)| key.starts_with(set)), shape.at(&key)) {
            _ if self.0.len() < count => return Ok(()),
            (_, Err(undeclared)) => Diagnostic::error("unknown key").suggest(undeclared.suggestion),
            (Some((whole, _)), _) => Diagnostic::error(format!("this lies within the override of `{whole}`"))
                .hint(format!("unset `{whole}`, or set it again without this key")),
            (None, Ok(_)) => return Ok(()),
        };
        Err(problem.on(key).into())
    }

    pub(super) fn keys(&self) -> Vec<KeyPath> {
        let keys: indexmap::IndexSet<_> = self.0.iter().map(|(key, _)| key.clone()).collect();
        keys.into_iter().collect()
    }

    /// A plan with these overrides on top.
    pub(super) fn over(&self, plan: &Plan) -> Plan {
        let mut plan = plan.clone();
        plan.stages.extend(self.0.iter().map(|(_, assignment)| Stage::Override(assignment.clone())));
        plan
    }
}
