//! Resizes the bullets that a step has given a new `scale`.

use crate::level::limits;
use crate::math::{Fixed, Tick};
use crate::sim::world::RowMask;
use crate::sim::world::bullets::Rows;
use crate::sim::world::steering::Scaling;

#[inline(always)]
pub fn resize(rows: &mut Rows, live: RowMask, tick: Tick) {
    for row in RowMask::matching(live.block(), rows.bullets.scales_until, |until| until.0 >= tick).and(live) {
        let Scaling { scale, unit_hitbox } = rows.bullets.scaling[row];
        let scale = scale.at(tick);
        rows.bullets.sprite[row] = rows.bullets.sprite[row].with_scale(scale);
        rows.restyle(row, Fixed::new((unit_hitbox * scale).min(limits::HITBOX)));
    }
}
