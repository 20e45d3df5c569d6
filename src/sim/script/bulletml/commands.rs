//! Runs a thread's commands until it waits.

use super::fire::fire;
use super::machine::{ACCEL, HEADING, Machine, SPEED};
use super::stack::Parameters;
use crate::level::Problem;
use crate::level::bulletml::{Amount, Basis, Call, Command};
use crate::level::expr::Formula;
use crate::math::{Ease, NEVER, Ramp, Tick, Tween};
use crate::sim::script::budget::past_limit;
use crate::sim::script::env::Fallible;

/// One thread may have so many unfinished actions and parameters.
const STACK_LIMIT: usize = 4_096;

pub struct Outcome {
    pub has_vanished: bool,
    /// The thread has a command to run in this tick, which may be [`NEVER`].
    pub resumes: Tick,
}

/// The thread runs `actions`, one after another.
#[inline(always)]
pub fn run(machine: &mut Machine, actions: &[Call]) -> Fallible<Outcome> {
    let tick = machine.context.tick;
    let origin = machine.context.program().emitters[usize::from(machine.thread.emitter)].origin;
    machine.context.spend(1, origin)?;
    if machine.thread.clock <= tick
        && machine.stack.is_empty()
        && let Some(next) = actions.get(machine.thread.begun as usize)
    {
        machine.thread.begun += 1;
        call_action(machine, next, machine.stack.own_parameters())?;
        check_limits(machine)?;
    }
    let mut has_vanished = false;
    while machine.thread.clock <= tick
        && let Some((command, parameters)) = machine.stack.fetch(machine.pattern)
    {
        has_vanished |= matches!(command, Command::Vanish);
        execute(machine, command, parameters)?;
        machine.context.budget.add_work(1);
        check_limits(machine)?;
    }
    machine.stack.save(machine.thread);
    let has_more = !machine.stack.is_empty() || (machine.thread.begun as usize) < actions.len();
    Ok(Outcome { has_vanished, resumes: if has_more { machine.thread.clock.max(tick + 1) } else { NEVER } })
}

#[inline(always)]
fn check_limits(machine: &Machine) -> Fallible {
    match machine.context.budget.is_out_of_work() || machine.stack.size() > STACK_LIMIT {
        true => Err(runaway(machine)),
        false => Ok(()),
    }
}

/// Blames the action that is running.
#[cold]
fn runaway(Machine { stack, context, pattern, .. }: &Machine) -> Box<Problem> {
    let action = stack.action().map_or(&pattern.root, |action| &pattern.actions[action].place);
    Box::new(if stack.size() > STACK_LIMIT {
        past_limit(action, STACK_LIMIT as u64, "unfinished actions and parameters")
            .with_help("look for an action that calls itself")
    } else {
        context.budget.out_of_work(action).with_help("look for a loop that never waits")
    })
}

#[inline(always)]
fn execute(machine: &mut Machine, command: &Command, parameters: Parameters) -> Fallible {
    match command {
        Command::Wait(ticks) => {
            let ticks = truncated(machine.eval(ticks, &parameters)?);
            machine.thread.clock = machine.thread.clock.saturating_add(ticks);
        }
        Command::Repeat { times, body } => {
            let rounds = truncated(machine.eval(times, &parameters)?);
            machine.stack.round = 0;
            machine.stack.push(machine.pattern, *body, rounds, parameters);
        }
        Command::Action(call) => call_action(machine, call, parameters)?,
        Command::Fire(call) => fire(machine, call, parameters)?,
        Command::ChangeDirection { to, term } => {
            let now = machine.motion[HEADING];
            let term = eval_term(machine, term, &parameters)?;
            let target = match to.basis {
                Basis::Sequence => now + machine.degrees(&to.value, &parameters)? * term,
                _ => now + library_turn(machine.direction(to, &parameters)? - now),
            };
            start_ramp(machine, HEADING, target, term);
        }
        Command::ChangeSpeed { to, term } => {
            let term = eval_term(machine, term, &parameters)?;
            let target = match to.basis {
                Basis::Sequence => machine.motion[SPEED] + machine.rate(&to.value, &parameters)? * term,
                _ => machine.speed(to, &parameters)?,
            };
            start_ramp(machine, SPEED, target, term);
        }
        Command::Accel { horizontal, vertical, term } => {
            let term = eval_term(machine, term, &parameters)?;
            let axes = match machine.pattern.is_horizontal {
                true => [(vertical, 1.0), (horizontal, -1.0)],
                false => [(horizontal, 1.0), (vertical, 1.0)],
            };
            for (axis, (amount, sign)) in ACCEL.into_iter().zip(axes) {
                let Some(Amount { basis, value }) = amount else { continue };
                let value = sign * machine.rate(value, &parameters)?;
                let target = match basis {
                    Basis::Sequence => machine.motion[axis] + value * term,
                    Basis::Relative => machine.motion[axis] + value,
                    Basis::Absolute | Basis::Aim => value,
                };
                start_ramp(machine, axis, target, term);
            }
        }
        Command::Vanish => {}
    }
    Ok(())
}

fn call_action(machine: &mut Machine, call: &Call, around: Parameters) -> Fallible {
    let mut parameters = machine.parameters_in(call, around)?;
    if call.parameters.is_some() {
        parameters = machine.stack.keep_from(parameters.start);
    }
    machine.stack.push(machine.pattern, call.target, 1, parameters);
    Ok(())
}

/// A term is whole, but not clamped at zero: a negative one still multiplies a `sequence` amount.
#[inline(always)]
fn eval_term(machine: &mut Machine, term: &Formula, parameters: &Parameters) -> Fallible<f64> {
    Ok(machine.eval(term, parameters)?.clamp(-1e9, 1e9).trunc())
}

/// The ramp's line starts at the thread's clock, which may lag behind. The quantity joins the line in the next tick.
#[inline(always)]
fn start_ramp(machine: &mut Machine, quantity: usize, to: f64, term: f64) {
    let origin = machine.thread.clock;
    let ends = origin.saturating_add(truncated(term)).max(machine.context.tick + 1);
    machine.ramps[quantity] =
        Some(Ramp { to, tween: Tween::new(machine.motion[quantity], origin, ends, Ease::Linear) });
}

#[inline(always)]
fn truncated(value: f64) -> u32 {
    value.min(1e9) as u32
}

/// Returns the turn that libbulletml makes to close a `gap`, which takes out at most one whole turn.
#[inline(always)]
fn library_turn(gap: f64) -> f64 {
    let other_way = if gap > 0.0 { gap - 360.0 } else { gap + 360.0 };
    if gap.abs() < other_way.abs() { gap } else { other_way }
}
