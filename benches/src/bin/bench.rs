//! Runs config-core and its peers on the same work, and prints the ratios.
//!
//! With no argument it runs every part. Otherwise name some of: `load`, `reload`, `memory`, `scale`, `commands`, `build`.
//! `repeat SIDE FORMAT BYTES` loads over and over, for a profiler to watch.

use std::process::{Command, ExitCode};

use config_benches::{Outcome, build, cargo, commands, load, repository, scale, work};

type Part = (&'static str, fn() -> Outcome);

const PARTS: [Part; 6] = [
    ("load", load::times),
    ("reload", load::reload),
    ("memory", memory),
    ("scale", scale::times),
    ("commands", commands::run),
    ("build", build::run),
];

fn main() -> Outcome<ExitCode> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if let [mode, program, rest @ ..] = &args[..]
        && mode == "peak"
    {
        return commands::peak(program, rest).map(|()| ExitCode::SUCCESS);
    }
    // Every side reads the real environment, which only a new process can be given safely.
    if work::VARIABLES.iter().any(|(name, _)| std::env::var_os(name).is_none()) {
        let status = Command::new(std::env::current_exe()?).args(&args).envs(work::VARIABLES).status()?;
        return Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }
    if let ["repeat", side, format, bytes] = args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        return load::repeat(side, format, bytes.parse()?).map(|()| ExitCode::SUCCESS);
    }
    if let Some(unknown) = args.iter().find(|arg| PARTS.iter().all(|(name, _)| name != arg)) {
        return Err(format!("there is no part called {unknown}").into());
    }
    for (_, run) in PARTS.iter().filter(|(name, _)| args.is_empty() || args.iter().any(|arg| arg == name)) {
        run()?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Counting allocations slows them, so memory has a binary of its own.
fn memory() -> Outcome {
    print!("{}", cargo(&repository().join("benches"), &["run", "--release", "--bin", "memory"])?);
    Ok(())
}
