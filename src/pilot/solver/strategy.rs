//! What is varied from one attempt at a hard place to the next.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use glam::Vec2;

use crate::math::Tick;
use crate::pilot::Ambition;
use crate::pilot::goal::Goal;
use crate::pilot::lattice::Resolution;
use crate::sim::Game;

/// Ticks that can be taken back.
pub const MEMORY: Tick = 720;
/// The most ticks that are looked ahead.
const FARTHEST_SIGHT: usize = 420;

#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    pub resolution: Resolution,
    least_commitment: usize,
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
    center: Vec2,
    swing: Vec2,
    /// Radians.
    phase: f32,
    turn_per_tick: f32,
}

impl Strategy {
    pub const USUAL: Self =
        Self { resolution: Resolution::USUAL, least_commitment: 30, retreat: 0, trouble: 0, detour: None };

    /// The first attempts change little and cost little. `attempt` counts from 1.
    pub fn for_attempt(attempt: u32, trouble: Tick) -> Self {
        let rng = &mut Xoshiro128PlusPlus::seed_from_u64(u64::from(trouble) << 32 | u64::from(attempt));
        let resolution = match attempt % 6 {
            3 => Resolution::FINE,
            5 => Resolution::CREEPING,
            _ => Resolution::USUAL,
        };
        let swing = Vec2::new(rng.random_range(0.3..1.0), rng.random_range(0.0..0.8));
        let detour = Detour {
            center: Vec2::new(rng.random_range(-1.0..1.0), 1.0 - 2.0 * rng.random::<f32>().powi(2)),
            swing: if rng.random() { swing } else { Vec2::ZERO },
            phase: rng.random_range(0.0..std::f32::consts::TAU),
            turn_per_tick: rng.random_range(-0.03..0.03),
        };
        let farthest = (40 + 25 * attempt).min(MEMORY);
        let retreat = rng.random_range(farthest / 3..=farthest);
        Self {
            resolution,
            least_commitment: [8, 15, 24][attempt as usize % 3],
            retreat,
            trouble,
            detour: (attempt > 1).then_some(detour),
        }
    }

    /// Ticks to fly from `now` before the route is found again. They are fewer near the trouble.
    pub fn commitment(&self, now: Tick) -> usize {
        (self.trouble.saturating_sub(now) as usize / 6).clamp(self.least_commitment, 40)
    }

    /// Ticks to look ahead from `now`.
    pub fn sight(&self, now: Tick) -> usize {
        (self.trouble.saturating_sub(now) as usize + 50).clamp(100, FARTHEST_SIGHT)
    }

    pub fn goal(&self, game: &Game, ambition: Ambition) -> Goal {
        let Some(Detour { center, swing, phase, turn_per_tick }) = self.detour else {
            return Goal::with_ambition(game, ambition);
        };
        let (sin, cos) = libm::sincosf(phase + turn_per_tick * game.tick() as f32);
        let bounds = Vec2::from(game.level().ship_bounds());
        let x = center.x * (1.0 - swing.x) + swing.x * sin;
        let y = center.y * (1.0 - swing.y) + swing.y * cos;
        // A ship that left the clear water would only drown, so there a detour changes no more than its height.
        let place = Goal::in_a_sea(game, 0.7 * y).unwrap_or(Vec2::new(x, y) * bounds);
        Goal { place, target: None, seeks_grazes: false }
    }
}
