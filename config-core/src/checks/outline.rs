//! A type's shape as a `const` can see it.
//!
//! A [`Shape`] reaches its children by function pointer, which a `const` cannot call. An outline lists them.
//! To keep recursive types finite, a derived type inside another shows its keys and words but not its parts.
//! What is not shown passes every check, and a fault in it is reported by the load.

use std::collections::BTreeMap;

use super::message::Message;
use super::{any, same};
use crate::shape::{Enum, Field, List, Lone, Role, Scalar, Shape, Tagging};
use crate::{OneOrMany, Secret, Setting};

/// A shape, and the outlines of its item, key and value, fields or variants. A `NonZero` has its integer.
#[derive(Clone, Copy)]
pub struct Outline(pub &'static Shape, pub &'static [Outline]);

/// Holds a type's outline. It is apart from [`Setting`] because a trait with constants has no `dyn`.
pub trait Outlined {
    /// The outline as it is seen from inside a derived type.
    const NEAR: Outline;
    /// The outline down to the parts of the first derived type.
    const WHOLE: Outline = Self::NEAR;
}

macro_rules! containers {
    ($($name:ident<$($part:ident),*> $shape:expr;)*) => {$(
        impl<$($part: Setting),*> Outlined for $name<$($part),*> {
            const NEAR: Outline = Outline(&$shape, &[$($part::Outline::NEAR),*]);
            const WHOLE: Outline = Outline(&$shape, &[$($part::Outline::WHOLE),*]);
        }
    )*};
}

// Each stands for every type that is read as it is.
containers! {
    Option<T> Shape::Optional(T::shape);
    Secret<T> Shape::Secret(T::shape);
    Vec<T> Shape::List(List { item: T::shape, lone: Lone::Refused });
    OneOrMany<T> Shape::List(List { item: T::shape, lone: Lone::Item });
    BTreeMap<K, V> Shape::Map(K::shape, V::shape);
}

impl Outlined for serde_json::Value {
    const NEAR: Outline = Outline(&Shape::Any, &[]);
}

/// Stands for a type of which nothing is known, such as one whose derive failed.
impl Outlined for Outline {
    const NEAR: Outline = Outline::UNKNOWN;
}

impl Outline {
    /// A type of which nothing is known.
    pub const UNKNOWN: Outline = Outline(&Shape::Foreign, &[]);

    pub(super) const fn part(self, position: usize) -> Outline {
        if position < self.1.len() { self.1[position] } else { Outline::UNKNOWN }
    }

    /// The outline without its `Option`, `Secret` and newtype wrappers.
    pub(super) const fn bare(self) -> Outline {
        match self.0 {
            Shape::Optional(_) | Shape::Secret(_) => self.part(0).bare(),
            Shape::Struct(section) if section.whole().is_some() => self.part(0).bare(),
            _ => self,
        }
    }

    /// Whether the value, or a variant of it if it is untagged, is one of the kinds in `kinds`.
    pub(super) const fn can_be(self, kinds: Kinds) -> bool {
        let bare = self.bare();
        match bare.0 {
            Shape::Enum(choice @ Enum { tagging: Tagging::Untagged, .. }) => {
                any!(choice.variants, |at, variant| variant.content.is_some() && bare.part(at).can_be(kinds))
            }
            shape => kinds & kind(shape) != 0,
        }
    }

    /// Whether one of `kinds` is in the value, short of a nested section.
    pub(super) const fn holds(self, kinds: Kinds) -> bool {
        let bare = self.bare();
        match bare.0 {
            Shape::List(_) => bare.part(0).holds(kinds),
            Shape::Map(..) => bare.part(1).holds(kinds),
            Shape::Enum(choice) => {
                any!(choice.variants, |at, variant| variant.content.is_some() && bare.part(at).holds(kinds))
            }
            shape => kinds & kind(shape) != 0,
        }
    }

