//! Bullets, lasers and their emitters, as the rest of the program sees them: one by one, or in whole columns.

use rayon::prelude::*;

use crate::level::program::OriginId;
use crate::math::{Fixed, Point, Tick};
use crate::sim::bullets::{Birth, Pool, PoolId, ROWS_A_JOB};
use crate::sim::components::{Expiry, Position, Schedule, Traits, Velocity};
use crate::sim::script::Run;
use crate::sim::stage::Unit;
use crate::sim::systems::packing;
use crate::sim::{Game, Grid, Instance, Sprite};

/// A bullet, a laser's head or a carrier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BulletView {
    pub position: Point,
    /// Its last move; for a new bullet, its first.
    pub velocity: Point,
    pub sprite: Sprite,
    pub hitbox: Fixed,
    pub origin: OriginId,
    /// A carrier, a warning, or a laser's head, which hits only as part of its laser.
    pub is_harmless: bool,
    pub is_carrier: bool,
    pub is_steered: bool,
    /// The tick of its last move, if that is known.
    pub expires: Option<Tick>,
}

#[derive(Clone, Debug)]
pub struct LaserView {
    pub head: BulletView,
    /// From the head on.
    pub points: Vec<Point>,
    pub is_straight: bool,
    pub width: f64,
    /// The first tick in which it can hit.
    pub lit: Tick,
}

/// An emitter that has started and has more to fire.
#[derive(Clone, Copy, Debug)]
pub struct EmitterView {
    pub origin: OriginId,
    pub fired: u64,
    /// The serial number of the unit that carries it.
    pub unit: Option<u64>,
    /// The origin of the bullet that carries it.
    pub bullet: Option<OriginId>,
}

impl Game {
    /// In the order of drawing.
    pub(crate) fn bullets(&self) -> impl Iterator<Item = BulletView> {
        self.bullets.pools.iter().flat_map(|pool| self.bullets_in(pool)).map(|(_, bullet)| bullet)
    }

    /// Each with its row.
    fn bullets_in(&self, pool: &Pool) -> impl Iterator<Item = (usize, BulletView)> {
        pool.bullets(&self.world).map(|(row, Birth { position, velocity, expiry, sprite, traits })| {
            let bullet = BulletView {
                position: position.0,
                velocity: velocity.0,
                sprite,
                hitbox: traits.hitbox,
                origin: traits.origin,
                is_harmless: traits.is_harmless,
                is_carrier: pool.id == PoolId::CARRIERS,
                is_steered: pool.id.is_steered(),
                expires: (expiry != Expiry::NEVER).then_some(expiry.0),
            };
            (row, bullet)
        })
    }

    /// The same bullets as [`Self::bullets`], as they are stored.
    pub(crate) fn bullet_rows(&self) -> impl Iterator<Item = Birth> {
        self.bullets.pools.iter().flat_map(|pool| pool.bullets(&self.world)).map(|(_, bullet)| bullet)
    }

    pub(crate) fn lasers(&self) -> impl Iterator<Item = LaserView> {
        let pool = &self.bullets.pools[usize::from(PoolId::LASERS.0)];
        let schedules = pool.column::<Schedule>(&self.world);
        self.bullets_in(pool).filter_map(move |(row, head)| {
            let beam = self.scripts.beam(schedules[row].script)?;
            let points = beam.points.iter().copied().collect();
            Some(LaserView {
                head,
                points,
                is_straight: beam.is_straight(),
                width: beam.width,
                lit: beam.lit,
            })
        })
    }

    pub(crate) fn emitters(&self) -> Vec<EmitterView> {
        let mut views = Vec::new();
        let mut add = |run: &Run, unit, bullet| {
            let origin = self.level.program().emitters[run.emitter].origin;
            views.extend((run.has_started() && !run.is_done()).then_some(EmitterView {
                origin,
                fired: run.fired,
                unit,
                bullet,
            }));
        };
        self.stage.timeline.fixtures.iter().for_each(|fixture| add(&fixture.run, None, None));
        for unit in &mut self.world.query::<&Unit>() {
            unit.routine.runs.iter().for_each(|(run, _)| add(run, Some(unit.serial), None));
        }
        for pool in self.bullets.pools.iter().filter(|pool| pool.id.is_steered()) {
            let schedules = pool.column::<Schedule>(&self.world);
            for (row, bullet) in self.bullets_in(pool) {
                self.scripts
                    .riders(schedules[row].script)
                    .for_each(|run| add(run, None, Some(bullet.origin)));
            }
        }
        views
    }

    /// Calls `visit` with each pool's columns, in the order of drawing. A vacant row has a hidden sprite.
    pub(crate) fn for_each_bullet_column(&self, mut visit: impl FnMut(&[Position], &[Velocity], &[Sprite])) {
        for pool in self.bullets.pools.iter().filter(|pool| pool.rows() > 0) {
            visit(&pool.column(&self.world), &pool.column(&self.world), &pool.column(&self.world));
        }
    }

    /// Calls `visit` with the columns of each pool of bullets that are neither carriers nor lasers.
    pub(crate) fn for_each_hitbox_column(
        &self,
        mut visit: impl FnMut(&[Position], &[Velocity], &[Expiry], &[Traits]),
    ) {
        let (world, others) = (&self.world, [PoolId::CARRIERS, PoolId::LASERS]);
        for pool in self.bullets.pools.iter().filter(|pool| pool.rows() > 0 && !others.contains(&pool.id)) {
            visit(&pool.column(world), &pool.column(world), &pool.column(world), &pool.column(world));
        }
    }

    /// Adds an instance for each row of bullets, as it was `lag` of a tick ago.
    pub(crate) fn pack_bullets(&self, grid: Grid, lag: f32, instances: &mut Vec<Instance>) {
        self.for_each_bullet_column(|positions, velocities, sprites| {
            let start = instances.len();
            instances.resize(start + positions.len(), Instance::default());
            instances[start..].par_chunks_mut(ROWS_A_JOB).enumerate().for_each(|(job, instances)| {
                let first = job * ROWS_A_JOB;
                packing::pack_lagging(
                    grid,
                    lag,
                    (&positions[first..], &velocities[first..], &sprites[first..]),
                    instances,
                );
            });
        });
    }
}
