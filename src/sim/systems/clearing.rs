//! Clears bullets: inside a shockwave or a Flare, and all at once when a boss arrives or a phase ends.

use super::lasers;
use crate::level::program::OriginId;
use crate::math::{Fixed, Point};
use crate::sim::world::beam::segments;
use crate::sim::world::blocks::Split;
use crate::sim::world::bullets::{Layer, Pools};
use crate::sim::world::components::{Collider, Harmless};
use crate::sim::world::{EventKind, Events, Front, World};

/// Cleared bullets that are reported in one tick, at most.
const REPORTED: usize = 1024;
/// The same for a Flare, which takes only a small share of the bullets in each tick.
const FLARED_REPORTED: usize = 8192;

#[derive(Clone, Copy)]
pub enum Area<'a> {
    WholeField,
    /// These two spare the bullets of some origins.
    Inside(Front, &'a [OriginId]),
    Flare(Front, &'a [OriginId]),
    /// Within a distance of a point, along both axes.
    Around(Point, Fixed),
}

/// Returns how many of the enemy's there were. A shockwave and a Flare leave the player's own bullets alone.
pub fn clear(area: Area, bullets: &mut Pools, world: &World, events: &mut Events) -> u64 {
    let report = match area {
        Area::Flare(..) => (EventKind::BulletFlared, FLARED_REPORTED),
        _ => (EventKind::BulletCleared, REPORTED),
    };
    match area {
        Area::WholeField => retire_where(bullets, world, report, events, |_, _| true),
        Area::Around(center, reach) => retire_where(bullets, world, report, events, |position, _| {
            !(position - center).is_outside(Point::ZERO, reach)
        }),

        Area::Inside(front, spared) | Area::Flare(front, spared) => {
            retire_where(bullets, world, report, events, |position, collider| {
                front.covers(position) && is_foes(collider) && !spared.contains(&collider.origin)
            })
        }
    }
}

/// Counts the enemy's bullets of some origins that a front covers.
pub fn count(front: Front, origins: &[OriginId], bullets: &Pools, world: &World) -> u64 {
    let pools = bullets.iter().filter(|pool| pool.id.layer != Layer::Carriers && !origins.is_empty());
    let covered =
        pools.flat_map(|pool| pool.bullets(world)).filter(|(_, bullet)| front.covers(bullet.position.0));
    covered
        .filter(|(_, bullet)| is_foes(&bullet.collider) && origins.contains(&bullet.collider.origin))
        .count() as u64
}

fn is_foes(collider: &Collider) -> bool {
    !collider.harmless.has(Harmless::FRIENDLY)
}

/// Retires each bullet that has touched a circle in the last tick, warnings too.
pub fn clear_circle(center: Point, radius: Fixed, bullets: &mut Pools, world: &World) {
    for pool in bullets.iter_mut().filter(|pool| pool.id.layer.is_harmful()) {
        pool.with_rows(world, |mut rows| {
            for block in rows.blocks() {
                let summary = rows.summaries[block.index];
                for row in summary.near(block, rows.bullets.position, center, radius) {
                    if rows.bullets.shown(row).has_touched(&summary, row, center, radius) {
                        rows.retire(row);
                    }
                }
            }
        });
    }
}

/// Retires each laser of which any part that hurts is within `reach` of `center`.
///
/// With `is_swept`, so is one that has passed there in its last move.
pub fn clear_beams_near(center: Point, reach: Fixed, is_swept: bool, bullets: &mut Pools, world: &World) {
    for pool in bullets.iter_mut().filter(|pool| pool.id.layer == Layer::Lasers) {
        pool.with_rows(world, |mut rows| {
            for row in 0..rows.rows() {
                let beam = rows.bullets.beam[row];
                let radius = reach + rows.bullets.collider[row].hitbox;
                let before = beam.swept_from.filter(|_| is_swept);
                let is_near = |after| lasers::touches([center; 2], before.unwrap_or(after), after, radius);
                if rows.is_live(row) && segments(beam.points(rows.locals(row))).any(is_near) {
                    rows.retire(row);
                }
            }
        });
    }
}

/// Returns how many of the enemy's there were.
fn retire_where(
    bullets: &mut Pools,
    world: &World,
    (event, most_reported): (EventKind, usize),
    events: &mut Events,
    is_cleared: impl Fn(Point, &Collider) -> bool,
) -> u64 {
    let report_every = bullets.live().div_ceil(most_reported).max(1) as u64;
    let mut cleared = 0u64;
    for pool in bullets.iter_mut().filter(|pool| pool.id.layer != Layer::Carriers) {
        pool.with_rows(world, |mut rows| {
            for row in 0..rows.rows() {
                let position = rows.bullets.position[row].0;
                let collider = &rows.bullets.collider[row];
                if let Some(ending) = rows.bullets.ending.get_mut(row) {
                    ending.0.take_if(|&mut place| is_cleared(place, collider));
                }
                if rows.is_live(row) && is_cleared(position, collider) {
                    let counts = is_foes(collider);
                    if counts && cleared.is_multiple_of(report_every) {
                        events.add_with_sprite(event, position, rows.bullets.sprite[row]);
                    }
                    cleared += u64::from(counts);
                    rows.retire(row);
                }
            }
        });
    }
    cleared
}
