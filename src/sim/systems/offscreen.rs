//! Off-screen recycling: retires the bullets that are more than their margin outside the field.

use crate::math::{Fixed, Point};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::FARTHEST;

/// `margins` are the least and the greatest that a bullet here can have.
#[inline(always)]
pub fn retire_offscreen(rows: &mut Rows, block: Block, margins: [Fixed; 2]) {
    let half_field = rows.half_field;
    let bounds = |margin: Fixed| Point {
        x: FARTHEST.min(half_field.x + margin),
        y: FARTHEST.min(half_field.y + margin),
    };
    for row in RowMask::outside(block, rows.bullets.position, bounds(margins[0])) {
        let is_beyond = |margin| rows.bullets.position[row].0.is_outside(bounds(margin), Fixed::ZERO);
        if rows.is_live(row) && (is_beyond(margins[1]) || is_beyond(rows.bullets.collider[row].margin)) {
            rows.retire(row);
        }
    }
}
