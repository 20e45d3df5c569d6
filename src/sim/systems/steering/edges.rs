//! Bounces and wraps at the field's edges.

use crate::level::format::Edge;
use crate::math::{Fixed, Point};
use crate::sim::script::Globals;
use crate::sim::world::RowMask;
use crate::sim::world::bullets::Rows;
use crate::sim::world::steering::Rebounds;

/// Returns those of the `moving` rows that have bounced or wrapped. The pool must have rebounds.
#[inline(always)]
pub fn rebound(rows: &mut Rows, moving: RowMask, globals: &Globals) -> RowMask {
    let mut rebounded = RowMask::new(moving.block(), 0);
    for row in
        RowMask::outside(moving.block(), rows.bullets.position, globals.program().half_field).and(moving)
    {
        if rows.bullets.rebounds[row].left > 0 && rebound_one(rows, row, globals) {
            rebounded.insert(row);
        }
    }
    rebounded
}

#[inline(always)]
fn rebound_one(rows: &mut Rows, row: usize, globals: &Globals) -> bool {
    let Rebounds { left, volley } = rows.bullets.rebounds[row];
    let volley = &globals.program().volleys[volley as usize];
    let velocity = match rows.pool.has().heading || rows.pool.has().polar {
        true => Point::polar(rows.headings(&[row], globals.tick)[0], rows.speeds(&[row], globals.tick)[0]),
        false => rows.bullets.velocity[row].0,
    };
    for &edge in volley.behavior.iter().flat_map(|behavior| &behavior.edges) {
        let axis = usize::from(matches!(edge, Edge::Top | Edge::Bottom));
        let outwards =
            |length: Fixed| if matches!(edge, Edge::Right | Edge::Bottom) { length } else { -length };
        let half = globals.program().half_field[axis];
        let along = &mut rows.bullets.position[row].0[axis];
        if rows.bullets.rebounds[row].left == 0
            || outwards(*along) <= half
            || outwards(velocity[axis]) <= Fixed::ZERO
        {
            continue;
        }
        rows.bullets.rebounds[row].left -= 1;
        let wall = outwards(half);
        if volley.wraps() {
            *along = *along - wall - wall;
        } else {
            *along = wall + wall - *along;
            rows.reverse(row, axis);
        }
    }
    let has_rebounded = rows.bullets.rebounds[row].left < left;
    // Of all that bounces, only a straight laser has a far end that lands somewhere else.
    let jumps = volley.wraps() || rows.is_straight_laser(row);
    if has_rebounded && jumps && globals.rules().corrections.jumps_are_not_swept {
        rows.note_jump(row, globals.tick);
    }
    has_rebounded
}
