//! A spatial grid: a copy of the fish, sorted by the square cell that each is in.

use std::ops::Range;

use macroquad::math::{Vec2, vec2};
use rayon::prelude::*;

use crate::sim::Sprite;
use crate::sim::world::components::{Position, Velocity};

/// How far a fish sees, which is also the side of a cell.
pub const SIGHT: f32 = 2.4;
/// A fish heeds at most so many in each strip of three cells: twice what a calm school has there.
pub const MOST_IN_PER_STRIP: usize = 40;
/// The columns can be read this far past their last fish.
pub const LANES: usize = 8;
/// The sort notes the first and the last cell of each run of so many rows.
const RUN: usize = 2_048;
/// Fewer fish than this are sorted sooner than another thread wakes.
const FEWEST_IN_BAND: usize = 8_192;

#[derive(Clone, Copy, Debug)]
pub struct Fish {
    pub place: Vec2,
    pub velocity: Vec2,
    pub sprite: Sprite,
}

#[derive(Default)]
pub struct Cells {
    /// Cells in each direction, with an empty one at either end so that every fish has nine around it.
    across: usize,
    half_side: f32,
    /// The first row of each cell, and then the count.
    starts: Vec<u32>,
    /// The fish that the sort was given in each row is in this cell.
    cell_of_row: Vec<u32>,
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub dx: Vec<f32>,
    pub dy: Vec<f32>,
    pub sprite: Vec<Sprite>,
}

impl Cells {
    #[inline(always)]
    pub fn cell_at(&self, place: Vec2) -> usize {
        let index = |length: f32| ((length + self.half_side) * (1.0 / SIGHT) + 1.0) as i32 as usize;
        index(place.y) * self.across + index(place.x)
    }

    /// A counting sort, which keeps the order within a cell. No fish may be more than `half_side` out.
    ///
    /// Each job sorts one band of cells. The fish come nearly in order, so it need read only a few runs besides its own.
    pub fn sort(
        &mut self,
        positions: &[Position],
        velocities: &[Velocity],
        sprites: &[Sprite],
        half_side: f32,
    ) {
        self.make_room(positions.len(), half_side);
        let spans = self.find_cells(positions);
        let Self { starts, cell_of_row, x, y, dx, dy, sprite, .. } = self;
        let bands = positions.len().div_ceil(FEWEST_IN_BAND).clamp(1, 2 * rayon::current_num_threads());
        let band_cells = (starts.len() - 1).div_ceil(bands);
        // Yields the row of each fish in a band, with its cell within the band.
        let members = |band: usize| {
            let first = band * band_cells;
            let runs = spans.iter().zip(cell_of_row.chunks(RUN)).enumerate();
            runs.filter(move |(_, (span, _))| span.start < first + band_cells && first < span.end)
                .flat_map(|(run, (_, cells))| (run * RUN..).zip(cells))
                .map(move |(row, &cell)| (row, (cell as usize).wrapping_sub(first)))
                .filter(|&(_, cell)| cell < band_cells)
        };

        // Each cell's start is put one place late, where filling the cell turns it into the next one's start.
        let count_band = |(band, starts): (usize, &mut [u32])| {
            starts.fill(0);
            members(band).for_each(|(_, cell)| starts[cell] += 1);
            starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total)) as usize
        };
        let counts: Vec<_> = starts[1..].par_chunks_mut(band_cells).enumerate().map(count_band).collect();

        let mut floats = [x, y, dx, dy].map(Vec::as_mut_slice);
        let mut sorted_sprites = sprite.as_mut_slice();
        let mut total = 0;
        let shares = Vec::from_iter(counts.into_iter().map(|count| {
            let floats = floats.each_mut().map(|column| column.split_off_mut(..count).expect("all fit"));
            total += count;
            (total - count, floats, sorted_sprites.split_off_mut(..count).expect("all fit"))
        }));
        let jobs = starts[1..].par_chunks_mut(band_cells).zip(shares).enumerate();
        jobs.for_each(|(band, (starts, (first_row, [x, y, dx, dy], sprite)))| {
            members(band).for_each(|(row, cell)| {
                let sorted = starts[cell] as usize;
                starts[cell] += 1;
                Vec2 { x: x[sorted], y: y[sorted] } = positions[row].0.into();
                Vec2 { x: dx[sorted], y: dy[sorted] } = velocities[row].0.into();
                sprite[sorted] = sprites[row];
            });
            starts.iter_mut().for_each(|start| *start += first_row as u32);
        });
    }

    fn make_room(&mut self, count: usize, half_side: f32) {
        // The grid is a little wider than the floor, for rounding.
        self.half_side = half_side + 0.5;
        self.across = (2.0 * self.half_side / SIGHT) as usize + 3;
        self.starts.resize(self.across * self.across + 1, 0);
        self.cell_of_row.resize(count, 0);
        for column in [&mut self.x, &mut self.y, &mut self.dx, &mut self.dy] {
            column.resize(count + LANES, 0.0);
        }
        self.sprite.resize(count + LANES, Sprite::HIDDEN);
    }

    /// Notes each fish's cell, and returns the cells that each run of rows spans.
    fn find_cells(&mut self, positions: &[Position]) -> Vec<Range<usize>> {
        let mut cell_of_row = std::mem::take(&mut self.cell_of_row);
        let runs = cell_of_row.par_chunks_mut(RUN).zip(positions.par_chunks(RUN));
        let spans = runs.map(|(cells, positions)| {
            for (cell, position) in cells.iter_mut().zip(positions) {
                *cell = self.cell_at(position.0.into()) as u32;
            }
            let first = cells.iter().copied().fold(u32::MAX, u32::min);
            let last = cells.iter().copied().fold(0, u32::max);
            first as usize..last as usize + 1
        });
        let spans = spans.collect();
        self.cell_of_row = cell_of_row;
        spans
    }

    #[inline(always)]
    pub fn fish(&self, row: usize) -> Fish {
        Fish {
            place: vec2(self.x[row], self.y[row]),
            velocity: vec2(self.dx[row], self.dy[row]),
            sprite: self.sprite[row],
        }
    }

    /// The rows in the three strips of cells around a place: all that are in sight, unless a strip is crowded.
    #[inline(always)]
    pub fn around(&self, place: Vec2) -> [Range<usize>; 3] {
        let cell = self.cell_at(place);
        [self.strip(cell - self.across), self.strip(cell), self.strip(cell + self.across)]
    }

    /// A crowd is trimmed at both ends, since heeding only one side of it would make the school drift.
    #[inline(always)]
    fn strip(&self, middle: usize) -> Range<usize> {
        let (start, end) = (self.starts[middle - 1] as usize, self.starts[middle + 2] as usize);
        let start = start + (end - start).saturating_sub(MOST_IN_PER_STRIP) / 2;
        start..end.min(start + MOST_IN_PER_STRIP)
    }
}
