//! A great many small discs, each rounded to a cell, so that all of one size can be grown at once.

use super::bitmap::{Bitmap, Cell};

pub struct Crowd {
    /// The words of one bitmap for each size, after a first word that takes the marks of nothing.
    words: Vec<u64>,
    size: Cell,
    bits_per_row: i32,
}

impl Crowd {
    pub const NO_MARK: u32 = 0;

    /// For discs that grow by 1 up to `sizes` steps.
    pub fn new(size: Cell, sizes: i32) -> Self {
        let bits_per_row = (size[0] as u32).next_multiple_of(u64::BITS) as i32;
        Self { words: vec![0; 1 + (sizes * size[1] * bits_per_row / 64) as usize], size, bits_per_row }
    }

    /// The number of the bit for a disc that grows by `size` + 1 steps. Outside the bitmaps it means nothing.
    #[inline(always)]
    pub fn mark(&self, size: i32, [column, row]: Cell) -> u32 {
        let row = size.wrapping_mul(self.size[1]).wrapping_add(row);
        row.wrapping_mul(self.bits_per_row).wrapping_add(64 + column) as u32
    }

    #[inline(always)]
    pub fn add(&mut self, marks: &[u32]) {
        marks.iter().for_each(|&mark| self.words[mark as usize / 64] |= 1 << (mark % 64));
    }

    /// The cells that the discs of each size cover.
    pub fn grown(self) -> Vec<Bitmap> {
        let sizes = self.words[1..].chunks((self.size[1] * self.bits_per_row / 64) as usize).zip(1..);
        let used = sizes.filter(|(words, _)| words.iter().fold(0, |any, word| any | word) != 0);
        used.map(|(words, steps)| Bitmap::from_words(self.size, words.to_vec()).grown(steps)).collect()
    }
}
