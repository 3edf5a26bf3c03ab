//! config-core and its peers on the same work.

pub mod build;
pub mod commands;
pub mod load;
pub mod measure;
pub mod scale;
pub mod sides;
pub mod work;

use std::path::Path;
use std::process::Command;

/// The result of a part of the benchmark.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Runs cargo quietly in a folder, and gives what it printed.
pub fn cargo(folder: &Path, args: &[&str]) -> Outcome<String> {
    let output = Command::new("cargo")
        .current_dir(folder)
        .arg("--quiet")
        .args(args)
        .env_remove("CARGO_TARGET_DIR")
        .output()?;
    if !output.status.success() {
        return Err(format!("cargo {args:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
