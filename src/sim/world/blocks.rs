//! How a great many rows are worked on: in small blocks, which are shared among the cores in jobs.

use std::ops::{AddAssign, Range};

use super::Instance;

/// The rows that all the bulk systems work on before the next ones are touched.
///
/// It is this small so that all columns stream from memory at once, while the systems compute. Blocks of 1,024
/// fit the cache too, but wait for one column after another, and take half as long again.
pub const BLOCK: usize = u64::BITS as usize;

/// At most [`BLOCK`] rows, of which the first is a multiple of that.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Its number among the blocks of its columns.
    pub index: usize,
    len: usize,
}

impl Block {
    pub const FIRST: Self = Self { index: 0, len: BLOCK };

    /// Full blocks, whose length the compiler can see.
    #[inline(always)]
    pub fn full(count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(|index| Self { index, len: BLOCK })
    }

    /// The blocks of any number of rows. The last may be short.
    #[inline(always)]
    pub fn covering(rows: usize) -> impl Iterator<Item = Self> {
        (0..rows.div_ceil(BLOCK)).map(move |index| Self { index, len: BLOCK.min(rows - index * BLOCK) })
    }

    #[inline(always)]
    pub fn rows(self) -> Range<usize> {
        self.index * BLOCK..self.index * BLOCK + self.len
    }

    /// A full block's part of a column, with a length that the compiler can see.
    #[inline(always)]
    pub fn of<T>(self, column: &mut [T]) -> &mut [T; BLOCK] {
        &mut column.as_chunks_mut().0[self.index]
    }
}

/// Rows that can be divided between two threads.
pub trait Split: Send + Sized {
    fn rows(&self) -> usize;

    /// Takes away the first `rows` rows, or all that there are.
    fn split_off(&mut self, rows: usize) -> Self;
}

impl<T: Send> Split for &mut [T] {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn split_off(&mut self, rows: usize) -> Self {
        self.split_off_mut(..rows.min(self.len())).unwrap_or_default()
    }
}

/// One thread's share of a pass over some columns.
pub struct Job<'a, C> {
    /// The number of its first row in the whole pass.
    pub first_row: usize,
    pub columns: C,
    /// One for each row, to be packed for drawing. It is empty if nothing is packed.
    pub instances: &'a mut [Instance],
}

impl<'a, C: Split> Job<'a, C> {
    pub fn new(columns: C, instances: &'a mut [Instance]) -> Self {
        Self { first_row: 0, columns, instances }
    }

    /// Halves the job between blocks until no part has more than `most_rows`, which is at least a block. Then it
    /// runs the parts on all cores and adds up their results. Unlike a parallel iterator, this never allocates.
    pub fn run<T: AddAssign + Send>(mut self, most_rows: usize, work: &(impl Fn(Self) -> T + Sync)) -> T {
        if self.columns.rows() <= most_rows {
            return work(self);
        }
        let half = self.columns.rows().div_ceil(BLOCK) / 2 * BLOCK;
        let (columns, instances) =
            (self.columns.split_off(half), Split::split_off(&mut self.instances, half));
        let front = Self { first_row: self.first_row, columns, instances };
        self.first_row += half;
        let (mut sum, rest) = rayon::join(|| front.run(most_rows, work), || self.run(most_rows, work));
        sum += rest;
        sum
    }
}
