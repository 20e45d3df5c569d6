//! Spawns a bullet that does more than fly straight, with the components that its keys call for.

use std::mem;

use multiversion::multiversion;

use super::budget::ENTRIES_PER_WEIGHT;
use super::context::Context;
use super::env::{Env, Fallible};
use super::state::ScriptSlot;
use super::step_locals::{self, LaunchValues, StepLocals};
use super::style::{BulletStart, BulletStyle};
use crate::level::format::BehaviorKeys;
use crate::level::limits;
use crate::level::program::{Behavior, Rings};
use crate::math::{Fixed, NEVER, Point, Tick, normalized, sin_cos};
use crate::sim::world::bullets::{Bullet, Layer, Steering};
use crate::sim::world::components::Velocity;
use crate::sim::world::random::{Generator, Seed};
use crate::sim::world::steering::*;
use crate::sim::world::{AnchorId, Beam, BeamShape, Sprite};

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
    pub drag: f64,
    pub label: Option<Label>,
    /// The serial number of the unit that fires it, however indirectly.
    pub owner: Option<u64>,
    pub style: BulletStyle,
    /// Its emitter's anchor, and where that is.
    pub anchor: Option<(AnchorId, Point)>,
}

/// What a bullet's behaviour keys come to, besides its components.
#[derive(Clone, Copy)]
struct BehaviorValues {
    first_move: Tick,
    gravity_angle: f64,
    /// The shape and width of a laser.
    beam: Option<(BeamShape, f64)>,
}

/// Whether [`spawn`] may give a bullet a script of its own, whatever the keys come to.
pub fn may_start_script(rings: &Rings) -> bool {
    rings.needs.fires || rings.carrier || weight_of_steps(rings) > 0 || rings.are_lasers()
}

fn weight_of_steps(rings: &Rings) -> usize {
    (rings.steps.len() + rings.captures.len()) / ENTRIES_PER_WEIGHT
}

#[multiversion(targets("x86_64+avx2"))]
pub fn spawn(context: &mut Context, env: &mut Env, mut launch: Launch) -> Fallible {
    let (program, tick, start) = (context.program(), context.tick, launch.start);
    let (rings, seed) = (&program.rings[launch.rings], env.runtime.random.seed.child(launch.serial));
    let mut steering =
        Steering { label: launch.label, ..Steering::new(start.heading, start.speed, rings.needs) };
    if rings.needs.flows {
        (steering.currents, steering.drag) = (Some(Currents(rings.currents)), Some(Drag(launch.drag as f32)));
    }
    if !rings.have_headings() {
        let (sin, cos) = sin_cos(start.heading);
        steering.free_velocity = Some(FreeVelocity([sin, -cos].map(|part| (part * start.speed) as f32)));
        (steering.heading, steering.speed) = (None, None);
    }
    let mut values = BehaviorValues { first_move: tick + 1, gravity_angle: 0.0, beam: None };
    if let Some(behavior) = &rings.behavior {
        values = add_behavior(&mut steering, behavior, env, &mut launch, tick)?;
    }
    let (BehaviorValues { first_move, gravity_angle, beam }, is_warning) =
        (values, values.first_move > tick + 1);
    let stride = if is_warning { 0.0 } else { start.speed.abs() };
    steering.odometer = launch.range.map(|left| Odometer { stride, left });

    let mut locals = mem::take(&mut context.scripts.new_locals);
    let launch_values = LaunchValues {
        style: launch.style,
        pick: start.pick,
        gravity_angle,
        first_move,
        time_zero: context.time_zero,
    };
    let waiting = step_locals::write(&mut locals, rings, env, launch_values)?;
    if !rings.steps.is_empty() {
        steering.steps = Some(Steps { rings: launch.rings as u32, first_move });
        steering.wakes = Some(Wakes(
            StepLocals { rings, words: &mut locals, first_move, waiting: waiting.0 }.next_step_after(tick),
        ));
        steering.waiting = rings.needs.reacts.then_some(waiting);
        steering.scaling = (rings.needs.sets_scale && beam.is_none())
            .then(|| launch.style.scaling(program, program.looks.sprite(launch.bullet.sprite.look())));
        steering.steers_until = Some(SteersUntil::default());
        steering.generator = rings.needs.draws_random.then(|| Generator::new(seed));
    }
    steering.beam = beam.map(|(shape, width)| {
        Beam::new(shape, width, first_move, start.position, start.heading, &mut locals)
    });
    let is_held = beam.is_some() && steering.following.is_some();
    let ends_with = launch.anchor.filter(|_| rings.carrier || is_held).map(|(anchor, _)| anchor);
    let trail = if let Some((BeamShape::Trail { ticks }, _)) = beam { ticks as usize } else { 0 };
    let weight = weight_of_steps(rings) + trail / ENTRIES_PER_WEIGHT;
    if rings.needs.fires || ends_with.is_some() || weight > 0 {
        let next_step = steering.wakes.map_or(NEVER, |wakes| wakes.0);
        steering.script = Some(start_script(context, (seed, launch.owner), ends_with, weight, next_step));
    }
    let layer = match (rings.carrier, beam) {
        (true, _) => Layer::Carriers,
        (_, Some(_)) => Layer::Lasers,
        _ => launch.style.layer(program, launch.bullet.sprite),
    };
    launch.bullet.collider.is_harmless = !layer.is_harmful() || is_warning;
    let result = context.spawn_steered(layer, launch.bullet, &steering, &locals);
    context.scripts.new_locals = locals;
    result
}

