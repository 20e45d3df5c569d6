//! Random streams. Whatever draws has its own, so that the order in which things run changes no draw.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};

use super::Setup;
use crate::level::expr::Chance;

/// Names a stream by its ancestry: the run's seed, then one number for each generation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Key(pub u64);

impl Key {
    pub fn child(self, number: u64) -> Self {
        Self(mix(self.0, number))
    }
}

/// Folds `value` into `state`, so that each bit of either reaches every bit of the result.
#[inline(always)]
pub fn mix(state: u64, value: u64) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let stir = |bits: u64| (bits ^ bits >> 32).wrapping_mul(GOLDEN);
    let stirred = stir(stir(state.wrapping_add(1).wrapping_mul(GOLDEN) ^ value));
    stirred ^ stirred >> 29
}

#[derive(Clone, Debug, Default)]
pub struct Stream {
    pub key: Key,
    /// Seeded at the first draw, which most bullets never make.
    generator: Option<Xoshiro128PlusPlus>,
}

impl Stream {
    pub fn new(key: Key) -> Self {
        Self { key, generator: None }
    }

    /// Starts drawing afresh from the sequence that has this number, whatever has been drawn so far.
    pub fn switch_to(&mut self, sequence: u64) {
        self.generator = Some(Xoshiro128PlusPlus::seed_from_u64(!self.key.child(sequence).0));
    }

    /// Not `rand`'s own conversion to a float, which may change between its versions.
    #[inline(always)]
    fn draw(&mut self) -> f64 {
        let generator = self.generator.get_or_insert_with(|| Xoshiro128PlusPlus::seed_from_u64(self.key.0));
        f64::from(generator.next_u32()) / (1u64 << 32) as f64
    }
}

/// What is the same for every expression of a run.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    rank: f64,
    difficulty: usize,
    fixed_draw: Option<f64>,
}

impl Odds {
    pub fn of(setup: &Setup) -> Self {
        let difficulty = setup.difficulty as usize;
        Self { rank: setup.rank.unwrap_or(difficulty as f64 / 3.0), difficulty, fixed_draw: setup.fixed_draw }
    }
}

pub struct Dice<'a> {
    pub stream: &'a mut Stream,
    pub odds: Odds,
}

impl Chance for Dice<'_> {
    #[inline]
    fn draw(&mut self) -> f64 {
        self.odds.fixed_draw.unwrap_or_else(|| self.stream.draw())
    }

    fn rank(&self) -> f64 {
        self.odds.rank
    }

    fn difficulty(&self) -> usize {
        self.odds.difficulty
    }
}
