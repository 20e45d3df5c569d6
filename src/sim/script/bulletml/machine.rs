//! A thread while it runs, and how it works out numbers, parameters, directions and speeds.

use crate::level::bulletml::{Amount, Basis, Call, Pattern};
use crate::level::expr::{Formula, Runtime, ThreadValue};
use crate::level::limits;
use crate::level::program::Emitter;
use crate::math::{Point, Ramp, Tick, normalized};
use crate::sim::script::budget::Budget;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Fallible, ScriptRuntime};
use crate::sim::script::inputs::Inputs;
use crate::sim::script::state::{Parameters, Scripts, Thread};
use crate::sim::world::Events;
use crate::sim::world::bullets::SpawnQueues;
use crate::sim::world::steering::Trajectory;

pub const DEFAULT_SPEED: f64 = 1.0;

pub struct Machine<'m> {
    pub thread: &'m mut Thread,
    pub inputs: Inputs<'m>,
    pub budget: &'m mut Budget,
    /// `None` for a thread that cannot reach a `<fire>`.
    pub outputs: Option<Outputs<'m>>,
    pub emitter: &'m Emitter,
    pub pattern: &'m Pattern,
    /// These two are of the bullet or root that the thread moves and fires from.
    pub position: Point,
    pub trajectory: &'m mut Trajectory,
}

/// What firing changes.
pub struct Outputs<'m> {
    pub queues: &'m mut SpawnQueues,
    pub scripts: &'m mut Scripts,
    pub events: &'m mut Events,
}

/// The run, as the expressions of a thread see it.
struct ThreadRuntime<'a> {
    script: ScriptRuntime<'a>,
    heading: &'a Ramp,
    tick: Tick,
    round: u32,
}

impl Runtime for ThreadRuntime<'_> {
    fn level_var(&self, _: u8) -> f64 {
        unreachable!("BulletML cannot name a level's vars")
    }

    #[inline]
    fn draw(&mut self) -> f64 {
        self.script.draw()
    }

    fn rank(&self) -> f64 {
        self.script.rank()
    }

    fn difficulty(&self) -> usize {
        self.script.difficulty()
    }

    fn thread_value(&self, value: ThreadValue) -> f64 {
        match value {
            ThreadValue::Direction => normalized(self.heading.at(self.tick)),
            ThreadValue::LoopIndex => self.round.into(),
        }
    }
}

impl<'m> Machine<'m> {
    #[inline(always)]
    pub fn new(
        thread: &'m mut Thread,
        inputs: Inputs<'m>,
        budget: &'m mut Budget,
        position: Point,
        trajectory: &'m mut Trajectory,
    ) -> Self {
        let (program, source) = (inputs.program(), &thread.source);
        let (emitter, pattern) =
            (&program.emitters[source.emitter as usize], &program.patterns[source.pattern as usize]);
        Self { thread, inputs, budget, outputs: None, emitter, pattern, position, trajectory }
    }

    /// One that can fire.
    #[inline(always)]
    pub fn in_context(
        thread: &'m mut Thread,
        context: &'m mut Context,
        position: Point,
        trajectory: &'m mut Trajectory,
    ) -> Self {
        let Context { inputs, queues, scripts, budget, events } = context;
        Self {
            outputs: Some(Outputs { queues, scripts, events }),
            ..Self::new(thread, *inputs, budget, position, trajectory)
        }
    }

    /// Its work is added up here, and held to the limit after the command.
    #[inline(always)]
    pub fn eval(&mut self, formula: &Formula, parameters: &Parameters) -> Fallible<f64> {
        self.budget.add_work(formula.terms.into());
        let Thread { random, stack, .. } = &mut *self.thread;
        let (script, heading) = (self.inputs.runtime(random), &self.trajectory.heading);
        formula.eval(
            stack.get(parameters),
            &mut ThreadRuntime { script, heading, tick: self.inputs.tick, round: stack.round },
        )
    }

    /// Whole turns are taken out of a value that is so large that a direction would lose its precision.
    #[inline(always)]
    pub fn degrees(&mut self, formula: &Formula, parameters: &Parameters) -> Fallible<f64> {
        let degrees = self.eval(formula, parameters)?;
        Ok(if degrees.abs() > limits::TURN { libm::fmod(degrees, 360.0) } else { degrees })
    }

    /// For a speed or an acceleration. It may pass the limit on speed, which holds only for the move that is made.
    #[inline(always)]
    pub fn rate(&mut self, formula: &Formula, parameters: &Parameters) -> Fallible<f64> {
        /// Sums and products of such values stay finite.
        const LARGEST: f64 = 1e9;
        Ok(self.eval(formula, parameters)?.clamp(-LARGEST, LARGEST))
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

    #[inline(always)]
    pub fn direction(&mut self, amount: &Amount, parameters: &Parameters) -> Fallible<f64> {
        let value = self.degrees(&amount.value, parameters)?;
        let direction = match amount.basis {
            Basis::Aim => self.aim() + value,
            Basis::Absolute if self.pattern.is_horizontal => value - 90.0,
            Basis::Absolute => value,
            Basis::Relative => self.trajectory.heading.at(self.inputs.tick) + value,
            Basis::Sequence => self.thread.last_direction.map_or_else(|| self.aim(), |last| last + value),
        };
        Ok(*self.thread.last_direction.insert(within_one_turn(direction)))
    }

    #[inline(always)]
    pub fn speed(&mut self, amount: &Amount, parameters: &Parameters) -> Fallible<f64> {
        let value = self.rate(&amount.value, parameters)?;
        let speed = match amount.basis {
            Basis::Aim | Basis::Absolute => value,
            Basis::Relative => self.trajectory.speed_at(self.inputs.tick) + value,
            Basis::Sequence => self.thread.last_speed.map_or(DEFAULT_SPEED, |last| last + value),
        };
        Ok(*self.thread.last_speed.insert(speed))
    }

    /// Unlike a level's `aim`, it is 0 at no distance.
    pub fn aim(&self) -> f64 {
        let away = self.inputs.aim_at_ship(self.position);
        if away == Point::ZERO { 0.0 } else { away.angle() }
    }
}

/// From 0 to 360, both included: which end a direction is at decides the way of a half turn from it.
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
