//! Makes a unit, and runs the emitters and the paths of all units.

use super::routine::{RunningRoutine, UnitNames, host_of};
use super::{UnitScript, bosses, mounts};
use crate::level::looks::Tint;
use crate::level::program::BodyId;
use crate::level::{limits, slot};
use crate::math::{Fixed, Point, Tick, normalized};
use crate::sim::script::context::Context;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::random::Seed;
use crate::sim::world::{Query, Sprite, Unit};

/// Evaluates the keys of a new unit whose routine `begins` in that tick, and returns its components.
pub(super) fn create(
    mut unit: Unit,
    names: UnitNames,
    seed: Seed,
    mut position: Point,
    begins: Tick,
    context: &mut Context,
) -> Fallible<(Unit, UnitScript, Position, Velocity, Sprite)> {
    let program = context.program();
    let body = unit.body(program);
    context.budget.spend(body.terms + 1, body)?;
    let routine_seed = seed.child(u64::from(names.side < 0.0));
    let mut script = UnitScript::new(names, seed);
    let env = &mut script.names.env(context, &mut script.random, host_of(&unit, position), 0);
    if let BodyId::Unit(index) = unit.body {
        env.complete(&mut script.names.arguments, &program.units[index].params)?;
    }
    let scale = env.eval(&body.scale)?.abs();
    let hitbox =
        env.hitbox(&body.hitbox)?.unwrap_or(program.sprites[usize::from(body.sprite.0)].hitbox * scale);
    unit.hitbox = Fixed::new(hitbox.min(limits::HITBOX));
    let mut color = Tint::default();
    if let BodyId::Unit(index) = unit.body {
        let kind = &program.units[index];
        unit.health = Some(env.whole(&kind.health)?.max(1));
        unit.full_health = unit.health;
        unit.reward = env.whole(&kind.score)?.into();
        unit.stirs = env.optional(&kind.stirs)?.unwrap_or(0.0).max(0.0) as f32;
        unit.burst = env.optional(&kind.burst)?.unwrap_or(0.0) as f32;
        script.routine = RunningRoutine::begin(&kind.routine, env, routine_seed, begins)?;
    } else {
        color = unit.boss(program).color;
        position = bosses::arrive(&mut unit, &mut script, context, position)?;
    }
    let sprite = Sprite::HIDDEN
        .with_look(program.looks.of(body.sprite, color))
        .with_scale(scale)
        .with_phase(unit.serial as u32);
    Ok((unit, script, Position(position), Velocity::default(), sprite))
}

/// Runs each unit's emitters, and gives it its own velocity for this tick.
pub fn advance(
    mut units: Query<(&mut Unit, &mut UnitScript, &mut Position, &mut Velocity)>,
    context: &mut Context,
) -> Fallible {
    for (unit, script, position, velocity) in &mut units {
        let host = host_of(unit, position.0);
        let tick = context.tick;
        if !script.routine.emitters.is_empty() {
            mounts::advance(unit, script, context, host, velocity.0)?;
        }
        velocity.0 = follow_path(unit, script, context, host)?;
        unit.warps_to = script
            .routine
            .leg
            .warps_to(tick)
            .map(|to| context.rules().forward.mirrored(to, script.names.side) + script.carried);
        if let Some(place) = unit.warps_to {
            let anchors = script.routine.emitters.iter().filter_map(|mounted| mounted.running.anchor);
            anchors.for_each(|anchor| context.anchors.announce_jump(anchor, place - position.0));
        }
        if velocity.0 != Point::ZERO {
            if script.last_heading.0 != velocity.0 {
                script.last_heading = (velocity.0, velocity.0.angle());
            }
            unit.heading = script.last_heading.1;
        }
        if script.routine.leg.jumps(tick) && context.rules().corrections.jumps_are_not_swept {
            position.0 += std::mem::take(&mut velocity.0);
        }
    }
    Ok(())
}

/// Runs the `set` and `add` of a unit that has been destroyed, or of a phase that has been won.
pub fn run_defeat_effects(
    unit: &Unit,
    script: &mut UnitScript,
    position: Point,
    context: &mut Context,
) -> Fallible {
    let Some(effects) = &unit.routine(context.program()).effects else { return Ok(()) };
    let body = unit.body(context.program());
    context.budget.spend(body.terms, body)?;
    let age = context.tick.saturating_sub(script.routine.began);
    let env = &mut script.names.env(context, &mut script.random, host_of(unit, position), age);
    context.outputs.effects.gather(effects, env, |_, _| position)
}

/// Returns the unit's move for this tick.
fn follow_path(unit: &Unit, script: &mut UnitScript, context: &mut Context, host: Host) -> Fallible<Point> {
    let program = context.program();
    let tick = context.tick;
    let side = script.names.side;
    let forward = context.rules().forward;
    let on_path = forward.mirrored(host.position - script.carried, side);
    if script.routine.wants_next_leg(tick) {
        context.budget.spend(unit.body(program).terms, unit.body(program))?;
        let env = &mut script.names.env(context, &mut script.random, host, tick - script.routine.began);
        // The path sees the field in the mirror too, so that `angle = "aim"` still leads to the player.
        [[slot::X, slot::PLAYER_X], [slot::Y, slot::PLAYER_Y]][forward.across()]
            .into_iter()
            .for_each(|slot| env.scope[slot] *= side);
        [slot::HEADING, slot::AIM]
            .into_iter()
            .for_each(|slot| env.scope[slot] = normalized(forward.mirrored_angle(env.scope[slot], side)));
        if let Some(leg) = script.routine.take_next_leg(unit.routine(program), env, on_path, tick)? {
            let pick =
                env.optional(&unit.routine(program).path[leg].pick)?.unwrap_or(script.names.index.into());
            mounts::begin_leg(unit, script, leg, pick, context, host)?;
        }
    }
    Ok(forward.mirrored(script.routine.leg.velocity(on_path, tick), side))
}
