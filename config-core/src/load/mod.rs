//! Runs a load from start to end, and keeps its result.

mod explain;
mod loaded;
mod loader;
mod stack;

pub use explain::{Explanation, Provenance};
pub use loaded::Loaded;
#[cfg(feature = "describe")]
pub(crate) use loaded::child;
#[cfg(feature = "cli")]
pub(crate) use loaded::lookup;
pub use loader::Loader;
pub(crate) use loader::{Plan, Stage};
pub(crate) use stack::Stack;
