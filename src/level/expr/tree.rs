//! An expression as a tree, and what each of its operators does.

use crate::math::{angle_of, normalized};

/// The pairs of difficulties, each from 0 to 3, on which something may differ.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contrasts(u16);

impl Contrasts {
    fn of(differ: impl Fn(usize, usize) -> bool) -> Self {
        Self((0..16).map(|bit| u16::from(differ(bit / 4, bit % 4)) << bit).sum())
    }

    pub fn contains(self, a: usize, b: usize) -> bool {
        self.0 >> (4 * a + b) & 1 == 1
    }
}

impl std::ops::BitOrAssign for Contrasts {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// What BulletML can read of the thread that is running. The last two are common extensions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ThreadValue {
    /// This is `$n`, which is 1 where it was not passed.
    Parameter(u32),
    Direction,
    LoopIndex,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(f64),
    /// A name, as an index into the values in scope.
    Slot(u8),
    Thread(ThreadValue),
    Rank,
    /// One of the level's `[vars]` that is not a constant.
    LevelVar(u8),
    /// A name that changes in play, as an index into [`live::Values`](crate::level::live::Values).
    Live(u8),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    Rand(Box<[Expr; 2]>),
    Clamp(Box<[Expr; 3]>),
    Lerp(Box<[Expr; 3]>),
    If(Box<[Expr; 3]>),
    Diff(Box<[Expr; 4]>),
    /// An index, and then at least one entry.
    Choose(Box<[Expr]>),
}

impl From<f64> for Expr {
    fn from(value: f64) -> Self {
        Self::Constant(value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Negate,
    Not,
    Sin,
    Cos,
    Sqrt,
    Abs,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Min,
    Max,
    AngleOf,
}

impl Unary {
    #[inline(always)]
    pub(super) fn apply(self, a: f64) -> f64 {
        match self {
            Self::Negate => -a,
            Self::Not => 1.0 - truth(a),
            Self::Sin => libm::sin(a.to_radians()),
            Self::Cos => libm::cos(a.to_radians()),
            Self::Sqrt => a.sqrt(),
            Self::Abs => a.abs(),
            Self::Floor => a.floor(),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub(super) fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Modulo => modulo(a, b),
            // libm gives the same for a square, after many more tests.
            Self::Power if b == 2.0 => a * a,
            Self::Power => libm::pow(a, b),
            Self::Less => f64::from(a < b),
            Self::LessOrEqual => f64::from(a <= b),
            Self::Greater => f64::from(a > b),
            Self::GreaterOrEqual => f64::from(a >= b),
            Self::Equal => f64::from(a == b),
            Self::NotEqual => f64::from(a != b),
            Self::And => truth(a) * truth(b),
            Self::Or => truth(truth(a) + truth(b)),
            // Not `f64::min`, which hides a NaN and lets the processor choose between the two zeros.
            Self::Min => {
                if b < a || b.is_nan() {
                    b
                } else {
                    a
                }
            }
            Self::Max => {
                if b > a || b.is_nan() {
                    b
                } else {
                    a
                }
            }
            Self::AngleOf if a.is_finite() && b.is_finite() => angle_of(a, b),
            Self::AngleOf if a.is_nan() || b.is_nan() => f64::NAN,
            Self::AngleOf => normalized(libm::atan2(a, -b).to_degrees()),
        }
    }
}

/// 1 or 0. What is not a number stays so, to be reported.
#[inline(always)]
fn truth(a: f64) -> f64 {
    if a.is_nan() { a } else { f64::from(a != 0.0) }
}

/// Which of so many entries `choose` takes, unless `index` is not finite.
#[inline(always)]
pub(super) fn chosen(index: f64, entries: usize) -> Option<usize> {
    index.is_finite().then(|| modulo(index.floor(), entries as f64) as usize)
}

/// Takes the divisor's sign.
#[inline(always)]
fn modulo(a: f64, b: f64) -> f64 {
    let remainder = if a.abs() < 1e9 && b >= 1.0 && b == f64::from(b as u32) {
        // With a whole divisor each operation here is exact, though the quotient may have been rounded up.
        let left = a.abs() - f64::from((a.abs() / b) as u32) * b;
        (if left < 0.0 { left + b } else { left }).copysign(a)
    } else {
        libm::fmod(a, b)
    };
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) { remainder + b } else { remainder }
}

impl Expr {
    fn operands(&self) -> &[Expr] {
        match self {
            Self::Constant(_)
            | Self::Slot(_)
            | Self::Thread(_)
            | Self::Rank
            | Self::LevelVar(_)
            | Self::Live(_) => &[],
            Self::Unary(_, a) => std::slice::from_ref(a),
            Self::Binary(_, all) | Self::Rand(all) => &all[..],
            Self::Clamp(all) | Self::Lerp(all) | Self::If(all) => &all[..],
            Self::Diff(all) => &all[..],
            Self::Choose(all) => all,
        }
    }

