//! The field as a ship sees it, whichever way its guns point.

use glam::Vec2;

use crate::level::Rules;
use crate::math::Point;

/// A turn of the field after which the ship fires straight up.
#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    /// The unit vector to the ship's right.
    pub right: Vec2,
}

impl Bearing {
    pub fn of(rules: &Rules) -> Self {
        Self { right: Point::polar(rules.firing_angle() + 90.0, 1.0).into() }
    }

    /// In the result, x is to the ship's right and y is behind it.
    #[inline(always)]
    pub fn to_ship(self, on_field: Vec2) -> Vec2 {
        Vec2::new(on_field.dot(self.right), on_field.dot(self.right.perp()))
    }

    pub fn to_field(self, seen: Vec2) -> Vec2 {
        self.right.rotate(seen)
    }

    /// Returns how far a box about the field's centre reaches behind the ship.
    pub fn depth(self, bounds: Vec2) -> f32 {
        bounds.dot(self.right.perp().abs())
    }
}
