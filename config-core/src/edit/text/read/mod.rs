//! Builds the tree of a text from the byte spans that the loader's own parsers give.

mod json5;
#[cfg(feature = "toml")]
mod toml;
#[cfg(feature = "yaml")]
mod yaml;

use super::Dialect;
use super::lines::Lines;
use super::tree::Node;

/// The tree of a text, if it is well formed. The loader words syntax errors.
pub(super) fn read(dialect: Dialect, lines: Lines<'_>) -> Option<Node> {
    match dialect {
        Dialect::Json5 => json5::read(lines),
        #[cfg(feature = "toml")]
        Dialect::Toml => toml::read(lines),
        #[cfg(feature = "yaml")]
        Dialect::Yaml => yaml::read(lines),
        #[cfg(not(all(feature = "toml", feature = "yaml")))]
        _ => None,
    }
}
