//! Fires one volley: its layers, and their bullets.

mod batches;
mod bullets;
mod evaluator;
mod jobs;
mod units;

use multiversion::multiversion;

use self::batches::{SMALLEST_BATCH, fire_batches};
use self::bullets::{LayerShape, Volley};
use self::evaluator::MOST_DRAWS;
use self::jobs::fire_jobs;
use super::budget::WORK_PER_BULLET;
use super::context::Context;
use super::env::{Env, Fallible, Host};
use super::state::RunningEmitter;
use crate::level::expr::LANES;
use crate::level::slot;

/// `rings` is an index into the program's rings.
pub fn fire(
    running: &mut RunningEmitter,
    context: &mut Context,
    env: &mut Env,
    rings: usize,
    host: Host,
) -> Fallible {
    let (program, index, RunningEmitter { anchor, style, fired, .. }) = (context.program(), rings, &*running);
    let (emitter, rings) = (&program.emitters[running.emitter], &program.rings[index]);
    let is_labelled = context.setup.labelled == Some(emitter.origin);
    let volley = &mut Volley {
        is_labelled,
        emitter,
        rings,
        index,
        host,
        anchor: *anchor,
        style: *style,
        fired: *fired,
    };
    let layers = env.whole(&rings.keys.layers)?;
    context.spend(u64::from(layers) * (emitter.terms + 1), emitter.origin)?;
    for layer in 0..layers {
        env.scope[slot::J] = layer.into();
        let count = rings
            .picture
            .as_ref()
            .map_or_else(|| env.whole(&rings.keys.count), |picture| Ok(picture.len() as u32))?;
        let picture_scale = env.optional(&rings.keys.picture_scale)?.unwrap_or(1.0);
        env.scope[slot::COUNT] = count.into();
        let spread = env.optional(&rings.keys.spread)?;
        context.spend(u64::from(count) * (emitter.terms + WORK_PER_BULLET), emitter.origin)?;
        fire_layer(volley, context, env, LayerShape { count, spread, picture_scale })?;
    }
    if volley.fired > running.fired {
        context.events.add_volley(emitter.sound, host.position);
    }
    (running.style, running.fired) = (volley.style, volley.fired);
    Ok(())
}

/// Without the later instruction sets, each `floor` and `ceil` is a call.
#[multiversion(targets("x86_64+avx2"))]
fn fire_layer(volley: &mut Volley, context: &mut Context, env: &mut Env, shape: LayerShape) -> Fallible {
    let draws =
        volley.rings.draws_per_bullet.map(|draws| draws as usize).filter(|&draws| draws <= MOST_DRAWS);
    let mut next = 0;
    while next < shape.count {
        // The style is evaluated amid the keys of an emitter's first bullet, which so is never in a batch.
        if let (Some(draws), Some(_), SMALLEST_BATCH..) = (draws, volley.style, shape.count - next) {
            next = fire_jobs(volley, context, env, shape, next, draws);
            next = fire_batches(volley, context, env, shape, next..shape.count, draws)?;
        }
        for index in (next..shape.count).take(if volley.style.is_some() { LANES } else { 1 }) {
            if let Some(starts) = volley.evaluate::<1, _>(context, env, shape, index)? {
                volley.spawn(context, env, &starts, 1)?;
            }
            next += 1;
        }
    }
    Ok(())
}
