//! Types that are read through `FromStr` and printed through `Display`.

use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use serde_json::Value as Json;

use super::{Printer, Secret, Setting};
use crate::checks::Outline;
use crate::resolve::Reader;
use crate::shape::{List, Lone, Scalar, Shape};

/// The shape of a type that parses its own text.
pub const TEXT: &Shape = &Shape::Scalar(Scalar::Parsed("text in the right form"));

/// Reads the current value through `FromStr`.
pub fn read_text<T: FromStr<Err: Display>>(reader: &mut Reader<'_>) -> Option<T> {
    let text = reader.text()?;
    reader.check_text(&text)?;
    text.text.parse().map_or_else(|error| reader.refuse(&text, &error), Some)
}

/// Prints a value through `Display`.
pub fn print_text(value: &impl Display) -> Json {
    value.to_string().into()
}

/// A `FromStr` type, or an `Option`, `Vec` or `Secret` of one. `Form` is inferred, and tells the impls apart.
#[diagnostic::on_unimplemented(
    message = "`#[config(from_str)]` does not fit `{Self}`",
    note = "it needs `FromStr` and `Display`, or an `Option`, `Vec` or `Secret` of a type that has them"
)]
pub trait FromText<Form>: Sized {
    /// What compile-time checks see of the type.
    const OUTLINE: Outline;
    /// What the type accepts.
    fn shape() -> &'static Shape;
    /// Reads the current value.
    fn read(reader: &mut Reader<'_>) -> Option<Self>;
    /// Prints a value.
    fn print(&self, printer: &Printer) -> Json;
}

#[diagnostic::do_not_recommend]
impl<T: FromStr<Err: Display> + Display> FromText<()> for T {
    const OUTLINE: Outline = Outline(TEXT, &[]);

    fn shape() -> &'static Shape {
        TEXT
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        read_text(reader)
    }

    fn print(&self, _: &Printer) -> Json {
        print_text(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T: FromText<Form>, Form> FromText<Option<Form>> for Option<T> {
    const OUTLINE: Outline = Outline(&Shape::Optional(T::shape), &[T::OUTLINE]);

    fn shape() -> &'static Shape {
        <Self as FromText<Option<Form>>>::OUTLINE.0
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        if reader.is_unset() { Some(None) } else { T::read(reader).map(Some) }
    }

    fn print(&self, printer: &Printer) -> Json {
        self.as_ref().map_or(Json::Null, |value| value.print(printer))
    }
}

#[diagnostic::do_not_recommend]
impl<T: FromText<Form>, Form> FromText<Vec<Form>> for Vec<T> {
    const OUTLINE: Outline =
        Outline(&Shape::List(List { item: T::shape, lone: Lone::Refused }), &[T::OUTLINE]);

    fn shape() -> &'static Shape {
        <Self as FromText<Vec<Form>>>::OUTLINE.0
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some(reader.list::<Item<T, Form>>(Lone::Refused)?.into_iter().map(|item| item.0).collect())
    }

    fn print(&self, printer: &Printer) -> Json {
        self.iter().map(|item| item.print(printer)).collect()
    }
}

#[diagnostic::do_not_recommend]
impl<T: FromText<Form>, Form> FromText<Secret<Form>> for Secret<T> {
    const OUTLINE: Outline = Outline(&Shape::Secret(T::shape), &[T::OUTLINE]);

    fn shape() -> &'static Shape {
        <Self as FromText<Secret<Form>>>::OUTLINE.0
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        T::read(reader).map(Secret::new)
    }

    fn print(&self, printer: &Printer) -> Json {
        printer.secret(&self.expose().print(printer))
    }
}

struct Item<T, Form>(T, PhantomData<Form>);

impl<T: FromText<Form>, Form> Setting for Item<T, Form> {
    type Outline = Outline;

    fn shape() -> &'static Shape {
        T::shape()
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        T::read(reader).map(|value| Item(value, PhantomData))
    }

    fn print(&self, printer: &Printer) -> Json {
        self.0.print(printer)
    }
}
