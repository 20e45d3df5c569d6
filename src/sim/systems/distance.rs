//! Distance-threshold deactivation: retires the bullets that have flown their `range` or lived their `life`.

use crate::math::Tick;
use crate::sim::world::RowMask;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::{Rows, set_if_there};
use crate::sim::world::components::Expiry;
use crate::sim::world::steering::{Ending, Odometer};

#[inline(always)]
pub fn retire_spent(rows: &mut Rows, block: Block, tick: Tick) {
    if let Some(odometers) = rows.steering.odometer.get_mut(block.rows()) {
        for (odometer, expiry) in odometers.iter_mut().zip(&mut rows.bullets.expiry[block.rows()]) {
            odometer.left -= odometer.stride;
            *expiry = if odometer.left <= Odometer::TOLERANCE { Expiry(tick) } else { *expiry };
        }
    }
    for row in RowMask::matching(block, rows.bullets.expiry, |&expiry| expiry == Expiry(tick)) {
        set_if_there(rows.steering.ending, row, Ending(Some(rows.bullets.position[row].0)));
        rows.retire(row);
    }
}
