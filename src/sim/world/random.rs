//! Random streams. Whatever draws has its own, so that the order in which things run changes no draw.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// The seed of one stream. It comes from the run's seed, mixed with one number for each ancestor of the stream.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// Children of the run's seed, whose other children are numbered by the level's spawns.
    pub const LEVEL_VARS: u64 = u64::MAX;
    pub const CURRENTS: u64 = u64::MAX - 1;
    pub const STATE: u64 = u64::MAX - 2;
    pub const TRIGGERS: u64 = u64::MAX - 3;
    pub const HARMLESS: u64 = u64::MAX - 4;
    pub const SPAWN_CONDITIONS: u64 = u64::MAX - 5;
    pub const WATER: u64 = u64::MAX - 6;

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

/// A stream that is kept without its seed, in half the space, and so can have no children.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Generator(Xoshiro128PlusPlus);

impl Generator {
    #[inline]
    pub fn new(seed: Seed) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed.0))
    }

    pub fn skip(&mut self, draws: usize) {
        let mut state = self.0.clone();
        (0..draws).for_each(|_| _ = state.next_u32());
        self.0 = state;
    }

    /// Draws from [0, 1). This avoids `rand`'s own conversion to a float, which may change between its versions.
    #[inline(always)]
    pub fn draw(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1u64 << 32) as f64
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self::new(Seed::default())
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RandomStream {
    pub seed: Seed,
    /// The generator is seeded at the first draw, which most streams never make.
    generator: Option<Generator>,
}

impl RandomStream {
    pub fn new(seed: Seed) -> Self {
        Self { seed, generator: None }
    }

    /// Starts drawing afresh from the sequence that has this number, whatever has been drawn so far.
    pub fn switch_to(&mut self, sequence: u64) {
        self.generator = Some(Generator::new(Seed(!self.seed.child(sequence).0)));
    }

    #[inline(always)]
    pub fn generator(&mut self) -> &mut Generator {
        self.generator.get_or_insert_with(|| Generator::new(self.seed))
    }
}
