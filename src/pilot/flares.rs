//! When a pilot that plays for score spends its lantern.

use super::forecast::steer;
use super::goal::Goal;
use crate::math::Tick;
use crate::sim::Game;

/// The bullets are counted once in so many ticks. The ring has got among them by the next count.
const STRIDE: Tick = 30;
/// It looks ahead for as long as the lantern takes to refill, within these bounds.
const SIGHT: [Tick; 2] = [120, 1_200];
/// It takes the first catch that has this share of the largest in sight.
const GOOD_ENOUGH: f32 = 0.7;
const FEWEST_BULLETS: usize = 60;

#[derive(Clone, Copy, Debug, Default)]
pub struct FlarePlan {
    /// It holds the lantern until this tick, and then flares if it finds half of these bullets.
    until: Tick,
    expected: Option<usize>,
}

impl FlarePlan {
    /// Call it before each tick.
    pub fn is_due(&mut self, game: &Game) -> bool {
        if !game.stock().is_flare_ready(game.level().rules()) || game.tick() < self.until {
            return false;
        }
        if self.expected.take().is_some_and(|expected| game.bullet_count() >= expected / 2) {
            return true;
        }
        let counts = counts_ahead(game);
        let wanted =
            FEWEST_BULLETS.max((GOOD_ENOUGH * counts.iter().copied().max().unwrap_or(0) as f32) as usize);
        let strides = counts.iter().position(|&count| count >= wanted);
        self.until = game.tick() + STRIDE * strides.unwrap_or(counts.len() / 2) as Tick;
        self.expected = strides.filter(|&strides| strides > 0).map(|strides| counts[strides]);
        strides == Some(0)
    }
}

/// A ghost flies on, firing at what the pilot would, so that a phase ends when it really will.
fn counts_ahead(game: &Game) -> Vec<usize> {
    let mut ghost = game.clone();
    ghost.setup_mut().is_ghost = true;
    let strides = game.level().rules().glow.refill_ticks.clamp(SIGHT[0], SIGHT[1]) / STRIDE;
    let count = |_| {
        let place = Goal::of(&ghost).place;
        // A level that fails stands still, and the real game reports it.
        (0..STRIDE).for_each(|_| _ = ghost.step(steer(&ghost, place)));
        ghost.bullet_count()
    };
    (0..strides).map(count).collect()
}
