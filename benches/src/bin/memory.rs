//! The peak heap of each job, by a counting allocator.

use config_benches::measure::{compared, table};
use config_benches::sides::SIDES;
use config_benches::work::Files;
use config_benches::{Outcome, load, scale};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// How far a job raises the heap, in KiB.
fn peak<R>(job: impl FnOnce() -> R) -> f64 {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    drop(job());
    (HEAP.peak_usage() - before) as f64 / 1024.0
}

fn kib(size: f64) -> String {
    format!("{size:.0} KiB")
}

fn main() -> Outcome {
    table("Peak heap of a load", &load::columns(&[]));
    let folder = tempfile::tempdir()?;
    for (label, format, size) in load::cases() {
        let files = Files::write(folder.path(), format, size)?;
        let figures = SIDES.each_ref().map(|side| side.reads(format).then(|| peak(|| (side.load)(&files))));
        compared(&label, &figures, kib);
    }
    scale::report("Peak heap", |jobs| jobs.iter_mut().map(peak).collect(), kib)
}
