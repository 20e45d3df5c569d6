//! Linear motion.

use crate::sim::world::components::{Position, Velocity};

#[inline(always)]
pub fn advance(positions: &mut [Position], velocities: &[Velocity]) {
    for (position, velocity) in positions.iter_mut().zip(velocities) {
        position.0 += velocity.0;
    }
}
