//! Whether a field's other attributes fit its type.

use super::outline::{DURATION, FREE_FORM, LIST, MAP, NUMBER, Outline, PARSED, SECTION, STRING, is_named};
use super::{Check, Message, any, same};
use crate::shape::{Enum, Field, Lone, Options, Role, Shape, Struct, Tagging};

impl Check {
    /// Checks `range`.
    #[track_caller]
    pub const fn range(self) {
        let fix =
            if self.2.can_be(STRING | LIST | MAP) { "use `len` to bound its length" } else { USE_VALIDATE };
        self.require(self.2.holds(NUMBER), "`range` bounds numbers", fix);
    }

    /// Checks `len`.
    #[track_caller]
    pub const fn length(self) {
        let fix = if self.2.can_be(NUMBER) { "use `range` to bound its value" } else { USE_VALIDATE };
        self.require(
            self.2.can_be(STRING | PARSED | LIST | MAP),
            "`len` bounds strings, lists and maps",
            fix,
        );
    }

    /// Checks `pattern`.
    #[track_caller]
    pub const fn pattern(self) {
        self.require(self.2.holds(STRING | PARSED), "`pattern` matches strings", USE_VALIDATE);
    }

    /// Checks `path`.
    #[track_caller]
    pub const fn path(self) {
        self.require(
            self.2.holds(STRING),
            "`path` is for paths and strings",
            "use a `PathBuf`, or remove `path`",
        );
    }

    /// Checks `unit`.
    #[track_caller]
    pub const fn unit(self) {
        self.require(self.2.holds(DURATION), "`unit` is for durations", "use a `Duration`, or remove `unit`");
    }

    /// Checks `rest`.
    #[track_caller]
    pub const fn rest(self) {
        let fix = if self.2.can_be(SECTION) {
            "write `flatten` instead"
        } else {
            "use a map, such as `BTreeMap<String, _>`"
        };
        self.require(self.2.can_be(MAP | FREE_FORM), "`rest` gathers the undeclared keys in a map", fix);
    }

    /// Checks `variables`.
    #[track_caller]
    pub const fn variables(self) {
        let fits = self.2.can_be(MAP | SECTION | FREE_FORM);
        self.require(fits, "`variables` is for a map of names to values", "use a `BTreeMap<String, String>`");
    }

    /// Checks `reveal_if`.
    #[track_caller]
    pub const fn reveal_if(self) {
        self.require(has_secret(self.2), "`reveal_if` shows a `Secret`", "wrap the type in `Secret<..>`");
    }

    /// Checks `flatten`, and that the keys it brings are free.
    #[track_caller]
    pub const fn flatten(self) {
        let fix = if self.2.can_be(MAP | FREE_FORM) {
            "write `#[config(rest)]` instead"
        } else {
            "remove `flatten`"
        };
        self.require(self.2.can_be(SECTION), "`flatten` lifts the keys of a struct or an enum", fix);
        let parent = Outline(self.0, &[]);
        self.beside(parent);
    }

    /// Checks that a flattened field brings no key that `other`, in the same map, declares.
    #[track_caller]
    pub const fn beside(self, other: Outline) {
        let (name, key) = match self.2.bare().0 {
            Shape::Struct(inner) => (inner.name, shared_key(inner.fields, other)),
            Shape::Enum(Enum { name, tagging: Tagging::Internal(tag), .. }) if declares(other, tag) => {
                (*name, Some(*tag))
            }
            _ => return,
        };
        if let Some(key) = key {
            let fix = "`, which this struct has too; `rename` one of the two";
            Message::of(&["`", name, "` brings the key `", key, fix]).raise();
        }
    }

    /// Checks the first step of the key in `env("key" = "NAME")`.
    #[track_caller]
    pub const fn key(self, key: &str) {
        if !self.2.takes(key) {
            self.2.lacks(key).raise();
        }
    }
}

impl Outline {
    /// Checks the type of a map's keys.
    pub(crate) const fn as_key(self) {
        let unfit = match self.0 {
            Shape::List(list) => matches!(list.lone, Lone::Refused),
            Shape::Struct(Struct { options: Some(Options { shorthand: Some(_), .. }), .. }) => false,
            Shape::Struct(section) => section.whole().is_none(),
            shape => matches!(shape, Shape::Map(..)),
        };
        if unfit {
            let fix = "; use a string, a number, an enum of words or a `from_str` type";
            Message::of(&["a map's key is one word in a file, so it cannot be ", self.describe(), fix])
                .raise();
        }
    }

    /// Checks the content of a newtype variant, in an enum with a `tag`.
    #[track_caller]
    pub const fn beside_tag(self, tag: &str) {
        if !self.can_be(MAP | SECTION | FREE_FORM) {
            let purpose = "a `tag` stands among its variant's keys, but this variant holds ";
            Message::of(&[purpose, self.describe(), "; give it a named field, as in `{ value: .. }`"])
                .raise();
        }
        if declares(self, tag) {
            Message::of(&[
                "this type has the key `",
                tag,
                "`, which is the enum's `tag`; `rename` one of the two",
            ])
            .raise();
        }
    }
}

/// Whether `key` is a key or an alias of a struct's own field, or an enum's tag.
const fn declares(value: Outline, key: &str) -> bool {
    match value.bare().0 {
        Shape::Struct(section) => any!(section.fields, |_, field| is_named(field, key)),
        Shape::Enum(Enum { tagging: Tagging::Internal(tag), .. }) => same(tag, key),
        _ => false,
    }
}

/// The first key or alias of `fields` that `other` declares too.
const fn shared_key(fields: &[Field], other: Outline) -> Option<&'static str> {
    let mut key = "";
    let shared = any!(fields, |_, field| {
        key = field.key;
        matches!(field.rules().role, Role::Key)
            && (declares(other, key)
                || any!(field.rules().aliases, |_, alias| {
                    key = alias;
                    declares(other, key)
                }))
    });
    if shared { Some(key) } else { None }
}

const USE_VALIDATE: &str = "check it with `validate = function`";

const fn has_secret(value: Outline) -> bool {
    match value.0 {
        Shape::Secret(_) | Shape::Foreign | Shape::Struct(_) | Shape::Enum(_) => true,
        _ => any!(value.1, |_, part| has_secret(*part)),
    }
}
