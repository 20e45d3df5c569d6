//! The moves that everything harmful is about to make, between the two halves of a tick.

use super::View;
use crate::math::{Fixed, Point};
use crate::sim::systems::collision::ShipCollider;
use crate::sim::systems::{lasers, steering};
use crate::sim::world::Unit;
use crate::sim::world::bullets::PoolId;
use crate::sim::world::components::{Position, Schedule, Trajectory, Velocity};

/// The shape that something harmful sweeps in one tick.
pub enum Hazard {
    /// A bullet or a unit, before and after its move.
    Disc([Point; 2]),
    /// The ends of a piece of a laser, before and after its move.
    Segment([[Point; 2]; 2]),
}

impl Hazard {
    /// Their convex hull holds the centre line of all that it sweeps.
    #[inline(always)]
    pub fn corners(&self) -> &[Point] {
        match self {
            Self::Disc(path) => path,
            Self::Segment(poses) => poses.as_flattened(),
        }
    }

    /// Whether its centre line comes within `radius` of a ship's centre, by the game's own test.
    #[inline(always)]
    pub fn touches(&self, ship: &ShipCollider, radius: Fixed) -> bool {
        match *self {
            Self::Disc([before, after]) => ship.is_passed(after, after - before, radius),
            Self::Segment([before, after]) => lasers::touches(ship, before, after, radius),
        }
    }
}

impl View<'_> {
    /// Visits each with its radius. The game must have [planned](crate::Game::plan_moves) its moves and not made them.
    pub fn for_each_hazard(self, mut visit: impl FnMut(Hazard, Fixed)) {
        let (world, tick) = (self.world, self.tick);
        for pool in self.pools() {
            let (schedules, trajectories) =
                (pool.column::<Schedule>(world), pool.column::<Trajectory>(world));
            for (row, bullet) in pool.bullets(world) {
                let steered = schedules
                    .get(row)
                    .and_then(|due| steering::steered_velocity(due, &trajectories[row], tick));
                let (after, hitbox) =
                    (bullet.position.0 + steered.unwrap_or(bullet.velocity.0), bullet.collider.hitbox);
                if !bullet.collider.is_harmless {
                    visit(Hazard::Disc([bullet.position.0, after]), hitbox);
                } else if pool.id == PoolId::LASERS
                    && let Some(mut beam) =
                        self.scripts.beam(schedules[row].script).filter(|beam| tick >= beam.lit).cloned()
                {
                    let before =
                        beam.advance(after, trajectories[row].heading.at(tick), bullet.expiry.0 - tick);
                    beam.segments()
                        .for_each(|after| visit(Hazard::Segment([before.unwrap_or(after), after]), hitbox));
                }
            }
        }
        for (unit, position, velocity) in &mut world.query::<(&Unit, &Position, &Velocity)>() {
            if unit.is_harmful() {
                visit(
                    Hazard::Disc([position.0, position.0 + velocity.0]),
                    unit.ramming_radius(&self.level.rules().ship),
                );
            }
        }
    }
}
