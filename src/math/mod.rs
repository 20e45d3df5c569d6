//! Fixed-point positions, angles and easing. Every result is the same on every processor.

mod angle;
mod arctangent;
mod ease;
mod exact_sum;
mod fixed;
mod ramp;
mod sweep;

pub use angle::{
    angle_of, from_nearest_axis, normalized, shorter_turn, sin_cos, unit_vector, unit_vector_f32,
};
pub use ease::Ease;
pub use exact_sum::ExactSum;
pub use fixed::{Fixed, Point};
pub use ramp::{Ramp, Tween};
pub use sweep::{is_within, sweep_touches, swept_segment_touches};

/// A count of fixed steps. The first tick of a run is 1.
pub type Tick = u32;

pub const TICKS_PER_SECOND: Tick = 60;

/// Later than any tick that a run reaches.
pub const NEVER: Tick = Tick::MAX;

/// Rounds a count or a time, from 0 up to half a year's ticks.
#[inline(always)]
pub fn nearest_whole(value: f64) -> u32 {
    value.round().min(1e9) as u32
}
