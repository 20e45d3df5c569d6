//! Finds the few rows of a block that need a closer look, in loops without branches, which vectorise.

use std::ops::Range;

use super::blocks::{BLOCK, Block};
use super::components::Position;
use crate::level::expr::each_lane;
use crate::math::{Fixed, Point};

/// Some rows of one block. It yields their numbers in order.
#[derive(Clone, Copy)]
pub struct RowMask {
    block: Block,
    /// A bit for each row of the block.
    bits: u64,
}

impl RowMask {
    #[inline(always)]
    pub fn new(block: Block, bits: u64) -> Self {
        Self { block, bits }
    }

    #[inline(always)]
    pub fn block(self) -> Block {
        self.block
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.bits.count_ones() as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.bits
    }

    /// Says for each offset within the block whether it has that row.
    #[inline(always)]
    pub fn flags(self) -> [bool; BLOCK] {
        /// Multiplying by the first copies a byte into all eight, and the second keeps another bit of each.
        const SPREAD: [u64; 2] = [0x0101_0101_0101_0101, 0x8040_2010_0804_0201];
        let words = self.bits.to_le_bytes().map(|byte| ((u64::from(byte) * SPREAD[0]) & SPREAD[1]).to_le());
        let bytes: [u8; BLOCK] = bytemuck::cast(words);
        each_lane(|offset| bytes[offset] != 0)
    }

    /// Returns its rows if they are all next to each other.
    #[inline(always)]
    pub fn as_range(self) -> Option<Range<usize>> {
        let first = self.into_iter().next()?;
        ((self.bits >> (first % BLOCK)).trailing_ones() as usize == self.len())
            .then(|| first..first + self.len())
    }

    /// Keeps at most the first `count` rows.
    #[inline(always)]
    pub fn first(self, count: usize) -> Self {
        let mut rest = self;
        if count >= self.len() {
            return self;
        }
        (0..count).for_each(|_| _ = rest.next());
        self.without(rest)
    }

    #[inline(always)]
    pub fn insert(&mut self, row: usize) {
        self.bits |= 1 << (row % BLOCK);
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { bits: self.bits & other.bits, ..self }
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self { bits: self.bits & !other.bits, ..self }
    }

    /// The rows whose value in `column` is wanted. There are none if the column is empty.
    #[inline(always)]
    pub fn matching<T>(block: Block, column: &[T], is_wanted: impl Fn(&T) -> bool) -> Self {
        let Some(values) = column.get(block.rows()) else { return Self::new(block, 0) };
        if values.iter().fold(0, |any, value| any | -i32::from(is_wanted(value))) == 0 {
            return Self::new(block, 0);
        }
        Self::among(block, values, is_wanted)
    }

    /// Where most blocks have no such row, a caller first makes a cheaper test of the whole block.
    #[inline(always)]
    pub fn among<T>(block: Block, items: &[T], is_flagged: impl Fn(&T) -> bool) -> Self {
        /// Multiplying by it gathers the lowest bit of each byte in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut flags = [0u8; BLOCK];
        for (flag, item) in flags.iter_mut().zip(items) {
            *flag = is_flagged(item).into();
        }
        let words: [u64; BLOCK / 8] = bytemuck::cast(flags);
        let gathered = words.map(|word| u64::from_le(word).wrapping_mul(GATHER) >> 56);
        Self::new(block, gathered.iter().rev().fold(0, |bits, byte| bits << 8 | byte))
    }

    /// The rows in the box that reaches `half_size` from `center`, and perhaps some just beyond it.
    #[inline(always)]
    pub fn inside(block: Block, positions: &[Position], center: Point, half_size: Point) -> Self {
        let positions = &positions[block.rows()];
        let bounds = Bounds::new(center, half_size + SLACK);
        let either_half = |signs: u64| signs | signs << 32;
        if positions.iter().fold(u64::MAX, |all, &position| all & either_half(bounds.signs(position))) >> 63
            == 1
        {
            return Self::new(block, 0);
        }
        Self::among(block, positions, |&position| bounds.signs(position) & SIGNS == 0)
    }

    /// The rows beyond the box that reaches `half_size` from the origin, and perhaps some just in it.
    #[inline(always)]
    pub fn outside(block: Block, positions: &[Position], half_size: Point) -> Self {
        let positions = &positions[block.rows()];
        let bounds = Bounds::new(Point::ZERO, half_size - SLACK);
        if positions.iter().fold(0, |any, &position| any | bounds.signs(position)) & SIGNS == 0 {
            return Self::new(block, 0);
        }
        Self::among(block, positions, |&position| bounds.signs(position) & SIGNS != 0)
    }
}

/// A box whose corners are each one word, so that one subtraction compares both x and y.
///
/// Pulling the two apart would cost more than the test. The price is a borrow from one half to the other, which
/// can be wrong by [`SLACK`].
struct Bounds([u64; 2]);

const SLACK: Point = Point { x: Fixed(1), y: Fixed(1) };
const SIGNS: u64 = 1 << 63 | 1 << 31;

impl Bounds {
    #[inline(always)]
    fn new(center: Point, half_size: Point) -> Self {
        Self(bytemuck::cast([center - half_size, center + half_size]))
    }

    /// Each of [`SIGNS`] is set if the position is beyond the box along that axis.
    #[inline(always)]
    fn signs(&self, position: Position) -> u64 {
        let word: u64 = bytemuck::cast(position);
        word.wrapping_sub(self.0[0]) | self.0[1].wrapping_sub(word)
    }
}

impl Iterator for RowMask {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = std::num::NonZero::new(self.bits)?.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(self.block.rows().start + lowest as usize)
    }
}
