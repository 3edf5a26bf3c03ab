//! Whether a field's other attributes fit its type.

use super::outline::{DURATION, FREE_FORM, LIST, MAP, NUMBER, Outline, PARSED, SECTION, STRING, is_named};
use super::{Check, Message, any};
use crate::shape::{Role, Shape};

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
        let Shape::Struct(inner) = self.2.bare().0 else { return };
        let mut brought = inner.fields;
        while let [field, rest @ ..] = brought {
            let has_key = matches!(field.rules().role, Role::Key);
            if has_key && any!(self.fields(), |_, own| is_named(own, field.key)) {
                let fix = "`, which this struct has too; `rename` one of the two";
                Message::of(&["`", inner.name, "` brings the key `", field.key, fix]).raise();
            }
            brought = rest;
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
    /// Checks the content of a newtype variant, in an enum with a `tag`.
    #[track_caller]
    pub const fn beside_tag(self) {
        if !self.can_be(MAP | SECTION | FREE_FORM) {
            let purpose = "a `tag` stands among its variant's keys, but this variant holds ";
            Message::of(&[purpose, self.describe(), "; give it a named field, as in `{ value: .. }`"])
                .raise();
        }
    }
}

const USE_VALIDATE: &str = "check it with `validate = function`";

const fn has_secret(value: Outline) -> bool {
    match value.0 {
        Shape::Secret(_) | Shape::Foreign | Shape::Struct(_) | Shape::Enum(_) => true,
        _ => any!(value.1, |_, part| has_secret(*part)),
    }
}
