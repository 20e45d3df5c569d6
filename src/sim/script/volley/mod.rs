//! Fires one volley: its layers, and their bullets in batches.

mod behavior;
mod bullets;
pub(super) mod columns;
mod jobs;
mod layer;
mod names;
mod units;

use self::layer::{LayerShape, RunningVolley};
use self::names::MOST_DRAWS;
use super::budget::WORK_PER_BULLET;
use super::context::Context;
use super::env::{Env, Fallible, Host};
use crate::level::expr::LANES;
use crate::level::format::KeyGroup;
use crate::level::slot;
use crate::sim::world::RunningEmitter;

/// Fewer bullets than this are evaluated sooner one by one.
const SMALLEST_BATCH: u32 = 3;

/// `index` is that of the volley in the program.
pub fn fire(
    running: &mut RunningEmitter,
    context: &mut Context,
    env: &mut Env,
    index: usize,
    host: Host,
) -> Fallible {
    let emitter = &context.program().emitters[running.emitter];
    let volley = &context.program().volleys[index];
    if context.setup.muted.as_ref().is_some_and(|muted| muted[usize::from(emitter.origin)]) {
        return Ok(());
    }
    let RunningEmitter { anchor, style, fired, .. } = *running;
    let firing = &mut RunningVolley { emitter, volley, index, host, anchor, style, fired };
    let layers = env.whole(&volley.keys.layers)?;
    context.spend(u64::from(layers) * (emitter.terms + 1), emitter.origin)?;
    for layer in 0..layers {
        env.scope[slot::J] = layer.into();
        let count = match &volley.picture {
            Some(picture) => picture.len() as u32,
            None => env.whole(&volley.keys.count)?,
        };
        let picture_scale = env.optional(&volley.keys.picture_scale)?.unwrap_or(1.0);
        env.scope[slot::COUNT] = count.into();
        let spread = env.optional(&volley.keys.spread)?;
        context.spend(u64::from(count) * (emitter.terms + WORK_PER_BULLET), emitter.origin)?;
        fire_layer(firing, context, env, LayerShape { count, spread, picture_scale })?;
    }
    if firing.fired > running.fired {
        context.report_volley(emitter.sound, host.position);
    }
    running.style = firing.style;
    running.fired = firing.fired;
    Ok(())
}

fn fire_layer(
    firing: &mut RunningVolley,
    context: &mut Context,
    env: &mut Env,
    shape: LayerShape,
) -> Fallible {
    let draws = firing.volley.draws.filter(|draws| draws.always + draws.if_fired <= MOST_DRAWS);
    let mut next = 0;
    while next < shape.count {
        // The style is evaluated amid the keys of an emitter's first bullet, so a batch cannot draw ahead past it.
        let has_style = firing.style.is_some();
        let is_foreseeable = has_style || !firing.emitter.style.keys().any(|(_, key)| key.is_random());
        let left = shape.count - next;
        next += match draws.filter(|_| is_foreseeable) {
            // With a `when`, a job would not know the numbers of its bullets.
            Some(draws) if has_style && left >= jobs::FEWEST_BULLETS && firing.volley.keys.when.is_none() => {
                jobs::fire(firing, context, env, shape, next, draws.always)?
            }
            Some(_) if left >= SMALLEST_BATCH => {
                bullets::fire_batch::<LANES>(firing, context, env, shape, next)?
            }
            _ => bullets::fire_batch::<1>(firing, context, env, shape, next)?,
        };
    }
    Ok(())
}
