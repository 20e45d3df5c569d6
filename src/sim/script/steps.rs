//! Runs the script of a bullet that an `[emitter]` fired: its steps, the emitters that ride on it, and its forces.

use super::context::{BulletMut, Context, Next};
use super::env::{Env, Fallible, Host};
use super::state::{BulletScript, ChildEmitter, PendingStep, RunningEmitter};
use super::style::picked;
use super::{emitter, forces};
use crate::level::program::{Rings, Step};
use crate::level::slot;
use crate::math::{Ramp, Tick, normalized, shorter_turn};
use crate::sim::world::Sprite;
use crate::sim::world::random::RandomStream;

pub fn advance(script: &mut BulletScript, context: &mut Context, bullet: &mut BulletMut) -> Fallible<Next> {
    let (rings, tick) = (&context.program().rings[script.rings], context.tick);
    context.spend(1 + script.children.len() as u64, rings.origin)?;
    if script.warns_until.is_some_and(|first_move| tick < first_move) {
        // A warning stays still, unless it follows its emitter.
        forces::follow(&mut script.forces, context, bullet);
        *bullet.velocity = bullet.trajectory.drift;
        return Ok(Next::Hold(tick + 1));
    }
    if script.warns_until.take().is_some() {
        bullet.collider.is_harmless = rings.carrier || script.beam.is_some();
        *bullet.sprite = bullet.sprite.with_fade(Sprite::BLOOM);
    }
    let mut vanishes = false;
    while let Some(due) = script.pending.pop_if(|next| next.tick <= tick) {
        run_step(script, context, bullet, due)?;
        vanishes |= rings.steps[due.step as usize].vanish;
    }
    advance_children(script, context, bullet)?;
    if vanishes {
        return Ok(Next::Vanish);
    }
    forces::apply(&mut script.forces, context, rings.behavior.as_ref(), bullet);
    Ok(script.next_wake(tick).map_or(Next::Done, Next::Wake))
}

/// All keys are evaluated with the bullet as it was before the step.
fn run_step(
    script: &mut BulletScript,
    context: &mut Context,
    bullet: &mut BulletMut,
    due: PendingStep,
) -> Fallible {
    let rings = &context.program().rings[script.rings];
    let step = &rings.steps[due.step as usize];
    context.spend(step.terms + 1, rings.origin)?;
    let env = &mut step_env(context, &mut script.random, rings, &script.captured, bullet, step.reads);
    let change = |from: f64, to: f64| match due.over {
        0 => Ramp::steady(to),
        over => Ramp::new(from, to, context.tick - 1, over, step.ease),
    };
    if let Some(speed) = env.optional(&step.speed)? {
        bullet.trajectory.speed = change(env.scope[slot::SPEED], speed);
    }
    let (angle, turn) = (env.optional(&step.angle)?, env.optional(&step.turn)?);
    if angle.is_some() || turn.is_some() {
        let heading = env.scope[slot::HEADING];
        let turned = angle.map_or(heading, |angle| heading + shorter_turn(heading, normalized(angle)));
        bullet.trajectory.heading = change(heading, turned + turn.unwrap_or(0.0));
    }

    let forces = &mut script.forces;
    forces.gravity = env.optional(&step.gravity)?.unwrap_or(forces.gravity);
    forces.homing = env.optional(&step.homing)?.unwrap_or(forces.homing);
    if let (Some(orbit), Some(following)) = (env.optional(&step.orbit)?, &mut forces.following) {
        following.orbit = orbit;
    }
    if step.release {
        forces.following = None;
        script.ends_with = script.ends_with.filter(|_| rings.carrier);
    }
    change_look(script, context, bullet, step);
    if let Some(call) = &step.emit {
        let emitter = RunningEmitter::new(call, script.random.seed.child(due.step.into()), context.tick);
        script.children.push(ChildEmitter { step: due.step, emitter });
        script.weight += 1;
        context.budget.add_weight(1);
        context.check_bullets(rings.origin)?;
    }
    Ok(())
}

fn change_look(script: &BulletScript, context: &mut Context, bullet: &mut BulletMut, step: &Step) {
    if !step.colors.is_empty() {
        *bullet.sprite = bullet.sprite.with_tint(picked(&step.colors, script.pick) as u32);
    }
    if step.sprites.is_empty() {
        return;
    }
    let id = picked(&step.sprites, script.pick);
    *bullet.sprite = bullet.sprite.with_id(id);
    if script.beam.is_none() {
        bullet.collider.hitbox = script.style.hitbox(context.program(), id);
        context.queues.bounds_mut(bullet.pool).include(bullet.collider);
    }
}

fn advance_children(script: &mut BulletScript, context: &mut Context, bullet: &BulletMut) -> Fallible {
    let rings = &context.program().rings[script.rings];
    for child in &mut script.children {
        let (step, host) = (&rings.steps[child.step as usize], as_host(bullet, context.tick));
        emitter::advance(&mut child.emitter, context, host, &mut |context, random| {
            let with = step.emit.as_ref().map_or(&[][..], |call| &call.with);
            context.spend(step.terms, rings.origin)?;
            step_env(context, random, rings, &script.captured, bullet, step.reads).arguments(with)
        })?;
    }
    script.children.retain(|child| !child.emitter.is_done() || child.emitter.is_anchored());
    Ok(())
}

/// Before this tick's move, and so before this tick's share of any change that is spread over time.
fn as_host(bullet: &BulletMut, tick: Tick) -> Host {
    Host { position: *bullet.position, heading: normalized(bullet.trajectory.heading.at(tick - 1)) }
}

/// The names of a step: the bullet's own for where it is and goes, and the rest as they were at its firing.
fn step_env<'s, 'c: 's>(
    context: &Context<'c>,
    random: &'s mut RandomStream,
    rings: &Rings,
    captured: &[f64],
    bullet: &BulletMut,
    reads: u128,
) -> Env<'s> {
    let mut env = context.env(random, as_host(bullet, context.tick), reads);
    env.scope[slot::SPEED] = bullet.trajectory.speed_at(context.tick - 1);
    for (&slot, &value) in rings.captures.iter().zip(captured) {
        env.scope[slot] = value;
    }
    env
}
