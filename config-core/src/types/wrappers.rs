//! Types that wrap one value: `Option`, pointers, secrets and located values.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde_json::Value as Json;

use super::{Printer, Setting};
use crate::layer::Origin;
use crate::report::MASK;
use crate::resolve::Reader;
use crate::shape::Shape;

/// A value that prints as `********` in `Debug`, errors, `show`, `explain`, diffs, schemas and templates.
///
/// ```
/// let key = config_core::Secret::new("hunter2".to_owned());
/// assert_eq!(format!("{key:?}"), "********");
/// assert_eq!(key.expose(), "hunter2");
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Secret<T>(T);

impl<T> Secret<T> {
    /// Wraps a value.
    pub fn new(value: T) -> Self {
        Secret(value)
    }

    /// The value itself.
    pub fn expose(&self) -> &T {
        &self.0
    }

    /// Unwraps the value.
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> fmt::Debug for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}

/// A value and where it was written. It derefs to the value, and compares as the value does.
///
/// ```
/// use config_core::{Format, Input, LayeredConfig, Located};
///
/// #[derive(LayeredConfig)]
/// struct App {
///     port: Located<u16>,
/// }
///
/// let app = App::loader().source(Input::text("app.yaml", Format::Yaml, "port: 80")).load()?;
/// assert_eq!((*app.port, app.port.origin().to_string()), (80, "app.yaml:1:7".to_owned()));
/// # Ok::<(), config_core::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Located<T> {
    value: T,
    origin: Origin,
    /// The layers beneath the top one that have a part in the value, lowest first.
    beneath: Vec<Origin>,
}

impl<T> Located<T> {
    /// Where the value's top layer was written.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Where each layer that has a part in the value was written, from the top down.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        std::iter::once(&self.origin).chain(self.beneath.iter().rev())
    }

    /// Unwraps the value.
    pub fn into_inner(self) -> T {
        self.value
    }
}

/// A value that a hook makes; its origin is the default.
impl<T> From<T> for Located<T> {
    fn from(value: T) -> Self {
        Located { value, origin: Origin::default(), beneath: Vec::new() }
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Located<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: PartialEq> PartialEq for Located<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Located<T> {}

/// Implements [`Setting`] for a type that holds one `T`.
macro_rules! wrapper {
    ([$($bounds:tt)*] $type:ty as $outline:ty, $shape:expr, |$reader:ident| $read:expr, |$value:ident, $printer:ident| $print:expr) => {
        impl<$($bounds)*> Setting for $type {
            type Outline = $outline;

            fn shape() -> &'static Shape {
                $shape
            }

            fn read($reader: &mut Reader<'_>) -> Option<Self> {
                $read
            }

            fn print(&self, $printer: &Printer) -> Json {
                let $value = self;
                $print
            }
        }
    };
}

wrapper!(
    [T: Setting] Option<T> as Self,
    const { &Shape::Optional(T::shape) },
    |reader| if reader.is_unset() { Some(None) } else { T::read(reader).map(Some) },
    |value, printer| value.as_ref().map_or(Json::Null, |value| value.print(printer))
);
wrapper!([T: Setting] Box<T> as T::Outline, T::shape(), |reader| T::read(reader).map(Box::new), |value, printer| T::print(value, printer));
wrapper!([T: Setting] Arc<T> as T::Outline, T::shape(), |reader| T::read(reader).map(Arc::new), |value, printer| T::print(value, printer));
wrapper!(
    [T: Setting] Secret<T> as Self,
    const { &Shape::Secret(T::shape) },
    |reader| T::read(reader).map(Secret),
    |value, printer| printer.secret(&value.0)
);
wrapper!(
    [T: Setting] Located<T> as T::Outline,
    T::shape(),
    |reader| {
        let mut beneath = reader.origins();
        let origin = beneath.pop().unwrap_or_default();
        T::read(reader).map(|value| Located { value, origin, beneath })
    },
    |located, printer| located.value.print(printer)
);

#[cfg(feature = "secrecy")]
wrapper!(
    [] secrecy::SecretString as Secret<String>,
    Secret::<String>::shape(),
    |reader| String::read(reader).map(Into::into),
    |value, printer| printer.secret(&secrecy::ExposeSecret::expose_secret(value).to_owned())
);

#[cfg(feature = "secrecy")]
wrapper!(
    [T: Setting + secrecy::zeroize::Zeroize] secrecy::SecretBox<T> as Secret<T>,
    Secret::<T>::shape(),
    |reader| Box::read(reader).map(secrecy::SecretBox::new),
    |value, printer| printer.secret(secrecy::ExposeSecret::expose_secret(value))
);
