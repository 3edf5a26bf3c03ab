//! `meta`, `wizard` and `update`: what the program records about itself.

use config_core::{Context, LayeredConfig};

use super::common::RunMode;

/// The stamp that each write leaves.
#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase", validate = written_by_a_newer_release)]
pub struct Meta {
    /// The release that last wrote the file. A newer one than this program makes the load warn.
    pub last_touched_version: Option<String>,
    /// When the file was last written, in ISO 8601 and UTC.
    pub last_touched_at: Option<String>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Wizard {
    pub last_run_at: Option<String>,
    pub last_run_version: Option<String>,
    pub last_run_commit: Option<String>,
    pub last_run_command: Option<String>,
    pub last_run_mode: Option<RunMode>,
}

#[derive(Debug, Clone, LayeredConfig)]
#[config(rename_all = "camelCase")]
pub struct Update {
    pub channel: Option<UpdateChannel>,
    pub check_on_start: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, LayeredConfig)]
#[config(rename_all = "lowercase")]
pub enum UpdateChannel {
    Stable,
    Beta,
    Dev,
}

/// The release of Clawdbot whose keys are declared here.
pub const RELEASE: &str = "2026.1.24-3";

fn written_by_a_newer_release(meta: &Meta, cx: &mut Context<'_>) {
    if meta.last_touched_version.as_deref().and_then(release_numbers) > release_numbers(RELEASE) {
        cx.warn("lastTouchedVersion", format!("a release newer than {RELEASE} wrote this file"));
    }
}

/// The numbers of `2026.1.24-3`. The last is 0 where there is none, as in `2026.1.27-beta.1`.
fn release_numbers(version: &str) -> Option<[u64; 4]> {
    let mut numbers =
        version.trim().trim_start_matches('v').split(['.', '-', '+']).map(|part| part.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??, numbers.next().flatten().unwrap_or(0)])
}
