//! Measures the parts of a frame.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::time::timed;
use crate::render::Drawn;

/// The parts of one frame, in seconds. `tick` and `pack` run beside `draw`, and `upload` and the overlay are within it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub tick: f64,
    pub pack: f64,
    pub upload: f64,
    pub draw: f64,
    /// By the wall clock.
    pub frame: f64,
    pub drawn: Drawn,
}

/// Adds up time that is spent in small pieces, on any thread.
#[derive(Default)]
pub struct Stopwatch {
    nanoseconds: AtomicU64,
    /// A bit for each thread that has used it, of the first 64.
    threads: AtomicU64,
}

impl Stopwatch {
    pub fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let (result, seconds) = timed(work);
        self.add(seconds);
        result
    }

    pub fn add(&self, seconds: f64) {
        self.nanoseconds.fetch_add((seconds * 1e9) as u64, Relaxed);
        self.threads.fetch_or(1 << (rayon::current_thread_index().unwrap_or(0) % 64), Relaxed);
    }

    /// The mean of the threads that took part, and so about its share of the wall time.
    pub fn seconds(&self) -> f64 {
        self.nanoseconds.load(Relaxed) as f64
            / 1e9
            / f64::from(self.threads.load(Relaxed).count_ones().max(1))
    }
}
