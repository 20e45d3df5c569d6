//! A thread while it runs, and how it works out numbers, parameters, directions and speeds.

use crate::level::bulletml::{Amount, Basis, Call, Pattern};
use crate::level::expr::Formula;
use crate::level::program::Emitter;
use crate::math::Point;
use crate::sim::script::context::Context;
use crate::sim::script::env::Fallible;
use crate::sim::script::state::{Parameters, Thread};
use crate::sim::world::components::Trajectory;

pub const DEFAULT_SPEED: f64 = 1.0;

pub struct Machine<'m, 'c> {
    pub thread: &'m mut Thread,
    pub context: &'m mut Context<'c>,
    pub emitter: &'c Emitter,
    pub pattern: &'c Pattern,
    /// These two are of the bullet or root that the thread moves and fires from.
    pub position: Point,
    pub trajectory: &'m mut Trajectory,
}

impl<'m, 'c> Machine<'m, 'c> {
    pub fn new(
        thread: &'m mut Thread,
        context: &'m mut Context<'c>,
        position: Point,
        trajectory: &'m mut Trajectory,
    ) -> Self {
        let (program, source) = (context.program(), thread.source);
        let (emitter, pattern) =
            (&program.emitters[source.emitter as usize], &program.patterns[source.pattern as usize]);
        Self { thread, context, emitter, pattern, position, trajectory }
    }

    /// Its work is added up here, and held to the limit after the command.
    #[inline]
    pub fn eval(&mut self, formula: &Formula, parameters: &Parameters) -> Fallible<f64> {
        self.context.budget.add_work(formula.terms.into());
        formula.eval(self.thread.stack.get(parameters), &mut self.context.runtime(&mut self.thread.random))
    }

    /// The parameters inside `call`. A reference's are put on top of the stack's values.
    pub fn parameters_in(&mut self, call: &Call, around: Parameters) -> Fallible<Parameters> {
        let Some(formulas) = &call.parameters else { return Ok(around) };
        let start = self.thread.stack.values.len() as u32;
        self.thread.stack.values.extend(formulas.first().map(|_| 0.0));
        for formula in formulas {
            let value = self.eval(formula, &around)?;
            self.thread.stack.values.push(value);
        }
        Ok(start..self.thread.stack.values.len() as u32)
    }

    pub fn direction(&mut self, amount: &Amount, parameters: &Parameters) -> Fallible<f64> {
        let value = self.eval(&amount.value, parameters)?;
        let direction = match amount.basis {
            Basis::Aim => self.aim() + value,
            Basis::Absolute if self.pattern.is_horizontal => value - 90.0,
            Basis::Absolute => value,
            Basis::Relative => self.trajectory.heading.at(self.context.tick) + value,
            Basis::Sequence => self.thread.last_direction.map_or_else(|| self.aim(), |last| last + value),
        };
        Ok(*self.thread.last_direction.insert(within_one_turn(direction)))
    }

    pub fn speed(&mut self, amount: &Amount, parameters: &Parameters) -> Fallible<f64> {
        let value = self.eval(&amount.value, parameters)?;
        let speed = match amount.basis {
            Basis::Aim | Basis::Absolute => value,
            Basis::Relative => self.trajectory.speed_at(self.context.tick) + value,
            Basis::Sequence => self.thread.last_speed.map_or(DEFAULT_SPEED, |last| last + value),
        };
        Ok(*self.thread.last_speed.insert(amount.value.checked(speed)?))
    }

    /// Unlike a level's `aim`, it is 0 at no distance.
    pub fn aim(&self) -> f64 {
        let away = self.context.aim_at_ship(self.position);
        if away == Point::ZERO { 0.0 } else { away.angle() }
    }
}

/// From 0 to 360, both included: which end a direction is at decides the way of a half turn from it.
fn within_one_turn(degrees: f64) -> f64 {
    if degrees > 360.0 {
        degrees - 360.0 * ((degrees - 360.0) / 360.0).ceil()
    } else if degrees < 0.0 {
        degrees + 360.0 * (-degrees / 360.0).ceil()
    } else {
        degrees
    }
}
