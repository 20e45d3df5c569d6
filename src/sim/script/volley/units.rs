//! Fires a unit in place of a bullet.

use super::behavior::{Flight, end_at_range};
use super::layer::RunningVolley;
use crate::level::program::Call;
use crate::level::slot;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, Fallible};
use crate::sim::script::fired_unit::FiredUnit;
use crate::sim::script::launch::NewBullets;
use crate::sim::world::steering::Following;

/// Asks for a unit in place of the first of `bullets`. Units are never fired in larger batches.
pub fn request<const N: usize>(
    firing: &RunningVolley,
    context: &mut Context,
    env: &mut Env,
    call: &Call,
    bullets: &mut NewBullets<N>,
    flight: &Flight<N>,
) -> Fallible {
    let program = context.program();
    let behavior = firing.volley.behavior.as_ref();
    let orbit = behavior.map_or(Ok(None), |behavior| env.optional(&behavior.keys.orbit))?.unwrap_or(0.0);
    end_at_range(bullets, flight, context.tick);
    context.outputs.fired_units.push(FiredUnit {
        seed: env.random.seed.child(firing.fired + 1),
        kind: call.target,
        arguments: env.arguments(&call.with)?,
        index: env.scope[slot::I] as u32,
        count: env.scope[slot::COUNT] as u32,
        origin: bullets.origin,
        position: bullets.position[0].0,
        heading: bullets.heading[0],
        speed: bullets.speed[0],
        tint: program.looks.tint(bullets.sprite[0].look()),
        expires: bullets.expiry[0].0,
        following: Following { anchor: firing.anchor, orbit },
        owner: firing.host.owner,
        tag: firing.host.tag,
    });
    context.budget.check_units(context.outputs.fired_units.len(), program.origin(bullets.origin))
}
