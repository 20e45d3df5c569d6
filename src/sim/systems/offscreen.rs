//! Off-screen recycling: retires the bullets that are more than their margin outside the field.

use super::suspects::Suspects;
use crate::level::limits;
use crate::math::{Fixed, Point};
use crate::sim::bullets::Rows;

/// No bullet goes further, whatever its margin, and so no position overflows.
pub const FARTHEST: Fixed = Fixed::new(limits::POSITION);

#[inline(always)]
pub fn retire_strays(block: &mut Rows, least_margin: Fixed) {
    let half_field = block.half_field;
    let bounds = |margin: Fixed| Point {
        x: FARTHEST.min(half_field.x + margin),
        y: FARTHEST.min(half_field.y + margin),
    };
    let nearest = bounds(least_margin);
    Suspects::among(block.position, |position| position.0.is_outside(nearest, Fixed::ZERO)).for_each(|row| {
        let is_beyond = |bounds| block.position[row].0.is_outside(bounds, Fixed::ZERO);
        if is_beyond(nearest) && block.is_live(row) && is_beyond(bounds(block.traits[row].margin)) {
            block.retire(row);
        }
    });
}
