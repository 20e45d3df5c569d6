//! Runs the emitters that steps start on their bullet, and ends them with it.

use std::mem;

use super::names::BulletNames;
use crate::level::expr::{Bindings, LaneSet};
use crate::level::format::BulletEvent;
use crate::level::program::{Call, Emit, Volley};
use crate::level::slot::{self, EMPTY_SCOPE};
use crate::math::{NEVER, Tick};
use crate::sim::script::context::Context;
use crate::sim::script::emitter;
use crate::sim::script::env::{Env, Evaluator, Fallible, Host};
use crate::sim::script::globals::Globals;
use crate::sim::script::jobs::ScriptJob;
use crate::sim::script::step_locals::{StepClock, pick_and_style};
use crate::sim::world::blocks::{Block, Split};
use crate::sim::world::bullets::{Pools, Rows};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::scripts::Rider;
use crate::sim::world::{Anchors, NO_ARGUMENTS, RowMask, RunningEmitter, World, picked_index};

/// Runs a bullet's riders, and starts those of the steps that have just run. Returns when the next is due.
pub(super) fn advance(
    rows: &mut Rows,
    row: usize,
    steps_run: impl Iterator<Item = usize>,
    context: &mut Context,
) -> Fallible<Tick> {
    let volley = &context.program().volleys[rows.bullets.steps[row].volley as usize];
    let mut riders = mem::take(&mut rows.bullets.riders[row]);
    let before = riders.len();
    context.spend(before as u64, volley.origin)?;
    riders.iter_mut().try_for_each(|rider| fire(rider, volley, rows, row, context))?;
    riders.retain(|rider| rider.emitter.is_needed());
    for number in steps_run {
        let step = &volley.steps[number];
        let Some(emit) = &step.emit else { continue };
        let call = picked_call(emit, volley, rows, row, context)?;
        let seed = rows.bullets.lineage[row].seed.child(number as u64);
        let seed = if step.repeats() { seed.child(context.tick.into()) } else { seed };
        let mut rider = Rider { step: number, emitter: RunningEmitter::new(call, seed, context.tick) };
        fire(&mut rider, volley, rows, row, context)?;
        // Most riders fire one volley and are never stored, and most bullets that keep one keep no more.
        if rider.emitter.is_needed() {
            riders.reserve_exact(1);
            riders.push(rider);
            context.budget.add_weight(1);
            context.check_bullets(volley.origin)?;
        }
    }
    let weight = &mut rows.bullets.weight[row].0;
    *weight = *weight + riders.len() as u32 - before as u32;
    let due = riders.iter().map(|rider| rider.emitter.due()).fold(NEVER, Tick::min);
    rows.bullets.riders[row] = riders;
    Ok(due)
}

fn picked_call<'e>(
    emit: &'e Emit,
    volley: &Volley,
    rows: &mut Rows,
    row: usize,
    globals: &Globals,
) -> Fallible<&'e Call> {
    let pick = match &emit.pick {
        _ if emit.calls.len() == 1 => 0.0,
        Some(pick) => {
            BulletNames { globals, volley, rows, batch: &[row], lanes: LaneSet::ONE }.values(pick)?[0]
        }
        None => pick_and_style(volley, rows, row).0,
    };
    Ok(&emit.calls[picked_index(emit.calls.len(), pick)])
}

fn fire(rider: &mut Rider, volley: &Volley, rows: &mut Rows, row: usize, context: &mut Context) -> Fallible {
    let step = &volley.steps[rider.step];
    let position = rows.bullets.position[row].0;
    let owner = rows.bullets.lineage[row].owner;
    let names = BulletNames { globals: context.globals, volley, rows, batch: &[row], lanes: LaneSet::ONE };
    let host = Host {
        owner,
        tag: names.rows.bullets.collider[row].tag,
        ..Host::new(position, names.slot(slot::HEADING)[0])
    };
    let started = rider.emitter.emitter;
    emitter::advance(&mut rider.emitter, context, host, &mut |context, random| {
        let Some(call) =
            step.emit.as_ref().map(|emit| emit.call_of(started)).filter(|call| !call.with.is_empty())
        else {
            return Ok(NO_ARGUMENTS);
        };
        context.spend(step.terms, volley.origin)?;
        let mut env = Env { scope: EMPTY_SCOPE, random, globals: context.globals };
        slot::members(step.reads & !slot::ALL_HANDED).for_each(|slot| [env.scope[slot]] = names.slot(slot));
        env.arguments(&call.with)
    })
}

