//! Fixed-point positions, angles and easing. Every result is the same on every processor.

mod angle;
mod ease;
mod fixed;
mod ramp;
mod sweep;

pub use angle::{angle_of, normalized, shorter_turn, sin_cos};
pub use ease::Ease;
pub use fixed::{Fixed, Point};
pub use ramp::Ramp;
pub use sweep::{sweep_touches, swept_segment_touches};

/// A count of fixed steps. The first tick of a run is 1.
pub type Tick = u32;

pub const TICKS_PER_SECOND: Tick = 60;

/// Later than any tick that a run reaches.
pub const NEVER: Tick = Tick::MAX;
