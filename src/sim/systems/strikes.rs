//! Bullets against units and shots: the player's bullets do their damage, and shots touch the bullets that answer them.

use std::sync::atomic::Ordering::Relaxed;

use glam::DVec2;
use multiversion::multiversion;

use crate::math::{Fixed, Point, Tick, is_within};
use crate::sim::world::blocks::{Block, ROWS_PER_JOB};
use crate::sim::world::bullets::{Pass, PoolId, Pools, Rows};
use crate::sim::world::components::{Collider, Harmless};
use crate::sim::world::{Requests, RowMask, Searches, Target, Targets, World};

/// What bullets may strike in one tick.
#[derive(Clone, Copy)]
pub struct Strikes<'a> {
    pub tick: Tick,
    pub units: &'a Targets,
    pub shots: &'a Targets,
}

/// Says how the bullets of the wanted pools will search for targets.
pub fn searches(pools: &Pools, is_wanted: fn(PoolId) -> bool) -> Searches {
    let reaches = || {
        pools.iter().filter(|pool| is_wanted(pool.id)).flat_map(|pool| pool.reaches()).map(|reach| reach.0)
    };
    let mean = reaches().map(i64::from).sum::<i64>() / reaches().count().max(1) as i64;
    // A few huge or fast bullets are left to search further by themselves, and the others may yet speed up a little.
    let usual = reaches().filter(|&reach| i64::from(reach) <= 2 * mean).max().unwrap_or(0);
    Searches { count: pools.live_where(is_wanted), reach: Fixed(usual + usual / 16) }
}

/// This runs after the bullets have moved, and after `collide` has measured them.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt+bmi1", "x86_64+avx2+popcnt"))]
pub fn strike(rows: &mut Rows, block: Block, strikes: Strikes) {
    block.prefetch_ahead(rows.bullets.collider);
    if rows.pool.has().shootable {
        for row in candidates(rows, block, strikes.shots) {
            meet_shots(rows, row, strikes);
        }
    }
    if rows.pool.has().damage {
        for row in candidates(rows, block, strikes.units) {
            meet_units(rows, row, strikes.units);
        }
    }
}

/// Returns the live rows that may have touched one of the `targets`.
#[inline(always)]
fn candidates(rows: &mut Rows, block: Block, targets: &Targets) -> RowMask {
    if targets.grid.is_empty() {
        RowMask::new(block, 0)
    } else if rows.summaries[block.index].reach() > targets.grid.slack() {
        rows.live(block)
    } else {
        let positions = &*block.of(rows.bullets.position);
        let velocities = &*block.of(rows.bullets.velocity);
        let near = targets.grid.near(
            block,
            #[inline(always)]
            |row| positions[row].0.half_back(velocities[row].0),
        );
        near.and(rows.live(block))
    }
}

/// Returns the path of a bullet that has just moved, unless it is inert.
#[inline(always)]
fn path_of(rows: &Rows, row: usize) -> Option<([Point; 2], Collider)> {
    let collider = rows.bullets.collider[row];
    let position = rows.bullets.position[row].0;
    (!collider.harmless.has(Harmless::INERT))
        .then_some(([position - rows.bullets.velocity[row].0, position], collider))
}

/// A shot touches a bullet once, as it enters. One that is stopped is settled by [`blow_craters`].
#[inline(always)]
fn meet_shots(rows: &mut Rows, row: usize, Strikes { tick, shots, .. }: Strikes) {
    let Some((path, Collider { hitbox, .. })) = path_of(rows, row) else { return };
    shots.for_each_touched(
        path,
        hitbox,
        #[inline(always)]
        |shot, [start, end]| {
            let crater = rows.bullets.shootable[row].crater;
            let radius = shot.radius + hitbox;
            if crater > Fixed::ZERO {
                shots
                    .tally_of(shot)
                    .fetch_max(Stop { time: entry_time(start, end, radius), crater }.to_tally(), Relaxed);
            } else if !is_within(start, radius) || shot.is_new || rows.is_first_move(row, tick) {
                rows.note_shot(row);
            }
        },
    );
}

