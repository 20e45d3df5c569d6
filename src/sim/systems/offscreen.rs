//! Off-screen recycling: retires the bullets that are more than their margin outside the field.

use super::flagged::Flagged;
use crate::level::limits;
use crate::math::{Fixed, Point};
use crate::sim::bullets::{Block, Rows};

/// No bullet goes further, whatever its margin, and so no position overflows.
pub const FARTHEST: Fixed = Fixed::new(limits::POSITION);

/// `margins` are the least and the greatest that a bullet here can have.
#[inline(always)]
pub fn retire_strays(rows: &mut Rows, block: Block, margins: [Fixed; 2]) {
    let half_field = rows.half_field;
    let bounds = |margin: Fixed| Point {
        x: FARTHEST.min(half_field.x + margin),
        y: FARTHEST.min(half_field.y + margin),
    };
    for row in Flagged::outside(block, rows.position, bounds(margins[0])) {
        let is_beyond = |margin| rows.position[row].0.is_outside(bounds(margin), Fixed::ZERO);
        if rows.is_live(row) && (is_beyond(margins[1]) || is_beyond(rows.traits[row].margin)) {
            rows.retire(row);
        }
    }
}
