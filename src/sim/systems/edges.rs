//! Bounces and wraps at the field's edges.

use crate::level::format::Edge;
use crate::math::{Fixed, Point};
use crate::sim::script::Inputs;
use crate::sim::world::RowMask;
use crate::sim::world::bullets::Rows;

/// Returns those of the `moving` rows that have bounced or wrapped.
#[inline(always)]
pub fn rebound(rows: &mut Rows, moving: RowMask, inputs: Inputs) -> RowMask {
    let mut bounced = RowMask::new(moving.block(), 0);
    if !rows.steering.rebounds.is_empty() {
        for row in RowMask::outside(moving.block(), rows.bullets.position, rows.half_field).and(moving) {
            let left = rows.steering.rebounds[row].left;
            if left > 0 {
                rebound_one(rows, row, inputs);
            }
            if rows.steering.rebounds[row].left < left {
                bounced.insert(row);
            }
        }
    }
    bounced
}

#[inline(always)]
fn rebound_one(rows: &mut Rows, row: usize, inputs: Inputs) {
    let (program, tick, mut trajectory) = (inputs.program(), inputs.tick, rows.steering.trajectory(row));
    let (rebounds, position) = (&mut rows.steering.rebounds[row], &mut rows.bullets.position[row].0);
    let Some(behavior) = &program.rings[rebounds.rings as usize].behavior else { return };
    let left_before = rebounds.left;
    let velocity = Point::polar(trajectory.heading.at(tick), trajectory.speed_at(tick));
    for &edge in &behavior.edges {
        // `mirror` is twice the direction of the edge itself.
        let (along, speed, half, mirror) = match edge {
            Edge::Left | Edge::Right => (&mut position.x, velocity.x, rows.half_field.x, 0.0),
            Edge::Top | Edge::Bottom => (&mut position.y, velocity.y, rows.half_field.y, 180.0),
        };
        let outwards =
            |length: Fixed| if matches!(edge, Edge::Right | Edge::Bottom) { length } else { -length };
        if rebounds.left == 0 || outwards(*along) <= half || outwards(speed) <= Fixed::ZERO {
            continue;
        }
        rebounds.left -= 1;
        let wall = outwards(half);
        if behavior.keys.wraps.is_some() {
            *along = *along - wall - wall;
        } else {
            *along = wall + wall - *along;
            trajectory.heading.transform(|heading| mirror - heading);
        }
    }
    rows.steering.set_trajectory(row, &trajectory, tick);
    // Of all that bounces, only a straight laser has a far end that lands somewhere else.
    let jumps = behavior.keys.wraps.is_some() || rows.is_straight_laser(row);
    if jumps
        && rows.steering.rebounds[row].left < left_before
        && inputs.rules().corrections.jumps_are_not_swept
    {
        rows.note_jump(row, tick);
    }
}
