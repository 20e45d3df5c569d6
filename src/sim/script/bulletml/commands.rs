//! Runs a thread's commands until it waits.

use super::fire::fire;
use super::machine::Machine;
use crate::level::Problem;
use crate::level::bulletml::{Amount, Basis, Call, Command};
use crate::level::expr::Formula;
use crate::math::{Ease, Ramp};
use crate::sim::script::budget::{ENTRIES_PER_WEIGHT, past_limit};
use crate::sim::script::env::Fallible;
use crate::sim::script::state::Parameters;

/// Unfinished actions and their parameters, in one thread.
const STACK_LIMIT: usize = 4_096;

/// Returns whether it met a `<vanish>`.
#[inline(always)]
pub fn run(mut machine: Machine) -> Fallible<bool> {
    let (pattern, origin, tick) =
        (machine.pattern, machine.inputs.program().origin(machine.emitter.origin), machine.inputs.tick);
    machine.budget.spend(1, origin)?;
    let thread = &mut *machine.thread;
    if thread.clock <= tick
        && thread.stack.is_empty()
        && let Some(next) = thread.queue.actions.next()
    {
        let calls =
            thread.queue.bullet.map_or(&pattern.tops, |bullet| &pattern.bullets[bullet as usize].actions);
        let parameters = thread.stack.own_parameters();
        thread.stack.round = 0;
        call_action(&mut machine, &calls[next as usize], parameters)?;
    }
    let mut has_vanished = false;
    while machine.thread.clock <= tick
        && let Some((command, parameters)) = machine.thread.stack.fetch(pattern)
    {
        has_vanished |= matches!(command, Command::Vanish);
        execute(&mut machine, command, parameters)?;
        machine.budget.add_work(1);
        if machine.budget.is_out_of_work() || machine.thread.stack.size() > STACK_LIMIT {
            return Err(runaway(&machine));
        }
    }
    let gained = (machine.thread.stack.size() / ENTRIES_PER_WEIGHT).saturating_sub(machine.thread.weight);
    machine.thread.weight += gained;
    machine.budget.add_weight(gained);
    machine.budget.check_bullets(origin).map(|()| has_vanished)
}

/// Blames the action that is running.
#[cold]
fn runaway(Machine { thread, budget, pattern, .. }: &Machine) -> Box<Problem> {
    let action = thread.stack.action().map_or(&pattern.root, |action| &pattern.actions[action].place);
    Box::new(if thread.stack.size() > STACK_LIMIT {
        past_limit(action, STACK_LIMIT as u64, "unfinished actions and parameters")
            .with_help("look for an action that calls itself")
    } else {
        budget.out_of_work(action).with_help("look for a loop that never waits")
    })
}

#[inline(always)]
fn execute(machine: &mut Machine, command: &Command, parameters: Parameters) -> Fallible {
    let tick = machine.inputs.tick;
    match command {
        Command::Wait(ticks) => {
            let ticks = truncated(machine.eval(ticks, &parameters)?);
            machine.thread.clock = machine.thread.clock.saturating_add(ticks);
        }
        Command::Repeat { times, body } => {
            let rounds = truncated(machine.eval(times, &parameters)?);
            machine.thread.stack.round = 0;
            machine.thread.stack.push(machine.pattern, *body, rounds, parameters);
        }
        Command::Action(call) => call_action(machine, call, parameters)?,
        Command::Fire(call) => fire(machine, call, parameters)?,
        Command::ChangeDirection { to, term } => {
            let (now, term) = (machine.trajectory.heading.at(tick), eval_term(machine, term, &parameters)?);
            let target = match to.basis {
                Basis::Sequence => now + machine.degrees(&to.value, &parameters)? * term,
                _ => now + library_turn(machine.direction(to, &parameters)? - now),
            };
            machine.trajectory.heading = ramp(machine, now, target, term);
        }
        Command::ChangeSpeed { to, term } => {
            let (now, term) = (machine.trajectory.speed_at(tick), eval_term(machine, term, &parameters)?);
            let target = match to.basis {
                Basis::Sequence => now + machine.rate(&to.value, &parameters)? * term,
                _ => machine.speed(to, &parameters)?,
            };
            machine.trajectory.speed = ramp(machine, now, target, term);
        }
        Command::Accel { horizontal, vertical, term } => {
            let term = eval_term(machine, term, &parameters)?;
            let axes = match machine.pattern.is_horizontal {
                true => [(vertical, 1.0), (horizontal, -1.0)],
                false => [(horizontal, 1.0), (vertical, 1.0)],
            };
            for (axis, (amount, sign)) in axes.into_iter().enumerate() {
                let Some(Amount { basis, value }) = amount else { continue };
                let (now, value) =
                    (machine.thread.accel[axis].at(tick), sign * machine.rate(value, &parameters)?);
                let target = match basis {
                    Basis::Sequence => now + value * term,
                    Basis::Relative => now + value,
                    Basis::Absolute | Basis::Aim => value,
                };
                machine.thread.accel[axis] = ramp(machine, now, target, term);
            }
        }
        Command::Vanish => {}
    }
    Ok(())
}

fn call_action(machine: &mut Machine, call: &Call, around: Parameters) -> Fallible {
    let mut parameters = machine.parameters_in(call, around)?;
    if call.parameters.is_some() {
        parameters = machine.thread.stack.keep_from(parameters.start as usize);
    }
    machine.thread.stack.push(machine.pattern, call.target, 1, parameters);
    Ok(())
}

/// Whole, but not clamped at zero: a negative term still multiplies a `sequence` amount.
#[inline(always)]
fn eval_term(machine: &mut Machine, term: &Formula, parameters: &Parameters) -> Fallible<f64> {
    Ok(machine.eval(term, parameters)?.clamp(-1e9, 1e9).trunc())
}

#[inline(always)]
fn ramp(machine: &Machine, from: f64, to: f64, term: f64) -> Ramp {
    Ramp::new(from, to, machine.thread.clock, truncated(term), Ease::Linear).held_until(machine.inputs.tick)
}

fn truncated(value: f64) -> u32 {
    value.min(1e9) as u32
}

/// The turn that libbulletml makes to close a `gap`. It takes out at most one whole turn.
fn library_turn(gap: f64) -> f64 {
    let other_way = if gap > 0.0 { gap - 360.0 } else { gap + 360.0 };
    if gap.abs() < other_way.abs() { gap } else { other_way }
}
