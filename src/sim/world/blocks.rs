//! How a great many rows are worked on: in small blocks, which are shared among the cores in jobs.

use std::ops::{AddAssign, Range};

use super::Instance;

/// The rows that all the bulk systems work on before the next ones are touched.
///
/// A block is this small so that all columns stream from memory at once, while the systems compute. Blocks of 1,024
/// fit the cache too, but wait for one column after another, and take half as long again.
pub const BLOCK: usize = u64::BITS as usize;
/// Fewer rows than this are done sooner than another thread wakes.
pub const ROWS_PER_JOB: usize = 16_384;

/// At most [`BLOCK`] rows, of which the first is a multiple of that.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The block has this number among the blocks of its columns.
    pub index: usize,
    len: usize,
}

impl Block {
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

    /// Asks the processor to fetch what a later block has of a column. Its own guesses fail when a pass reads many
    /// columns, each in short bursts.
    #[inline(always)]
    pub fn prefetch_ahead<T>(self, column: &[T]) {
        const BLOCKS_AHEAD: usize = 2;
        const CACHE_LINE: usize = 64;
        let Some(later) = column.as_chunks::<BLOCK>().0.get(self.index + BLOCKS_AHEAD) else { return };
        for offset in (0..size_of_val(later)).step_by(CACHE_LINE) {
            prefetch(later.as_ptr().cast::<i8>().wrapping_add(offset));
        }
    }

    /// A full block's part of a column, with a length that the compiler can see.
    #[inline(always)]
    pub fn of<T>(self, column: &mut [T]) -> &mut [T; BLOCK] {
        &mut column.as_chunks_mut().0[self.index]
    }
}

#[inline(always)]
fn prefetch(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, which is only a hint and cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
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
pub struct Job<'a, C, S = Instance> {
    /// The job begins at this row of the whole pass.
    pub first_row: usize,
    pub columns: C,
    /// The job leaves its results here: an instance for each row, one thing for the whole job, or nothing.
    pub outputs: &'a mut [S],
    rows_per_output: usize,
}

impl<'a, C: Split, S: Send> Job<'a, C, S> {
    pub fn new(columns: C, outputs: &'a mut [S], rows_per_output: usize) -> Self {
        Self { first_row: 0, columns, outputs, rows_per_output }
    }

    /// Divides the job into parts of `rows_per_job`, which is whole blocks. Then it runs the parts on all cores and
    /// adds up their results. Unlike a parallel iterator, this never allocates.
    pub fn run<T: AddAssign + Send>(mut self, rows_per_job: usize, work: &(impl Fn(Self) -> T + Sync)) -> T {
        let half = self.columns.rows().div_ceil(rows_per_job) / 2 * rows_per_job;
        if half == 0 {
            return work(self);
        }
        let columns = self.columns.split_off(half);
        let outputs = Split::split_off(&mut self.outputs, half / self.rows_per_output);
        let front = Self { columns, outputs, ..self };
        self.first_row += half;
        let (mut sum, rest) = rayon::join(|| front.run(rows_per_job, work), || self.run(rows_per_job, work));
        sum += rest;
        sum
    }
}