fn stop_all(rows: &mut Rows, row: usize, anchors: &Anchors) {
    if let Some(riders) = rows.bullets.riders.get_mut(row) {
        riders.drain(..).for_each(|mut rider| rider.emitter.stop(anchors));
    }
}

/// Retires a bullet and ends its riders at once. A system that only retires it leaves them to [`end_with_bullets`].
#[inline]
pub(super) fn retire(rows: &mut Rows, row: usize, anchors: &Anchors) {
    stop_all(rows, row, anchors);
    rows.retire(row);
}

/// Ends the riders of the bullets that went in the last tick, and runs the steps that waited for that.
pub fn end_with_bullets(rows: &mut Rows, block: Block, job: &mut ScriptJob) -> Fallible {
    let context = &mut job.context;
    let held = RowMask::new(block, mem::take(&mut rows.summaries[block.index].held));
    for row in held {
        stop_all(rows, row, context.anchors);
        let Some(position) = rows.bullets.ending.get_mut(row).and_then(|ending| ending.0.take()) else {
            continue;
        };
        let index = rows.bullets.steps[row].volley as usize;
        let volley = &context.program().volleys[index];
        for (number, step) in volley.steps.iter().enumerate() {
            if step.event() == Some(BulletEvent::End)
                && StepClock::new(volley, number).ticks(rows, &[row]) <= [context.tick]
            {
                if let Some(coverage) = &context.setup.coverage {
                    coverage.note_step(index, number);
                }
                rows.bullets.position[row] = Position(position);
                if let Some(effects) = &step.effects {
                    context.spend(step.terms, volley.origin)?;
                    let names = &mut BulletNames {
                        globals: context.globals,
                        volley,
                        rows,
                        batch: &[row],
                        lanes: LaneSet::ONE,
                    };
                    context.outputs.effects.gather(effects, names, BulletNames::position)?;
                }
                if step.emit.is_some() {
                    advance(rows, row, [number].into_iter(), context)?;
                }
                retire(rows, row, context.anchors);
            }
        }
    }
    if !held.is_empty() {
        job.total.join(context.budget);
    }
    Ok(())
}

/// `last_moves` are the velocities with which the block's bullets came to where they are.
#[inline(always)]
pub fn move_anchors(rows: &Rows, block: Block, last_moves: &[Velocity], anchors: &Anchors) {
    for row in RowMask::matching(block, rows.bullets.weight, |weight| weight.0 > 1) {
        let last_move = last_moves[row - block.rows().start].0;
        for rider in &rows.bullets.riders[row] {
            rider.emitter.move_anchor(anchors, rows.bullets.position[row].0, last_move);
        }
    }
}

/// Retires the carriers and lasers whose emitters have ended, which may end the emitters of others.
pub fn retire_orphans(pools: &mut Pools, world: &World, context: &mut Context) -> Fallible {
    while context.anchors.remove_ended() {
        for pool in pools.iter_mut().filter(|pool| pool.id.has().tether) {
            pool.with_rows(world, |mut rows| -> Fallible {
                for row in 0..rows.rows() {
                    let Some(anchor) = rows.bullets.tether[row].0.filter(|_| rows.is_live(row)) else {
                        continue;
                    };
                    let is_orphan = context.anchors.lock().get(Some(anchor)).is_none();
                    if is_orphan {
                        retire(&mut rows, row, context.anchors);
                    }
                    context.spend(1, rows.bullets.collider[row].origin)?;
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}