    /// Whether `key` can be written directly inside the value.
    pub(super) const fn takes(self, key: &str) -> bool {
        let bare = self.bare();
        match bare.0 {
            Shape::Struct(section) => any!(section.fields, |at, field| match field.rules().role {
                Role::Key => is_named(field, key),
                _ => bare.part(at).takes(key),
            }),
            Shape::Enum(Enum { tagging: Tagging::Internal(tag), .. }) if same(tag, key) => true,
            Shape::Enum(choice) => any!(choice.variants, |at, variant| {
                variant.content.is_some()
                    && (matches!(choice.tagging, Tagging::External) || bare.part(at).takes(key))
            }),
            Shape::List(_) => matches!(key.as_bytes(), [] | [b'0'..=b'9', ..]),
            shape => !matches!(shape, Shape::Scalar(_)),
        }
    }

    /// Says that the value has no such key, and lists those that it has.
    pub(super) const fn lacks(self, key: &str) -> Message {
        let Shape::Struct(section) = self.bare().0 else {
            return Message::of(&[
                "there is no key `",
                key,
                "` in ",
                self.describe(),
                "; name one that it has",
            ]);
        };
        let mut message = Message::of(&["`", section.name, "` has no key `", key, "`; use one of"]);
        let mut fields = section.fields;
        while let [field, rest @ ..] = fields {
            if matches!(field.rules().role, Role::Key) {
                message = message.and_choice(field.key);
            }
            fields = rest;
        }
        message
    }

    /// What the value is, as in "a list".
    pub(super) const fn describe(self) -> &'static str {
        match self.bare().0 {
            Shape::Scalar(Scalar::Bool) => "a boolean",
            Shape::Scalar(Scalar::Integer { .. }) => "a whole number",
            Shape::Scalar(Scalar::Float) => "a number",
            Shape::Scalar(Scalar::String) => "a string",
            Shape::Scalar(Scalar::Path) => "a path",
            Shape::Scalar(Scalar::Duration) => "a duration",
            Shape::Scalar(Scalar::Parsed(_)) => "a value parsed from text",
            Shape::List(_) => "a list",
            Shape::Map(..) => "a map",
            Shape::Struct(_) => "a struct",
            Shape::Enum(_) => "an enum",
            _ => "a free-form value",
        }
    }
}

/// Whether `key` is the field's own key or an alias.
pub(super) const fn is_named(field: &Field, key: &str) -> bool {
    let rules = field.rules();
    matches!(rules.role, Role::Key)
        && (same(field.key, key) || any!(rules.aliases, |_, alias| same(alias, key)))
}

/// A set of the kinds below.
pub(super) type Kinds = u16;
pub(super) const BOOL: Kinds = 1;
pub(super) const NUMBER: Kinds = 1 << 1;
/// A string or a path.
pub(super) const STRING: Kinds = 1 << 2;
pub(super) const PARSED: Kinds = 1 << 3;
pub(super) const DURATION: Kinds = 1 << 4;
pub(super) const LIST: Kinds = 1 << 5;
pub(super) const MAP: Kinds = 1 << 6;
/// A struct, or an enum with a variant that has content.
pub(super) const SECTION: Kinds = 1 << 7;
pub(super) const FREE_FORM: Kinds = 1 << 8;

const fn kind(shape: &Shape) -> Kinds {
    match shape {
        Shape::Scalar(Scalar::Bool) => BOOL,
        Shape::Scalar(Scalar::Integer { .. } | Scalar::Float) => NUMBER,
        Shape::Scalar(Scalar::String | Scalar::Path) => STRING,
        Shape::Scalar(Scalar::Parsed(_)) => PARSED,
        Shape::Scalar(Scalar::Duration) => DURATION,
        Shape::List(_) => LIST,
        Shape::Map(..) => MAP,
        Shape::Enum(choice) if !any!(choice.variants, |_, variant| variant.content.is_some()) => 0,
        Shape::Struct(_) | Shape::Enum(_) => SECTION,
        Shape::Any => FREE_FORM,
        Shape::Foreign | Shape::Optional(_) | Shape::Secret(_) => Kinds::MAX,
    }
}
