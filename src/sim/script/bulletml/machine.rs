//! A thread while it runs, and how it works out numbers, parameters, directions and speeds.

use super::stack::{Parameters, Stack};
use crate::level::bulletml::{Amount, Basis, Call, Pattern};
use crate::level::expr::{Bindings, Formula, LaneSet, LevelValues, ThreadValue};
use crate::level::limits;
use crate::level::program::{Firing, Program};
use crate::math::{Point, Ramp, normalized};
use crate::sim::script::context::Context;
use crate::sim::script::env::Fallible;
use crate::sim::script::globals::Globals;
use crate::sim::world::components::Tag;
use crate::sim::world::random::Generator;
use crate::sim::world::thread::{Gun, Motion, Thread};

pub const DEFAULT_SPEED: f64 = 1.0;

/// These index a [`Motion`].
pub const HEADING: usize = 0;
pub const SPEED: usize = 1;
pub const ACCEL: [usize; 2] = [2, 3];

pub struct Machine<'m, 'c> {
    pub context: &'m mut Context<'c>,
    pub pattern: &'c Pattern,
    pub thread: &'m mut Thread,
    pub stack: Stack<'m>,
    /// A thread has these two only if it may draw, or fire.
    pub generator: Option<&'m mut Generator>,
    pub gun: Option<&'m mut Gun>,
    /// The bullet or root is here, and moves so in this tick. No command changes either before the next.
    pub position: Point,
    pub motion: Motion<f64>,
    pub tag: Tag,
    /// The commands have started these ramps.
    pub ramps: Motion<Option<Ramp>>,
}

#[inline(always)]
pub fn pattern_of(program: &Program, emitter: usize) -> &Pattern {
    let Firing::BulletMl(pattern) = program.emitters[emitter].firing else {
        unreachable!("only BulletML has threads")
    };
    &program.patterns[pattern]
}

struct ThreadNames<'a> {
    globals: &'a Globals,
    generator: Option<&'a mut Generator>,
    parameters: &'a [f64],
    heading: f64,
    round: u32,
}

impl Bindings<1> for ThreadNames<'_> {
    fn level_values(&self) -> &LevelValues {
        &self.globals.level_values
    }

    fn slot(&self, _: usize) -> [f64; 1] {
        unreachable!("BulletML cannot read a level's names")
    }

    #[inline(always)]
    fn draw(&mut self, _: LaneSet) -> [f64; 1] {
        [self.globals.draw(self.generator.as_mut().expect("a thread that can draw has a generator"))]
    }

    fn thread_value(&self, value: ThreadValue) -> f64 {
        match value {
            ThreadValue::Parameter(number) => self.parameters.get(number as usize).copied().unwrap_or(1.0),
            ThreadValue::Direction => normalized(self.heading),
            ThreadValue::LoopIndex => self.round.into(),
        }
    }
}

impl Machine<'_, '_> {
    /// The formula's work is added up here, and held to the limit after the command.
    #[inline(always)]
    pub fn eval(&mut self, formula: &Formula, parameters: &Parameters) -> Fallible<f64> {
        self.context.budget.add_work(formula.terms.into());
        if let Some(constant) = formula.constant() {
            return Ok(constant);
        }
        let names = &mut ThreadNames {
            globals: self.context.globals,
            generator: self.generator.as_deref_mut(),
            parameters: &self.stack.values[parameters.clone()],
            heading: self.motion[HEADING],
            round: self.stack.round,
        };
        formula.eval(names, LaneSet::ONE).map(|[value]| value)
    }

    /// Whole turns are taken out of a value that is so large that a direction would lose its precision.
    #[inline(always)]
    pub fn degrees(&mut self, formula: &Formula, parameters: &Parameters) -> Fallible<f64> {
        let degrees = self.eval(formula, parameters)?;
        Ok(if degrees.abs() > limits::TURN { libm::fmod(degrees, 360.0) } else { degrees })
    }

    /// Evaluates a speed or an acceleration. It may pass the limit on speed, which holds only for the move that is made.
    #[inline(always)]
    pub fn rate(&mut self, formula: &Formula, parameters: &Parameters) -> Fallible<f64> {
        /// Sums and products of such values stay finite.
        const LARGEST: f64 = 1e9;
        Ok(self.eval(formula, parameters)?.clamp(-LARGEST, LARGEST))
    }

    /// Returns the parameters inside `call`. A reference's are put on top of the stack's values.
    pub fn parameters_in(&mut self, call: &Call, around: Parameters) -> Fallible<Parameters> {
        let Some(formulas) = &call.parameters else { return Ok(around) };
        let start = self.stack.values.len();
        if !formulas.is_empty() {
            self.stack.values.push(0.0);
        }
        for formula in formulas {
            let value = self.eval(formula, &around)?;
            self.stack.values.push(value);
        }
        Ok(start..self.stack.values.len())
    }

    #[inline(always)]
    pub fn direction(&mut self, amount: &Amount, parameters: &Parameters) -> Fallible<f64> {
        let value = self.degrees(&amount.value, parameters)?;
        let direction = within_one_turn(match amount.basis {
            Basis::Aim => self.aim() + value,
            Basis::Absolute if self.pattern.is_horizontal => value - 90.0,
            Basis::Absolute => value,
            Basis::Relative => self.motion[HEADING] + value,
            Basis::Sequence => self.gun().last_direction.map_or_else(|| self.aim(), |last| last + value),
        });
        self.gun.iter_mut().for_each(|gun| gun.last_direction = Some(direction));
        Ok(direction)
    }

    #[inline(always)]
    pub fn speed(&mut self, amount: &Amount, parameters: &Parameters) -> Fallible<f64> {
        let value = self.rate(&amount.value, parameters)?;
        let speed = match amount.basis {
            Basis::Aim | Basis::Absolute => value,
            Basis::Relative => self.motion[SPEED] + value,
            Basis::Sequence => self.gun().last_speed.map_or(DEFAULT_SPEED, |last| last + value),
        };
        self.gun.iter_mut().for_each(|gun| gun.last_speed = Some(speed));
        Ok(speed)
    }

    /// Only a `<fire>` may ask for this.
    pub fn gun(&mut self) -> &mut Gun {
        self.gun.as_mut().expect("a thread that can fire has a gun")
    }

    /// Unlike a level's `aim`, this is 0 at no distance.
    pub fn aim(&self) -> f64 {
        self.context.note_aim();
        let away = self.context.target_of(self.tag) - self.position;
        if away == Point::ZERO { 0.0 } else { away.angle() }
    }
}

/// The result is from 0 to 360, both included: which end a direction is at decides the way of a half turn from it.
#[inline(always)]
fn within_one_turn(degrees: f64) -> f64 {
    if degrees > 360.0 {
        degrees - 360.0 * ((degrees - 360.0) / 360.0).ceil()
    } else if degrees < 0.0 {
        degrees + 360.0 * (-degrees / 360.0).ceil()
    } else {
        degrees
    }
}
