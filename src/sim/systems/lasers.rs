//! Lasers against the ship, its shots and units. Their heads are steered bullets, and move with the others.

use multiversion::multiversion;

use super::collision::{Contacts, ShipCollider};
use super::strikes::{FirstMet, Strikes};
use crate::math::{Fixed, Point, sweep_touches, swept_segment_touches};
use crate::sim::world::beam::segments;
use crate::sim::world::bullets::{Layer, Pass, Pools, Rows};
use crate::sim::world::components::Contact;
use crate::sim::world::{Bounds, Target, World};

const ROWS_PER_JOB: usize = 2_048;

/// Moves each beam. It runs before the heads move, and works with where they will be, so that a laser's last move
/// can still hit.
pub fn advance(pools: &mut Pools, world: &World, ship: &ShipCollider, strikes: Strikes) -> Contacts {
    let pass = Pass {
        is_wanted: |pool| pool.layer == Layer::Lasers,
        rows_per_job: ROWS_PER_JOB,
        rows_per_output: 1,
    };
    pools.run(world, pass, &mut [(); 0], &|rows, _| advance_rows(rows, ship, strikes))
}

#[multiversion(targets("x86_64+avx2"))]
fn advance_rows(rows: &mut Rows, ship: &ShipCollider, strikes: Strikes) -> Contacts {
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
            if tick < beam.lit {
                continue;
            }
            if may_come_near(ship, collider.hitbox, points, before) {
                let is_within = |radius| {
                    segments(points).any(|after| touches(ship.path, before.unwrap_or(after), after, radius))
                };
                let contact = ship.contact(collider.hitbox, is_within);
                contacts.note(contact, collider, tick, head, velocity);
                if contact == Contact::Touched {
                    rows.note_touch(row);
                }
            }
            if rows.pool.has().shootable || rows.pool.has().damage {
                strike(rows, row, before, strikes);
            }
        }
    }
    contacts
}

/// Does for a beam what [`strikes`](super::strikes) does for a bullet. It meets first the unit that is nearest to where its
/// head is, or for a trail, was.
fn strike(rows: &mut Rows, row: usize, before: Option<[Point; 2]>, strikes: Strikes) {
    let hitbox = rows.bullets.collider[row].hitbox;
    let beam = rows.bullets.beam[row];
    let points = beam.points(&rows.locals[row * rows.pool.locals.words()..]);
    let meets =
        |target: &Target, after| touches(target.path, before.unwrap_or(after), after, target.radius + hitbox);
    let mut is_shot = false;
    let mut first = FirstMet::default();
    for after in segments(points) {
        let bounds = Bounds::around([before.unwrap_or(after), after].as_flattened(), hitbox);
        if rows.pool.has().shootable {
            strikes.shots.for_each_near(bounds, |shot| {
                let is_inside = |[from, to]: [Point; 2]| {
                    sweep_touches(from - shot.path[0], to - shot.path[0], shot.radius + hitbox)
                };
                is_shot |= meets(shot, after)
                    && (shot.is_new || beam.lit == strikes.tick || !segments(points).any(is_inside));
            });
        }
        if rows.bullets.damage.get(row).is_some_and(|damage| damage.0 > 0) {
            strikes.units.for_each_near(bounds, |unit| {
                if meets(unit, after) {
                    first.offer(
                        unit,
                        (unit.path[1] - points[usize::from(!beam.is_straight())]).length() as f32,
                    );
                }
            });
        }
    }
    if is_shot {
        rows.note_shot(row);
    }
    first.take_damage_of(rows, row, strikes.units);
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

/// Whether a segment that moves from `before` to `after` comes within `radius` of a point that takes `path`.
pub fn touches(path: [Point; 2], before: [Point; 2], after: [Point; 2], radius: Fixed) -> bool {
    let before = before.map(|end| end - path[0]);
    let after = after.map(|end| end - path[1]);
    let corners = [before[0], before[1], after[0], after[1]];
    let is_clear_along = |axis: fn(Point) -> Fixed| {
        corners.iter().all(|&corner| axis(corner) > radius)
            || corners.iter().all(|&corner| axis(corner) < -radius)
    };
    !is_clear_along(|point| point.x)
        && !is_clear_along(|point| point.y)
        && swept_segment_touches(before, after, radius)
}
