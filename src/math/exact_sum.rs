//! A sum of floats that does not depend on their order.

/// The terms must be finite, and smaller than 2⁶³. Each counts down to 2⁻⁶², which holds all the bits of 0.001.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExactSum {
    wholes: i128,
    fractions: i128,
}

const FRACTION_BITS: u32 = 62;
const ONE: f64 = (1u64 << FRACTION_BITS) as f64;

impl ExactSum {
    /// Adds `term` so many times.
    #[inline(always)]
    pub fn add(&mut self, term: f64, times: u32) {
        let whole = term as i64;
        self.wholes += i128::from(whole) * i128::from(times);
        self.fractions += i128::from(((term - whole as f64) * ONE) as i64) * i128::from(times);
    }

    pub fn join(&mut self, other: Self) {
        self.wholes += other.wholes;
        self.fractions += other.fractions;
    }

    /// Rounds the sum to the nearest float.
    pub fn value(self) -> f64 {
        match self
            .wholes
            .checked_mul(1 << FRACTION_BITS)
            .and_then(|wholes| wholes.checked_add(self.fractions))
        {
            Some(all) => all as f64 / ONE,
            // A float of this size has no room for the fractions.
            None => self.wholes as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(terms: &[f64]) -> f64 {
        let mut sum = ExactSum::default();
        terms.iter().for_each(|&term| sum.add(term, 1));
        sum.value()
    }

    #[test]
    fn nothing_is_lost_between_large_terms() {
        assert_eq!(sum(&[1e15, 0.001, -1e15]), 0.001);
        assert_eq!(sum(&[0.1; 10]), 1.0);
        assert_eq!(sum(&[-2.5, 0.25]), -2.25);
    }
}
