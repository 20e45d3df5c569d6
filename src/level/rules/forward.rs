//! Which way a game's ship faces.

use serde::{Deserialize, Serialize};

use crate::math::Point;

/// The rules of ships, items and bosses are written for one that faces up, and this turns them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Forward {
    #[default]
    Up,
    Right,
}

impl Forward {
    pub fn is_up(&self) -> bool {
        *self == Self::Up
    }

    /// In degrees clockwise from up.
    pub fn angle(self) -> f64 {
        if self.is_up() { 0.0 } else { 90.0 }
    }

    /// Returns the axis along which the ship strafes: 0 for x, or 1 for y.
    pub fn across(self) -> usize {
        usize::from(!self.is_up())
    }

    /// Takes a point as the ship sees it, with x to its right and y behind it, to the field.
    pub fn to_field(self, seen: Point) -> Point {
        if self.is_up() { seen } else { Point { x: -seen.y, y: seen.x } }
    }

    /// The inverse of [`Self::to_field`].
    pub fn to_ship(self, on_field: Point) -> Point {
        if self.is_up() { on_field } else { Point { x: on_field.y, y: -on_field.x } }
    }

    /// Takes the size of a box from either view to the other.
    pub fn size(self, size: Point) -> Point {
        if self.is_up() { size } else { Point { x: size.y, y: size.x } }
    }

    /// Returns a point as a unit on `side` sees it, which is -1 for a mirror image and otherwise 1.
    pub fn mirrored(self, mut point: Point, side: f64) -> Point {
        if side < 0.0 {
            point[self.across()] = -point[self.across()];
        }
        point
    }

    /// The same for a direction in degrees.
    pub fn mirrored_angle(self, degrees: f64, side: f64) -> f64 {
        degrees * side + if side < 0.0 { 2.0 * self.angle() } else { 0.0 }
    }
}
