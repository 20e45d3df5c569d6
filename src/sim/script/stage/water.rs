//! Evaluates the keys of `[water]`, once a tick.

use crate::level::program::WaterKeys;
use crate::math::Point;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, Fallible, Host};
use crate::sim::world::random::{RandomStream, Seed};

/// Returns the flow and the fade. `work` is what stirring the water is about to take.
pub fn evaluate(keys: &WaterKeys, work: u64, context: &mut Context) -> Fallible<(Point, f32)> {
    context.budget.spend(keys.terms + work, keys)?;
    let random =
        &mut RandomStream::new(Seed(context.setup.seed).child(Seed::WATER).child(context.tick.into()));
    let env = &mut Env::new(context.globals, random, Host::new(Point::ZERO, 0.0), 0);
    Ok((env.point(&keys.flow)?, env.eval(&keys.fade)?.max(0.0) as f32))
}
