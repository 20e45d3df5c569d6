//! The game as the rest of the program may see it, and the few ways in which a tool may change it.

use rayon::prelude::*;

use super::bullets::{Birth, Pool, PoolId, ROWS_A_JOB};
use super::components::{Expiry, Position, Schedule, Traits, Velocity};
use super::script::Run;
use super::stage::{Act, Unit};
use super::systems::packing;
use super::{Drop, Game, Grid, Instance, Record, Setup, Ship, Shot, Sprite, Status, Stock};
use crate::level::program::{Body, Boss, Line, OriginId};
use crate::level::{Level, Problem};
use crate::math::{Fixed, Point, Tick};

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

#[derive(Clone, Debug)]
pub struct UnitView<'a> {
    pub serial: u64,
    pub body: &'a Body,
    pub position: Point,
    pub velocity: Point,
    /// Turned to its heading.
    pub sprite: Sprite,
    /// The radius that stops shots. The rules' `ramming_share` of it hurts the ship.
    pub hitbox: Fixed,
    pub is_harmful: bool,
    /// `None` while it cannot be hurt.
    pub health: Option<u32>,
    pub last_hurt: Option<Tick>,
    pub boss: Option<BossView<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct BossView<'a> {
    pub boss: &'a Boss,
    pub position: Point,
    /// The index of the phase that is being fought, or comes next.
    pub phase: usize,
    pub act: Act,
    /// The first tick of the act.
    pub since: Tick,
    /// The rest are for [`Act::Fighting`]. A phase that is won by lasting has no health.
    pub health_share: Option<f32>,
    pub ticks_left: Tick,
    /// What winning now would pay.
    pub bonus: u64,
}

impl<'a> BossView<'a> {
    /// Whether the phase is in its last ten seconds.
    pub fn is_running_out(&self) -> bool {
        self.act == Act::Fighting && (1..=10 * crate::math::TICKS_PER_SECOND).contains(&self.ticks_left)
    }

    pub fn line(&self) -> Option<&'a Line> {
        if let Act::Talking(line) = self.act { self.boss.dialogue.get(line) } else { None }
    }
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
    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn ship(&self) -> &Ship {
        &self.ship
    }

    pub(crate) fn stock(&self) -> &Stock {
        &self.stock
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub(crate) fn drops(&self) -> &[Drop] {
        &self.drops
    }

    /// An index into the level's sections: the last wave or phase to begin.
    pub(crate) fn section(&self) -> Option<usize> {
        self.stage.section
    }

    /// Bullets and lasers so far.
    pub(crate) fn fired(&self) -> u64 {
        self.bullets.nursery.fired
    }

    /// Rows of bullets, and the steered ones among them: what a tick or a copy costs.
    pub(crate) fn rows(&self) -> (usize, usize) {
        let steered = self.bullets.pools.iter().filter(|pool| pool.id.is_steered()).map(Pool::rows);
        (self.bullets.rows(), steered.sum())
    }

    /// Until something has, and as long as the ship neither fires nor is hit, its place changes no bullet or unit.
    pub(crate) fn has_aimed(&self) -> bool {
        self.has_aimed
    }

    /// Whether there is a ship, and it is not held by a hit.
    pub(crate) fn is_in_control(&self) -> bool {
        self.status != Status::GameOver && self.ship.struck.is_none()
    }

    pub(crate) fn is_talking(&self) -> bool {
        self.has_boss_in(|act| matches!(act, Act::Talking(_)))
    }

    pub(super) fn is_boss_leaving(&self) -> bool {
        self.has_boss_in(|act| matches!(act, Act::Leaving { .. }))
    }

    fn has_boss_in(&self, is_wanted: impl Fn(Act) -> bool) -> bool {
        self.world
            .query::<&Unit>()
            .iter()
            .any(|unit| unit.fight.as_ref().is_some_and(|fight| is_wanted(fight.act)))
    }

    /// Oldest first.
    pub(crate) fn units(&self) -> Vec<UnitView<'_>> {
        let program = self.level.program();
        let mut query = self.world.query::<(&Unit, &Position, &Velocity, &Sprite)>();
        let views = query.iter().map(|(unit, &Position(position), &Velocity(velocity), sprite)| UnitView {
            serial: unit.serial,
            body: unit.body(program),
            position,
            velocity,
            sprite: sprite.with_direction(unit.heading),
            hitbox: unit.hitbox,
            is_harmful: unit.is_harmful(),
            health: unit.health,
            last_hurt: unit.last_hurt,
            boss: unit.fight.as_ref().map(|fight| BossView {
                boss: unit.boss(program),
                position,
                phase: fight.phase,
                act: fight.act,
                since: fight.since,
                health_share: unit
                    .health
                    .zip(fight.full_health)
                    .map(|(left, full)| left as f32 / full as f32),
                ticks_left: fight.timeout.saturating_sub(self.tick - fight.since + 1),
                bonus: fight.bonus(unit.reward, self.tick, &self.record),
            }),
        });
        let mut views: Vec<_> = views.collect();
        views.sort_unstable_by_key(|unit| unit.serial);
        views
    }

    /// The oldest, if there are several.
    pub(crate) fn boss(&self) -> Option<BossView<'_>> {
        self.units().into_iter().find_map(|unit| unit.boss)
    }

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

    /// What the run so far has shown to be suspect in the level.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = Problem> {
        self.scripts.born_outside.iter().map(|&origin| {
            let origin = &self.level.program().origins[usize::from(origin)];
            let message = format!(
                "`{}` fires bullets beyond their margin, where they are retired at once",
                origin.name
            );
            Problem::warning(origin.span, message)
                .with_help("start them nearer the field, or give them a larger `margin`")
        })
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

    /// For looking ahead in a copy, and for taking over from a ghost.
    pub(crate) fn set_ghost(&mut self, is_ghost: bool) {
        self.setup.is_ghost = is_ghost;
    }

    /// Puts the ship somewhere without sweeping it there. No replay can hold this.
    pub(crate) fn place_ship(&mut self, position: Point) {
        self.ship.position = position;
    }

    /// The stress mode's dial. No replay can hold this.
    pub(crate) fn set_rank(&mut self, rank: f64) {
        self.setup.rank = Some(rank);
    }
}
