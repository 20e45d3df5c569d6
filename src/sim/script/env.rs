//! What a level's expressions are evaluated in: the values of their names, and a stream of random numbers.

use std::sync::atomic::AtomicBool;

use crate::level::Problem;
use crate::level::expr::{Formula, Runtime};
use crate::level::program::Definition;
use crate::level::slot::{self, Scope};
use crate::math::{Point, nearest_whole};
use crate::sim::world::random::RandomStream;
use crate::sim::world::{Setup, raise};

/// The result of running a part of a level. A problem is boxed, to keep the usual result in registers.
pub type Fallible<T = ()> = Result<T, Box<Problem>>;

/// The values of a `with` table.
pub type Arguments = [f64; slot::HANDED - slot::RECEIVED];

/// What carries an emitter, as it is before this tick's move.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    pub position: Point,
    pub heading: f64,
    /// The share that is left.
    pub health: f64,
    /// The serial number of the unit that it is, or that fired it.
    pub owner: Option<u64>,
}

impl Host {
    /// One that cannot be hurt, and belongs to no unit.
    #[inline(always)]
    pub fn new(position: Point, heading: f64) -> Self {
        Self { position, heading, health: 1.0, owner: None }
    }
}

/// What is the same for every expression of a run.
#[derive(Clone, Copy, Debug)]
pub struct RunConstants<'a> {
    pub level_vars: &'a [f64],
    rank: f64,
    difficulty: usize,
    fixed_draw: Option<f64>,
}

impl<'a> RunConstants<'a> {
    pub fn of(setup: &Setup, level_vars: &'a [f64]) -> Self {
        let difficulty = setup.difficulty as usize;
        Self {
            level_vars,
            rank: setup.rank.unwrap_or(difficulty as f64 / 3.0),
            difficulty,
            fixed_draw: setup.fixed_draw,
        }
    }
}

/// The run, as the expressions of one script see it.
pub struct ScriptRuntime<'a> {
    pub random: &'a mut RandomStream,
    pub constants: RunConstants<'a>,
}

impl Runtime for ScriptRuntime<'_> {
    #[inline]
    fn draw(&mut self) -> f64 {
        self.constants.fixed_draw.unwrap_or_else(|| self.random.draw())
    }

    fn rank(&self) -> f64 {
        self.constants.rank
    }

    fn level_var(&self, slot: u8) -> f64 {
        self.constants.level_vars[usize::from(slot)]
    }

    fn difficulty(&self) -> usize {
        self.constants.difficulty
    }
}

pub struct Env<'a> {
    pub scope: Scope,
    pub runtime: ScriptRuntime<'a>,
    /// It is set when an expression reads where the ship is.
    pub has_aimed: &'a AtomicBool,
}

impl Env<'_> {
    #[inline(always)]
    pub fn eval(&mut self, formula: &Formula) -> Fallible<f64> {
        if formula.reads & slot::PLAYER != 0 {
            raise(self.has_aimed);
        }
        formula.eval(&self.scope, &mut self.runtime)
    }

    #[inline(always)]
    pub fn optional(&mut self, formula: &Option<Formula>) -> Fallible<Option<f64>> {
        match formula {
            Some(formula) => self.eval(formula).map(Some),
            None => Ok(None),
        }
    }

    /// A negative radius counts as 0 in play, where levels have always been allowed one. `check` refuses it.
    pub fn hitbox(&mut self, formula: &Option<Formula>, setup: &Setup) -> Fallible<Option<f64>> {
        let Some(formula) = formula else { return Ok(None) };
        let radius = self.eval(formula)?;
        if radius < 0.0 && setup.coverage.is_some() {
            let problem =
                Problem::new(formula.span, format!("`hitbox` comes to {radius}, and cannot be negative"));
            return Err(problem.with_help("even a hitbox of 0 hits the ship; a `carrier` does not").into());
        }
        Ok(Some(radius.max(0.0)))
    }

    /// For a count or a time.
    pub fn whole(&mut self, formula: &Formula) -> Fallible<u32> {
        self.eval(formula).map(nearest_whole)
    }

    #[inline(always)]
    pub fn optional_whole(&mut self, formula: &Option<Formula>) -> Fallible<Option<u32>> {
        Ok(self.optional(formula)?.map(nearest_whole))
    }

    pub fn point(&mut self, [x, y]: &[Formula; 2]) -> Fallible<Point> {
        Ok(Point::new(self.eval(x)?, self.eval(y)?))
    }

    #[inline(always)]
    pub fn define(&mut self, definitions: &[Definition]) -> Fallible {
        for definition in definitions {
            self.scope[definition.slot] = self.eval(&definition.value)?;
        }
        Ok(())
    }

    /// Evaluates a `with` table.
    pub fn arguments(&mut self, with: &[Definition]) -> Fallible<Arguments> {
        self.define(with)?;
        Ok(std::array::from_fn(|index| self.scope[slot::HANDED + index]))
    }

    pub fn receive(&mut self, arguments: &Arguments) {
        self.scope[slot::RECEIVED..slot::HANDED].copy_from_slice(arguments);
    }
}
