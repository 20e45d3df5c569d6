//! Spawns a unit, and runs the emitters and the paths of all units.

use super::routine::{RunningRoutine, UnitNames, mirrored};
use super::{UnitScript, bosses};
use crate::level::catalogue::Color;
use crate::level::program::{Kind, Program, Routine};
use crate::level::{limits, slot};
use crate::math::{Fixed, Point, normalized};
use crate::sim::script::context::Context;
use crate::sim::script::emitter;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::{Commands, Query, Sprite, Unit};

/// Evaluates a new unit's keys, and asks for its entity.
pub(super) fn spawn(
    mut unit: Unit,
    names: UnitNames,
    seed: Seed,
    mut position: Point,
    context: &mut Context,
    commands: &mut Commands,
) -> Fallible {
    let program = context.program();
    let (spawn, body) = (&program.spawns[unit.spawn], unit.body(program));
    context.budget.spend(body.terms + 1, body)?;
    let routine_seed = seed.child(u64::from(names.side < 0.0));
    let mut script =
        UnitScript { routine: RunningRoutine::default(), random: RandomStream::new(seed), names };
    let env = &mut script.names.env(context, &mut script.random, Host { position, heading: unit.heading }, 0);
    let scale = env.eval(&body.scale)?.abs();
    let hitbox =
        env.optional(&body.hitbox)?.unwrap_or(program.sprites[usize::from(body.sprite.0)].hitbox * scale);
    unit.hitbox = Fixed::new(hitbox.clamp(0.0, limits::HITBOX));
    let mut color = Color::default();
    if spawn.kind == Kind::Boss {
        color = unit.boss(program).color;
        position = bosses::arrive(&mut unit, &mut script, context, position)?;
    } else {
        let kind = &program.units[spawn.call.target];
        unit.health = Some(env.whole(&kind.health)?.max(1));
        unit.reward = env.whole(&kind.score)?.into();
        script.routine = RunningRoutine::begin(&kind.routine, env, routine_seed, context.tick)?;
    }
    let sprite = Sprite::new(body.sprite, color).with_scale(scale).with_phase(unit.serial as u32);
    commands.spawn((unit, script, Position(position), Velocity::default(), sprite));
    Ok(())
}

/// Runs each unit's emitters, and gives it its velocity for this tick.
pub fn advance(
    mut units: Query<(&mut Unit, &mut UnitScript, &mut Position, &mut Velocity)>,
    context: &mut Context,
) -> Fallible {
    for (unit, script, position, velocity) in &mut units {
        let host = Host { position: position.0, heading: unit.heading };
        run_emitters(unit, script, context, host, velocity.0)?;
        velocity.0 = follow_path(unit, script, context, host)?;
        if velocity.0 != Point::ZERO {
            unit.heading = velocity.0.angle();
        }
        if script.routine.leg.is_jump && context.rules().corrections.jumps_are_not_swept {
            position.0 += std::mem::take(&mut velocity.0);
        }
    }
    Ok(())
}

fn routine_of<'p>(unit: &Unit, program: &'p Program) -> &'p Routine {
    match unit.fight {
        Some(fight) => &unit.boss(program).phases[fight.phase].routine,
        None => &program.units[program.spawns[unit.spawn].call.target].routine,
    }
}

fn run_emitters(
    unit: &Unit,
    script: &mut UnitScript,
    context: &mut Context,
    host: Host,
    last_move: Point,
) -> Fallible {
    let (mounts, body) = (&routine_of(unit, context.program()).mounts, unit.body(context.program()));
    let age = context.tick - script.routine.began;
    context.budget.spend(mounts.len() as u64, body)?;
    for ((running, end), mount) in script.routine.emitters.iter_mut().zip(mounts) {
        if context.tick >= *end {
            running.stop(&mut context.scripts.anchors);
        }
        running.move_anchor(&mut context.scripts.anchors, host.position, last_move);
        emitter::advance(running, context, host, &mut |context, random| {
            context.budget.spend(body.terms, body)?;
            script.names.env(context, random, host, age).arguments(&mount.call.with)
        })?;
    }
    Ok(())
}

/// Returns the unit's move for this tick.
fn follow_path(unit: &Unit, script: &mut UnitScript, context: &mut Context, host: Host) -> Fallible<Point> {
    let (program, tick, side) = (context.program(), context.tick, script.names.side);
    let on_path = mirrored(host.position, side);
    if script.routine.wants_next_leg(tick) {
        context.budget.spend(unit.body(program).terms, unit.body(program))?;
        let env = &mut script.names.env(context, &mut script.random, host, tick - script.routine.began);
        // The path sees the field in the mirror too, so that `angle = "aim"` still leads to the player.
        [slot::X, slot::PLAYER_X].into_iter().for_each(|slot| env.scope[slot] *= side);
        [slot::HEADING, slot::AIM]
            .into_iter()
            .for_each(|slot| env.scope[slot] = normalized(env.scope[slot] * side));
        script.routine.take_next_leg(routine_of(unit, program), env, on_path, tick)?;
    }
    Ok(mirrored(script.routine.leg.velocity(on_path, tick), side))
}
