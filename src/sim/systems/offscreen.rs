//! Off-screen recycling: retires the bullets that are more than their margin outside the field.

use crate::math::{Fixed, Point};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::FARTHEST;

#[inline(always)]
pub fn retire_offscreen(rows: &mut Rows, block: Block, half_field: Point) {
    let margins = rows.margins;
    let bounds = |margin: Fixed| Point {
        x: FARTHEST.min(half_field.x + margin),
        y: FARTHEST.min(half_field.y + margin),
    };
    for row in RowMask::outside(block, rows.bullets.position, bounds(margins[0])).and(rows.live(block)) {
        let is_beyond = |margin| rows.bullets.position[row].0.is_outside(bounds(margin), Fixed::ZERO);
        if is_beyond(margins[1]) || is_beyond(rows.bullets.collider[row].margin) {
            rows.retire(row);
        }
    }
}
