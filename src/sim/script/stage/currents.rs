//! Works out, once a tick, where each of a level's currents is and how strong.

use glam::Vec2;

use crate::level::limits;
use crate::level::program::Current;
use crate::math::Point;
use crate::sim::script::budget::past_limit;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, Fallible, Host};
use crate::sim::script::globals::Globals;
use crate::sim::world::bullets::Pools;
use crate::sim::world::components::{FARTHEST_CORNER, Position};
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::{ActingCurrent, BossState, CurrentForce, Query, Unit};

/// A grid saves time from so many centres and bullets on, if the current's radius is at most this.
const GRID_CENTERS: usize = 6;
const GRID_BULLETS: usize = 1_000;
const GRID_RADIUS: f32 = 1_000.0;

pub fn evaluate(
    acting: &mut Vec<ActingCurrent>,
    mut units: Query<(&Unit, &Position)>,
    pools: &Pools,
    context: &mut Context,
) -> Fallible {
    let program = context.program();
    let bullets = pools.live_where(|pool| pool.has().currents);
    let had_aimed = context.has_aimed.is_set();
    let mut count = 0;
    acting.resize_with(program.currents.len(), ActingCurrent::default);
    for (index, (current, acting)) in program.currents.iter().zip(acting).enumerate() {
        context.budget.spend(current.terms, current)?;
        let center = evaluate_keys(current, index, context, acting)?;
        acting.bit = 1 << index;
        acting.centers.clear();
        if current.is_carried {
            let carries = |unit: &Unit| {
                unit.routine(program).currents & acting.bit != 0
                    && unit.boss_state().is_none_or(|state| state == BossState::Fighting)
            };
            let carriers = units.iter().filter(|(unit, _)| carries(unit));
            acting.centers.extend(
                carriers.map(|(unit, position)| (unit.serial, FARTHEST_CORNER.confine(position.0 + center))),
            );
        } else {
            acting.centers.push((0, center));
        }
        count += acting.centers.len();
        if count > limits::ACTING_CURRENTS {
            return Err(past_limit(current, limits::ACTING_CURRENTS as u64, "currents that act at once"));
        }
        acting.centers.sort_unstable();
        acting.grid.clear();
        let radius = 1.0 / acting.force.falloff;
        if acting.centers.len() >= GRID_CENTERS && bullets >= GRID_BULLETS && radius <= GRID_RADIUS {
            acting.grid.fill(acting.centers.iter().map(|&(_, center)| center), radius);
        }
    }
    // A current that follows the ship makes the run depend on it only while there is something to act on.
    if bullets == 0 && program.water.is_none() {
        context.has_aimed.set(had_aimed);
    }
    Ok(())
}

/// Gives `acting` its strengths, and returns the centre.
fn evaluate_keys(
    current: &Current,
    index: usize,
    globals: &Globals,
    acting: &mut ActingCurrent,
) -> Fallible<Point> {
    let seed = Seed(globals.setup.seed).child(Seed::CURRENTS).child(index as u64).child(globals.tick.into());
    let random = &mut RandomStream::new(seed);
    let env = &mut Env::new(globals, random, Host::new(Point::ZERO, 0.0), 0);
    let center = env.point(&current.center)?;
    let radius = env.optional(&current.radius)?;
    let reaches = radius.is_none_or(|radius| radius > 0.0);
    let mut strength = |key| env.eval(key).map(|strength| if reaches { strength as f32 } else { 0.0 });
    acting.force = CurrentForce {
        // No two places are nearer than this without being the same.
        falloff: radius.map_or(0.0, |radius| (1.0 / radius.max(1e-6)) as f32),
        pull: strength(&current.pull)?,
        swirl: strength(&current.swirl)?,
        flow: Vec2::new(strength(&current.flow[0])?, strength(&current.flow[1])?),
    };
    acting.pour = current.pour.as_ref().map_or(Ok(0.0), strength)?;
    acting.stir =
        current.stir.as_ref().map(|stir| env.point(stir)).transpose()?.filter(|_| reaches).map(Vec2::from);
    Ok(center)
}
