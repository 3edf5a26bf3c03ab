//! Describes a config type to people and editors, from its shape alone.

#[cfg(feature = "describe")]
mod guard;
mod keys;
#[cfg(feature = "describe")]
mod outline;
#[cfg(feature = "describe")]
mod reference;
mod schema;
#[cfg(feature = "describe")]
mod snapshot;
#[cfg(feature = "describe")]
mod template;

pub(crate) use schema::schema;
#[cfg(feature = "describe")]
pub(crate) use {guard::guard, reference::reference, template::template};
