//! Timing, and printing figures.

use std::time::{Duration, Instant};

/// Something to time.
pub type Job<'a> = Box<dyn FnMut() + 'a>;

/// The median time of each job. The jobs take turns, so that a slow spell of the machine falls on all alike.
pub fn medians(jobs: &mut [Job<'_>]) -> Vec<Duration> {
    const BUDGET: Duration = Duration::from_millis(400);
    let mut samples = vec![Vec::new(); jobs.len()];
    let started = Instant::now();
    while samples[0].len() < 7 || started.elapsed() < BUDGET * jobs.len() as u32 {
        for (job, samples) in jobs.iter_mut().zip(&mut samples) {
            // The first run of a turn warms the caches that the other jobs have taken.
            job();
            let start = Instant::now();
            job();
            samples.push(start.elapsed());
        }
    }
    samples.into_iter().map(middle).collect()
}

/// The median time of one job.
pub fn median(job: impl FnMut()) -> Duration {
    medians(&mut [Box::new(job)])[0]
}

/// The median of some samples.
pub fn middle<T: Ord + Copy>(mut samples: Vec<T>) -> T {
    samples.sort();
    samples[samples.len() / 2]
}

/// A time to three figures or so.
pub fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds if seconds >= 1.0 => format!("{seconds:.2} s"),
        seconds if seconds >= 1e-3 => format!("{:.2} ms", seconds * 1e3),
        seconds => format!("{:.1} µs", seconds * 1e6),
    }
}

/// Starts a Markdown table.
pub fn table(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// Prints a row of figures, ours first, each other one with its ratio to ours.
pub fn compared(label: &str, figures: &[Option<f64>], show: impl Fn(f64) -> String) {
    let cell = |(at, figure): (usize, &Option<f64>)| match (figure, figures[0]) {
        (Some(figure), Some(ours)) if at > 0 => format!("{} ({:.2}x)", show(*figure), figure / ours),
        (Some(figure), _) => show(*figure),
        (None, _) => "-".to_owned(),
    };
    println!("| {label} | {} |", figures.iter().enumerate().map(cell).collect::<Vec<_>>().join(" | "));
}

/// [`time`], for a number of seconds.
pub fn seconds(seconds: f64) -> String {
    time(Duration::from_secs_f64(seconds))
}
