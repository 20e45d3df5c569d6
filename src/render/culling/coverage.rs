//! One bit for each pixel of a viewport, which says that something opaque lies there.

use glam::UVec2;

/// A stamp is a square of so many pixels a side.
pub const TILE: usize = 8;
/// This many pixels round the viewport count as covered, so that a sprite out of sight needs no case of its own.
pub const BORDER: usize = 4 * TILE;

/// What a sprite does to one tile of pixels. Each byte is a row, whose lowest bit is on the left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stamp {
    /// The sprite may change these pixels.
    pub touches: u64,
    /// It is opaque in these, which it also touches.
    pub hides: u64,
}

/// A square of pixels in a [`Coverage`].
#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// This byte holds its top left pixel, in the bit that `shift` numbers.
    first_row: u32,
    shift: u32,
}

#[derive(Default)]
pub struct Coverage {
    /// These are strips as wide as a tile, with a byte for each row. So eight rows are one word, wherever they start.
    strips: Vec<u8>,
    /// A strip has this length.
    rows: u32,
}

impl Coverage {
    /// Uncovers a viewport of this size.
    pub fn clear(&mut self, size: UVec2) {
        let [width, height] = size.to_array().map(|side| side as usize);
        let rows = height + 2 * BORDER;
        self.rows = rows as u32;
        self.strips.clear();
        self.strips.resize(((width + 2 * BORDER) / TILE + 2) * rows, u8::MAX);
        let inner = self.strips.chunks_exact_mut(rows).skip(BORDER / TILE);
        for (strip, left) in inner.zip((0..width).step_by(TILE)) {
            let beyond = u8::MAX.checked_shl((width - left) as u32).unwrap_or(0);
            strip[BORDER..][..height].fill(beyond);
        }
    }

    /// Also covers what `other` does, which has the same size.
    pub fn add(&mut self, other: &Self) {
        self.strips.iter_mut().zip(&other.strips).for_each(|(own, other)| *own |= other);
    }

    /// Finds the tile with this corner, which counts pixels from the border's own and is at most just past the viewport.
    #[inline(always)]
    pub fn tile_at(&self, UVec2 { x: left, y: top }: UVec2) -> Tile {
        Tile { first_row: left / TILE as u32 * self.rows + top, shift: left % TILE as u32 }
    }

    /// Finds the tile that lies so many tiles to the right of `tile`, and so many below it.
    #[inline(always)]
    pub fn beside(&self, tile: Tile, across: usize, down: usize) -> Tile {
        Tile { first_row: tile.first_row + (across * self.rows as usize + down * TILE) as u32, ..tile }
    }

    /// Puts `stamp` under all that was stamped before, and returns whether any of it shows.
    #[inline(always)]
    pub fn stamp(&mut self, Tile { first_row, shift }: Tile, stamp: Stamp) -> bool {
        // The tile straddles two strips, and these bits of each row of the first are its own.
        let in_first = u64::from_le_bytes([u8::MAX << shift; TILE]);
        let both = &mut self.strips[first_row as usize..][..self.rows as usize + TILE];
        let mut shown = 0;
        let mut stamp_strip = |rows: Option<&mut [u8; TILE]>, part: &dyn Fn(u64) -> u64| {
            let rows = rows.expect("the slice is longer than a tile");
            let covered = u64::from_le_bytes(*rows);
            shown |= part(stamp.touches) & !covered;
            *rows = (covered | part(stamp.hides)).to_le_bytes();
        };
        stamp_strip(both.first_chunk_mut(), &|bits| bits << shift & in_first);
        stamp_strip(both.last_chunk_mut(), &|bits| bits >> (TILE as u32 - shift) & !in_first);
        shown != 0
    }
}
