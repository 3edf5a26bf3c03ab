//! Gathers the variables that the config itself holds.

use indexmap::IndexMap;

use super::Reader;
use super::node::Node;
use crate::env::interpolate;
use crate::env::names::each_fixed;
use crate::shape::{Class, Role, Shape};

impl<'a> Reader<'a> {
    /// Exports the entries of each `variables` field. A later field wins, and a variable that is already set wins over all.
    pub(crate) fn gather_variables(&mut self) {
        let mut gathered: IndexMap<&'a str, Node<'a>> = IndexMap::new();
        let (roots, problems) = (self.stack.len(), self.problems.len());
        each_fixed(self.scope.shape, &mut |fixed| {
            if !fixed.field.rules().variables {
                return;
            }
            let mut start = 0;
            for key in fixed.path {
                let end = self.stack.len();
                (start..end)
                    .for_each(|at| self.stack[at].get(key).into_iter().for_each(|child| self.push(child)));
                let cut = self.stack[end..]
                    .iter()
                    .rposition(|entry| entry.replaces || entry.node.kind() == crate::document::Kind::Null);
                start = end + cut.unwrap_or(0);
            }
            let is_own = |name: &str| match (fixed.field.rules().role, fixed.parent) {
                (Role::Rest, Shape::Struct(section)) => {
                    section.owner(name).is_some_and(|at| std::ptr::eq(&section.fields[at], fixed.field))
                }
                _ => true,
            };
            for entry in self.stack[start..]
                .iter()
                .filter(|entry| entry.node.layer().is_some_and(|layer| layer.interpolates || layer.patches))
            {
                entry
                    .removals()
                    .into_iter()
                    .flat_map(Node::items)
                    .for_each(|name| _ = gathered.shift_remove(name.text()));
                let pairs = entry.keys().map(|(at, key)| (key.text(), entry.node.child(at + 1)));
                let scalars =
                    pairs.filter(|(_, value)| value.class() == Class::Scalar && !value.kind().is_null());
                gathered
                    .extend(scalars.filter(|(name, value)| is_own(name) && !value.text().trim().is_empty()));
            }
            self.stack.truncate(roots);
        });
        // Those without a placeholder go first, so that the others can use them wherever they stand.
        gathered.sort_by_key(|_, value| value.text().contains("${"));
        for (name, value) in gathered {
            let dialect =
                self.root.interpolation.filter(|_| value.layer().is_some_and(|layer| layer.interpolates));
            match dialect.map(|dialect| interpolate(value.text(), dialect, self.world)) {
                None => self.world.vars.fill(name, value.text()),
                Some(expanded) if expanded.problems.is_empty() => self.world.vars.fill(name, &expanded.text),
                Some(_) => {}
            }
        }
        // The read itself reports what is wrong with the directives on the way.
        self.problems.truncate(problems);
    }
}
