//! Bullets that are a harmless glow before their first move.

use crate::math::Tick;
use crate::sim::world::bullets::Rows;
use crate::sim::world::{RowMask, Sprite};

/// Makes harmful those of the `live` rows whose first move is in this tick, and returns which they are.
#[inline(always)]
pub fn release(rows: &mut Rows, live: RowMask, tick: Tick) -> RowMask {
    let released =
        RowMask::matching(live.block(), rows.steering.warning, |warning| warning.0 == tick).and(live);
    for row in released {
        rows.bullets.collider[row].is_harmless = !rows.pool.layer.is_harmful();
        rows.bullets.sprite[row] = rows.bullets.sprite[row].with_fade(Sprite::BLOOM);
    }
    released
}

#[inline(always)]
pub fn waiting(rows: &Rows, live: RowMask, tick: Tick) -> RowMask {
    RowMask::matching(live.block(), rows.steering.warning, |warning| warning.0 > tick).and(live)
}

/// A warning stays still, unless it follows its emitter.
#[inline(always)]
pub fn hold(rows: &mut Rows, waiting: RowMask) {
    if !rows.steering.drift.is_empty() {
        waiting.for_each(|row| rows.bullets.velocity[row].0 = rows.steering.drift[row].0);
    }
}
