//! Distance-threshold deactivation: retires the bullets that have flown their `range` or lived their `life`.

use super::flagged::Flagged;
use crate::math::Tick;
use crate::sim::bullets::{Block, Rows};
use crate::sim::components::Expiry;

/// Lets thirty moves of 0.1 make a range of 3, which in floating point they need not.
const TOLERANCE: f64 = 1e-9;

/// The moves in which a bullet that keeps its speed flies `range`, which is at least one.
#[inline(always)]
pub fn moves_to_cover(range: f64, speed: f64) -> Tick {
    if range <= TOLERANCE { 1 } else { ((range - TOLERANCE) / speed.abs()).ceil() as Tick }
}

#[inline(always)]
pub fn retire_spent(rows: &mut Rows, block: Block, tick: Tick) {
    if rows.is_steered() {
        for (odometer, expiry) in rows.odometer[block.rows()].iter_mut().zip(&mut rows.expiry[block.rows()]) {
            odometer.left -= odometer.stride;
            *expiry = if odometer.left <= TOLERANCE { Expiry(tick) } else { *expiry };
        }
    }
    for row in Flagged::expiring(block, rows.expiry, Expiry(tick)) {
        rows.retire(row);
    }
}
