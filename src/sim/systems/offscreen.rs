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
    let is_beyond = |position: Point, margin: Fixed| {
        let bounds = Point { x: FARTHEST.min(half_field.x + margin), y: FARTHEST.min(half_field.y + margin) };
        position.is_outside(bounds, Fixed::ZERO)
    };
    for row in Flagged::among(block, rows.position, |position| is_beyond(position.0, margins[0])) {
        let position = rows.position[row].0;
        if rows.is_live(row)
            && (is_beyond(position, margins[1]) || is_beyond(position, rows.traits[row].margin))
        {
            rows.retire(row);
        }
    }
}
