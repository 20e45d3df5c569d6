//! The names and the random numbers of a batch of bullets that are being fired.

use crate::level::expr::{Bindings, LANES, LaneSet, LevelValues};
use crate::level::program::Definition;
use crate::level::slot::{self, EMPTY_SCOPE};
use crate::sim::script::env::{Env, Evaluator, Fallible};
use crate::sim::script::globals::Globals;

/// A bullet of a batch may draw at most so many random numbers.
pub const MOST_DRAWS: usize = 32;

pub struct NewBulletNames<'b, 'e, const N: usize> {
    /// This has the names that all bullets of the layer share.
    pub env: &'b mut Env<'e>,
    pub lanes: LaneSet,
    /// This has a bit for each slot that has a value for each lane in `values` instead.
    varying: u128,
    values: &'b mut [[f64; N]],
    /// These numbers have been drawn ahead, and each `rand` takes the next. A batch of one draws as it goes.
    draws: &'b mut [[f64; N]],
    draws_used: usize,
}

impl<'b, 'e, const N: usize> NewBulletNames<'b, 'e, N> {
    /// What `buffer` holds does not matter.
    #[inline(always)]
    pub fn new(env: &'b mut Env<'e>, lanes: LaneSet, buffer: &'b mut Vec<f64>) -> Self {
        buffer.resize((EMPTY_SCOPE.len() + MOST_DRAWS) * LANES, 0.0);
        let (values, draws) = buffer.as_chunks_mut().0.split_at_mut(EMPTY_SCOPE.len());
        Self { env, lanes, varying: 0, values, draws, draws_used: 0 }
    }

    /// Draws so many numbers for each lane, in the order in which the bullets would draw them one after another.
    #[inline(always)]
    pub fn draw_ahead(&mut self, count: usize) {
        if N > 1 && count > 0 {
            let mut generator = self.env.random.generator().clone();
            for lane in self.lanes {
                for draws in &mut self.draws[..count] {
                    draws[lane] = self.env.globals.draw(&mut generator);
                }
            }
            *self.env.random.generator() = generator;
        }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, values: [f64; N]) {
        self.varying |= 1 << slot;
        self.values[slot] = values;
    }

    #[inline(always)]
    pub fn define(&mut self, definitions: &[Definition]) -> Fallible {
        for definition in definitions {
            let values = self.values(&definition.value)?;
            self.set(definition.slot, values);
        }
        Ok(())
    }

    /// Returns the names of one of the bullets.
    pub fn env_of(&mut self, lane: usize) -> &mut Env<'e> {
        for slot in slot::members(self.varying) {
            self.env.scope[slot] = self.values[slot][lane];
        }
        self.env
    }
}

impl<const N: usize> Bindings<N> for NewBulletNames<'_, '_, N> {
    #[inline(always)]
    fn level_values(&self) -> &LevelValues {
        self.env.level_values()
    }

    #[inline(always)]
    fn slot(&self, slot: usize) -> [f64; N] {
        if self.varying >> slot & 1 == 1 { self.values[slot] } else { [self.env.scope[slot]; N] }
    }

    #[inline(always)]
    fn draw(&mut self, lanes: LaneSet) -> [f64; N] {
        if N == 1 {
            return [self.env.draw(lanes)[0]; N];
        }
        self.draws_used += 1;
        self.draws[self.draws_used - 1]
    }
}

impl<const N: usize> Evaluator<N> for NewBulletNames<'_, '_, N> {
    #[inline(always)]
    fn globals(&self) -> &Globals {
        self.env.globals
    }

    #[inline(always)]
    fn lanes(&self) -> LaneSet {
        if N == 1 { LaneSet::ONE } else { self.lanes }
    }
}
