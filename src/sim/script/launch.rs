//! Spawns a bullet that does more than fly straight, with its script.

use std::cmp::Reverse;
use std::mem;

use super::anchors::AnchorId;
use super::budget::ENTRIES_PER_WEIGHT;
use super::context::Context;
use super::env::{Env, Fallible};
use super::state::{Beam, BeamShape, BulletScript, Following, Forces, PendingStep, ScriptSlot};
use super::style::{BulletStart, BulletStyle};
use crate::level::format::BehaviorKeys;
use crate::level::limits;
use crate::level::program::{Behavior, Step};
use crate::math::{Fixed, NEVER, Point, Tick, normalized};
use crate::sim::world::Sprite;
use crate::sim::world::bullets::{Bullet, PoolId, Steering};
use crate::sim::world::components::{Odometer, Schedule, Trajectory, Velocity};
use crate::sim::world::random::RandomStream;

/// The share of a laser's width that is the radius of its hitbox.
const LASER_HITBOX: f64 = 0.25;

/// A bullet as it would be if it flew straight, and what else its script needs to know.
pub struct Launch {
    /// An index into the program's rings.
    pub rings: usize,
    /// Its number among the bullets of its running emitter.
    pub serial: u64,
    pub bullet: Bullet,
    pub start: BulletStart,
    pub range: Option<f64>,
    pub style: BulletStyle,
    /// Its emitter's anchor, and where that is.
    pub anchor: Option<(AnchorId, Point)>,
}

pub fn spawn(context: &mut Context, env: &mut Env, mut launch: Launch) -> Fallible {
    let (program, tick) = (context.program(), context.tick);
    let (rings, index) = (&program.rings[launch.rings], context.scripts.steps.claim());
    let script = &mut context.scripts.steps[index];
    (script.rings, script.style, script.pick) = (launch.rings, launch.style, launch.start.pick);
    script.random = RandomStream::new(env.runtime.random.seed.child(launch.serial));
    script.captured.extend(rings.captures.iter().map(|&slot| env.scope[slot]));
    (script.warns_until, script.forces) = (None, Forces::default());
    if let Some(behavior) = &rings.behavior {
        add_behavior(script, behavior, env, &mut launch, tick)?;
    }
    let is_held = script.beam.is_some() && script.forces.following.is_some();
    script.ends_with = launch.anchor.filter(|_| rings.carrier || is_held).map(|(anchor, _)| anchor);
    let first_move = script.warns_until.unwrap_or(tick + 1);
    schedule_steps(&mut script.pending, &rings.steps, env, first_move, context.time_zero)?;
    script.weight += (script.pending.len() + script.captured.len()) / ENTRIES_PER_WEIGHT;
    context.budget.add_weight(script.weight);

    let Launch { mut bullet, start, range, style, .. } = launch;
    let pool = match (rings.carrier, &script.beam) {
        (true, _) => PoolId::CARRIERS,
        (_, Some(_)) => PoolId::LASERS,
        _ => style.pool(program, bullet.sprite.id(), true),
    };
    let is_warning = script.warns_until.is_some();
    bullet.collider.is_harmless = rings.carrier || script.beam.is_some() || is_warning;
    let wakes = match script.warns_until {
        Some(_) if script.forces.following.is_some() => tick + 1,
        Some(first_move) => first_move,
        None => script.next_wake(tick).unwrap_or(NEVER),
    };
    let steering = Steering {
        trajectory: Trajectory::straight(start.heading, start.speed),
        odometer: Odometer {
            stride: if is_warning { 0.0 } else { start.speed.abs() },
            left: range.unwrap_or(f64::INFINITY),
        },
        schedule: Schedule { steers_until: 0, wakes, script: Some(ScriptSlot::Steps(index).into()) },
    };
    context.spawn_bullet(pool, bullet, Some(steering))
}

/// The order in which the keys are evaluated fixes the order of their random draws, and so may not change.
fn add_behavior(
    script: &mut BulletScript,
    behavior: &Behavior,
    env: &mut Env,
    launch: &mut Launch,
    tick: Tick,
) -> Fallible {
    let BehaviorKeys { warn, gravity, gravity_angle, homing, bounces, wraps, orbit, laser, trail, width } =
        &behavior.keys;
    let bullet = &mut launch.bullet;
    let warn = env.optional_whole(warn)?.unwrap_or(0);
    let first_move = (tick + 1).saturating_add(warn);
    if warn > 0 {
        script.warns_until = Some(first_move);
        bullet.velocity = Velocity::default();
        bullet.expiry.0 = bullet.expiry.0.saturating_add(warn);
        bullet.sprite = bullet.sprite.with_fade(Sprite::WARNING);
    }
    let followed = launch.anchor.filter(|_| behavior.follow);
    script.forces = Forces {
        gravity: env.optional(gravity)?.unwrap_or(0.0),
        gravity_angle: normalized(env.eval(gravity_angle)?),
        homing: env.optional(homing)?.unwrap_or(0.0),
        rebounds_left: env.optional_whole(bounces)?.or(env.optional_whole(wraps)?).unwrap_or(0),
        following: {
            let orbit = env.optional(orbit)?.unwrap_or(0.0);
            followed.map(|(anchor, center)| Following { anchor, center, orbit })
        },
    };
    let (shape, length) = match (env.optional(laser)?, env.optional_whole(trail)?) {
        (Some(length), _) => (BeamShape::Straight { length }, length.abs()),
        (_, Some(ticks)) => {
            script.weight += ticks as usize / ENTRIES_PER_WEIGHT;
            (BeamShape::Trail { ticks }, f64::from(ticks) * launch.start.speed.abs())
        }
        _ => return Ok(()),
    };
    let width = env.eval(width)?.abs();
    bullet.collider.hitbox = launch.style.hitbox_or(width * LASER_HITBOX);
    // The margin is measured at the head, and the rest of the laser may still be in sight.
    bullet.collider.margin = Fixed::new((bullet.collider.margin.units() + length).min(limits::POSITION));
    let points = mem::take(&mut script.spare_points);
    script.beam = Some(Beam::new(shape, width, first_move, bullet.position.0, launch.start.heading, points));
    Ok(())
}

fn schedule_steps(
    pending: &mut Vec<PendingStep>,
    steps: &[Step],
    env: &mut Env,
    first_move: Tick,
    time_zero: i64,
) -> Fallible {
    for (index, step) in (0..).zip(steps) {
        let at = env.whole(&step.at)?;
        let tick = match step.is_timed {
            true => (time_zero + i64::from(at)).clamp(first_move.into(), NEVER.into()) as Tick,
            false => first_move.saturating_add(at),
        };
        pending.push(PendingStep { tick, step: index, over: env.optional_whole(&step.over)?.unwrap_or(0) });
    }
    pending.sort_unstable_by_key(|pending| Reverse((pending.tick, pending.step)));
    Ok(())
}
