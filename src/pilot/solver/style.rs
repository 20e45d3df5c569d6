//! What is varied from one attempt at a hard place to the next.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::backtrack::MEMORY;
use crate::math::Tick;
use crate::pilot::goal::Goal;
use crate::pilot::lattice::Gait;
use crate::pilot::vector::Vector;
use crate::sim::Game;

/// The most ticks that are looked ahead.
const FARTHEST_SIGHT: usize = 420;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub gait: Gait,
    shortest_leg: usize,
    /// Ticks that are taken back.
    pub retreat: Tick,
    /// The tick of the trouble, which is kept in sight.
    trouble: Tick,
    /// In place of the usual goal.
    detour: Option<Detour>,
}

/// A figure of sine waves. It leads aimed fire about, and tries other sides of a pattern.
#[derive(Clone, Copy, Debug)]
struct Detour {
    /// This and the next are shares of the ship's bounds.
    center: Vector,
    swing: Vector,
    /// Radians.
    phase: f32,
    turn_a_tick: f32,
}

impl Style {
    pub const USUAL: Self =
        Self { gait: Gait::USUAL, shortest_leg: 30, retreat: 0, trouble: 0, detour: None };

    /// The first attempts change little and cost little. `attempt` counts from 1.
    pub fn for_attempt(attempt: u32, trouble: Tick) -> Self {
        let dice = &mut Xoshiro128PlusPlus::seed_from_u64(u64::from(trouble) << 32 | u64::from(attempt));
        let gait = match attempt % 6 {
            3 => Gait::FINE,
            5 => Gait::CREEPING,
            _ => Gait::USUAL,
        };
        let swing = Vector::new(dice.random_range(0.3..1.0), dice.random_range(0.0..0.8));
        let detour = Detour {
            center: Vector::new(dice.random_range(-1.0..1.0), 1.0 - 2.0 * dice.random::<f32>().powi(2)),
            swing: if dice.random() { swing } else { Vector::ZERO },
            phase: dice.random_range(0.0..std::f32::consts::TAU),
            turn_a_tick: dice.random_range(-0.03..0.03),
        };
        let farthest = (40 + 25 * attempt).min(MEMORY);
        let retreat = dice.random_range(farthest / 3..=farthest);
        Self {
            gait,
            shortest_leg: [8, 15, 24][attempt as usize % 3],
            retreat,
            trouble,
            detour: (attempt > 1).then_some(detour),
        }
    }

    /// Ticks to fly from `now` before the route is found again. They are fewer near the trouble.
    pub fn leg(&self, now: Tick) -> usize {
        (self.trouble.saturating_sub(now) as usize / 6).clamp(self.shortest_leg, 40)
    }

    /// Ticks to look ahead from `now`.
    pub fn sight(&self, now: Tick) -> usize {
        (self.trouble.saturating_sub(now) as usize + 50).clamp(100, FARTHEST_SIGHT)
    }

    pub fn goal(&self, game: &Game) -> Goal {
        let Some(Detour { center, swing, phase, turn_a_tick }) = self.detour else { return Goal::of(game) };
        let (sin, cos) = libm::sincosf(phase + turn_a_tick * game.tick() as f32);
        let bounds = Vector::from(game.level().ship_bounds());
        let x = center.x * (1.0 - swing.x) + swing.x * sin;
        let y = center.y * (1.0 - swing.y) + swing.y * cos;
        Goal { place: Vector::new(x * bounds.x, y * bounds.y), quarry: None }
    }
}
