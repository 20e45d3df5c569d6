//! Lasers against the ship. Their heads are steered bullets, and move with the others.

use super::collision::{Contacts, ShipCollider};
use super::steering;
use crate::math::{Fixed, Point, swept_segment_touches};
use crate::sim::script::Scripts;
use crate::sim::world::blocks::Split;
use crate::sim::world::bullets::Rows;

/// Moves each beam. It runs before the heads move, and works with where they will be, so that a laser's last move
/// can still hit.
pub fn advance(mut rows: Rows, scripts: &mut Scripts, ship: &ShipCollider) -> Contacts {
    let (mut contacts, tick) = (Contacts::default(), ship.tick);
    rows.blocks().for_each(|block| steering::steer(&mut rows, block, tick));
    for row in 0..rows.rows() {
        let Some(beam) = scripts.beam_mut(rows.steering.schedule[row].script).filter(|_| rows.is_live(row))
        else {
            continue;
        };
        let velocity = rows.bullets.velocity[row].0;
        let head = rows.bullets.position[row].0 + velocity;
        let before = beam.advance(
            head,
            rows.steering.trajectory[row].heading.at(tick),
            rows.bullets.expiry[row].0 - tick,
        );
        if tick >= beam.lit {
            let collider = &mut rows.bullets.collider[row];
            let is_within =
                |radius| beam.segments().any(|after| touches(ship, before.unwrap_or(after), after, radius));
            contacts.note(ship.contact(collider.hitbox, is_within), collider, tick, head, velocity);
        }
    }
    contacts
}

/// Whether a segment that moves from `before` to `after` comes within `radius` of the ship's centre.
pub fn touches(ship: &ShipCollider, before: [Point; 2], after: [Point; 2], radius: Fixed) -> bool {
    let (before, after) = (before.map(|end| end - ship.path[0]), after.map(|end| end - ship.path[1]));
    let corners = [before[0], before[1], after[0], after[1]];
    let is_clear_along = |axis: fn(Point) -> Fixed| {
        corners.iter().all(|&corner| axis(corner) > radius)
            || corners.iter().all(|&corner| axis(corner) < -radius)
    };
    !is_clear_along(|point| point.x)
        && !is_clear_along(|point| point.y)
        && swept_segment_touches(before, after, radius)
}
