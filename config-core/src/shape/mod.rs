//! The static description of a config type. The derive writes it, and everything else reads it.

mod lookup;
mod root;
mod rules;

pub(crate) use lookup::{Class, Core, closest};
pub use root::{Action, Interpolation, MigrationStep, Root};
pub use rules::{Binding, Bound, Merge, Number, PathRule, Role, Rules, Unknown};

use serde_json::Value as Json;

/// Reaches a child's shape lazily, so that types can be recursive.
pub type ShapeFn = fn() -> &'static Shape;

/// What a type accepts.
#[derive(Debug)]
pub enum Shape {
    /// One piece of text.
    Scalar(Scalar),
    /// A free-form value, typed by its format.
    Any,
    /// A type from another crate, read whole through serde or a reader function.
    Foreign,
    /// A value that may be unset.
    Optional(ShapeFn),
    /// A value that is never printed.
    Secret(ShapeFn),
    /// A sequence or a set.
    List(List),
    /// A map, by the shapes of its keys and values.
    Map(ShapeFn, ShapeFn),
    /// A section with declared keys, or a newtype.
    Struct(Struct),
    /// One of several variants.
    Enum(Enum),
}

/// The kinds of scalar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scalar {
    /// `true` or `false`.
    Bool,
    /// A whole number within the type's own bounds.
    Integer {
        /// The least value.
        min: i128,
        /// The greatest value.
        max: u128,
    },
    /// Any finite number.
    Float,
    /// Any text.
    String,
    /// A file system path.
    Path,
    /// A length of time.
    Duration,
    /// Text in a form of its own, described as in "an IP address".
    Parsed(&'static str),
}

/// A sequence or a set.
#[derive(Debug)]
pub struct List {
    /// The shape of an item.
    pub item: ShapeFn,
    /// What a lone value in place of the list means.
    pub lone: Lone,
}

/// What a lone value in place of a list means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lone {
    /// It is an error.
    Refused,
    /// It is the only item.
    Item,
    /// It is text that holds the items, between commas.
    Split,
}

/// A section with declared keys. A newtype has one field, in the role [`Role::Whole`].
#[derive(Debug)]
pub struct Struct {
    /// The Rust type's name.
    pub name: &'static str,
    /// Its doc comment.
    pub docs: &'static str,
    /// Its fields in order, less the skipped ones.
    pub fields: &'static [Field],
    /// Its attributes, if it has any.
    pub options: Option<&'static Options>,
}

/// The attributes of a struct.
#[derive(Debug)]
pub struct Options {
    /// The position of the field that a lone value stands for.
    pub shorthand: Option<usize>,
    /// What an undeclared key means, here and beneath.
    pub unknown: Option<Unknown>,
    /// Defaults for the whole struct, above those of its fields.
    pub default: Literal,
    /// What applies when the struct is the root of a load.
    pub root: Root,
}

impl Options {
    /// No attributes.
    pub const NONE: Options =
        Options { shorthand: None, unknown: None, default: Literal::Unset, root: Root::NONE };
}

/// A declared key.
#[derive(Debug)]
pub struct Field {
    /// The key as it is written in a file.
    pub key: &'static str,
    /// Its doc comment.
    pub docs: &'static str,
    /// The shape of its value.
    pub shape: ShapeFn,
    /// Its default.
    pub default: Literal,
    /// Its other attributes, if it has any.
    pub rules: Option<&'static Rules>,
}

/// A default, as static data.
#[derive(Debug, Clone, Copy)]
pub enum Literal {
    /// No default.
    Unset,
    /// `null`.
    Null,
    /// A boolean.
    Bool(bool),
    /// A number in decimal, with no `_` or suffix.
    Number(&'static str),
    /// A string.
    String(&'static str),
    /// A list.
    List(&'static [Literal]),
    /// A map. Each key is a [`Literal::String`].
    Map(&'static [(Literal, Literal)]),
    /// An expression of the field's type, printed with its secrets revealed. Never nested.
    Computed(fn() -> Json),
}

/// One of several variants.
#[derive(Debug)]
pub struct Enum {
    /// The Rust type's name.
    pub name: &'static str,
    /// Its doc comment.
    pub docs: &'static str,
    /// How a value names its variant.
    pub tagging: Tagging,
    /// The variants in order.
    pub variants: &'static [Variant],
}

/// How a value names its variant. A unit variant can always be written as its word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tagging {
    /// `{ variant: content }`.
    External,
    /// `{ <key>: variant, ...content }`.
    Internal(&'static str),
    /// The content alone.
    Untagged,
}

/// A variant of an [`Enum`].
#[derive(Debug)]
pub struct Variant {
    /// The word that names it.
    pub word: &'static str,
    /// Other words that name it.
    pub aliases: &'static [&'static str],
    /// Its doc comment.
    pub docs: &'static str,
    /// The shape of its content, unless it is a unit variant.
    pub content: Option<ShapeFn>,
}
