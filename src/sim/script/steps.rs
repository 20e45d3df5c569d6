//! Runs the steps of a bullet that an `[emitter]` fired, and the emitters that they start on it.

use multiversion::multiversion;

use super::budget::Budget;
use super::context::{Context, Next};
use super::emitter;
use super::env::{Env, Fallible, Host};
use super::inputs::Inputs;
use super::state::BulletScript;
use super::step_changes::{change_course, change_forces, change_look, change_scale};
use super::step_locals::StepLocals;
use crate::level::format::BulletEvent;
use crate::level::slot;
use crate::math::{NEVER, Point, Tick, normalized};
use crate::sim::world::RowMask;
use crate::sim::world::bullets::{Rows, set_if_there};
use crate::sim::world::random::RandomStream;
use crate::sim::world::steering::{Trajectory, Waiting};

/// Runs all that a bullet with a script of its own has to do in this tick.
pub fn advance(
    script: &mut BulletScript,
    context: &mut Context,
    rows: &mut Rows,
    row: usize,
) -> Fallible<Next> {
    let next_step = |rows: &Rows| rows.steering.wakes.get(row).map_or(NEVER, |wakes| wakes.0);
    context.spend(script.children.len() as u64, rows.bullets.collider[row].origin)?;
    let vanishes =
        next_step(rows) <= context.tick && run_due(rows, row, context.inputs, context.budget, Some(script))?;
    if !script.children.is_empty() {
        advance_children(script, context, rows, row, rows.bullets.position[row].0)?;
    }
    let stays = !rows.steering.beam.is_empty()
        || rows.steering.waiting.get(row).is_some_and(|waiting| waiting.0 != 0);
    Ok(if vanishes {
        Next::Vanish
    } else {
        script.next_wake(context.tick, next_step(rows), stays).map_or(Next::Done, Next::Wake)
    })
}

/// For a retired bullet: if its `life` or `range` ran out in the last tick, runs the steps that wait for that.
pub fn run_ending(script: &mut BulletScript, context: &mut Context, rows: &mut Rows, row: usize) -> Fallible {
    let Some(position) = rows.steering.ending.get_mut(row).and_then(|ending| ending.0.take()) else {
        return Ok(());
    };
    let (rings, words) =
        (&context.program().rings[rows.steering.steps[row].rings as usize], rows.pool.locals.words());
    let locals = StepLocals::of_row(rings, &rows.steering, row, &mut rows.locals[row * words..][..words]);
    script.clear(&mut context.scripts.anchors);
    for (number, step) in rings.steps.iter().enumerate() {
        if step.event() == Some(BulletEvent::End) && locals.timing(number).tick <= context.tick {
            script.emit(step, number, context.tick);
            if let Some(coverage) = &context.setup.coverage {
                coverage.note_step(rows.steering.steps[row].rings as usize, number);
            }
        }
    }
    advance_children(script, context, rows, row, position)
}

/// Runs the steps of the bullets that are `due`, none of which has a script of its own.
#[multiversion(targets("x86_64+avx2"))]
pub fn advance_rows(rows: &mut Rows, due: RowMask, inputs: Inputs, budget: &mut Budget) -> Fallible {
    for row in due {
        if run_due(rows, row, inputs, budget, None)? {
            rows.retire(row);
        }
    }
    Ok(())
}

