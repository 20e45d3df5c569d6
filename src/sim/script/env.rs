//! What a level's expressions are evaluated in: the values of their names, and a stream of random numbers.

use super::globals::Globals;
use crate::level::Problem;
use crate::level::expr::{Bindings, Formula, LaneSet, LevelValues, each_lane};
use crate::level::program::Definition;
use crate::level::slot::{self, EMPTY_SCOPE, Scope};
use crate::math::{Point, nearest_whole};
use crate::sim::world::components::Tag;
use crate::sim::world::random::RandomStream;
use crate::sim::world::{Arguments, NO_ARGUMENTS};

/// The result of running a part of a level. A problem is boxed, to keep the usual result in registers.
pub type Fallible<T = ()> = Result<T, Box<Problem>>;

/// An evaluator gives the values of keys for some of `N` lanes.
pub trait Evaluator<const N: usize>: Bindings<N> + Sized {
    fn globals(&self) -> &Globals;

    fn lanes(&self) -> LaneSet;

    #[inline(always)]
    fn values(&mut self, formula: &Formula) -> Fallible<[f64; N]> {
        if formula.reads & slot::PLAYER != 0 {
            self.globals().note_aim();
        }
        formula.eval(self, self.lanes())
    }

    #[inline(always)]
    fn optional_values(&mut self, formula: &Option<Formula>) -> Fallible<Option<[f64; N]>> {
        match formula {
            Some(formula) => self.values(formula).map(Some),
            None => Ok(None),
        }
    }

    /// Evaluates a count or a time.
    #[inline(always)]
    fn wholes(&mut self, formula: &Formula) -> Fallible<[u32; N]> {
        if let Some(constant) = formula.constant() {
            return Ok([nearest_whole(constant); N]);
        }
        let values = self.values(formula)?;
        Ok(each_lane(|lane| nearest_whole(values[lane])))
    }

    #[inline(always)]
    fn optional_wholes(&mut self, formula: &Option<Formula>) -> Fallible<Option<[u32; N]>> {
        match formula {
            Some(formula) => self.wholes(formula).map(Some),
            None => Ok(None),
        }
    }
}

/// What carries an emitter, as it is before this tick's move.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    pub position: Point,
    pub heading: f64,
    /// The host has this share of its health left.
    pub health: f64,
    /// This is the serial number of the unit that the host is, or that fired it.
    pub owner: Option<u64>,
    pub tag: Tag,
}

impl Host {
    /// Makes one that cannot be hurt, and belongs to no unit.
    #[inline(always)]
    pub fn new(position: Point, heading: f64) -> Self {
        Self { position, heading, health: 1.0, owner: None, tag: 0 }
    }
}

/// Evaluates the keys of one emitter, unit or spawn.
pub struct Env<'a> {
    pub scope: Scope,
    pub random: &'a mut RandomStream,
    pub globals: &'a Globals,
}

impl Bindings<1> for Env<'_> {
    #[inline(always)]
    fn level_values(&self) -> &LevelValues {
        &self.globals.level_values
    }

    #[inline(always)]
    fn slot(&self, slot: usize) -> [f64; 1] {
        [self.scope[slot]]
    }

    #[inline(always)]
    fn draw(&mut self, _: LaneSet) -> [f64; 1] {
        [self.globals.draw(self.random.generator())]
    }
}

impl Evaluator<1> for Env<'_> {
    #[inline(always)]
    fn globals(&self) -> &Globals {
        self.globals
    }

    #[inline(always)]
    fn lanes(&self) -> LaneSet {
        LaneSet::ONE
    }
}

impl<'a> Env<'a> {
    /// Makes one with the names that say where things are now.
    #[inline(always)]
    pub fn new(globals: &'a Globals, random: &'a mut RandomStream, host: Host, reads: u128) -> Self {
        let mut env = Self { scope: EMPTY_SCOPE, random, globals };
        env.set_host(host, reads);
        env
    }

    /// `aim` and `distance` are dear, and are left out unless they are in `reads`.
    #[inline]
    pub fn set_host(&mut self, host: Host, reads: u128) {
        let Self { scope, globals, .. } = self;
        let target = globals.target_of(host.tag);
        scope[slot::TIME] = globals.time();
        [scope[slot::X], scope[slot::Y]] = host.position.units();
        [scope[slot::PLAYER_X], scope[slot::PLAYER_Y]] = target.units();
        scope[slot::HEADING] = host.heading;
        scope[slot::HEALTH] = host.health;
        if reads >> slot::DISTANCE & 1 == 1 {
            scope[slot::DISTANCE] = (target - host.position).length();
        }
        if reads >> slot::AIM & 1 == 1 {
            scope[slot::AIM] = (target - host.position).angle();
        }
    }

    #[inline(always)]
    pub fn eval(&mut self, formula: &Formula) -> Fallible<f64> {
        self.values(formula).map(|[value]| value)
    }

    #[inline(always)]
    pub fn optional(&mut self, formula: &Option<Formula>) -> Fallible<Option<f64>> {
        Ok(self.optional_values(formula)?.map(|[value]| value))
    }

    /// A negative radius counts as 0 in play, where levels have always been allowed one. `check` refuses it.
    pub fn hitbox(&mut self, formula: &Option<Formula>) -> Fallible<Option<f64>> {
        let Some(formula) = formula else { return Ok(None) };
        let radius = self.eval(formula)?;
        if radius < 0.0 && self.globals.setup.coverage.is_some() {
            let problem =
                Problem::new(formula.span, format!("`hitbox` comes to {radius}, and cannot be negative"));
            return Err(problem.with_help("even a hitbox of 0 hits the ship; a `carrier` does not").into());
        }
        Ok(Some(radius.max(0.0)))
    }

    /// Evaluates a count or a time.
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
        let mut arguments = NO_ARGUMENTS;
        with.iter().for_each(|name| arguments[name.slot - slot::HANDED] = self.scope[name.slot]);
        Ok(arguments)
    }

    /// Gives each of the `params` that is missing from the received `arguments` its own value.
    pub fn complete(&mut self, arguments: &mut Arguments, params: &[Definition]) -> Fallible {
        for Definition { slot, value } in params {
            if self.scope[*slot].is_nan() {
                self.scope[*slot] = self.eval(value)?;
                arguments[slot - slot::RECEIVED] = self.scope[*slot];
            }
        }
        Ok(())
    }

    pub fn receive(&mut self, arguments: &Arguments) {
        self.scope[slot::RECEIVED..slot::HANDED].copy_from_slice(arguments);
    }
}
