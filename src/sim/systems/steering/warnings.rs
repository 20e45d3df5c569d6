//! Bullets that are a harmless glow before their first move.

use crate::math::Tick;
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::Harmless;
use crate::sim::world::{RowMask, Sprite};

/// Sets off those of the `live` rows whose first move is in this tick, and makes them harmful.
#[inline(always)]
pub fn release(rows: &mut Rows, live: RowMask, tick: Tick) {
    let released =
        RowMask::matching(live.block(), rows.bullets.warning, |warning| warning.0 == tick).and(live);
    for row in released {
        rows.bullets.collider[row].harmless.set(Harmless::INERT, !rows.pool.layer.is_harmful());
        rows.bullets.sprite[row] = rows.bullets.sprite[row].with_fade(Sprite::BLOOM);
        let summary = &mut rows.summaries[live.block().index];
        summary.redirected |= released.bits();
        summary.blooms_left = Sprite::BLOOM;
    }
}