/// Runs the steps of this tick, and returns whether the bullet vanishes. It has a script if any step starts an emitter.
#[inline(always)]
fn run_due(
    rows: &mut Rows,
    row: usize,
    inputs: Inputs,
    budget: &mut Budget,
    mut script: Option<&mut BulletScript>,
) -> Fallible<bool> {
    let (program, tick, words) = (inputs.program(), inputs.tick, rows.pool.locals.words());
    let (rings, position) =
        (&program.rings[rows.steering.steps[row].rings as usize], rows.bullets.position[row].0);
    let (origin, mut new_hitbox) = (program.origin(rings.origin), None);
    let mut locals = StepLocals::of_row(rings, &rows.steering, row, &mut rows.locals[row * words..][..words]);
    let mut random = rows.steering.generator.get(row).map(RandomStream::resume).unwrap_or_default();
    let (mut trajectory, mut vanishes, mut has_snapped) = (rows.steering.trajectory(row), false, false);
    for (number, step) in rings.steps.iter().enumerate() {
        if locals.due(number) != tick {
            continue;
        }
        budget.spend(step.terms + 1, origin)?;
        if let Some(coverage) = &inputs.setup.coverage {
            coverage.note_step(rows.steering.steps[row].rings as usize, number);
        }
        let (env, over) = (
            &mut step_env(inputs, &mut random, &locals, position, &trajectory, step.reads),
            locals.timing(number).over,
        );
        change_course(&mut trajectory, env, step, tick, over)?;
        has_snapped |= over == 0 && (step.angle.is_some() || step.turn.is_some());
        change_forces(&mut rows.steering, row, env, step, &locals)?;
        change_scale(&mut rows.steering, row, env, step, tick, over)?;
        if !step.colors.is_empty() || !step.sprites.is_empty() {
            let hitbox =
                change_look(&mut rows.bullets.sprite[row], &mut rows.steering, row, step, &locals, inputs);
            new_hitbox = hitbox.or(new_hitbox);
        }
        if let Some(script) = script.as_deref_mut() {
            script.ends_with.take_if(|_| step.release && !rings.carrier);
            if script.emit(step, number, tick) {
                script.weight += 1;
                budget.add_weight(1);
                budget.check_bullets(origin)?;
            }
        }
        if step.repeats() {
            locals.repeat(number);
        }
        vanishes |= step.vanish;
    }
    rows.steering.wakes[row].0 = locals.next_step_after(tick);
    set_if_there(rows.steering.waiting, row, Waiting(locals.waiting));
    rows.steering.set_trajectory(row, &trajectory, tick);
    if rings.needs.draws_random {
        rows.steering.generator[row] = random.generator();
    }
    if has_snapped && rows.is_straight_laser(row) && inputs.rules().corrections.jumps_are_not_swept {
        rows.note_jump(row, tick);
    }
    // A laser's hitbox comes from its width.
    if let Some(hitbox) = new_hitbox.filter(|_| rows.steering.beam.is_empty()) {
        rows.restyle(row, hitbox);
    }
    Ok(vanishes)
}

fn advance_children(
    script: &mut BulletScript,
    context: &mut Context,
    rows: &mut Rows,
    row: usize,
    position: Point,
) -> Fallible {
    let rings = &context.program().rings[rows.steering.steps[row].rings as usize];
    let (trajectory, words) = (rows.steering.trajectory(row), rows.pool.locals.words());
    let locals = &StepLocals::of_row(rings, &rows.steering, row, &mut rows.locals[row * words..][..words]);
    let host = Host { owner: script.owner, ..as_host(position, &trajectory, context.tick) };
    for child in &mut script.children {
        let step = &rings.steps[child.step as usize];
        emitter::advance(&mut child.emitter, context, host, &mut |context, random| {
            let with = step.emit.as_ref().map_or(&[][..], |call| &call.with);
            context.spend(step.terms, rings.origin)?;
            step_env(context.inputs, random, locals, position, &trajectory, step.reads).arguments(with)
        })?;
    }
    let before = script.children.len();
    script.children.retain(|child| !child.emitter.is_done() || child.emitter.is_anchored());
    let ended = script.weight.min(before - script.children.len());
    script.weight -= ended;
    context.budget.remove_weight(ended);
    Ok(())
}

/// Before this tick's move, and so before this tick's share of any change that is spread over time.
#[inline(always)]
fn as_host(position: Point, trajectory: &Trajectory, tick: Tick) -> Host {
    Host::new(position, normalized(trajectory.heading.at(tick - 1)))
}

/// The names of a step: the bullet's own for where it is and goes, and the rest as they were at its firing.
#[inline(always)]
pub fn step_env<'s, 'c: 's>(
    inputs: Inputs<'c>,
    random: &'s mut RandomStream,
    locals: &StepLocals,
    position: Point,
    trajectory: &Trajectory,
    reads: u128,
) -> Env<'s> {
    let mut env = inputs.env(random, as_host(position, trajectory, inputs.tick), reads);
    env.scope[slot::SPEED] = trajectory.speed_at(inputs.tick - 1);
    locals.restore_captures(&mut env.scope);
    env
}
