//! The merge strategies: which of a value's entries count, and which are overridden.

use super::Reader;
use super::node::Entry;
use crate::document::Kind;
use crate::layer::Lists;
use crate::shape::{Class, Core, Merge, Shape, Tagging};

impl Merge {
    pub(crate) fn joins_lists(self) -> bool {
        matches!(self, Merge::Concat | Merge::ConcatUnique | Merge::DeepConcat | Merge::By(_))
    }

    /// The strategy for the values of a map that has this one.
    pub(crate) fn for_values(self) -> Merge {
        match self {
            Merge::Concat | Merge::DeepConcat => Merge::DeepConcat,
            Merge::DeepReplace => Merge::Replace,
            _ => Merge::Auto,
        }
    }
}

/// The class of the topmost run of entries. Patches and removals take that of a list beneath them.
pub(super) fn top_class(entries: &[Entry<'_>]) -> Option<Class> {
    let top = entries.last()?.node.class();
    let beneath = entries.iter().rfind(|entry| !entry.amends_list()).map(|entry| entry.node.class());
    Some(if beneath == Some(Class::List) { Class::List } else { top })
}

impl Reader<'_> {
    /// Drops the nulls that change nothing: all on a value that is not optional, and a section left bare.
    pub(super) fn drop_idle_nulls(&mut self, core: Core) {
        let bare = core.shape.bare();
        let takes_null = core.optional || bare.optional || matches!(bare.shape, Shape::Any | Shape::Foreign);
        let is_scalar = !bare.shape.accepts(Class::Map) && !bare.shape.accepts(Class::List);
        let start = self.scope.start;
        let mut kept = start;
        for at in start..self.stack.len() {
            let entry = self.stack[at];
            let idle = match entry.node.kind() {
                Kind::Bare => !(takes_null && is_scalar),
                Kind::Null => !takes_null,
                _ => false,
            };
            if !idle || entry.replaces {
                self.stack[kept] = entry;
                kept += 1;
            }
        }
        self.stack.truncate(kept);
    }

    /// Where the entries that make up the value at the top of `..end` start. It is `end` if a null is on top.
    pub(super) fn cut(&self, core: Core, end: usize) -> usize {
        let start = self.scope.start;
        let entries = &self.stack[start..end];
        let merge = self.scope.merge;
        let class = match core.shape {
            Shape::Scalar(_) => Some(Class::Scalar),
            Shape::List(_) => Some(Class::List),
            Shape::Map(..) | Shape::Struct(_) => Some(Class::Map),
            Shape::Enum(choice)
                if choice.tagging != Tagging::Untagged && choice.contents().next().is_some() =>
            {
                Some(Class::Map)
            }
            _ => top_class(entries),
        };
        let by_class = match core.shape {
            Shape::Enum(choice) => choice.tagging == Tagging::Untagged,
            shape => matches!(shape, Shape::Any | Shape::Foreign),
        };
        let is_newtype = matches!(core.shape, Shape::Struct(section) if section.whole().is_some());

        let (mut from, mut variant) = (end, None);
        for (at, entry) in entries.iter().enumerate().rev() {
            let own = entry.node.class();
            let amends = class == Some(Class::List) && own == Class::Map && entry.amends_list();
            if entry.node.kind().is_null() || (by_class && Some(own) != class && !amends) {
                return variant.map_or(start + at + 1, |_| from);
            }
            if let Shape::Enum(choice) = core.shape
                && !by_class
                && let Some(tag) = self.peek_variant(choice, *entry)
            {
                // Layers without a tag go with the nearest tag beneath them.
                if *variant.get_or_insert(tag) != tag {
                    return from;
                }
                from = start + at;
            }
            let whole = match class {
                _ if is_newtype => false,
                Some(Class::List) => match entry.node.lists() {
                    _ if amends => false,
                    Lists::ByStrategy => !merge.joins_lists() && !entry.joined,
                    lists => lists == Lists::Replace,
                },
                Some(Class::Map) => merge == Merge::Replace && !entry.joined && !entry.node.patches(),
                _ => true,
            };
            if whole || entry.replaces {
                return start + at;
            }
        }
        start
    }
}
