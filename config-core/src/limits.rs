//! Bounds on what one load takes in.

use std::time::Duration;

/// Bounds on what one load takes in. Input past one is refused with an error that names it.
///
/// ```
/// let mut limits = config_core::Limits::default();
/// limits.source_bytes = 64 * 1024;
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of one source: 16 MiB. Values above 512 MiB count as 512 MiB.
    pub source_bytes: usize,
    /// How deep lists and maps nest, through includes too: 128. The TOML parser also stops at 256 brackets.
    pub nesting: usize,
    /// The length of a chain of `$include` or `extends` below its root: 10.
    pub include_depth: usize,
    /// The documents in one load, repeats included: 1,000. A folder of files counts as one.
    pub documents: usize,
    /// The nodes that aliases and repeated documents add to one load: 1,000,000.
    /// Long text counts as one more node for each 256 bytes.
    pub repeated_nodes: usize,
    /// The time for one HTTP request: 10 s.
    pub request_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            source_bytes: 16 << 20,
            nesting: 128,
            include_depth: 10,
            documents: 1_000,
            repeated_nodes: 1_000_000,
            request_time: Duration::from_secs(10),
        }
    }
}

impl Limits {
    /// The size limit, kept low enough that a decoded source has `u32` offsets.
    pub(crate) fn most_bytes(&self) -> usize {
        self.source_bytes.min(512 << 20)
    }
}
