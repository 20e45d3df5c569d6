//! Fires a unit in place of a bullet.

use crate::level::program::Call;
use crate::level::slot;
use crate::math::Tick;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, Fallible};
use crate::sim::script::launch::Launch;
use crate::sim::script::state::FiredUnit;
use crate::sim::world::steering::{Following, Odometer};

/// Takes the place of spawning the bullet of `launch`.
pub fn request(context: &mut Context, env: &mut Env, call: &Call, launch: Launch) -> Fallible {
    let (program, start) = (context.program(), launch.start);
    let behavior = program.rings[launch.rings].behavior.as_ref();
    let orbit = behavior.map_or(Ok(None), |behavior| env.optional(&behavior.keys.orbit))?.unwrap_or(0.0);
    let [index, count] = [slot::I, slot::COUNT].map(|slot| env.scope[slot] as u32);
    let reached =
        launch.range.map(|range| context.tick.saturating_add(Odometer::moves_to_cover(range, start.speed)));
    context.scripts.fired_units.push(FiredUnit {
        seed: env.runtime.random.seed.child(launch.serial),
        kind: call.target,
        arguments: env.arguments(&call.with)?,
        index,
        count,
        start,
        tint: program.looks.tint(launch.bullet.sprite.look()),
        expires: reached.into_iter().fold(launch.bullet.expiry.0, Tick::min),
        following: launch.anchor.map(|(anchor, center)| Following { anchor: Some(anchor), center, orbit }),
        owner: launch.owner,
    });
    context.budget.check_units(context.scripts.fired_units.len(), program.origin(start.origin))
}
