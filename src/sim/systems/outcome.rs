//! What the tick comes to: extra lives, and the end of the level.

use crate::level::Rules;
use crate::level::program::{Kind, Program};
use crate::math::{NEVER, Point};
use crate::sim::script::stage::Timeline;
use crate::sim::world::bullets::{Layer, Pool, Pools};
use crate::sim::world::components::Harmless;
use crate::sim::world::scripts::{Ending, Waiting, Wakes};
use crate::sim::world::{EventKind, Events, IsBoss, Stock, Unit, World};

pub fn grant_extra_lives(stock: &mut Stock, rules: &Rules, ship_position: Point, events: &mut Events) {
    while rules.scoring.extra_lives.get(stock.extra_lives as usize).is_some_and(|&score| stock.score >= score)
    {
        stock.extra_lives += 1;
        stock.lives = stock.lives.saturating_add(1);
        events.add(EventKind::ExtraLife, ship_position);
    }
}

/// A level with a boss ends with its last boss. Any other ends when nothing is left that could hurt the ship.
pub fn is_level_over(program: &Program, timeline: &Timeline, world: &World, pools: &Pools) -> bool {
    if timeline.has_had_boss {
        return !timeline.upcoming().any(|spawn| program.spawns[spawn].kind == Kind::Boss)
            && world.query::<&IsBoss>().iter().len() == 0;
    }
    let can_fire = |pool: &Pool| {
        let wakes = pool.column::<Wakes>(world);
        let waiting = pool.column::<Waiting>(world);
        pool.bullets(world).any(|(row, _)| {
            wakes.get(row).is_some_and(|wakes| wakes.0 != NEVER)
                || waiting.get(row).is_some_and(|steps| steps.0 != 0)
        })
    };
    let has_endings = |pool: &Pool| pool.column::<Ending>(world).iter().any(|ending| ending.0.is_some());
    let is_all_friendly = |pool: &Pool| {
        pool.live() == 0
            || pool.id.has().damage
                && pool.bullets(world).all(|(_, bullet)| bullet.collider.harmless.has(Harmless::FRIENDLY))
    };
    timeline.is_finished()
        && world.query::<&Unit>().iter().len() == 0
        && pools.iter().all(|pool| pool.id.layer == Layer::Carriers || is_all_friendly(pool))
        && !pools.iter().any(|pool| pool.id.layer == Layer::Carriers && can_fire(pool) || has_endings(pool))
}
