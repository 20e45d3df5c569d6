//! How a thing looks, in four bytes, and where it is drawn, in four more.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::level::catalogue::{Color, SpriteId};
use crate::level::looks::{self, Look};
use crate::math::{Fixed, Point};

/// A look, exactly as the vertex shader reads it. It decides no outcome and is left out of the state hash.
///
/// | Bits | Field |
/// |---|---|
/// | 0 to 2 | Phase of the animation, which the atlas maps to one of the sprite's frames |
/// | 3 to 13 | [`Look`]. For a built-in sprite in a built-in tint, that is 7 bits of [`SpriteId`] and 4 of tint |
/// | 14 to 16 | Fade: eighths of its opacity that are missing. A fading bullet is also drawn larger |
/// | 17 to 23 | Scale, in steps of a sixteenth of an octave, and of a quarter at both ends |
/// | 24 to 31 | Direction, in 256ths of a turn |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Sprite(pub u32);

impl Sprite {
    /// Draws nothing.
    pub const HIDDEN: Self = Self(0);
    pub const PHASES: u32 = 8;
    /// The tint that turns any sprite white, to show that it was hit.
    pub const FLASH: u32 = looks::FLASH;
    /// The fade of a new bullet, which the animation takes down by one in each tick.
    pub const BLOOM: u32 = 5;
    /// The fade of a bullet that cannot hit yet, which the animation leaves alone.
    pub const WARNING: u32 = 7;
    pub const FADE_SHIFT: u32 = 14;
    /// Each step of its fade adds this share to a bullet's size. `sprite.glsl` has the same.
    pub const GROWTH_PER_FADE: f32 = 0.14;
    /// A bullet has at most so many times its size while it blooms.
    pub const MOST_BLOOM: f32 = 1.0 + Self::GROWTH_PER_FADE * Self::BLOOM as f32;
    /// There are so many pairs of a fade and a scale.
    pub const SIZES: usize = 1 << 10;
    /// The step of the scale 1, and the sixteenths of an octave round it that each have a step. `sprite.glsl` has the same.
    const OWN_SIZE: u32 = 40;
    const FINE_STEPS: [f64; 2] = [-32.0, 63.0];

    /// A built-in sprite at its own size, pointing up, and opaque.
    #[inline(always)]
    pub fn new(id: SpriteId, color: Color) -> Self {
        Self(u32::from(id.0) << 3 | (color as u32) << 10 | Self::OWN_SIZE << 17)
    }

