//! A set of cells, 64 to a word, so that every place the ship could be is moved on at once.

/// A column and a row, or a move by so many of each.
pub type Cell = [i32; 2];

/// Rows follow one another with no gap, so what grows past the end of one comes out at the start of the next.
/// Whoever grows a bitmap leaves a border for that.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    words: Vec<u64>,
    words_per_row: usize,
}

impl Bitmap {
    pub fn empty([columns, rows]: Cell) -> Self {
        let words_per_row = (columns as usize).div_ceil(64);
        Self { words: vec![0; words_per_row * rows as usize], words_per_row }
    }

    pub fn from_words([columns, _]: Cell, words: Vec<u64>) -> Self {
        Self { words, words_per_row: (columns as usize).div_ceil(64) }
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    #[inline(always)]
    fn word(&self, [column, row]: Cell) -> usize {
        row as usize * self.words_per_row + column as usize / 64
    }

    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        self.words[self.word(cell)] >> (cell[0] & 63) & 1 == 1
    }

    #[inline(always)]
    pub fn add(&mut self, cell: Cell) {
        let word = self.word(cell);
        self.words[word] |= 1 << (cell[0] & 63);
    }

    /// Adds the columns from `first` to `last` of a row, both included.
    #[inline(always)]
    pub fn add_span(&mut self, row: i32, first: i32, last: i32) {
        let (mut word, last_word) = (self.word([first, row]), self.word([last, row]));
        let mut bits = u64::MAX << (first & 63);
        while word < last_word {
            self.words[word] |= bits;
            (word, bits) = (word + 1, u64::MAX);
        }
        self.words[word] |= bits & u64::MAX >> (63 - (last & 63));
    }

    #[inline(always)]
    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = combine(*word, other);
        }
        self
    }

    pub fn and(self, other: &Self) -> Self {
        self.combined(other, |this, other| this & other)
    }

    pub fn or(self, other: &Self) -> Self {
        self.combined(other, |this, other| this | other)
    }

    pub fn taken_from(self, other: &Self) -> Self {
        self.combined(other, |this, other| other & !this)
    }

    /// With every cell that [`is_within`] `steps` of one of its own. `steps` is at least 1.
    pub fn grown(&self, steps: i32) -> Self {
        (1..steps).fold(self.grown_once(true), |bitmap, step| bitmap.grown_once(step % 2 == 0))
    }

    /// The first and last rows are left empty.
    pub fn grown_once(&self, has_corners: bool) -> Self {
        let (row, corners) = (self.words_per_row, if has_corners { u64::MAX } else { 0 });
        let length = self.words.len() - 2 * row;
        let [above, middle, below] = [0, row, 2 * row].map(|start| &self.words[start..][..length]);
        let mut words = vec![0; self.words.len()];
        spread(above, middle, below, corners, &mut words[row - 1..][..length + 1]);
        Self { words, words_per_row: row }
    }
}

/// `grown` starts a word before `middle` does, since its first word may spill back into that one.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn spread(above: &[u64], middle: &[u64], below: &[u64], corners: u64, grown: &mut [u64]) {
    let length = middle.len();
    let (above, below, grown) = (&above[..length], &below[..length], &mut grown[..length + 1]);
    let sideways = |index: usize| middle[index] | (above[index] | below[index]) & corners;
    // Three loops, since one that carried a word's spill to the next would not vectorise.
    for index in 0..length {
        grown[index + 1] =
            above[index] | below[index] | sideways(index) | sideways(index) << 1 | sideways(index) >> 1;
    }
    (0..length).for_each(|index| grown[index] |= sideways(index) << 63);
    (1..length).for_each(|index| grown[index + 1] |= sideways(index - 1) >> 63);
}

/// Whether a move lies in the octagon that so many steps reach, if every other one may be diagonal.
pub fn is_within([across, down]: Cell, steps: i32) -> bool {
    across.abs().max(down.abs()) <= steps && across.abs() + down.abs() <= steps + (steps + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Cell = [200, 21];

    fn cells() -> impl Iterator<Item = Cell> {
        (0..SIZE[1]).flat_map(|row| (0..SIZE[0]).map(move |column| [column, row]))
    }

    #[test]
    fn a_cell_grows_into_an_octagon_across_the_seams_of_words() {
        for (column, steps) in [(63, 1), (64, 2), (126, 3), (129, 4)] {
            let mut bitmap = Bitmap::empty(SIZE);
            bitmap.add([column, 10]);
            let grown = bitmap.grown(steps);
            assert!(cells().all(|[x, y]| grown.has([x, y]) == is_within([x - column, y - 10], steps)));
        }
    }

    #[test]
    fn a_span_includes_both_ends() {
        for (first, last) in [(5, 5), (0, 63), (63, 64), (10, 199)] {
            let mut bitmap = Bitmap::empty(SIZE);
            bitmap.add_span(3, first, last);
            assert!(cells().all(|[x, y]| bitmap.has([x, y]) == (y == 3 && (first..=last).contains(&x))));
        }
    }
}
