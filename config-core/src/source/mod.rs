//! Where documents come from.

mod cache;
#[cfg(feature = "clap")]
mod flags;
#[cfg(feature = "http")]
mod http;
mod input;
mod keyed;
mod open;

pub(crate) use cache::Cache;
pub use input::Input;
#[cfg(feature = "edit")]
pub(crate) use input::What;

use crate::compose::Group;
use crate::world::Context;

/// Why a [`Source`] could not say what to read.
pub type SourceError = Box<dyn std::error::Error + Send + Sync>;

/// Says what to read, each time a config is loaded. An [`Input`] is the simplest one.
///
/// ```
/// use config_core::{Context, Format, Input, LayeredConfig, Source, SourceError};
///
/// /// A whole config held in one variable.
/// struct Inline;
///
/// impl Source for Inline {
///     fn inputs(&self, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
///         let text = cx.var("APP_INLINE").ok_or("APP_INLINE is not set")?;
///         Ok(vec![Input::text("APP_INLINE", Format::Yaml, text)])
///     }
/// }
///
/// #[derive(LayeredConfig)]
/// struct App {
///     port: u16,
/// }
///
/// assert_eq!(App::loader().vars([("APP_INLINE", "port: 80")]).source(Inline).load()?.port, 80);
/// # Ok::<(), config_core::Error>(())
/// ```
pub trait Source: Send + Sync + 'static {
    /// What to read, lowest layer first.
    fn inputs(&self, cx: &mut Context<'_>) -> Result<Vec<Input>, SourceError>;

    /// What one entry of `extends` in `child` names. By default it is a file, relative to the child.
    fn parents(
        &self,
        child: &Input,
        reference: &str,
        cx: &mut Context<'_>,
    ) -> Result<Vec<Input>, SourceError> {
        let _ = cx;
        Ok(vec![child.relative(reference)?])
    }

    /// Inspects or extends this source's layers, once its parents and profiles are in place.
    fn finish(&self, group: &mut Group<'_, '_>) {
        let _ = group;
    }
}

impl Source for Input {
    fn inputs(&self, _: &mut Context<'_>) -> Result<Vec<Input>, SourceError> {
        Ok(vec![self.clone()])
    }
}
