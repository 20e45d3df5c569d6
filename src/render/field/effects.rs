//! Short-lived sprites that are only for show. They have their own random source, and their number is bounded.

use macroquad::math::Vec2;
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::batch::Batch;
use crate::math::Tick;
use crate::sim::Sprite;

pub const MOST: usize = 4096;
/// A spark has gone nearly all of its way after a few times this many ticks.
const SLOWING_TICKS: f32 = 9.0;

/// One sprite. Its whole life follows from how it starts, so a tick has nothing to move.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub sprite: Sprite,
    pub at: Vec2,
    /// Units a tick, at first.
    pub velocity: Vec2,
    /// At the start and at the end.
    pub scale: [f32; 2],
    /// At the start. It falls to nothing.
    pub opacity: f32,
    /// Ticks before it shows.
    pub delay: f32,
    pub life: f32,
    /// It ends its life by flying to the ship.
    pub homes: bool,
}

impl Effect {
    pub fn new(sprite: Sprite, at: Vec2, scale: [f32; 2], life: f32) -> Self {
        Self { sprite, at, velocity: Vec2::ZERO, scale, opacity: 1.0, delay: 0.0, life, homes: false }
    }

    pub fn dimmed(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    fn add_to(&self, batch: &mut Batch, age: f32, ship: Vec2) {
        let share = age / self.life;
        let drifted = self.at + self.velocity * SLOWING_TICKS * (1.0 - (-age / SLOWING_TICKS).exp());
        let at = if self.homes { drifted.lerp(ship, share.powi(4)) } else { drifted };
        let [first, last] = self.scale;
        let scale = last + (first - last) * (1.0 - share).powi(2);
        let opacity = self.opacity * (1.0 - share.powi(if self.homes { 8 } else { 2 }));
        batch.add_faded(self.sprite.with_phase((share * Sprite::PHASES as f32) as u32), at, scale, opacity);
    }
}

pub struct Effects {
    /// With the tick in which each was added.
    live: Vec<(Tick, Effect)>,
    /// If there are more, the older ones are not drawn.
    pub most_drawn: Option<usize>,
    tick: Tick,
    random: Xoshiro128PlusPlus,
}

impl Default for Effects {
    fn default() -> Self {
        Self { live: Vec::new(), most_drawn: None, tick: 0, random: Xoshiro128PlusPlus::seed_from_u64(0) }
    }
}

impl Effects {
    /// Starts a tick. Seeding from it makes a tick look the same however it was reached.
    pub fn advance(&mut self, tick: Tick) {
        (self.tick, self.random) = (tick, Xoshiro128PlusPlus::seed_from_u64(tick.into()));
        self.live.retain(|(added, effect)| (tick.wrapping_sub(*added) as f32) < effect.delay + effect.life);
    }

    pub fn count(&self) -> usize {
        self.live.len()
    }

    pub fn add(&mut self, effect: Effect) {
        if self.live.len() < MOST {
            self.live.push((self.tick, effect));
        }
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.random.random::<f32>()
    }

    /// A random way, of a length up to `reach`.
    pub fn scatter(&mut self, reach: f32) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU)) * reach * self.between(0.35, 1.0)
    }

    /// Copies of `spark` that fly apart at up to `speed`, each pointing its way.
    pub fn spray(&mut self, spark: Effect, count: u32, speed: f32) {
        for _ in 0..count {
            let velocity = spark.velocity + self.scatter(speed);
            let sprite = spark.sprite.with_direction(super::batch::heading(velocity));
            let life = spark.life * self.between(0.6, 1.0);
            self.add(Effect { sprite, velocity, life, ..spark });
        }
    }

    pub fn add_to(&self, batch: &mut Batch, ship: Vec2) {
        for (added, effect) in
            &self.live[self.most_drawn.map_or(0, |most| self.live.len().saturating_sub(most))..]
        {
            let age = ((self.tick - added) as f32 - batch.lag).max(0.0) - effect.delay;
            if age >= 0.0 {
                effect.add_to(batch, age, ship);
            }
        }
    }
}