    /// As [`Self::new`], for any look.
    pub fn of(look: Look) -> Self {
        Self::new(SpriteId::NONE, Color::default()).with_look(look)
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
    pub fn with_look(self, look: Look) -> Self {
        self.with(3, 11, look.0.into())
    }

    /// Only for a built-in look, and likewise [`Self::id`] and [`Self::tint`].
    #[inline(always)]
    pub fn with_tint(self, tint: u32) -> Self {
        self.with(10, 4, tint)
    }

    #[inline(always)]
    pub fn with_fade(self, eighths: u32) -> Self {
        self.with(Self::FADE_SHIFT, 3, eighths.min(7))
    }

    /// The nearest scale that there is, from 1/16 to about 1,000.
    pub fn with_scale(self, scale: f64) -> Self {
        let sixteenths = libm::log2(scale.abs()) * 16.0;
        let fine = sixteenths.clamp(Self::FINE_STEPS[0], Self::FINE_STEPS[1]);
        self.with(
            17,
            7,
            (f64::from(Self::OWN_SIZE) + 0.5 + fine + (sixteenths - fine) / 4.0).clamp(0.0, 127.0) as u32,
        )
    }

    #[inline(always)]
    pub fn with_direction(self, degrees: f64) -> Self {
        // As a fixed-point number of 65,536 turns, whose low byte wraps as a direction does.
        self.with(24, 8, Fixed::new(degrees * (1.0 / 360.0 / 256.0)).0 as u32)
    }

    /// Turned to the direction of a velocity to within a step, unless that is zero. It is many times cheaper than the true angle.
    #[inline(always)]
    pub fn pointing(self, Vec2 { x: across, y: down }: Vec2) -> Self {
        /// Adding this rounds to an integer, which is then in the low bits.
        const ROUNDER: f32 = (3 << 22) as f32;
        let sum = across.abs() + down.abs();
        // This is the tangent of the angle from the quadrant's diagonal, whose arctangent the parabola is close to.
        let lean = (across.abs() - down.abs()) / sum;
        let steep = 32.0 + lean * (43.12 - 11.12 * lean.abs());
        let steps = (if down > 0.0 { 128.0 - steep } else { steep }).copysign(across);
        if sum > 0.0 { self.with(24, 8, (steps + ROUNDER).to_bits()) } else { self }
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
    pub fn look(self) -> Look {
        Look((self.0 >> 3 & 2047) as u16)
    }

    #[inline(always)]
    pub fn id(self) -> SpriteId {
        SpriteId((self.0 >> 3 & 127) as u16)
    }

    pub fn tint(self) -> u32 {
        self.0 >> 10 & 15
    }

    #[inline(always)]
    pub fn fade(self) -> u32 {
        self.0 >> Self::FADE_SHIFT & 7
    }

    /// Returns the sprite without its phase and its direction.
    #[inline(always)]
    pub fn shape(self) -> Self {
        Self(self.0 & 0x00FF_FFF8)
    }

    /// Numbers its fade and its scale together, below [`Self::SIZES`].
    #[inline(always)]
    pub fn size_number(self) -> usize {
        (self.0 >> Self::FADE_SHIFT) as usize % Self::SIZES
    }

    #[inline]
    pub fn scale(self) -> f32 {
        /// The powers of two from 0 to 15 sixteenths.
        const SIXTEENTHS: [f32; 16] = {
            let mut powers = [1.0f32; 16];
            let mut index = 1;
            let mut power = 1.0f64;
            while index < 16 {
                power *= 1.044_273_782_427_413_8;
                powers[index] = power as f32;
                index = index + 1;
            }
            powers
        };
        let steps = (self.0 >> 17 & 127) as i32 - Self::OWN_SIZE as i32;
        let sixteenths = 4 * steps - 3 * steps.clamp(Self::FINE_STEPS[0] as i32, Self::FINE_STEPS[1] as i32);
        let whole_octaves = f32::from_bits(((127 + (sixteenths >> 4)) as u32) << 23);
        whole_octaves * SIXTEENTHS[(sixteenths & 15) as usize]
    }

    /// A hidden sprite with the greater of the two scales.
    #[inline(always)]
    pub fn max_scale(self, other: Self) -> Self {
        Self((self.0 & 127 << 17).max(other.0 & 127 << 17))
    }

    #[inline]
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
    /// No built-in sprite reaches further from its centre at its own size.
    pub const USUAL_OVERHANG: f32 = 180.0;

    pub fn spanning(half_field: Point) -> Self {
        Self::with_overhang(half_field, Self::USUAL_OVERHANG)
    }

    /// For sprites that reach up to `overhang` units from their centres.
    pub fn with_overhang(half_field: Point, overhang: f32) -> Self {
        let reach = half_field.x.max(half_field.y).units() + f64::from(overhang.max(Self::USUAL_OVERHANG));
        Self { shift: Fixed::new(reach.min(f64::from(i16::MAX))).0.ilog2() + 1 - 15 }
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
    fn every_scale_that_a_level_may_ask_for_is_drawn_within_a_tenth() {
        for scale in (-40..100).map(|tenths| (f64::from(tenths) / 10.0).exp2()).chain([1_000.0]) {
            let error = f64::from(Sprite::HIDDEN.with_scale(scale).scale()) / scale - 1.0;
            assert!(error.abs() < if (0.25..15.0).contains(&scale) { 0.025 } else { 0.1 }, "{scale}");
        }
    }

    #[test]
    fn the_cheap_direction_is_within_a_step_of_the_true_one() {
        for degrees in 0..360u16 {
            let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
            let error =
                (Sprite::HIDDEN.pointing(3.0 * Vec2::new(sin, -cos)).direction() - f32::from(degrees)).abs();
            assert!(error.min(360.0 - error) < 1.0, "{degrees}");
        }
    }

    #[test]
    fn a_far_position_does_not_wrap_into_sight() {
        let grid = Grid::spanning(Point::new(240.0, 320.0));
        assert_eq!(grid.step(), 1.0 / 64.0);
        assert_eq!(grid.instance(Point::new(1.5, -1024.0), Sprite::HIDDEN).position, [96, i16::MIN]);
    }
}
