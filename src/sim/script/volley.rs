//! Fires one volley: its layers, and their bullets.

use multiversion::multiversion;

use super::anchors::AnchorId;
use super::kit::{Kit, picked};
use super::steps::{self, Firing};
use super::{Context, Env, Host};
use crate::level::program::Emitter;
use crate::level::{limits, slot};
use crate::math::{NEVER, Point, Tick, normalized, sin_cos};
use crate::sim::Fallible;
use crate::sim::bullets::Birth;
use crate::sim::components::{Expiry, Position, Traits, Velocity};
use crate::sim::systems::distance::moves_to_cover;

/// What making a bullet costs beside its expressions, in operations.
pub const WORK_A_BULLET: u64 = 10;

pub struct Volley<'a> {
    pub emitter: &'a Emitter,
    /// Of the emitter, in the program.
    pub index: usize,
    pub host: Host,
    pub anchor: Option<AnchorId>,
    /// It is evaluated with the first bullet, so that its keys can use the same names as that bullet's.
    pub kit: &'a mut Option<Kit>,
    pub fired: &'a mut u64,
}

impl Volley<'_> {
    pub fn fire(mut self, context: &mut Context, env: &mut Env) -> Fallible {
        let (emitter, fired_before) = (self.emitter, *self.fired);
        let layers = env.whole(&emitter.layers)?;
        context.spend(u64::from(layers) * (emitter.terms + 1), emitter.origin)?;
        for layer in 0..layers {
            env.scope[slot::J] = layer.into();
            let count = env.whole(&emitter.count)?;
            env.scope[slot::COUNT] = count.into();
            let spread = env.optional(&emitter.spread)?;
            context.spend(u64::from(count) * (emitter.terms + WORK_A_BULLET), emitter.origin)?;
            fire_layer(&mut self, context, env, count, spread)?;
        }
        if *self.fired > fired_before && !emitter.carrier {
            context.events.add_volley(emitter.sound, self.host.position);
        }
        Ok(())
    }

    #[inline(always)]
    fn fire_bullet(&mut self, context: &mut Context, env: &mut Env, share: f64) -> Fallible {
        let emitter = self.emitter;
        env.define(&emitter.each[0])?;
        if env.optional(&emitter.when)? == Some(0.0) {
            return Ok(());
        }
        env.scope[slot::ANGLE] = env.eval(&emitter.angle)? + share;
        let heading = normalized(env.scope[slot::ANGLE]);
        env.define(&emitter.each[1])?;
        let speed = env.eval(&emitter.speed)?;
        env.scope[slot::SPEED] = speed;
        let (sin, cos) = sin_cos(heading);
        let position = self.start_position(env, [sin, -cos])?;
        let range = env.optional(&emitter.range)?;
        let life = env.optional_whole(&emitter.life)?.map_or(NEVER, |moves| moves.max(1));
        let kit = match self.kit {
            Some(kit) => &*kit,
            None => self.kit.insert(Kit::evaluate(context, emitter, env)?),
        };
        let pick = env.eval(&emitter.look.pick)?;
        let id = picked(&emitter.look.sprites, pick);
        let expiry = |moves: Tick| Expiry(context.tick.saturating_add(moves));
        let birth = Birth {
            position: Position(position),
            velocity: Velocity(Point::new(sin * speed, -cos * speed)),
            expiry: expiry(life),
            sprite: kit.sprite(id, picked(&emitter.look.colors, pick), heading),
            traits: Traits {
                hitbox: kit.hitbox(context.program, id),
                margin: kit.margin,
                origin: emitter.origin,
                ..Traits::default()
            },
        };
        *self.fired += 1;
        if emitter.steps.is_empty() && emitter.extras.is_none() && !emitter.carrier {
            let expiry =
                range.map_or(birth.expiry, |range| birth.expiry.min(expiry(moves_to_cover(range, speed))));
            return context.add_bullet(kit.pool(context.program, id, false), Birth { expiry, ..birth }, None);
        }
        let tie = self.anchor.map(|anchor| (anchor, self.host.position));
        steps::launch(
            context,
            env,
            Firing {
                emitter: self.index,
                serial: *self.fired,
                birth,
                heading,
                speed,
                range,
                pick,
                kit: *kit,
                tie,
            },
        )
    }

    #[inline(always)]
    fn start_position(&self, env: &mut Env, direction: [f64; 2]) -> Fallible<Point> {
        let Emitter { dx, dy, radius, .. } = self.emitter;
        let mut position = self.host.position.units();
        for (key, axis) in [(dx, [1.0, 0.0]), (dy, [0.0, 1.0]), (radius, direction)] {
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
        volley.fire_bullet(context, env, share(index.into(), count.into(), spread))?;
    }
    Ok(())
}

/// What bullet number `index` of a ring or a fan adds to its angle.
#[inline(always)]
fn share(index: f64, count: f64, spread: Option<f64>) -> f64 {
    match spread {
        None => 360.0 * index / count,
        Some(_) if count == 1.0 => 0.0,
        Some(spread) => spread * index / (count - 1.0) - spread / 2.0,
    }
}
