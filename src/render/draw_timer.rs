//! What a sprite costs to draw on this machine, which differs a hundredfold between drivers.

use std::cell::Cell;

use super::culling::FEWEST;
use super::gpu;
use crate::platform::time::timed;

/// Times the first draw of a crowd, and then each that has twice as many sprites as the last that it timed.
///
/// The fixed cost of a draw matters ever less to those. They are few, since timing one stops the CPU and the GPU from overlapping.
#[derive(Default)]
pub struct DrawTimer {
    timed_count: Cell<usize>,
    seconds_per_sprite: Cell<Option<f64>>,
}

impl DrawTimer {
    /// Runs `draw`, which draws `count` sprites whose upload took `upload_seconds`.
    pub fn watch<T>(&self, count: usize, upload_seconds: f64, draw: impl FnOnce() -> T) -> T {
        if count < FEWEST.max(2 * self.timed_count.get()) {
            return draw();
        }
        self.timed_count.set(count);
        gpu::finish();
        let ((drawn, ()), seconds) = timed(|| (draw(), gpu::finish()));
        self.seconds_per_sprite.set(Some((upload_seconds + seconds) / count as f64));
        drawn
    }

    /// Returns `None` until a crowd has been drawn.
    pub fn seconds_per_sprite(&self) -> Option<f64> {
        self.seconds_per_sprite.get()
    }
}
