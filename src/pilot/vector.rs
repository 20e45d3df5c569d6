//! Floating-point geometry, for guesses. Nothing that must be exact is worked out with it.

use std::ops::{Add, Mul, Sub};

use crate::math::{Fixed, Point};

/// In field units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f32,
    pub y: f32,
}

#[inline(always)]
pub fn units(length: Fixed) -> f32 {
    length.0 as f32 * (1.0 / (1 << Fixed::FRACTION_BITS) as f32)
}

impl Vector {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    #[inline(always)]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// When and how near something comes to the origin, that starts here and moves for up to `ticks`.
    #[inline(always)]
    pub fn nearest_approach(self, velocity: Self, ticks: f32) -> (f32, f32) {
        let time = (-self.dot(velocity) / (velocity.dot(velocity) + f32::EPSILON)).min(ticks).max(0.0);
        (time, (self + velocity * time).length())
    }

    /// The nearest place in the box that reaches `half_size` from the origin.
    #[inline(always)]
    pub fn confined(self, half_size: Self) -> Self {
        Self::new(self.x.min(half_size.x).max(-half_size.x), self.y.min(half_size.y).max(-half_size.y))
    }
}

impl From<Point> for Vector {
    #[inline(always)]
    fn from(point: Point) -> Self {
        Self::new(units(point.x), units(point.y))
    }
}

impl Add for Vector {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
