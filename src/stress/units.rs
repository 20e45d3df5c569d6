//! The `units` scene: creatures of five kinds roam the sea floor.

use rand::RngExt;

use super::herd::{Block, Member, dice};
use super::seabed::{Habit, Moment, Seabed};
use crate::level::catalogue::{Color, SpriteId};
use crate::math::{Point, Tick};
use crate::sim::components::{Position, Velocity};
use crate::sim::{Key, Sprite};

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

impl Habit for Roaming {
    const AREA_EACH: f64 = 2.0;
    const IS_AFLOAT: bool = false;
    const EYE_HEIGHT: f32 = 24.0;

    fn creature(&self, row: usize, key: Key, half_side: f64) -> Member {
        let (kind, mut dice) = (row % KINDS.len(), dice(key.child(row as u64)));
        let position = Point::from([(); 2].map(|()| dice.random_range(-half_side..half_side)));
        let (heading, speed) = (dice.random_range(0.0..360.0), KINDS[kind].1 * dice.random_range(0.7..1.3));
        let sprite =
            Sprite::new(self.sprites[kind], Color::default()).with_scale(dice.random_range(1.0..1.4));
        let sprite = sprite.with_direction(heading).with_phase(dice.random());
        (Position(position), Velocity(Point::polar(heading, speed)), sprite, ())
    }

    /// The rows take turns, so that few need work in any one tick.
    fn steer(&self, block: &mut Block, now: &Moment) {
        let (ticks, degrees) = SWERVE;
        for row in ((now.tick % ticks) as usize..block.velocity.len()).step_by(ticks as usize) {
            let mut dice = dice(now.key.child((block.first + row) as u64).child(now.tick.into()));
            let velocity = block.velocity[row].0.rotated(dice.random_range(-degrees..degrees));
            block.velocity[row] = Velocity(velocity);
            block.sprite[row] = block.sprite[row].with_direction(velocity.angle());
        }
    }
}
