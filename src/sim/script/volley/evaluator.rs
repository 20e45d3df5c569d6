//! Evaluates an emitter's keys for one bullet, or for a batch of them. A volley is written once, for either.

use crate::level::Problem;
use crate::level::expr::{BatchScope, Formula, LANES, Lanes, Runtime};
use crate::level::program::Definition;
use crate::level::slot::{self, EMPTY_SCOPE};
use crate::sim::script::env::{Env, Fallible};
use crate::sim::world::raise;

/// Gives the values of keys for `N` bullets.
pub trait Evaluator<'e, const N: usize> {
    /// What says that a value was past its limit.
    type Error: From<Box<Problem>>;

    fn eval_all(&mut self, formula: &Formula) -> Result<[f64; N], Self::Error>;

    fn set(&mut self, slot: usize, values: [f64; N]);

    /// The scope of one of the bullets.
    fn env_of(&mut self, lane: usize) -> &mut Env<'e>;

    #[inline(always)]
    fn optional_all(&mut self, formula: &Option<Formula>) -> Result<Option<[f64; N]>, Self::Error> {
        match formula {
            Some(formula) => self.eval_all(formula).map(Some),
            None => Ok(None),
        }
    }

    #[inline(always)]
    fn define_all(&mut self, definitions: &[Definition]) -> Result<(), Self::Error> {
        for definition in definitions {
            let values = self.eval_all(&definition.value)?;
            self.set(definition.slot, values);
        }
        Ok(())
    }
}

impl<'e> Evaluator<'e, 1> for Env<'e> {
    type Error = Box<Problem>;

    #[inline(always)]
    fn eval_all(&mut self, formula: &Formula) -> Fallible<[f64; 1]> {
        self.eval(formula).map(|value| [value])
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, [value]: [f64; 1]) {
        self.scope[slot] = value;
    }

    #[inline(always)]
    fn env_of(&mut self, _: usize) -> &mut Self {
        self
    }
}

/// The most random numbers that a bullet of a batch may draw.
pub const MOST_DRAWS: usize = 16;

pub struct Batch<'b, 'e> {
    pub env: &'b mut Env<'e>,
    /// A bit for each slot that has been set.
    varying: u128,
    columns: [Lanes; EMPTY_SCOPE.len()],
    draws: [Lanes; MOST_DRAWS],
    draws_used: usize,
}

/// Some bullet of a batch has a problem. Evaluating them one at a time finds the first, if it is fired at all.
pub struct BatchFailed;

impl From<Box<Problem>> for BatchFailed {
    fn from(_: Box<Problem>) -> Self {
        Self
    }
}

impl<'b, 'e> Batch<'b, 'e> {
    #[inline(always)]
    pub fn new(env: &'b mut Env<'e>) -> Self {
        Self { env, varying: 0, columns: [[0.0; _]; _], draws: [[0.0; _]; _], draws_used: 0 }
    }

    /// Draws for the next bullets, in the order in which they would draw one after another.
    /// The lanes that are left over repeat the last bullet's numbers.
    #[inline(always)]
    pub fn draw_ahead(&mut self, bullets: usize, draws_per_bullet: usize) {
        self.draws_used = 0;
        let all = &mut self.draws[..draws_per_bullet];
        for lane in 0..bullets {
            all.iter_mut().for_each(|draws| draws[lane] = self.env.runtime.draw());
        }
        for lane in bullets..LANES {
            all.iter_mut().for_each(|draws| draws[lane] = draws[lane - 1]);
        }
    }
}

impl<'e> Evaluator<'e, LANES> for Batch<'_, 'e> {
    type Error = BatchFailed;

    #[inline(always)]
    fn eval_all(&mut self, formula: &Formula) -> Result<Lanes, BatchFailed> {
        let Env { scope, runtime, has_aimed } = &*self.env;
        if formula.reads & slot::PLAYER != 0 {
            raise(has_aimed);
        }
        let scope = &mut BatchScope {
            shared: scope,
            varying: self.varying,
            columns: &self.columns,
            draws: &self.draws[self.draws_used..],
            level_vars: runtime.constants.level_vars,
            rank: runtime.rank(),
            difficulty: runtime.difficulty(),
        };
        let values = formula.eval_batch(scope);
        self.draws_used = MOST_DRAWS - scope.draws.len();
        values.ok_or(BatchFailed)
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, values: Lanes) {
        self.varying |= 1 << slot;
        self.columns[slot] = values;
    }

    #[inline(always)]
    fn env_of(&mut self, lane: usize) -> &mut Env<'e> {
        for slot in slot::members(self.varying) {
            self.env.scope[slot] = self.columns[slot][lane];
        }
        self.env
    }
}
