//! Atlas frame animation, and the bloom of a new bullet.

use crate::math::Tick;
use crate::sim::world::Sprite;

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