/// The order in which the keys are evaluated fixes the order of their random draws, and so may not change.
#[inline(always)]
fn add_behavior(
    steering: &mut Steering,
    behavior: &Behavior,
    env: &mut Env,
    launch: &mut Launch,
    tick: Tick,
) -> Fallible<BehaviorValues> {
    let BehaviorKeys { warn, gravity, gravity_angle, homing, bounces, wraps, orbit, laser, trail, width } =
        &behavior.keys;
    let (bullet, warn) = (&mut launch.bullet, env.optional_whole(warn)?);
    let first_move = (tick + 1).saturating_add(warn.unwrap_or(0));
    steering.warning = warn.map(|ticks| Warning(if ticks > 0 { first_move } else { 0 }));
    if let Some(ticks @ 1..) = warn {
        bullet.velocity = Velocity::default();
        bullet.expiry.0 = bullet.expiry.0.saturating_add(ticks);
        bullet.sprite = bullet.sprite.with_fade(Sprite::WARNING);
    }
    let (gravity, gravity_angle) = (env.optional(gravity)?, normalized(env.eval(gravity_angle)?));
    steering.gravity = gravity.map(|strength| Gravity::new(strength, gravity_angle)).or(steering.gravity);
    steering.homing = env.optional(homing)?.map(Homing).or(steering.homing);
    let rebounds = env.optional_whole(bounces)?.or(env.optional_whole(wraps)?);
    steering.rebounds = rebounds.map(|left| Rebounds { left, rings: launch.rings as u32 });
    let orbit = env.optional(orbit)?.unwrap_or(0.0);
    if let Some((anchor, center)) = launch.anchor.filter(|_| behavior.follow) {
        steering.following = Some(Following { anchor: Some(anchor), center, orbit });
        steering.drift = Some(Drift::default());
    }
    let values = BehaviorValues { first_move, gravity_angle, beam: None };
    let (shape, length) = match (env.optional(laser)?, env.optional_whole(trail)?) {
        (Some(length), _) => (BeamShape::Straight { length }, length.abs()),
        (_, Some(ticks)) => (BeamShape::Trail { ticks }, f64::from(ticks) * launch.start.speed.abs()),
        _ => return Ok(values),
    };
    let width = env.eval(width)?.abs();
    bullet.collider.hitbox = launch.style.hitbox_or(width * LASER_HITBOX);
    // The margin is measured at the head, and the rest of the laser may still be in sight.
    bullet.collider.margin = Fixed::new((bullet.collider.margin.units() + length).min(limits::POSITION));
    Ok(BehaviorValues { beam: Some((shape, width)), ..values })
}

fn start_script(
    context: &mut Context,
    (seed, owner): (Seed, Option<u64>),
    ends_with: Option<AnchorId>,
    weight: usize,
    next_step: Tick,
) -> Script {
    let index = context.scripts.steps.claim();
    let script = &mut context.scripts.steps[index];
    (script.seed, script.owner, script.ends_with, script.weight) = (seed, owner, ends_with, weight);
    context.budget.add_weight(weight);
    Script { wakes: next_step, id: Some(ScriptSlot::Steps(index).into()) }
}
