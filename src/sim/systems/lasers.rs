//! Lasers against the ship. Their heads are steered bullets, and move with the others.

use multiversion::multiversion;

use super::collision::{Contacts, ShipCollider};
use crate::math::{Fixed, Point, swept_segment_touches};
use crate::sim::world::World;
use crate::sim::world::beam::segments;
use crate::sim::world::bullets::{Layer, Pass, Pools, Rows};

const ROWS_PER_JOB: usize = 2_048;

/// Moves each beam. It runs before the heads move, and works with where they will be, so that a laser's last move
/// can still hit.
pub fn advance(pools: &mut Pools, world: &World, ship: &ShipCollider) -> Contacts {
    let pass = Pass {
        is_wanted: |pool| pool.layer == Layer::Lasers,
        rows_per_job: ROWS_PER_JOB,
        rows_per_output: 1,
    };
    pools.run(world, pass, &mut [(); 0], &|rows, _| advance_rows(rows, ship))
}

#[multiversion(targets("x86_64+avx2"))]
fn advance_rows(rows: &mut Rows, ship: &ShipCollider) -> Contacts {
    let tick = ship.tick;
    let words = rows.pool.locals.words();
    let mut contacts = Contacts::default();
    for block in rows.blocks() {
        for row in rows.live(block) {
            let velocity = rows.bullets.velocity[row].0;
            let head = rows.bullets.position[row].0 + velocity;
            let beam = &mut rows.bullets.beam[row];
            let locals = &mut rows.locals[row * words..][..words];
            let before = beam.advance(locals, head, rows.bullets.expiry[row].0 - tick);
            let points = beam.points(locals);
            let collider = &mut rows.bullets.collider[row];
            if tick >= beam.lit && may_come_near(ship, collider.hitbox, points, before) {
                let is_within = |radius| {
                    segments(points).any(|after| touches(ship, before.unwrap_or(after), after, radius))
                };
                contacts.note(ship.contact(collider.hitbox, is_within), collider, tick, head, velocity);
            }
        }
    }
    contacts
}

/// A test without branches of the box round all that the beam sweeps, which nearly every beam fails.
#[inline(always)]
fn may_come_near(ship: &ShipCollider, hitbox: Fixed, points: &[Point], before: Option<[Point; 2]>) -> bool {
    let widen = |[least, most]: [Point; 2], &Point { x, y }: &Point| {
        [Point { x: least.x.min(x), y: least.y.min(y) }, Point { x: most.x.max(x), y: most.y.max(y) }]
    };
    let [least, most] =
        points.iter().fold(before.unwrap_or([points[0]; 2]).iter().fold([points[0]; 2], widen), widen);
    let reach = Point { x: ship.reach(hitbox), y: ship.reach(hitbox) };
    let low = ship.path[1] - reach;
    let high = ship.path[1] + reach;
    (least.x <= high.x) & (low.x <= most.x) & (least.y <= high.y) & (low.y <= most.y)
}

/// Whether a segment that moves from `before` to `after` comes within `radius` of the ship's centre.
pub fn touches(ship: &ShipCollider, before: [Point; 2], after: [Point; 2], radius: Fixed) -> bool {
    let before = before.map(|end| end - ship.path[0]);
    let after = after.map(|end| end - ship.path[1]);
    let corners = [before[0], before[1], after[0], after[1]];
    let is_clear_along = |axis: fn(Point) -> Fixed| {
        corners.iter().all(|&corner| axis(corner) > radius)
            || corners.iter().all(|&corner| axis(corner) < -radius)
    };
    !is_clear_along(|point| point.x)
        && !is_clear_along(|point| point.y)
        && swept_segment_touches(before, after, radius)
}
