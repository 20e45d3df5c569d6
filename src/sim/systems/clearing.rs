//! Clears bullets: inside the wave of a bomb or a lost ship, and all at once when a boss arrives or a phase ends.

use crate::math::Point;
use crate::sim::bullets::PoolId;
use crate::sim::{EventKind, Game};

/// Cleared bullets that are reported in one tick, at most.
const REPORTED: usize = 1024;

pub fn clear(game: &mut Game) {
    if std::mem::take(&mut game.stage.wants_clear_field) {
        clear_where(game, true, |_| true);
    } else if let Some(wave) = game.ship.wave {
        let radius = wave.radius(game.level.rules(), game.tick);
        clear_where(game, wave.is_bomb, |position| wave.covers(radius, position));
    }
}

fn clear_where(game: &mut Game, scores: bool, is_cleared: impl Fn(Point) -> bool) {
    let report_every = game.bullets.live().div_ceil(REPORTED).max(1) as u64;
    let mut cleared = 0u64;
    for pool in game.bullets.pools.iter_mut().filter(|pool| pool.id != PoolId::CARRIERS) {
        pool.with_rows(&game.world, |mut rows| {
            for row in 0..rows.len() {
                if rows.is_live(row) && is_cleared(rows.position[row].0) {
                    if cleared.is_multiple_of(report_every) {
                        game.events.add_with_look(
                            EventKind::BulletCleared,
                            rows.position[row].0,
                            rows.sprite[row],
                        );
                    }
                    cleared += 1;
                    rows.retire(row);
                }
            }
        });
    }
    if scores {
        game.stock.earn(cleared * u64::from(game.level.rules().scoring.cleared_bullet));
    }
}
