//! What the tick comes to: extra lives, and the end of the level.

use crate::level::program::Kind;
use crate::sim::bullets::PoolId;
use crate::sim::components::{Expiry, Schedule};
use crate::sim::stage::Unit;
use crate::sim::{EventKind, Game, Status};

pub fn judge(game: &mut Game) {
    if game.status != Status::Playing {
        return;
    }
    let (stock, thresholds) = (&mut game.stock, &game.level.rules().scoring.extra_lives);
    while thresholds.get(stock.extra_lives as usize).is_some_and(|&score| stock.score >= score) {
        stock.extra_lives += 1;
        stock.lives = stock.lives.saturating_add(1);
        game.events.add(EventKind::ExtraLife, game.ship.position);
    }
    if game.ship.struck.is_none() && is_level_over(game) {
        game.status = Status::Cleared;
        game.events.add(EventKind::LevelCleared, game.ship.position);
    }
}

fn is_level_over(game: &mut Game) -> bool {
    let (timeline, program) = (&game.stage.timeline, game.level.program());
    let mut units = game.world.query_mut::<&Unit>().into_iter();
    if timeline.has_had_boss {
        return !timeline.upcoming().any(|spawn| program.spawns[spawn].kind == Kind::Boss)
            && !units.any(|unit| unit.fight.is_some());
    }
    timeline.is_spent() && units.next().is_none() && game.bullets.live() == 0 && !can_carriers_fire(game)
}

fn can_carriers_fire(game: &Game) -> bool {
    let carriers = &game.bullets.pools[usize::from(PoolId::CARRIERS.0)];
    let (expiries, schedules) =
        (carriers.column::<Expiry>(&game.world), carriers.column::<Schedule>(&game.world));
    let mut live = schedules.iter().zip(&*expiries).filter(|&(_, &expiry)| expiry != Expiry::VACANT);
    live.any(|(schedule, _)| game.scripts.has_more_to_do(schedule.script))
}
