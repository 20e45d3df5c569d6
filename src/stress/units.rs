//! The `units` scene: creatures of five kinds roam the sea floor.

use rand::RngExt;

use super::population::rng;
use super::seabed::{Behavior, Creature, CreatureColumns, Seabed, TickState};
use crate::level::catalogue::{Color, SpriteId};
use crate::math::{Point, Tick};
use crate::sim::Sprite;
use crate::sim::world::blocks::{Job, Split};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::random::Seed;

pub type Units = Seabed<Roaming>;

/// Each one's sprite, and its speed in lengths a tick.
const KINDS: [(&str, f64); 5] =
    [("tang", 0.042), ("puffer", 0.03), ("sardine", 0.06), ("seahorse", 0.018), ("crab", 0.026)];
/// A creature changes course once in so many ticks, by at most so many degrees.
const SWERVE: (Tick, f64) = (256, 40.0);

pub struct Roaming {
    sprites: [SpriteId; KINDS.len()],
}

impl Default for Roaming {
    fn default() -> Self {
        Self { sprites: KINDS.map(|(name, _)| SpriteId::named(name)) }
    }
}

impl Behavior for Roaming {
    const AREA_EACH: f64 = 2.0;
    const IS_AFLOAT: bool = false;
    const EYE_HEIGHT: f32 = 24.0;

    fn creature(&self, row: usize, seed: Seed, half_side: f64) -> Creature {
        let (kind, mut random) = (row % KINDS.len(), rng(seed.child(row as u64)));
        let position = Point::from([(); 2].map(|()| random.random_range(-half_side..half_side)));
        let (heading, speed) =
            (random.random_range(0.0..360.0), KINDS[kind].1 * random.random_range(0.7..1.3));
        let sprite =
            Sprite::new(self.sprites[kind], Color::default()).with_scale(random.random_range(1.0..1.4));
        let sprite = sprite.with_direction(heading).with_phase(random.random());
        Creature { position: Position(position), velocity: Velocity(Point::polar(heading, speed)), sprite }
    }

    /// The rows take turns, so that few need work in any one tick.
    fn steer(&self, job: &mut Job<CreatureColumns>, now: &TickState) {
        let (ticks, degrees) = SWERVE;
        let (first_row, creatures) = (job.first_row, &mut job.columns);
        let first_due = (now.tick + ticks - first_row as Tick % ticks) % ticks;
        for row in (first_due as usize..creatures.rows()).step_by(ticks as usize) {
            let mut random = rng(now.seed.child((first_row + row) as u64).child(now.tick.into()));
            let velocity = creatures.velocity[row].0.rotated(random.random_range(-degrees..degrees));
            creatures.velocity[row] = Velocity(velocity);
            creatures.sprite[row] = creatures.sprite[row].with_direction(velocity.angle());
        }
    }
}
