//! The library's plain numbers to the engine's fixed point, and back.

use crate::level::{Error, limits};
use crate::math::{Fixed, Point};

#[inline(always)]
pub fn floats(point: Point) -> [f32; 2] {
    [point.x.to_f32(), point.y.to_f32()]
}

/// What no field reaches is brought to the limit, and what is not a number is 0.
#[inline]
fn coordinate(units: f32) -> f64 {
    if units.is_nan() { 0.0 } else { f64::from(units).clamp(-limits::POSITION, limits::POSITION) }
}

#[inline]
pub fn point([x, y]: [f32; 2]) -> Point {
    Point::new(coordinate(x), coordinate(y))
}

#[inline]
pub fn length(units: f32) -> Fixed {
    Fixed::new(coordinate(units).max(0.0))
}

pub fn require_finite(name: &str, value: f64) -> Result<(), Error> {
    match value.is_finite() {
        true => Ok(()),
        false => Err(Error::plain(format!("`{name}` was handed {value}, but must be a finite number"))),
    }
}
