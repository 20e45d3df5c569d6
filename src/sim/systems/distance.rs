//! Distance-threshold deactivation: retires the bullets that have flown their `range` or lived their `life`.

use crate::math::Tick;
use crate::sim::world::RowMask;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::{Expiry, Odometer};

#[inline(always)]
pub fn retire_spent(rows: &mut Rows, block: Block, tick: Tick) {
    if rows.is_steered() {
        let odometers = &mut rows.steering.odometer[block.rows()];
        for (odometer, expiry) in odometers.iter_mut().zip(&mut rows.bullets.expiry[block.rows()]) {
            odometer.left -= odometer.stride;
            *expiry = if odometer.left <= Odometer::TOLERANCE { Expiry(tick) } else { *expiry };
        }
    }
    for row in RowMask::equal_to(block, rows.bullets.expiry, Expiry(tick)) {
        rows.retire(row);
    }
}
