//! Whether a merge strategy fits a field's type.

use super::outline::{FREE_FORM, LIST, MAP, Outline, SECTION};
use super::{Check, Message};
use crate::shape::{Merge, Shape};

impl Check {
    /// Checks `#[merge(..)]`.
    #[track_caller]
    pub const fn merge(self) {
        let value = self.2.bare();
        let fix = match value.0 {
            Shape::List(_) => "write `concat` to join the lists, or `by = \"key\"` to merge their items",
            Shape::Map(..) if joins_values(value) => "write `deep(concat)` to join the lists at each key",
            Shape::Map(..) | Shape::Struct(_) => "write `deep` to merge it key by key",
            _ => "remove the attribute: the top layer's value wins",
        };
        match self.field().rules().merge {
            Merge::Concat | Merge::ConcatUnique => {
                self.require(value.can_be(LIST | FREE_FORM), "`concat` joins lists and sets", fix);
            }
            Merge::Deep => {
                self.require(value.can_be(MAP | SECTION | FREE_FORM), "`deep` merges structs and maps", fix)
            }
            Merge::DeepReplace => {
                self.require(value.can_be(MAP | FREE_FORM), "`deep(replace)` is for maps", fix)
            }
            Merge::DeepConcat if value.can_be(MAP) && !joins_values(value) => {
                let purpose =
                    "`deep(concat)` joins the lists in a map, but this one's values are not lists; ";
                Message::of(&[purpose, fix]).raise();
            }
            Merge::DeepConcat => {
                self.require(joins_values(value), "`deep(concat)` is for maps of lists", fix)
            }
            Merge::By(key) => {
                self.require(value.can_be(LIST | FREE_FORM), "`by` merges the items of a list", fix);
                let item = if matches!(value.0, Shape::List(_)) { value.part(0) } else { Outline::UNKNOWN };
                if !item.can_be(MAP | SECTION | FREE_FORM) {
                    let purpose = "`by` needs items with keys, but each of these is ";
                    Message::of(&[purpose, item.describe(), "; write `concat(unique)` to drop repeats"])
                        .raise();
                }
                if !item.takes(key) {
                    item.lacks(key).raise();
                }
            }
            Merge::Auto | Merge::Replace | Merge::With => {}
        }
    }
}

/// Whether the value can be a map with lists to join somewhere beneath it.
const fn joins_values(value: Outline) -> bool {
    let value = value.bare();
    match value.0 {
        Shape::Map(..) => value.part(1).can_be(LIST) || joins_values(value.part(1)),
        _ => value.can_be(MAP | FREE_FORM),
    }
}
