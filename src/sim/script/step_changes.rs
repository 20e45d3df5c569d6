//! What the keys of a step do to its bullet.

use super::env::{Env, Fallible};
use super::inputs::Inputs;
use super::step_locals::StepLocals;
use super::style::picked;
use crate::level::program::Step;
use crate::level::slot;
use crate::math::{Fixed, Ramp, Tick, normalized, shorter_turn};
use crate::sim::world::Sprite;
use crate::sim::world::bullets::SteeringColumns;
use crate::sim::world::steering::{Currents, Drag, Gravity, Homing, Trajectory};

/// All keys are evaluated with the bullet as it was before the step.
#[inline(always)]
pub fn change_course(
    trajectory: &mut Trajectory,
    env: &mut Env,
    step: &Step,
    tick: Tick,
    over: Tick,
) -> Fallible {
    let change = |from, to| ramp(from, to, step, tick, over);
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
pub fn change_forces(
    steering: &mut SteeringColumns,
    row: usize,
    env: &mut Env,
    step: &Step,
    locals: &StepLocals,
) -> Fallible {
    if let Some(strength) = env.optional(&step.gravity)? {
        steering.gravity[row] = Gravity::new(strength, locals.gravity_angle());
    }
    if let Some(rate) = env.optional(&step.homing)? {
        steering.homing[row] = Homing(rate);
    }
    if let Some(drag) = env.optional(&step.drag)? {
        steering.drag[row] = Drag(drag as f32);
    }
    if let Some(currents) = step.currents {
        steering.currents[row] = Currents(currents);
    }
    let orbit = env.optional(&step.orbit)?;
    if let Some(following) = steering.following.get_mut(row) {
        following.orbit = orbit.unwrap_or(following.orbit);
        following.anchor.take_if(|_| step.release);
    }
    Ok(())
}

/// The steering pass then gives the bullet that size. A laser has none.
#[inline(always)]
pub fn change_scale(
    steering: &mut SteeringColumns,
    row: usize,
    env: &mut Env,
    step: &Step,
    tick: Tick,
    over: Tick,
) -> Fallible {
    if let (Some(scale), Some(scaling)) = (env.optional(&step.scale)?, steering.scaling.get_mut(row)) {
        scaling.scale = ramp(scaling.scale.at(tick - 1), scale.abs(), step, tick, over);
        steering.scales_until[row].0 = tick.max(scaling.scale.ends());
    }
    Ok(())
}

/// Returns the hitbox that a new sprite has at the emitter's scale.
#[inline(always)]
pub fn change_look(
    sprite: &mut Sprite,
    steering: &mut SteeringColumns,
    row: usize,
    step: &Step,
    locals: &StepLocals,
    inputs: Inputs,
) -> Option<Fixed> {
    let ((pick, style), program) = (locals.pick_and_style(), inputs.program());
    let (old_id, old_tint) = program.looks.parts(sprite.look());
    let new_id = (!step.sprites.is_empty()).then(|| picked(&step.sprites, pick));
    let tint = if step.colors.is_empty() { old_tint } else { picked(&step.colors, pick) };
    *sprite = sprite.with_look(program.looks.of(new_id.unwrap_or(old_id), tint));
    let id = new_id?;
    if let Some(scaling) = steering.scaling.get_mut(row) {
        scaling.unit_hitbox = style.scaling(program, id).unit_hitbox;
        steering.scales_until[row].0 = inputs.tick.max(scaling.scale.ends());
    }
    Some(style.hitbox(program, id))
}

#[inline(always)]
fn ramp(from: f64, to: f64, step: &Step, tick: Tick, over: Tick) -> Ramp {
    if over == 0 { Ramp::steady(to) } else { Ramp::new(from, to, tick - 1, over, step.ease) }
}
