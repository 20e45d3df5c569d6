//! Runs the steps of a bullet that an `[emitter]` fired, and the emitters that they start on it.

use multiversion::multiversion;

use super::budget::Budget;
use super::context::{Context, Next};
use super::emitter;
use super::env::{Env, Fallible, Host};
use super::inputs::Inputs;
use super::state::{BulletScript, ChildEmitter, RunningEmitter};
use super::step_locals::StepLocals;
use super::style::picked;
use crate::level::program::Step;
use crate::level::slot;
use crate::math::{NEVER, Point, Ramp, Tick, normalized, shorter_turn};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::{Rows, SteeringColumns};
use crate::sim::world::random::RandomStream;
use crate::sim::world::steering::{Gravity, Homing, Steps, Trajectory};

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
        advance_children(script, context, rows, row)?;
    }
    Ok(if vanishes {
        Next::Vanish
    } else {
        script
            .next_wake(context.tick, next_step(rows), !rows.steering.beam.is_empty())
            .map_or(Next::Done, Next::Wake)
    })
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
    let (Steps { rings, first_move }, program, tick) =
        (rows.steering.steps[row], inputs.program(), inputs.tick);
    let (rings, position) = (&program.rings[rings as usize], rows.bullets.position[row].0);
    let (origin, words) = (program.origin(rings.origin), rows.pool.locals.words());
    let (locals, mut new_hitbox) = (StepLocals { rings, words: &rows.locals[row * words..] }, None);
    let mut random = rows.steering.generator.get(row).map(RandomStream::resume).unwrap_or_default();
    let (mut trajectory, mut vanishes, mut has_snapped) = (rows.steering.trajectory(row), false, false);
    for (index, (step, timing)) in
        (0..).zip(locals.timings(first_move)).filter(|(_, (_, timing))| timing.tick == tick)
    {
        budget.spend(step.terms + 1, origin)?;
        let env = &mut step_env(inputs, &mut random, locals, position, &trajectory, step.reads);
        change_course(&mut trajectory, env, step, tick, timing.over)?;
        has_snapped |= timing.over == 0 && (step.angle.is_some() || step.turn.is_some());
        change_forces(&mut rows.steering, row, env, step, locals)?;
        if !step.colors.is_empty() || !step.sprites.is_empty() {
            let ((pick, style), sprite) = (locals.pick_and_style(), &mut rows.bullets.sprite[row]);
            if !step.colors.is_empty() {
                *sprite = sprite.with_tint(picked(&step.colors, pick) as u32);
            }
            if !step.sprites.is_empty() {
                *sprite = sprite.with_id(picked(&step.sprites, pick));
                new_hitbox = Some(style.hitbox(program, sprite.id()));
            }
        }
        if let Some(script) = script.as_deref_mut() {
            script.ends_with.take_if(|_| step.release && !rings.carrier);
            if let Some(call) = &step.emit {
                let emitter = RunningEmitter::new(call, script.seed.child(index.into()), tick);
                // Most bullets carry one emitter, and room for four would take most of their memory.
                script.children.reserve_exact(1);
                script.children.push(ChildEmitter { step: index, emitter });
                script.weight += 1;
                budget.add_weight(1);
                budget.check_bullets(origin)?;
            }
        }
        vanishes |= step.vanish;
    }
    rows.steering.wakes[row].0 = locals.next_step_after(tick, first_move);
    rows.steering.set_trajectory(row, &trajectory, tick);
    if rings.needs.draws_random {
        rows.steering.generator[row] = random.generator();
    }
    if has_snapped && rows.is_straight_laser(row) && inputs.rules().corrections.jumps_are_not_swept {
        rows.note_jump(row, tick);
    }
    // A laser's hitbox comes from its width.
    if let Some(hitbox) = new_hitbox.filter(|_| rows.steering.beam.is_empty()) {
        rows.set_hitbox(row, hitbox);
        rows.summaries[row / BLOCK].restyled |= 1 << (row % BLOCK);
    }
    Ok(vanishes)
}

/// All keys are evaluated with the bullet as it was before the step.
#[inline(always)]
fn change_course(
    trajectory: &mut Trajectory,
    env: &mut Env,
    step: &Step,
    tick: Tick,
    over: Tick,
) -> Fallible {
    let change = |from: f64, to: f64| match over {
        0 => Ramp::steady(to),
        over => Ramp::new(from, to, tick - 1, over, step.ease),
    };
    if let Some(speed) = env.optional(&step.speed)? {
        trajectory.speed = change(env.scope[slot::SPEED], speed);
    }
    let (angle, turn) = (env.optional(&step.angle)?, env.optional(&step.turn)?);
    if angle.is_some() || turn.is_some() {
        let heading = env.scope[slot::HEADING];
        let turned = angle.map_or(heading, |angle| heading + shorter_turn(heading, normalized(angle)));
        trajectory.heading = change(heading, turned + turn.unwrap_or(0.0));
    }
    Ok(())
}

#[inline(always)]
fn change_forces(
    steering: &mut SteeringColumns,
    row: usize,
    env: &mut Env,
    step: &Step,
    locals: StepLocals,
) -> Fallible {
    if let Some(strength) = env.optional(&step.gravity)? {
        steering.gravity[row] = Gravity::new(strength, locals.gravity_angle());
    }
    if let Some(rate) = env.optional(&step.homing)? {
        steering.homing[row] = Homing(rate);
    }
    let orbit = env.optional(&step.orbit)?;
    if let Some(following) = steering.following.get_mut(row) {
        following.orbit = orbit.unwrap_or(following.orbit);
        following.anchor.take_if(|_| step.release);
    }
    Ok(())
}

fn advance_children(
    script: &mut BulletScript,
    context: &mut Context,
    rows: &mut Rows,
    row: usize,
) -> Fallible {
    let rings = &context.program().rings[rows.steering.steps[row].rings as usize];
    let (position, trajectory) = (rows.bullets.position[row].0, rows.steering.trajectory(row));
    let locals = StepLocals { rings, words: rows.locals(row) };
    for child in &mut script.children {
        let (step, host) = (&rings.steps[child.step as usize], as_host(position, &trajectory, context.tick));
        emitter::advance(&mut child.emitter, context, host, &mut |context, random| {
            let with = step.emit.as_ref().map_or(&[][..], |call| &call.with);
            context.spend(step.terms, rings.origin)?;
            step_env(context.inputs, random, locals, position, &trajectory, step.reads).arguments(with)
        })?;
    }
    script.children.retain(|child| !child.emitter.is_done() || child.emitter.is_anchored());
    Ok(())
}

/// Before this tick's move, and so before this tick's share of any change that is spread over time.
#[inline(always)]
fn as_host(position: Point, trajectory: &Trajectory, tick: Tick) -> Host {
    Host { position, heading: normalized(trajectory.heading.at(tick - 1)) }
}

/// The names of a step: the bullet's own for where it is and goes, and the rest as they were at its firing.
#[inline(always)]
fn step_env<'s, 'c: 's>(
    inputs: Inputs<'c>,
    random: &'s mut RandomStream,
    locals: StepLocals,
    position: Point,
    trajectory: &Trajectory,
    reads: u128,
) -> Env<'s> {
    let mut env = inputs.env(random, as_host(position, trajectory, inputs.tick), reads);
    env.scope[slot::SPEED] = trajectory.speed_at(inputs.tick - 1);
    locals.restore_captures(&mut env.scope);
    env
}
