//! The trait behind every field type, and its impls for the built-in ones.

mod collections;
mod duration;
mod free_form;
mod print;
mod scalars;
mod text;
mod wrappers;

pub use collections::{CommaList, OneOrMany};
pub(crate) use duration::parse_duration;
pub use print::Printer;
pub use text::{FromText, TEXT, print_text, read_text};
pub use wrappers::{Located, Secret};

use serde_json::Value as Json;

use crate::checks::Outlined;
use crate::resolve::Reader;
use crate::shape::Shape;

/// A type that a config field can have. It is built in, or comes from `#[derive(LayeredConfig)]`.
///
/// Name it as a bound on a generic config type. Do not implement it by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a config field",
    label = "not a config type",
    note = "add `#[derive(LayeredConfig)]` to the type, or `#[config(serde)]` or `#[config(from_str)]` to the field"
)]
pub trait Setting {
    #[doc(hidden)]
    type Outline: Outlined
    where
        Self: Sized;

    #[doc(hidden)]
    fn shape() -> &'static Shape
    where
        Self: Sized;

    #[doc(hidden)]
    fn read(reader: &mut Reader<'_>) -> Option<Self>
    where
        Self: Sized;

    #[doc(hidden)]
    fn print(&self, printer: &Printer) -> Json;

    /// A cast would do, but would repeat the error for a field whose type lacks this trait.
    #[doc(hidden)]
    fn erased(&self) -> &dyn Setting
    where
        Self: Sized,
    {
        self
    }
}
