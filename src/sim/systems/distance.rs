//! Distance-threshold deactivation: retires the bullets that have flown their `range` or lived their `life`.

use crate::math::Tick;
use crate::sim::world::RowMask;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::{Rows, ShownBullet, set_if_there};
use crate::sim::world::components::Expiry;
use crate::sim::world::scripts::Ending;
use crate::sim::world::steering::Odometer;

/// Those that could hit are added to `spent`, if there is such a list.
#[inline(always)]
pub fn retire_spent(rows: &mut Rows, block: Block, tick: Tick, mut spent: Option<&mut Vec<ShownBullet>>) {
    if let Some(odometers) = rows.bullets.odometer.get_mut(block.rows()) {
        for (odometer, expiry) in odometers.iter_mut().zip(block.of(rows.bullets.expiry)) {
            odometer.left -= odometer.stride;
            *expiry = if odometer.left <= Odometer::TOLERANCE { Expiry(tick) } else { *expiry };
        }
    } else if rows.summaries[block.index].earliest_expiry > tick {
        return;
    }
    // The subtraction makes a vacant row the latest of all, and a bullet that is spent too.
    let ticks_left = block.of(rows.bullets.expiry).iter().map(|expiry| expiry.0.wrapping_sub(tick + 1));
    rows.summaries[block.index].earliest_expiry =
        ticks_left.fold(Tick::MAX, Tick::min).saturating_add(tick + 1);
    for row in RowMask::matching(block, rows.bullets.expiry, |&expiry| expiry == Expiry(tick)) {
        set_if_there(rows.bullets.ending, row, Ending(Some(rows.bullets.position[row].0)));
        if let Some(spent) = &mut spent {
            spent.extend(Some(rows.bullets.shown(row)).filter(|bullet| !bullet.collider.harmless.any()));
        }
        rows.retire(row);
    }
}
