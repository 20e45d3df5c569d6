//! One thread of commands, with its clock and what it remembers.

use super::pattern_of;
use super::stack::{ENTRIES_A_WEIGHT, Parameters, Stack};
use crate::level::bulletml::{Amount, Basis, Call, Command, Pattern};
use crate::level::expr::Formula;
use crate::level::program::Origin;
use crate::level::{Problem, limits};
use crate::math::{Ease, Point, Ramp, Tick};
use crate::sim::Fallible;
use crate::sim::components::Course;
use crate::sim::random::{Dice, Key, Stream};
use crate::sim::script::kit::Kit;
use crate::sim::script::{Context, past_limit};

/// Unfinished actions and their parameters, in one thread.
const STACK_LIMIT: usize = 4_096;

/// What a thread moves and fires from.
pub struct Body<'a> {
    pub position: Point,
    pub course: &'a mut Course,
    pub has_vanished: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Thread {
    /// The index of the emitter that started the pattern.
    pub emitter: usize,
    pub kit: Kit,
    pub stream: Stream,
    /// Bullets so far. It numbers their random streams.
    pub fired: u64,
    pub stack: Stack,
    /// The actions that it has still to begin, one after another.
    pub queue: Queue,
    /// The tick that its commands have reached. It lags behind after each change to the next action.
    pub clock: Tick,
    /// The last direction and speed that it worked out.
    pub remembered: [Option<f64>; 2],
    /// Across and down.
    pub accel: [Ramp; 2],
    pub extra_weight: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Queue {
    /// The index of the `<bullet>` whose actions they are, or `None` for the pattern's `top` actions.
    pub bullet: Option<u32>,
    pub actions: std::ops::Range<u32>,
}

pub fn limited_drift(drift: [f64; 2]) -> Point {
    drift.map(|part| part.clamp(-limits::SPEED, limits::SPEED)).into()
}

impl Thread {
    pub fn for_top(emitter: usize, kit: Kit, key: Key, top: usize, tick: Tick) -> Self {
        let queue = Queue { bullet: None, actions: top as u32..top as u32 + 1 };
        Self { emitter, kit, stream: Stream::new(key), queue, clock: tick, ..Self::default() }
    }

    /// The next tick after `tick` in which it has a command to run.
    pub fn resumes(&self, tick: Tick) -> Option<Tick> {
        (!self.stack.is_empty() || !self.queue.actions.is_empty()).then(|| self.clock.max(tick + 1))
    }

    pub fn drift(&self, tick: Tick) -> Point {
        limited_drift(self.accel.each_ref().map(|ramp| ramp.at(tick)))
    }

    pub fn run(&mut self, context: &mut Context, body: &mut Body) -> Fallible {
        let (pattern, origin) =
            (pattern_of(context.program, self.emitter), context.program.emitters[self.emitter].origin);
        context.spend(1, origin)?;
        if self.clock <= context.tick
            && self.stack.is_empty()
            && let Some(next) = self.queue.actions.next()
        {
            let calls =
                self.queue.bullet.map_or(&pattern.tops, |bullet| &pattern.bullets[bullet as usize].actions);
            self.call(context, pattern, &calls[next as usize], self.stack.own_parameters())?;
        }
        while self.clock <= context.tick
            && let Some((command, parameters)) = self.stack.fetch(pattern)
        {
            self.obey(context, pattern, body, command, parameters)?;
            context.work += 1;
            if context.work > context.rules.limits.work || self.stack.size() > STACK_LIMIT {
                return Err(self.runaway(pattern, context.rules.limits.work));
            }
        }
        let gained = (self.stack.size() / ENTRIES_A_WEIGHT).saturating_sub(self.extra_weight);
        self.extra_weight += gained;
        context.scripts.extra_weight += gained;
        context.check_counts(origin)
    }

    /// Blames the action that is running.
    #[cold]
    fn runaway(&self, pattern: &Pattern, work_limit: u64) -> Box<Problem> {
        let Origin { name, span } =
            self.stack.action().map_or(&pattern.root, |action| &pattern.actions[action].place);
        let (limit, what, help) = if self.stack.size() > STACK_LIMIT {
            (STACK_LIMIT as u64, "unfinished actions and parameters", "look for an action that calls itself")
        } else {
            (work_limit, "operations in one tick", "look for a loop that never waits")
        };
        Box::new(past_limit(name, *span, limit, what).with_help(help))
    }

    fn obey(
        &mut self,
        context: &mut Context,
        pattern: &Pattern,
        body: &mut Body,
        command: &Command,
        parameters: Parameters,
    ) -> Fallible {
        let tick = context.tick;
        match command {
            Command::Wait(ticks) => {
                self.clock = self.clock.saturating_add(truncated(self.eval(context, ticks, &parameters)?))
            }
            Command::Repeat { times, body } => {
                let rounds = truncated(self.eval(context, times, &parameters)?);
                self.stack.push(pattern, *body, rounds, parameters);
            }
            Command::Action(call) => self.call(context, pattern, call, parameters)?,
            Command::Fire(call) => self.fire(context, pattern, body, call, parameters)?,
            Command::ChangeDirection { to, term } => {
                let (now, term) = (body.course.heading.at(tick), self.term(context, term, &parameters)?);
                let target = match to.basis {
                    Basis::Sequence => now + self.eval(context, &to.value, &parameters)? * term,
                    _ => now + library_turn(self.direction(context, pattern, body, to, &parameters)? - now),
                };
                body.course.heading = self.ramp(now, target, term, tick);
            }
            Command::ChangeSpeed { to, term } => {
                let (now, term) = (body.course.speed_at(tick), self.term(context, term, &parameters)?);
                let target = match to.basis {
                    Basis::Sequence => now + self.eval(context, &to.value, &parameters)? * term,
                    _ => self.speed(context, body, to, &parameters)?,
                };
                body.course.speed = self.ramp(now, target, term, tick);
            }
            Command::Accel { horizontal, vertical, term } => {
                let term = self.term(context, term, &parameters)?;
                let axes = if pattern.is_horizontal {
                    [(vertical, 1.0), (horizontal, -1.0)]
                } else {
                    [(horizontal, 1.0), (vertical, 1.0)]
                };
                for (axis, (amount, sign)) in axes.into_iter().enumerate() {
                    let Some(Amount { basis, value }) = amount else { continue };
                    let (now, value) =
                        (self.accel[axis].at(tick), sign * self.eval(context, value, &parameters)?);
                    let target = match basis {
                        Basis::Sequence => now + value * term,
                        Basis::Relative => now + value,
                        Basis::Absolute | Basis::Aim => value,
                    };
                    self.accel[axis] = self.ramp(now, target, term, tick);
                }
            }
            Command::Vanish => body.has_vanished = true,
        }
        Ok(())
    }

    /// Its work is added up here, and held to the limit after the command.
    #[inline]
    pub fn eval(
        &mut self,
        context: &mut Context,
        formula: &Formula,
        parameters: &Parameters,
    ) -> Fallible<f64> {
        context.work += u64::from(formula.terms);
        formula.eval(self.stack.get(parameters), &mut Dice { stream: &mut self.stream, odds: context.odds })
    }

    /// Whole, but not clamped at zero: a negative term still multiplies a `sequence` amount.
    fn term(&mut self, context: &mut Context, term: &Formula, parameters: &Parameters) -> Fallible<f64> {
        Ok(self.eval(context, term, parameters)?.clamp(-1e9, 1e9).trunc())
    }

    fn ramp(&self, from: f64, to: f64, term: f64, tick: Tick) -> Ramp {
        Ramp::new(from, to, self.clock, truncated(term), Ease::Linear).held_until(tick)
    }

    fn call(
        &mut self,
        context: &mut Context,
        pattern: &Pattern,
        call: &Call,
        around: Parameters,
    ) -> Fallible {
        let mut parameters = self.pass(context, call, around)?;
        if call.parameters.is_some() {
            parameters = self.stack.keep_from(parameters.start as usize);
        }
        self.stack.push(pattern, call.target, 1, parameters);
        Ok(())
    }

    /// The parameters inside `call`. A reference's are put on top of the stack's values.
    pub fn pass(&mut self, context: &mut Context, call: &Call, around: Parameters) -> Fallible<Parameters> {
        let Some(formulas) = &call.parameters else { return Ok(around) };
        let start = self.stack.values.len() as u32;
        self.stack.values.extend(formulas.first().map(|_| 0.0));
        for formula in formulas {
            let value = self.eval(context, formula, &around)?;
            self.stack.values.push(value);
        }
        Ok(start..self.stack.values.len() as u32)
    }
}

fn truncated(value: f64) -> u32 {
    value.min(1e9) as u32
}

/// The turn that libbulletml makes to close a `gap`. It takes out at most one whole turn.
fn library_turn(gap: f64) -> f64 {
    let other_way = if gap > 0.0 { gap - 360.0 } else { gap + 360.0 };
    if gap.abs() < other_way.abs() { gap } else { other_way }
}
