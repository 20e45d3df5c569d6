//! The centres of a small current that many units carry, by the cells of the field that they reach.

use std::ops::Range;

use glam::{IVec2, Vec2};

use crate::math::{Fixed, Point};

/// The grid has at most about this many cells along a side.
const MOST_CELLS: f32 = 128.0;

#[derive(Clone, Debug, Default)]
pub struct CenterGrid {
    /// The top left cell has these coordinates. It and the others on the border are empty, and stand for all beyond.
    corner: IVec2,
    size: IVec2,
    /// Dropping so many bits of a position gives the coordinates of its cell.
    shift: u32,
    /// The centres of cell n are `centers[starts[n]..starts[n + 1]]`, in the order in which they were given.
    starts: Vec<u32>,
    centers: Vec<Point>,
    /// Each centre is listed here with each cell that it reaches, while the grid is being filled.
    pairs: Vec<(u32, Point)>,
}

impl CenterGrid {
    /// Centres are read so many at a time. Few cells have more.
    pub const GROUP: usize = 4;

    pub fn is_empty(&self) -> bool {
        self.centers.is_empty()
    }

    pub fn clear(&mut self) {
        self.centers.clear();
    }

    /// Lists each centre in every cell that has a point within `radius` of it.
    pub fn fill(&mut self, centers: impl Iterator<Item = Point> + Clone, radius: f32) {
        // The slack is more than any rounding of a position or a distance.
        let reach = radius * 1.001 + 0.01;
        let least = centers.clone().map(Vec2::from).fold(Vec2::MAX, Vec2::min) - reach;
        let most = centers.clone().map(Vec2::from).fold(Vec2::MIN, Vec2::max) + reach;
        let wanted_side = ((most - least).max_element() / MOST_CELLS).max(reach / 4.0);
        let side = (wanted_side.ceil() as u32).next_power_of_two();
        self.shift = side.ilog2() + Fixed::FRACTION_BITS;
        let side = side as f32;
        let cell_at = |place: Vec2| (place / side).floor().as_ivec2();
        self.corner = cell_at(least) - 1;
        self.size = cell_at(most) + 2 - self.corner;

        for center in centers {
            let place = Vec2::from(center);
            let [first, last] = [place - reach, place + reach].map(cell_at);
            for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
                let nearest = place.clamp(cell.as_vec2() * side, (cell + 1).as_vec2() * side);
                if nearest.distance_squared(place) <= reach * reach {
                    self.pairs.push((self.index(cell) as u32, center));
                }
            }
        }
        self.sort_pairs();
    }

    /// This is a counting sort, which keeps the order within a cell.
    fn sort_pairs(&mut self) {
        self.starts.clear();
        self.starts.resize((self.size.x * self.size.y) as usize + 1, 0);
        self.pairs.iter().for_each(|&(cell, _)| self.starts[cell as usize] += 1);
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.centers.resize(self.pairs.len() + Self::GROUP, Point::ZERO);
        for (cell, center) in self.pairs.drain(..).rev() {
            self.starts[cell as usize] -= 1;
            self.centers[self.starts[cell as usize] as usize] = center;
        }
    }

    #[inline(always)]
    fn index(&self, cell: IVec2) -> usize {
        let cell = (cell - self.corner).max(IVec2::ZERO).min(self.size - 1);
        (cell.y * self.size.x + cell.x) as usize
    }

    /// Returns the cell that a position is in.
    #[inline(always)]
    pub fn cell(&self, position: Point) -> u32 {
        self.index(IVec2::new(position.x.0 >> self.shift, position.y.0 >> self.shift)) as u32
    }

    /// Returns the centres from this index on, of which some may be another cell's or mean nothing.
    #[inline(always)]
    pub fn group(&self, first: usize) -> &[Point; Self::GROUP] {
        self.centers[first..].first_chunk().expect("the list is padded")
    }

    /// Returns the indices of the centres that may reach a cell.
    #[inline(always)]
    pub fn near(&self, cell: u32) -> Range<usize> {
        self.starts[cell as usize] as usize..self.starts[cell as usize + 1] as usize
    }
}
