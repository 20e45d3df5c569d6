//! The state that is carried from one stage to the next.

use super::random::mix;
use crate::level::limits::KEPT_NAMES;

/// Values of the state, each under a digest of its name, so that a [`Stock`](super::Stock) stays plain data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    /// Each has a digest and the bits of a value. Those past `len` are 0.
    entries: [[u64; 2]; KEPT_NAMES],
    len: usize,
}

impl Kept {
    pub fn digest(name: &str) -> u64 {
        name.bytes().map(u64::from).fold(0, mix)
    }

    pub fn entries(&self) -> impl Iterator<Item = (u64, f64)> {
        self.entries[..self.len].iter().map(|&[digest, bits]| (digest, f64::from_bits(bits)))
    }

    pub fn get(&self, name: &str) -> Option<f64> {
        self.entries().find(|&(digest, _)| digest == Self::digest(name)).map(|(_, value)| value)
    }
}

/// It takes as many as there is room for.
impl FromIterator<(u64, f64)> for Kept {
    fn from_iter<I: IntoIterator<Item = (u64, f64)>>(entries: I) -> Self {
        let mut kept = Self::default();
        for (digest, value) in entries.into_iter().take(KEPT_NAMES) {
            kept.entries[kept.len] = [digest, value.to_bits()];
            kept.len += 1;
        }
        kept
    }
}
