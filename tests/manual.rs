//! Runs the Rust examples of the README and the manual as doctests. `behaviour/manual.rs` checks that none is left out.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
mod architecture {}

#[cfg(doctest)]
#[doc = include_str!("../docs/attributes.md")]
mod attributes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/clawdbot.md")]
mod clawdbot {}

#[cfg(doctest)]
#[doc = include_str!("../docs/cli.md")]
mod cli {}

#[cfg(doctest)]
#[doc = include_str!("../docs/composition.md")]
mod composition {}

#[cfg(doctest)]
#[doc = include_str!("../docs/editing.md")]
mod editing {}

#[cfg(doctest)]
#[doc = include_str!("../docs/hermes.md")]
mod hermes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/homes.md")]
mod homes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/live-reload.md")]
mod live_reload {}

#[cfg(doctest)]
#[doc = include_str!("../docs/merging.md")]
mod merging {}

#[cfg(doctest)]
#[doc = include_str!("../docs/migrations.md")]
mod migrations {}

#[cfg(doctest)]
#[doc = include_str!("../docs/moving.md")]
mod moving {}

#[cfg(doctest)]
#[doc = include_str!("../docs/nanobot.md")]
mod nanobot {}

#[cfg(doctest)]
#[doc = include_str!("../docs/performance.md")]
mod performance {}

#[cfg(doctest)]
#[doc = include_str!("../docs/schema.md")]
mod schema {}

#[cfg(doctest)]
#[doc = include_str!("../docs/sources.md")]
mod sources {}
