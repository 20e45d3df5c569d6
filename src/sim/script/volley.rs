//! Fires one volley: its layers, and their bullets.

use multiversion::multiversion;

use super::budget::WORK_PER_BULLET;
use super::context::Context;
use super::env::{Env, Fallible, Host};
use super::launch::{self, Launch};
use super::state::RunningEmitter;
use super::style::{BulletStart, BulletStyle};
use crate::level::format::VolleyKeys;
use crate::level::program::{Emitter, Rings};
use crate::level::{limits, slot};
use crate::math::{NEVER, Point, Tick, normalized, sin_cos};
use crate::sim::world::bullets::Bullet;
use crate::sim::world::components::{Expiry, Odometer};

struct Volley<'a> {
    running: &'a mut RunningEmitter,
    emitter: &'a Emitter,
    rings: &'a Rings,
    /// Of `rings`, in the program.
    index: usize,
    host: Host,
}

/// `rings` is an index into the program's rings.
pub fn fire(
    running: &mut RunningEmitter,
    context: &mut Context,
    env: &mut Env,
    rings: usize,
    host: Host,
) -> Fallible {
    let (program, fired_before, index) = (context.program(), running.fired, rings);
    let (emitter, rings) = (&program.emitters[running.emitter], &program.rings[index]);
    let volley = &mut Volley { running, emitter, rings, index, host };
    let layers = env.whole(&rings.keys.layers)?;
    context.spend(u64::from(layers) * (emitter.terms + 1), emitter.origin)?;
    for layer in 0..layers {
        env.scope[slot::J] = layer.into();
        let count = env.whole(&rings.keys.count)?;
        env.scope[slot::COUNT] = count.into();
        let spread = env.optional(&rings.keys.spread)?;
        context.spend(u64::from(count) * (emitter.terms + WORK_PER_BULLET), emitter.origin)?;
        fire_layer(volley, context, env, count, spread)?;
    }
    if volley.running.fired > fired_before && !rings.carrier {
        context.events.add_volley(emitter.sound, host.position);
    }
    Ok(())
}

/// Without the later instruction sets, each `floor` and `ceil` is a call.
#[multiversion(targets("x86_64+avx2"))]
fn fire_layer(
    volley: &mut Volley,
    context: &mut Context,
    env: &mut Env,
    count: u32,
    spread: Option<f64>,
) -> Fallible {
    for index in 0..count {
        env.scope[slot::I] = index.into();
        volley.fire_bullet(context, env, angle_offset(index.into(), count.into(), spread))?;
    }
    Ok(())
}

/// What bullet number `index` of a ring or a fan adds to its angle.
#[inline(always)]
fn angle_offset(index: f64, count: f64, spread: Option<f64>) -> f64 {
    match spread {
        None => 360.0 * index / count,
        Some(_) if count == 1.0 => 0.0,
        Some(spread) => spread * index / (count - 1.0) - spread / 2.0,
    }
}

impl Volley<'_> {
    /// The order in which the keys are evaluated fixes the order of their random draws, and so may not change.
    #[inline(always)]
    fn fire_bullet(&mut self, context: &mut Context, env: &mut Env, angle_offset: f64) -> Fallible {
        let (program, emitter, rings) = (context.program(), self.emitter, self.rings);
        let VolleyKeys { when, angle, speed, range, life, pick, .. } = &rings.keys;
        env.define(&rings.each[0])?;
        if env.optional(when)? == Some(0.0) {
            return Ok(());
        }
        env.scope[slot::ANGLE] = env.eval(angle)? + angle_offset;
        let heading = normalized(env.scope[slot::ANGLE]);
        env.define(&rings.each[1])?;
        let speed = env.eval(speed)?;
        env.scope[slot::SPEED] = speed;
        let position = self.start_position(env, heading)?;
        let range = env.optional(range)?;
        let life = env.optional_whole(life)?.map_or(NEVER, |moves| moves.max(1));
        let style = match &mut self.running.style {
            Some(style) => &*style,
            unset => {
                let keeps_offscreen = context.setup.keeps_offscreen || rings.carrier;
                unset.insert(BulletStyle::evaluate(&emitter.style, env, keeps_offscreen)?)
            }
        };
        let start = BulletStart { origin: emitter.origin, position, heading, speed, pick: env.eval(pick)? };
        let after = |moves: Tick| Expiry(context.tick.saturating_add(moves));
        let mut bullet = Bullet { expiry: after(life), ..style.bullet(program, emitter, start) };
        self.running.fired += 1;
        if rings.fly_straight() {
            let reached = range.map_or(Expiry::NEVER, |range| after(Odometer::moves_to_cover(range, speed)));
            bullet.expiry = bullet.expiry.min(reached);
            return context.spawn_bullet(style.pool(program, bullet.sprite.id(), false), bullet, None);
        }
        let anchor = self.running.anchor.map(|anchor| (anchor, self.host.position));
        let serial = self.running.fired;
        launch::spawn(
            context,
            env,
            Launch { rings: self.index, serial, bullet, start, range, style: *style, anchor },
        )
    }

    #[inline(always)]
    fn start_position(&self, env: &mut Env, heading: f64) -> Fallible<Point> {
        let (VolleyKeys { dx, dy, radius, .. }, (sin, cos)) = (&self.rings.keys, sin_cos(heading));
        let mut position = self.host.position.units();
        for (key, axis) in [(dx, [1.0, 0.0]), (dy, [0.0, 1.0]), (radius, [sin, -cos])] {
            if let Some(key) = key {
                let length = env.eval(key)?;
                position = [position[0] + axis[0] * length, position[1] + axis[1] * length];
                if let Some(&far) = position.iter().find(|units| units.abs() > limits::POSITION) {
                    return Err(key.refuse(far, limits::POSITION));
                }
            }
        }
        Ok(position.into())
    }
}
