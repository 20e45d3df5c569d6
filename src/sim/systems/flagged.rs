//! Finds the few rows of a block that need a closer look, in a loop without branches, which vectorises.

use crate::sim::bullets::{BLOCK, Block};

/// Yields rows in order.
#[derive(Clone)]
pub struct Flagged {
    block: Block,
    /// A bit for each row of the block.
    bits: u64,
}

impl Flagged {
    pub fn new(block: Block, bits: u64) -> Self {
        Self { block, bits }
    }

    pub fn is_empty(&self) -> bool {
        self.bits == 0
    }

    #[inline(always)]
    pub fn among<T>(block: Block, column: &[T], is_flagged: impl Fn(&T) -> bool) -> Self {
        /// Multiplying by it gathers the lowest bit of each byte in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let items = &column[block.rows()];
        if items.iter().fold(0, |any, item| any | -i32::from(is_flagged(item))) == 0 {
            return Self::new(block, 0);
        }
        let mut flags = [0u8; BLOCK];
        for (flag, item) in flags.iter_mut().zip(items) {
            *flag = is_flagged(item).into();
        }
        let words: [u64; BLOCK / 8] = bytemuck::cast(flags);
        Self::new(
            block,
            words
                .iter()
                .rev()
                .fold(0, |bits, &word| bits << 8 | u64::from_le(word).wrapping_mul(GATHER) >> 56),
        )
    }
}

impl Iterator for Flagged {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = std::num::NonZero::new(self.bits)?.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(self.block.rows().start + lowest as usize)
    }
}