#[inline(always)]
fn meet_units(rows: &mut Rows, row: usize, units: &Targets) {
    let Some((path, Collider { hitbox, .. })) =
        path_of(rows, row).filter(|(_, collider)| collider.harmless.has(Harmless::FRIENDLY))
    else {
        return;
    };
    let mut first = FirstMet::default();
    units.for_each_touched(path, hitbox, |unit, [start, end]| {
        first.offer(unit, entry_time(start, end, unit.radius + hitbox))
    });
    first.take_damage_of(rows, row, units);
}

/// The unit that a bullet has met soonest, and of several the oldest.
#[derive(Default)]
pub struct FirstMet<'t>(Option<(f32, &'t Target)>);

impl<'t> FirstMet<'t> {
    #[inline(always)]
    pub fn offer(&mut self, unit: &'t Target, time: f32) {
        if self.0.is_none_or(|(soonest, other)| (time, unit.serial) < (soonest, other.serial)) {
            self.0 = Some((time, unit));
        }
    }

    /// This spends the bullet, if it has met any.
    #[inline(always)]
    pub fn take_damage_of(self, rows: &mut Rows, row: usize, units: &Targets) {
        if let Some((_, unit)) = self.0 {
            units.tally_of(unit).fetch_add(rows.bullets.damage[row].0.into(), Relaxed);
            rows.retire(row);
        }
    }
}

/// Returns the share of the way from `start` to `end` at which a point that comes within `radius` of the origin first does.
fn entry_time(start: Point, end: Point, radius: Fixed) -> f32 {
    let from = DVec2::from(start.units());
    let way = DVec2::from(end.units()) - from;
    let outside = from.length_squared() - radius.units() * radius.units();
    let closing = -from.dot(way);
    if outside <= 0.0 || closing <= 0.0 {
        return 0.0;
    }
    let root = (closing * closing - way.length_squared() * outside).max(0.0).sqrt();
    (outside / (closing + root)).min(1.0) as f32
}

/// When in its move a bullet stops a shot, and the radius of the crater.
struct Stop {
    time: f32,
    crater: Fixed,
}

impl Stop {
    /// The tally of the sooner of two is the greater, and then that of the larger. None is 0.
    fn to_tally(&self) -> u64 {
        u64::from(!self.time.to_bits()) << 32 | self.crater.0 as u64
    }

    fn of(shot: &Target) -> Option<Self> {
        let tally = shot.tally;
        (tally != 0)
            .then(|| Self { time: f32::from_bits(!(tally >> 32) as u32), crater: Fixed(tally as i32) })
    }
}

/// Ends each shot that a bullet has stopped where that happened, and strikes the bullets round there that stop shots.
pub fn blow_craters(pools: &mut Pools, world: &World, requests: &mut Requests) {
    let Requests { shots, craters, commands, .. } = requests;
    let is_wanted = |pool: PoolId| pool.has().shootable && pool.has().waiting && !pool.has().beam;
    shots.read_tallies();
    let stopped = shots.all.iter_mut().filter_map(|shot| {
        let Stop { time, crater } = Stop::of(shot)?;
        let [start, end] = shot.path;
        shot.path[1] = start + (end - start).scaled(time.into());

        commands.despawn(shot.entity);
        Some(Target::new(shot.entity, shot.serial, [shot.path[1]; 2], shot.radius + crater))
    });
    craters.refill(stopped, searches(pools, is_wanted));
    if craters.all.is_empty() {
        return;
    }
    let pass = Pass { is_wanted, rows_per_job: ROWS_PER_JOB, rows_per_output: 1 };
    pools.for_each(world, pass, &mut [(); 0], &|rows, _| strike_in_craters(rows, craters));
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt+bmi1", "x86_64+avx2+popcnt"))]
fn strike_in_craters(rows: &mut Rows, craters: &Targets) {
    for block in rows.blocks() {
        for row in candidates(rows, block, craters) {
            let stops_shots = rows.bullets.shootable[row].crater > Fixed::ZERO;
            let Some((path, Collider { hitbox, .. })) = path_of(rows, row).filter(|_| stops_shots) else {
                continue;
            };
            craters.for_each_touched(path, hitbox, |_, _| rows.note_shot(row));
        }
    }
}
