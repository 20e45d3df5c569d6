//! Finds the few rows of a block that need a closer look, in loops without branches, which vectorise.

use crate::sim::bullets::BLOCK;

/// Rows that are tested together, and looked at one by one if any of them is flagged.
pub const GROUP: usize = BLOCK / u64::BITS as usize;

/// A bit for each group of a block.
pub struct Suspects {
    groups: u64,
    rows: usize,
}

impl Suspects {
    #[inline(always)]
    pub fn among<T>(column: &[T], is_flagged: impl Fn(&T) -> bool) -> Self {
        Self::among_pairs(column, column, |item, _| is_flagged(item))
    }

    #[inline(always)]
    pub fn among_pairs<A, B>(first: &[A], second: &[B], is_flagged: impl Fn(&A, &B) -> bool) -> Self {
        let ((whole_groups, rest), (second_groups, _)) =
            (first.as_chunks::<GROUP>(), second.as_chunks::<GROUP>());
        let mut groups = if rest.is_empty() { 0 } else { 1 << whole_groups.len() };
        for (index, (first, second)) in whole_groups.iter().zip(second_groups).enumerate() {
            let any = first.iter().zip(second).fold(false, |any, (a, b)| any | is_flagged(a, b));
            groups |= u64::from(any) << index;
        }
        Self { groups, rows: first.len() }
    }

    /// Visits every flagged row, and some others.
    #[inline(always)]
    pub fn for_each(mut self, mut visit: impl FnMut(usize)) {
        while self.groups != 0 {
            let first = self.groups.trailing_zeros() as usize * GROUP;
            (first..self.rows.min(first + GROUP)).for_each(&mut visit);
            self.groups &= self.groups - 1;
        }
    }
}
