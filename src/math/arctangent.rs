//! An arctangent without branches, so that loops over it vectorise.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

/// What `PI` lacks of the true value.
const PI_REST: f64 = 1.224_646_799_147_353_2e-16;

/// For a ratio from `from` on, the arctangent is that of `opposite / adjacent` plus a small remainder.
struct Sector {
    from: f64,
    adjacent: f64,
    opposite: f64,
    /// The arctangent of `opposite / adjacent`, and what that lacks of the true value.
    angle: [f64; 2],
}

const SECTORS: [Sector; 5] = [
    Sector { from: 0.0, adjacent: 1.0, opposite: 0.0, angle: [0.0, 0.0] },
    Sector {
        from: 0.4375,
        adjacent: 2.0,
        opposite: 1.0,
        angle: [0.463_647_609_000_806_1, 2.269_877_745_296_168_7e-17],
    },
    Sector { from: 0.6875, adjacent: 1.0, opposite: 1.0, angle: [FRAC_PI_4, PI_REST / 4.0] },
    Sector {
        from: 1.1875,
        adjacent: 1.0,
        opposite: 1.5,
        angle: [0.982_793_723_247_329, 1.390_331_103_123_099_8e-17],
    },
    Sector { from: 2.4375, adjacent: 0.0, opposite: 1.0, angle: [FRAC_PI_2, PI_REST / 2.0] },
];

/// The coefficients of fdlibm's polynomial for the remainder: those of the odd powers of its square, and of the even.
const ODD: [f64; 6] = [
    0.333_333_333_333_329_3,
    0.142_857_142_725_034_66,
    0.090_908_871_334_365_07,
    0.066_610_731_373_875_31,
    0.049_768_779_946_159_324,
    0.016_285_820_115_365_782,
];
const EVEN: [f64; 5] = [
    -0.199_999_999_998_764_83,
    -0.111_111_104_054_623_56,
    -0.076_918_762_050_448_3,
    -0.058_335_701_337_905_735,
    -0.036_531_572_744_216_916,
];

/// Gives the same bits as `libm::atan2`, on which replays depend, for finite arguments that are not both zero.
#[inline(always)]
pub fn atan2(y: f64, x: f64) -> f64 {
    let ratio = (y / x).abs();
    let choose = |part: fn(&Sector) -> f64| {
        let first = part(&SECTORS[0]);
        SECTORS[1..]
            .iter()
            .fold(first, |chosen, sector| if ratio >= sector.from { part(sector) } else { chosen })
    };
    let adjacent = choose(|sector| sector.adjacent);
    let opposite = choose(|sector| sector.opposite);
    let remainder = (adjacent * ratio - opposite) / (adjacent + opposite * ratio);
    let square = remainder * remainder;
    let fourth = square * square;
    let correction = remainder * (square * polynomial(ODD, fourth) + fourth * polynomial(EVEN, fourth));
    let acute =
        choose(|sector| sector.angle[0]) - (correction - choose(|sector| sector.angle[1]) - remainder);
    let angle = if x < 0.0 { PI - (acute - PI_REST) } else { acute };

    // The upper half of a float's bits is about its logarithm, in 2^20ths of a doubling.
    let logarithm = |value: f64| (value.abs().to_bits() >> 32) as i64;
    let is_upright = (x == 0.0) | (logarithm(y) - logarithm(x) > 64 << 20);
    (if is_upright { FRAC_PI_2 } else { angle }).copysign(y)
}

/// The constant term comes first.
#[inline(always)]
fn polynomial<const TERMS: usize>(terms: [f64; TERMS], x: f64) -> f64 {
    terms[..TERMS - 1].iter().rev().fold(terms[TERMS - 1], |sum, term| term + x * sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_same(y: f64, x: f64) {
        for (y, x) in [(y, x), (-y, x), (y, -x), (-y, -x), (x, y), (x, -y)] {
            assert_eq!(atan2(y, x).to_bits(), libm::atan2(y, x).to_bits(), "for {y:e} and {x:e}");
        }
    }

    #[test]
    fn it_has_the_bits_of_libm() {
        (1..300_000).map(f64::from).for_each(|n| assert_same(libm::sin(n) * 3.0, libm::cos(n * 0.7)));
    }

    #[test]
    fn it_has_them_at_every_scale_and_at_the_seams() {
        let seams = SECTORS.iter().flat_map(|Sector { from, .. }| [from.next_down(), *from, from.next_up()]);
        for y in seams {
            for power in -1074..1000 {
                [1.0, 1.3].into_iter().for_each(|x| assert_same(y, libm::ldexp(x, power)));
            }
        }
    }
}
