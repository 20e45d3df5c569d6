//! A spatial grid: a copy of the fish, sorted by the square cell that each is in.

use std::ops::Range;

use macroquad::math::{Vec2, vec2};

use crate::sim::Sprite;
use crate::sim::world::components::{Position, Velocity};

/// How far a fish sees, which is also the side of a cell.
pub const SIGHT: f32 = 2.4;
/// A fish heeds at most so many in each strip of three cells: twice what a calm school has there.
pub const MOST_IN_PER_STRIP: usize = 40;
/// The columns can be read this far past their last fish.
pub const LANES: usize = 8;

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
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub dx: Vec<f32>,
    pub dy: Vec<f32>,
    pub sprite: Vec<Sprite>,
}

impl Cells {
    #[inline(always)]
    fn cell_at(&self, place: Vec2) -> usize {
        let index = |length: f32| ((length + self.half_side) * (1.0 / SIGHT) + 1.0) as i32 as usize;
        index(place.y) * self.across + index(place.x)
    }

    /// A counting sort, which keeps the order within a cell. No fish may be more than `half_side` out.
    pub fn sort(
        &mut self,
        positions: &[Position],
        velocities: &[Velocity],
        sprites: &[Sprite],
        half_side: f32,
    ) {
        // A little wider, for rounding.
        self.half_side = half_side + 0.5;
        self.across = (2.0 * self.half_side / SIGHT) as usize + 3;
        for column in [&mut self.x, &mut self.y, &mut self.dx, &mut self.dy] {
            column.resize(positions.len() + LANES, 0.0);
        }
        self.sprite.resize(positions.len() + LANES, Sprite::HIDDEN);
        self.count_up(positions);
        for ((position, velocity), &sprite) in positions.iter().zip(velocities).zip(sprites) {
            let (at, velocity) = (Vec2::from(position.0), Vec2::from(velocity.0));
            let cell = self.cell_at(at);
            let row = self.starts[cell + 1] as usize;
            self.starts[cell + 1] += 1;
            (self.x[row], self.y[row], self.dx[row], self.dy[row]) = (at.x, at.y, velocity.x, velocity.y);
            self.sprite[row] = sprite;
        }
    }

    /// Leaves each cell's start one place late, where filling the cell turns it into the next one's start.
    fn count_up(&mut self, positions: &[Position]) {
        self.starts.clear();
        self.starts.resize(self.across * self.across + 1, 0);
        for position in positions {
            let cell = self.cell_at(Vec2::from(position.0));
            self.starts[cell + 1] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += std::mem::replace(start, total);
        }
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
