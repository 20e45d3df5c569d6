//! Fires the bullets of a layer a batch at a time.

use std::ops::Range;

use multiversion::multiversion;

use super::bullets::{LayerShape, Volley};
use super::evaluator::{Batch, BatchFailed};
use crate::level::expr::LANES;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, Fallible};

/// Fewer bullets than this are evaluated sooner one by one.
pub const SMALLEST_BATCH: u32 = 5;

/// Fires batches of `bullets` until one fails, and returns the number of the next bullet.
#[multiversion(targets("x86_64+avx2"))]
pub fn fire_batches(
    volley: &mut Volley,
    context: &mut Context,
    env: &mut Env,
    shape: LayerShape,
    bullets: Range<u32>,
    draws_per_bullet: usize,
) -> Fallible<u32> {
    let (batch, mut first) = (&mut Batch::new(env), bullets.start);
    while bullets.end - first >= SMALLEST_BATCH {
        let (before, count) = (batch.env.runtime.random.clone(), LANES.min((bullets.end - first) as usize));
        batch.draw_ahead(count, draws_per_bullet);
        match volley.evaluate::<LANES, _>(context, batch, shape, first) {
            Ok(Some(ref starts)) => volley.spawn(context, batch, starts, count)?,
            Ok(None) => {}
            Err(BatchFailed) => {
                *batch.env.runtime.random = before;
                break;
            }
        }
        first += count as u32;
    }
    Ok(first)
}
