//! Variables and overrides as layers, and `${VAR}`.

mod bindings;
mod interpolate;
pub(crate) mod names;
mod typed;

pub(crate) use bindings::{bound, layers};
pub(crate) use interpolate::interpolate;
#[cfg(feature = "describe")]
pub(crate) use interpolate::shield;
pub(crate) use typed::{override_layer, typed_value};
