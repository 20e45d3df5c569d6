//! Atlas frame animation, and the bloom of a new bullet.

use crate::math::Tick;
use crate::sim::world::Sprite;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::Rows;

/// With [`Sprite::PHASES`], a loop takes 32 ticks.
pub const TICKS_PER_PHASE: Tick = 4;

#[inline(always)]
pub fn advance(sprites: &mut [Sprite], tick: Tick) {
    let phases = u32::from(tick.is_multiple_of(TICKS_PER_PHASE));
    for sprite in sprites {
        let is_blooming = (1..Sprite::WARNING).contains(&sprite.fade());
        let bloomed = Sprite(sprite.0 - (u32::from(is_blooming) << Sprite::FADE_SHIFT));
        *sprite = bloomed.with_phase(sprite.phase() + phases);
    }
}

/// In most ticks no sprite of a block changes, and then none is read.
#[inline(always)]
pub fn advance_block(rows: &mut Rows, block: Block, tick: Tick) {
    let summary = &mut rows.summaries[block.index];
    if summary.blooms_left > 0 || tick.is_multiple_of(TICKS_PER_PHASE) {
        summary.blooms_left = summary.blooms_left.saturating_sub(1);
        advance(block.of(rows.bullets.sprite), tick);
    }
}
