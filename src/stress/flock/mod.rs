//! The `flock` scene: fish that school with their own kind, and flee the pointer.

mod cells;
mod senses;
#[cfg(test)]
mod tests;

use macroquad::math::{Vec2, vec2};
use multiversion::multiversion;
use rand::RngExt;

use self::cells::{Cells, Fish};
use super::population::{Population, rng};
use super::seabed::{Behavior, Creature, CreatureColumns, Seabed, TickState};
use crate::level::catalogue::{Color, SpriteId};
use crate::level::looks::Look;
use crate::math::{Point, Tick};
use crate::sim::Sprite;
use crate::sim::world::blocks::{Job, Split};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::random::Seed;

pub type Flock = Seabed<Schooling>;

/// Each one's sprite, and its usual speed in lengths a tick.
const KINDS: [(&str, f32); 4] = [("sardine", 0.11), ("tang", 0.085), ("puffer", 0.065), ("seahorse", 0.05)];
/// The kind of each shoal in turn.
const SHOAL_KINDS: [usize; 9] = [0, 1, 0, 2, 0, 1, 0, 3, 0];
/// So many fish start near each other, on courses that hardly agree.
const SHOAL: usize = 200;

/// How near the pointer frightens a fish, and how hard it then darts away, in lengths a tick each tick.
const FRIGHT: (f32, f32) = (13.0, 0.035);
/// The same, for the bounds.
const SHYNESS: (f32, f32) = (10.0, 0.005);
const TOP_SPEED: f32 = 0.4;

pub struct Schooling {
    cells: Cells,
    sprites: [SpriteId; KINDS.len()],
    /// By sprite.
    speeds: [f32; Look::BUILT_IN_SPRITES as usize],
}

impl Default for Schooling {
    fn default() -> Self {
        let (sprites, mut speeds) = (KINDS.map(|(name, _)| SpriteId::named(name)), [0.0; _]);
        for (id, (_, speed)) in sprites.iter().zip(KINDS) {
            speeds[usize::from(id.0)] = speed;
        }
        Self { cells: Cells::default(), sprites, speeds }
    }
}

impl Behavior for Schooling {
    const AREA_EACH: f64 = 3.2;
    const IS_AFLOAT: bool = true;
    const EYE_HEIGHT: f32 = 38.0;
    const SETTLING_TICKS: Tick = 60;

    fn creature(&self, row: usize, seed: Seed, half_side: f64) -> Creature {
        let (shoal, radius) = (row / SHOAL, half_side.min(10.0));
        let kind = SHOAL_KINDS[shoal % SHOAL_KINDS.len()];
        let shoal_seed = seed.child(shoal as u64);
        let (course, mut random) =
            (rng(shoal_seed).random_range(0.0..360.0), rng(shoal_seed.child(row as u64)));
        // Steps of these two irrational sizes cover a square evenly.
        let middle =
            [0.754_877_666, 0.569_840_291].map(|step: f64| (0.5 + step * shoal as f64).fract() * 2.0 - 1.0);
        let offset = Point::polar(random.random_range(0.0..360.0), radius * random.random::<f64>().sqrt());
        let position = Point::from(middle.map(|share| share * (half_side - radius))) + offset;
        let velocity = Point::polar(course + random.random_range(-110.0..110.0), KINDS[kind].1.into());
        let sprite =
            Sprite::new(self.sprites[kind], Color::default()).with_scale(random.random_range(1.2..1.6));
        // These sprites take no tint, which so is free to give the height at which each swims.
        let sprite = sprite.with_tint(random.random_range(0..Sprite::FLASH)).with_phase(random.random());
        Creature { position: Position(position), velocity: Velocity(velocity), sprite }
    }

    fn prepare(&mut self, population: &Population<Creature>, now: &TickState) {
        self.cells.sort(
            &population.column(),
            &population.column(),
            &population.column(),
            now.half_side as f32,
        );
    }

    fn steer(&self, job: &mut Job<CreatureColumns>, now: &TickState) {
        steer_fish(self, job, now);
    }
}

/// Writes the fish back in the order of their cells, so that neighbours stay close in memory from tick to tick.
#[multiversion(targets("x86_64+avx2"))]
fn steer_fish(school: &Schooling, job: &mut Job<CreatureColumns>, now: &TickState) {
    let fixed = |vector: Vec2| Point::new(vector.x.into(), vector.y.into());
    for row in 0..job.columns.rows() {
        let fish = school.cells.fish(job.first_row + row);
        let wanted = fish.velocity
            + senses::urge(&school.cells, &fish)
            + meander(&fish, now.tick)
            + caution(&fish, now);
        let velocity = paced(wanted, school.speeds[usize::from(fish.sprite.id().0)]);
        job.columns.position[row] = Position(fixed(fish.place));
        job.columns.velocity[row] = Velocity(fixed(velocity));
        job.columns.sprite[row] = fish.sprite.with_direction(rough_angle(velocity).into());
    }
}

/// Slow eddies, different for each kind, that bend the schools into ribbons and keep them from all merging.
#[inline(always)]
fn meander(fish: &Fish, tick: Tick) -> Vec2 {
    let zigzag = |turns: f32| 4.0 * (turns - turns.floor() - 0.5).abs() - 1.0;
    let phase = tick as f32 * 0.0006 + f32::from(fish.sprite.id().0) * 0.3;
    fish.velocity.perp()
        * 0.006
        * (zigzag(fish.place.x * 0.008 + phase) + zigzag(fish.place.y * 0.007 - phase))
}

/// Away from the bounds and from the pointer.
#[inline(always)]
fn caution(fish: &Fish, now: &TickState) -> Vec2 {
    let margin = SHYNESS.0.min(0.5 * now.half_side as f32);
    let open_water = Vec2::splat(now.half_side as f32 - margin);
    let inwards = (fish.place.min(open_water).max(-open_water) - fish.place) * (SHYNESS.1 / margin);
    let away = now
        .pointer
        .map(|pointer| fish.place - pointer)
        .filter(|away| away.length_squared() < FRIGHT.0 * FRIGHT.0);
    inwards + away.map_or(Vec2::ZERO, |away| (away.normalize_or_zero() - away / FRIGHT.0) * FRIGHT.1)
}

/// The same course, at a speed that is a little nearer to the usual one.
#[inline(always)]
fn paced(velocity: Vec2, usual_speed: f32) -> Vec2 {
    // The nudge gives a course to a fish that has come to a dead stop.
    let velocity = velocity + vec2(1e-9, 0.0);
    let speed = velocity.length().max(1e-12);
    velocity * ((speed + 0.05 * (usual_speed - speed)).min(TOP_SPEED) / speed)
}

/// Within about 4 degrees, and exact where a sprite flips, for far less than an arctangent.
#[inline(always)]
fn rough_angle(way: Vec2) -> f32 {
    (90.0 + 90.0 * way.y / (way.x.abs() + way.y.abs())).copysign(way.x)
}