    /// How many numbers, names and signs it has.
    pub(super) fn terms(&self) -> u32 {
        1 + self.operands().iter().map(Self::terms).sum::<u32>()
    }

    /// How many random numbers an evaluation draws, or `None` if that depends on which way it branches.
    pub(super) fn draws(&self) -> Option<u32> {
        let sum = |operands: &[Self]| operands.iter().map(Self::draws).sum::<Option<u32>>();
        match self {
            Self::If(_) | Self::Choose(_) => {
                let (test, branches) = self.operands().split_first()?;
                test.draws().filter(|_| sum(branches) == Some(0))
            }
            Self::Diff(all) => sum(&all[..]).filter(|&draws| draws == 0),
            Self::Rand(bounds) => Some(sum(&bounds[..])? + 1),
            _ => sum(self.operands()),
        }
    }

    pub(super) fn contrasts(&self) -> Contrasts {
        let own = match self {
            Self::Rank => Contrasts::of(|a, b| a != b),
            Self::Diff(all) => Contrasts::of(|a, b| all[a] != all[b]),
            _ => Contrasts::default(),
        };
        self.operands().iter().map(Self::contrasts).fold(own, |all, more| Contrasts(all.0 | more.0))
    }

    /// A bit for each slot that it reads.
    pub(super) fn slots_read(&self) -> u128 {
        let own = if let Self::Slot(slot) = self { 1 << slot } else { 0 };
        self.operands().iter().fold(own, |all, operand| all | operand.slots_read())
    }

    /// A bit for each [`Self::Live`] name that it reads.
    pub(super) fn live_names_read(&self) -> u128 {
        let own = if let Self::Live(index) = self { 1 << index } else { 0 };
        self.operands().iter().fold(own, |all, operand| all | operand.live_names_read())
    }

    pub(super) fn unary(operator: Unary, a: Self) -> Self {
        match a {
            Self::Constant(a) => Self::Constant(operator.apply(a)),
            a => Self::Unary(operator, Box::new(a)),
        }
    }

    pub(super) fn binary(operator: Binary, a: Self, b: Self) -> Self {
        match [a, b] {
            [Self::Constant(a), Self::Constant(b)] => Self::Constant(operator.apply(a, b)),
            both => Self::Binary(operator, Box::new(both)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_ways_to_a_remainder_and_a_square_give_the_bits_of_libm() {
        let near_wholes =
            (0..3_000).map(|n| f64::from(n * n * 97)).flat_map(|a| [a, a.next_up(), a.next_down().abs()]);
        for a in near_wholes.chain((0..3_000).map(|n| f64::from(n) * 0.371)) {
            for b in [1.0, 2.0, 3.0, 7.0, 97.0, 360.0, 4e9] {
                assert_eq!(modulo(a, b).to_bits(), libm::fmod(a, b).to_bits(), "{a} % {b}");
                let negative = libm::fmod(-a, b);
                assert_eq!(
                    modulo(-a, b).to_bits(),
                    if negative < 0.0 { negative + b } else { negative }.to_bits()
                );
            }
            assert_eq!(Binary::Power.apply(-a, 2.0).to_bits(), libm::pow(-a, 2.0).to_bits());
        }
    }
}
