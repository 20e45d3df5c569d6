//! How a thing looks, in four bytes, and where it is drawn, in four more.

use bytemuck::{Pod, Zeroable};

use crate::level::catalogue::{Color, SpriteId};
use crate::math::{Fixed, Point};

/// A look, exactly as the vertex shader reads it. It decides no outcome and is left out of the state hash.
///
/// | Bits | Field |
/// |---|---|
/// | 0 to 2 | Phase of the animation, which the atlas maps to one of the sprite's frames |
/// | 3 to 9 | [`SpriteId`]. With the phase it numbers the atlas cell |
/// | 10 to 13 | Tint: a [`Color`], or [`Sprite::FLASH`] |
/// | 14 to 16 | Fade: eighths of its opacity that are missing. A fading bullet is also drawn larger |
/// | 17 to 23 | Scale, as `2^((n - 64) / 16)` |
/// | 24 to 31 | Direction, in 256ths of a turn |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Sprite(pub u32);

impl Sprite {
    /// Draws nothing.
    pub const HIDDEN: Self = Self(0);
    pub const PHASES: u32 = 8;
    /// The tint that turns any sprite white, to show that it was hit.
    pub const FLASH: u32 = 15;
    /// The fade of a new bullet, which the animation takes down by one in each tick.
    pub const BLOOM: u32 = 5;
    /// The fade of a bullet that cannot hit yet, which the animation leaves alone.
    pub const WARNING: u32 = 7;
    pub const FADE_SHIFT: u32 = 14;

    /// At its own size, pointing up, and opaque.
    #[inline(always)]
    pub fn new(id: SpriteId, color: Color) -> Self {
        Self(u32::from(id.0) << 3 | (color as u32) << 10 | 64 << 17)
    }

    #[inline(always)]
    fn with(self, shift: u32, bits: u32, value: u32) -> Self {
        let mask = ((1 << bits) - 1) << shift;
        Self(self.0 & !mask | (value << shift) & mask)
    }

    /// Wraps round at [`Self::PHASES`].
    #[inline(always)]
    pub fn with_phase(self, phase: u32) -> Self {
        self.with(0, 3, phase)
    }

    #[inline(always)]
    pub fn with_id(self, id: SpriteId) -> Self {
        self.with(3, 7, id.0.into())
    }

    #[inline(always)]
    pub fn with_tint(self, tint: u32) -> Self {
        self.with(10, 4, tint)
    }

    #[inline(always)]
    pub fn with_fade(self, eighths: u32) -> Self {
        self.with(Self::FADE_SHIFT, 3, eighths.min(7))
    }

    /// The nearest scale that there is, from 1/16 to about 15.
    pub fn with_scale(self, scale: f64) -> Self {
        self.with(17, 7, (libm::log2(scale.abs()) * 16.0 + 64.5).clamp(0.0, 127.0) as u32)
    }

    #[inline(always)]
    pub fn with_direction(self, degrees: f64) -> Self {
        // As a fixed-point number of 65,536 turns, whose low byte wraps as a direction does.
        self.with(24, 8, Fixed::new(degrees * (1.0 / 360.0 / 256.0)).0 as u32)
    }

    /// Clockwise, by 256ths of a turn.
    #[inline(always)]
    pub fn turned(self, steps: i32) -> Self {
        Self(self.0.wrapping_add_signed(steps << 24))
    }

    #[inline(always)]
    pub fn phase(self) -> u32 {
        self.0 & 7
    }

    #[inline(always)]
    pub fn id(self) -> SpriteId {
        SpriteId((self.0 >> 3 & 127) as u8)
    }

    pub fn tint(self) -> u32 {
        self.0 >> 10 & 15
    }

    #[inline(always)]
    pub fn fade(self) -> u32 {
        self.0 >> Self::FADE_SHIFT & 7
    }

    pub fn scale(self) -> f32 {
        (((self.0 >> 17 & 127) as f32 - 64.0) / 16.0).exp2()
    }

    pub fn direction(self) -> f32 {
        (self.0 >> 24) as f32 * (360.0 / 256.0)
    }
}

/// One quad of the instanced draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// In steps of a [`Grid`].
    pub position: [i16; 2],
    pub sprite: Sprite,
}

/// The finest steps in which 16 bits still span a field and the sprites that hang over its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The low bits of a [`Fixed`] that are dropped.
    shift: u32,
}

impl Grid {
    const OVERHANG: Fixed = Fixed::new(180.0);

    pub fn spanning(half_field: Point) -> Self {
        let reach = half_field.x.max(half_field.y) + Self::OVERHANG;
        Self { shift: reach.0.ilog2() + 1 - 15 }
    }

    /// Field units in one step.
    pub fn step(self) -> f32 {
        Fixed(1 << self.shift).units() as f32
    }

    /// What lies beyond the grid is put on its border, which is out of sight.
    #[inline(always)]
    pub fn steps(self, length: Fixed) -> i16 {
        (length.0 >> self.shift).clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    #[inline(always)]
    pub fn instance(self, position: Point, sprite: Sprite) -> Instance {
        Instance { position: [self.steps(position.x), self.steps(position.y)], sprite }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_do_not_disturb_each_other() {
        let sprite = Sprite::new(SpriteId(127), Color::White).with_direction(-90.0).with_scale(0.5);
        let sprite = sprite.with_fade(3).with_phase(13);
        assert_eq!((sprite.id(), sprite.tint()), (SpriteId(127), Color::White as u32));
        assert_eq!((sprite.direction(), sprite.scale(), sprite.fade(), sprite.phase()), (270.0, 0.5, 3, 5));
    }

    #[test]
    fn a_far_position_does_not_wrap_into_sight() {
        let grid = Grid::spanning(Point::new(240.0, 320.0));
        assert_eq!(grid.step(), 1.0 / 64.0);
        assert_eq!(grid.instance(Point::new(1.5, -1024.0), Sprite::HIDDEN).position, [96, i16::MIN]);
    }
}
