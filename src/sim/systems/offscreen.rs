//! Off-screen recycling: retires the bullets that are more than their margin outside the field.

use crate::math::{Fixed, Point};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::FARTHEST;

/// A host tests for hits after the tick, so `is_hosted` spares a bullet whose last move began inside the field.
#[inline(always)]
pub fn retire_offscreen(rows: &mut Rows, block: Block, half_field: Point, is_hosted: bool) {
    let margins = rows.margins;
    let bounds = |margin: Fixed| Point {
        x: FARTHEST.min(half_field.x + margin),
        y: FARTHEST.min(half_field.y + margin),
    };
    for row in RowMask::outside(block, rows.bullets.position, bounds(margins[0])).and(rows.live(block)) {
        let position = rows.bullets.position[row].0;
        let is_beyond = |margin| position.is_outside(bounds(margin), Fixed::ZERO);
        let has_just_left = || !(position - rows.bullets.velocity[row].0).is_outside(half_field, Fixed::ZERO);
        let is_gone = is_beyond(margins[1]) || is_beyond(rows.bullets.collider[row].margin);
        if is_gone && !(is_hosted && has_just_left()) {
            rows.retire(row);
        }
    }
}
