//! Works out, once a tick, where each of a level's currents is and how strong.

use std::sync::atomic::AtomicBool;

use crate::level::limits;
use crate::level::program::Current;
use crate::math::Point;
use crate::sim::script::budget::past_limit;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::script::inputs::Inputs;
use crate::sim::world::bullets::{PoolId, Pools};
use crate::sim::world::components::{FARTHEST, Position};
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::{ActingCurrent, BossState, Query, Unit};

/// Those that units carry come oldest first, which fixes the order in which accelerations are added.
pub fn evaluate(mut units: Query<(&Unit, &Position)>, pools: &Pools, context: &mut Context) -> Fallible {
    const BOUNDS: Point = Point { x: FARTHEST, y: FARTHEST };
    let (program, Context { inputs, scripts, budget, .. }) = (context.program(), context);
    // A current that follows the ship makes the run depend on it only while there are bullets to act on.
    let has_aimed =
        if pools.live_where(PoolId::flows) > 0 { inputs.has_aimed } else { &AtomicBool::new(false) };
    let inputs = Inputs { has_aimed, ..*inputs };
    scripts.currents.clear();
    for (index, current) in program.currents.iter().enumerate() {
        budget.spend(current.terms, current)?;
        let (acting, first) = (evaluate_keys(current, index, inputs)?, scripts.currents.len());
        if !current.is_carried {
            scripts.currents.push(acting);
        }
        for (unit, position) in units.iter().take_while(|_| current.is_carried) {
            if unit.routine(program).currents & acting.bit != 0
                && unit.boss_state().is_none_or(|state| state == BossState::Fighting)
            {
                let center = BOUNDS.confine(position.0 + acting.center);
                scripts.currents.push(ActingCurrent { center, carrier: unit.serial, ..acting });
            }
        }
        if scripts.currents.len() > limits::ACTING_CURRENTS {
            return Err(past_limit(current, limits::ACTING_CURRENTS as u64, "currents that act at once"));
        }
        scripts.currents[first..].sort_unstable_by_key(|acting| acting.carrier);
    }
    Ok(())
}

fn evaluate_keys(current: &Current, index: usize, inputs: Inputs) -> Fallible<ActingCurrent> {
    let seed = Seed(inputs.setup.seed).child(Seed::CURRENTS).child(index as u64).child(inputs.tick.into());
    let random = &mut RandomStream::new(seed);
    let env = &mut inputs.env(random, Host::new(Point::ZERO, 0.0), 0);
    let (center, radius) = (env.point(&current.center)?, env.optional(&current.radius)?);
    let mut force = |key| {
        env.eval(key).map(|force| if radius.is_some_and(|radius| radius <= 0.0) { 0.0 } else { force as f32 })
    };
    Ok(ActingCurrent {
        bit: 1 << index,
        carrier: 0,
        center,
        // No two places are nearer than this without being the same.
        falloff: radius.map_or(0.0, |radius| (1.0 / radius.max(1e-6)) as f32),
        pull: force(&current.pull)?,
        swirl: force(&current.swirl)?,
        flow: [force(&current.flow[0])?, force(&current.flow[1])?],
    })
}
