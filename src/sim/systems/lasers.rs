//! Lasers against the ship. Their heads are steered bullets, and move with the others.

use super::collision::{Contacts, Target};
use super::steering;
use crate::math::{Fixed, Point, Tick, swept_segment_touches};
use crate::sim::Game;
use crate::sim::bullets::{PoolId, Rows};
use crate::sim::script::Beam;

/// Runs before the heads move, and works with where they will be, so that a laser's last move can still hit.
pub fn collide(game: &mut Game, ship: &Target) -> Contacts {
    let mut contacts = Contacts::default();
    let pool = &mut game.bullets.pools[usize::from(PoolId::LASERS.0)];
    if pool.rows() == 0 {
        return contacts;
    }
    let tick = game.tick;
    pool.with_rows(&game.world, |mut rows| {
        rows.blocks().for_each(|block| steering::steer(&mut rows, block, tick));
        for row in 0..rows.len() {
            let Some(beam) = game.scripts.beam_mut(rows.schedule[row].script).filter(|_| rows.is_live(row))
            else {
                continue;
            };
            let velocity = rows.velocity[row].0;
            let head = rows.position[row].0 + velocity;
            let before = follow_head(beam, &rows, row, tick);
            if tick < beam.lit {
                continue;
            }
            let is_within =
                |radius| beam.segments().any(|after| touches(ship, before.unwrap_or(after), after, radius));
            let contact = ship.contact(rows.traits[row].hitbox, is_within);
            contacts.note(contact, &mut rows.traits[row], tick, head, velocity);
        }
    });
    contacts
}

/// Moves a beam to where its head is about to be. A straight one returns where its ends were before.
pub fn follow_head(beam: &mut Beam, rows: &Rows, row: usize, tick: Tick) -> Option<[Point; 2]> {
    let head = rows.position[row].0 + rows.velocity[row].0;
    beam.advance(head, rows.course[row].heading.at(tick), rows.expiry[row].0 - tick)
}

pub fn touches(ship: &Target, before: [Point; 2], after: [Point; 2], radius: Fixed) -> bool {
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
