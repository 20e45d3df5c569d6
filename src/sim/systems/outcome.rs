//! What the tick comes to: extra lives, and the end of the level.

use crate::level::Rules;
use crate::level::program::{Kind, Program};
use crate::math::{NEVER, Point};
use crate::sim::script::Scripts;
use crate::sim::script::stage::Timeline;
use crate::sim::world::bullets::{Bullets, Layer};
use crate::sim::world::steering::{Ending, Script, Waiting, Wakes};
use crate::sim::world::{EventKind, Events, Stock, Unit, World};

pub fn grant_extra_lives(stock: &mut Stock, rules: &Rules, ship_position: Point, events: &mut Events) {
    while rules.scoring.extra_lives.get(stock.extra_lives as usize).is_some_and(|&score| stock.score >= score)
    {
        stock.extra_lives += 1;
        stock.lives = stock.lives.saturating_add(1);
        events.add(EventKind::ExtraLife, ship_position);
    }
}

/// A level with a boss ends with its last boss. Any other ends when nothing is left that could hurt the ship.
pub fn is_level_over(
    program: &Program,
    timeline: &Timeline,
    world: &World,
    bullets: &Bullets,
    scripts: &Scripts,
) -> bool {
    let mut units = world.query::<&Unit>();
    if timeline.has_had_boss {
        return !timeline.upcoming().any(|spawn| program.spawns[spawn].kind == Kind::Boss)
            && !units.iter().any(|unit| unit.fight.is_some());
    }
    let can_carriers_fire = || {
        bullets.pools.iter().filter(|pool| pool.id.layer == Layer::Carriers).any(|pool| {
            let (wakes, script) = (pool.column::<Wakes>(world), pool.column::<Script>(world));
            let waiting = pool.column::<Waiting>(world);
            pool.bullets(world).any(|(row, _)| {
                wakes.get(row).is_some_and(|next_step| next_step.0 != NEVER)
                    || waiting.get(row).is_some_and(|steps| steps.0 != 0)
                    || scripts.child_emitters(script[row].id).next().is_some()
            })
        })
    };
    let has_endings = || {
        bullets.pools.iter().any(|pool| pool.column::<Ending>(world).iter().any(|ending| ending.0.is_some()))
    };
    timeline.is_finished()
        && units.iter().len() == 0
        && bullets.live() == 0
        && !can_carriers_fire()
        && !has_endings()
}
