//! Angles, in degrees: 0 is up, 90 right, 180 down.

use glam::{DVec2, Vec2};

use super::arctangent::atan2;

/// Adding this to a float below 2^51 rounds it to an integer, which is then in its low bits.
/// Unlike `round` and `as`, that vectorises on every instruction set.
pub(super) const ROUNDER: f64 = (3u64 << 51) as f64;

/// Returns the nearest multiple of 90 degrees, in the low bits, and the radians from there.
#[inline(always)]
fn nearest_axis(degrees: f64) -> (u64, f64) {
    let rounded = degrees * (1.0 / 90.0) + ROUNDER;
    (rounded.to_bits(), (degrees - (rounded - ROUNDER) * 90.0).to_radians())
}

/// Sine and cosine of `degrees`, within 1e-11, and exact at multiples of 90.
///
/// Replays depend on every bit of this. It has no branch, so that loops over it vectorise, and no fused
/// multiply-add, which only some processors have.
#[inline(always)]
pub fn sin_cos(degrees: f64) -> (f64, f64) {
    let (quadrant, x) = nearest_axis(degrees);
    let x2 = x * x;
    let series = |terms: &[f64]| terms.iter().rev().fold(-0.0, |sum, term| (sum + term) * x2);
    let sin = x + x * series(&[-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0]);
    let cos = 1.0
        + series(&[-0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_628_800.0, 1.0 / 479_001_600.0]);

    let (sin, cos) = if quadrant & 1 == 0 { (sin, cos) } else { (cos, sin) };
    let negated_if = |value: f64, bit_one: u64| f64::from_bits(value.to_bits() ^ ((bit_one & 2) << 62));
    (negated_if(sin, quadrant), negated_if(cos, quadrant.wrapping_add(1)))
}

/// Returns the displacement of one unit in the direction `degrees`.
#[inline(always)]
pub fn unit_vector(degrees: f64) -> DVec2 {
    let (sin, cos) = sin_cos(degrees);
    DVec2::new(sin, -cos)
}

/// A direction in single precision, as the nearest multiple of 90 degrees and the radians from there.
#[inline(always)]
pub fn from_nearest_axis(degrees: f64) -> (u32, f32) {
    let (quadrant, radians) = nearest_axis(degrees);
    (quadrant as u32, radians as f32)
}

/// This is [`unit_vector`] to within 2e-7, of what [`from_nearest_axis`] gives. In a loop of its own it takes twice as
/// many to a vector register. The same rules hold for it as for [`sin_cos`].
#[inline(always)]
pub fn unit_vector_f32(quadrant: u32, x: f32) -> Vec2 {
    let x2 = x * x;
    let series = |terms: [f32; 4]| terms.iter().rev().fold(-0.0, |sum, term| (sum + term) * x2);
    let sin = x + x * series([-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
    let cos = 1.0 + series([-0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]);

    let (sin, cos) = if quadrant & 1 == 0 { (sin, cos) } else { (cos, sin) };
    let negated_if = |value: f32, bit_one: u32| f32::from_bits(value.to_bits() ^ ((bit_one & 2) << 30));
    Vec2::new(negated_if(sin, quadrant), negated_if(cos, quadrant.wrapping_add(3)))
}

/// The direction of the displacement (`dx`, `dy`), in [0, 360); 180 if it has no length. Both must be finite.
#[inline(always)]
pub fn angle_of(dx: f64, dy: f64) -> f64 {
    let angle = normalized(atan2(dx, -dy).to_degrees());
    if (dx == 0.0) & (dy == 0.0) { 180.0 } else { angle }
}

/// The same direction, in [0, 360).
#[inline(always)]
pub fn normalized(degrees: f64) -> f64 {
    let wrapped = degrees - 360.0 * (degrees / 360.0).floor();
    // Rounding can land on 360 or just below 0, and leaves nothing of an astronomically large angle.
    if (0.0..360.0).contains(&wrapped) { wrapped } else { 0.0 }
}

/// The turn from one direction to another by the shorter way; clockwise if the two ways are all but equal.
#[inline(always)]
pub fn shorter_turn(from: f64, to: f64) -> f64 {
    let clockwise = normalized(to - from);
    if clockwise <= 180.000_001 { clockwise } else { clockwise - 360.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomial_agrees_with_libm() {
        for step in -20_000..20_000 {
            let degrees = f64::from(step) * 0.173;
            let (sin, cos) = sin_cos(degrees);
            let (true_sin, true_cos) = libm::sincos(degrees.to_radians());
            assert!((sin - true_sin).abs() < 1e-11 && (cos - true_cos).abs() < 1e-11, "at {degrees}");
        }
    }

    #[test]
    fn directions_are_in_one_turn() {
        let all = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, 0.0), (-1e-300, -1.0)];
        assert_eq!(all.map(|(dx, dy)| angle_of(dx, dy)), [0.0, 90.0, 180.0, 270.0, 180.0, 0.0]);
    }

    #[test]
    fn a_half_turn_is_clockwise() {
        assert_eq!(shorter_turn(350.0, 10.0), 20.0);
        assert_eq!(shorter_turn(10.0, 350.0), -20.0);
        assert_eq!(shorter_turn(270.0, 90.0), 180.0);
        assert!(shorter_turn(0.0, 180.000_000_5) > 0.0);
        assert!(shorter_turn(0.0, 180.000_01) < 0.0);
    }
}
