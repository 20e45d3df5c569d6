//! Distance-threshold deactivation: retires the bullets that have flown their `range` or lived their `life`.

use super::suspects::Suspects;
use crate::math::Tick;
use crate::sim::bullets::Rows;
use crate::sim::components::Expiry;

/// Lets thirty moves of 0.1 make a range of 3, which in floating point they need not.
const TOLERANCE: f64 = 1e-9;

/// The moves in which a bullet that keeps its speed flies `range`, which is at least one.
#[inline]
pub fn moves_to_cover(range: f64, speed: f64) -> Tick {
    if range <= TOLERANCE { 1 } else { ((range - TOLERANCE) / speed.abs()).ceil() as Tick }
}

#[inline(always)]
pub fn retire_spent(block: &mut Rows, tick: Tick) {
    for (odometer, expiry) in block.odometer.iter_mut().zip(&mut *block.expiry) {
        odometer.left -= odometer.stride;
        *expiry = if odometer.left <= TOLERANCE { Expiry(tick) } else { *expiry };
    }
    Suspects::among(block.expiry, |&expiry| expiry == Expiry(tick)).for_each(|row| {
        if block.expiry[row] == Expiry(tick) {
            block.retire(row);
        }
    });
}
