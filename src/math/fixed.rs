//! 16.16 fixed point, in which adding a velocity n times equals one multiplication, exactly.

use std::ops::{Add, AddAssign, Index, IndexMut, Neg, Sub};

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::angle::{ROUNDER, angle_of, sin_cos, unit_vector};

/// A length in 65,536ths of a field unit. Sums wrap, which no checked level can make them do.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(transparent)]
pub struct Fixed(pub i32);

impl Fixed {
    pub const ZERO: Self = Self(0);
    pub const FRACTION_BITS: u32 = 16;
    const ONE: f64 = (1 << Self::FRACTION_BITS) as f64;

    /// The nearest value to `units`, ties to even.
    #[inline(always)]
    pub const fn new(units: f64) -> Self {
        Self((units * Self::ONE + ROUNDER).to_bits() as i32)
    }

    #[inline(always)]
    pub fn units(self) -> f64 {
        f64::from(self.0) / Self::ONE
    }

    /// Returns the nearest value to `units`, ties to even. What is out of range or not a number gives a limit.
    #[inline(always)]
    pub fn from_f32(units: f32) -> Self {
        const LIMIT: f32 = (1 << 30) as f32;
        let steps = units * Self::ONE as f32;
        let steps = if steps > -LIMIT { steps } else { -LIMIT };
        let steps = if steps < LIMIT { steps } else { LIMIT };
        // SAFETY: the two comparisons leave a finite number that an `i32` can hold. A plain cast would make them
        // again for each lane, and so keep the loops that set velocities from vectorising.
        Self(unsafe { steps.round_ties_even().to_int_unchecked() })
    }

    #[inline(always)]
    pub fn to_f32(self) -> f32 {
        self.0 as f32 * (1.0 / Self::ONE as f32)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }
}

impl Add for Fixed {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// A place or a displacement. The origin is the centre of the field; x runs right and y down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(C)]
pub struct Point {
    pub x: Fixed,
    pub y: Fixed,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    #[inline(always)]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x: Fixed::new(x), y: Fixed::new(y) }
    }

    /// The displacement of `length` units in the direction `degrees`.
    #[inline(always)]
    pub fn polar(degrees: f64, length: f64) -> Self {
        (unit_vector(degrees) * length).into()
    }

    #[inline(always)]
    pub fn from_f32(units: Vec2) -> Self {
        Self { x: Fixed::from_f32(units.x), y: Fixed::from_f32(units.y) }
    }

    #[inline(always)]
    pub fn units(self) -> [f64; 2] {
        [self.x.units(), self.y.units()]
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        let [x, y] = self.units();
        (x * x + y * y).sqrt()
    }

    /// The direction of this displacement, in [0, 360); 180 if it has no length.
    #[inline(always)]
    pub fn angle(self) -> f64 {
        angle_of(self.x.units(), self.y.units())
    }

    /// Returns the middle of a `step` that has led here, to within the last bit.
    #[inline(always)]
    pub fn half_back(self, step: Self) -> Self {
        self - Self { x: Fixed(step.x.0 >> 1), y: Fixed(step.y.0 >> 1) }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self::new(self.x.units() * factor, self.y.units() * factor)
    }

    /// Turned clockwise about the origin.
    #[inline(always)]
    pub fn rotated(self, degrees: f64) -> Self {
        self.rotated_by(sin_cos(degrees))
    }

    #[inline(always)]
    pub fn rotated_by(self, (sin, cos): (f64, f64)) -> Self {
        let [x, y] = self.units();
        Self::new(x * cos - y * sin, x * sin + y * cos)
    }

    /// Returns `other` if the condition holds. It has no branch, so that loops over it vectorise.
    #[inline(always)]
    pub fn or_if(self, condition: bool, other: Self) -> Self {
        let mask = -i32::from(condition);
        let blend = |own: Fixed, other: Fixed| Fixed(own.0 ^ (own.0 ^ other.0) & mask);
        Self { x: blend(self.x, other.x), y: blend(self.y, other.y) }
    }

    /// The nearest place to `point` in the box that reaches this far from the origin.
    #[inline(always)]
    pub fn confine(self, point: Point) -> Point {
        Self { x: point.x.min(self.x).max(-self.x), y: point.y.min(self.y).max(-self.y) }
    }

    /// Whether this lies more than `margin` beyond the box that reaches `half_size` from the origin.
    #[inline(always)]
    pub fn is_outside(self, half_size: Point, margin: Fixed) -> bool {
        (self.x.abs() > half_size.x + margin) | (self.y.abs() > half_size.y + margin)
    }
}

impl From<[f64; 2]> for Point {
    #[inline(always)]
    fn from([x, y]: [f64; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<DVec2> for Point {
    #[inline(always)]
    fn from(units: DVec2) -> Self {
        Self::new(units.x, units.y)
    }
}

impl From<Point> for Vec2 {
    #[inline(always)]
    fn from(point: Point) -> Self {
        Self::new(point.x.to_f32(), point.y.to_f32())
    }
}

/// The index of x is 0, and that of y is 1.
impl Index<usize> for Point {
    type Output = Fixed;
    #[inline(always)]
    fn index(&self, axis: usize) -> &Fixed {
        [&self.x, &self.y][axis]
    }
}

impl IndexMut<usize> for Point {
    #[inline(always)]
    fn index_mut(&mut self, axis: usize) -> &mut Fixed {
        &mut bytemuck::cast_mut::<_, [Fixed; 2]>(self)[axis]
    }
}

impl Add for Point {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl AddAssign for Point {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_to_the_nearest_step_on_both_sides_of_zero() {
        assert_eq!(Fixed::new(1.5), Fixed(98_304));
        assert_eq!(Fixed::new(0.1), Fixed(6_554));
        assert_eq!(Fixed::new(-0.1), Fixed(-6_554));
        assert_eq!(Fixed::new(-16_000.0).units(), -16_000.0);
    }

    #[test]
    fn zero_degrees_is_up_and_turns_are_clockwise() {
        assert_eq!(Point::polar(0.0, 2.0), Point::new(0.0, -2.0));
        assert_eq!(Point::polar(90.0, 2.0), Point::new(2.0, 0.0));
        assert_eq!(Point::new(0.0, -2.0).rotated(90.0), Point::new(2.0, 0.0));
    }
}
