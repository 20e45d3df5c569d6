//! Boxes by the cells of a grid, so that each of a great many things can find the few that are near it.

use std::mem;

use glam::IVec2;

use super::RowMask;
use super::blocks::{BLOCK, Block};

use crate::level::expr::each_lane;
use crate::math::{Fixed, Point};

/// A cell is divided into 8 by 8 *patches*, which takes so many bits of each coordinate.
const PATCH_BITS: u32 = 3;
/// The grid has about so many cells for each box, with few searches and with many. No box is listed in many more on average.
const CELLS_PER_BOX: [usize; 2] = [3, 8];
/// A further cell costs less than what it saves so many searches.
const SEARCHES_PER_CELL: usize = 100;

/// A box with its edges, in the units of a [`Fixed`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    least: IVec2,
    most: IVec2,
}

impl Bounds {
    /// Returns the box round some points, of which there must be one.
    #[inline(always)]
    pub fn around(points: &[Point], margin: Fixed) -> Self {
        let of_point = |&point: &Point| Self { least: bits(point), most: bits(point) };
        points[1..].iter().map(of_point).fold(of_point(&points[0]), Self::union).grown(margin)
    }

    #[inline(always)]
    fn grown(self, Fixed(margin): Fixed) -> Self {
        let margin = IVec2::splat(margin);
        Self { least: self.least.saturating_sub(margin), most: self.most.saturating_add(margin) }
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        (self.least.cmple(other.most) & other.least.cmple(self.most)).all()
    }

    /// Counts the cells of a size that it lies in.
    fn cells(self, shift: u32) -> usize {
        let size = (self.most >> shift) - (self.least >> shift) + 1;
        (size.x as usize).saturating_mul(size.y as usize)
    }
}

#[inline(always)]
fn bits(point: Point) -> IVec2 {
    IVec2::new(point.x.0, point.y.0)
}

/// What a grid is going to be searched for. This changes only the time that it takes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Searches {
    pub count: usize,
    /// Most reach no further than this from a point, along either axis.
    pub reach: Fixed,
}

#[derive(Default)]
pub struct BoxGrid {
    boxes: Vec<Bounds>,
    /// Each box is listed in the cells that are within this of it.
    slack: Fixed,
    /// Dropping so many bits of a position gives its cell.
    shift: u32,
    /// These count cells: from the origin to the top left one, and along each side. Those on the border are empty.
    corner: IVec2,
    size: IVec2,
    /// The boxes of cell n are `listed[starts[n]..starts[n + 1]]`, each with its number.
    starts: Vec<u32>,
    listed: Vec<(Bounds, u32)>,
    /// Each cell has a bit for each of its patches that is within the slack of a box.
    patches: Vec<[u32; 2]>,
}

impl BoxGrid {
    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    pub fn slack(&self) -> Fixed {
        self.slack
    }

    pub fn refill(&mut self, boxes: impl Iterator<Item = Bounds>, searches: Searches) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.slack = searches.reach;
        let reaches = || self.boxes.iter().map(|bounds| bounds.grown(searches.reach));
        let Some(whole) = reaches().reduce(Bounds::union) else { return };
        let per_box = (searches.count / self.boxes.len()).clamp(CELLS_PER_BOX[0], CELLS_PER_BOX[1]);
        let room = per_box * (self.boxes.len() + per_box) + searches.count / SEARCHES_PER_CELL;
        let listings = |shift| reaches().map(|bounds| bounds.cells(shift)).fold(0, usize::saturating_add);
        let fits = |&shift: &u32| whole.cells(shift) <= room && listings(shift) <= room;
        self.shift = (Fixed::FRACTION_BITS..i32::BITS - 1).find(fits).unwrap_or(i32::BITS - 1);
        self.corner = (whole.least >> self.shift) - 1;
        self.size = (whole.most >> self.shift) + 2 - self.corner;
        self.list_boxes();
    }

    /// This is a counting sort.
    fn list_boxes(&mut self) {
        let mut starts = mem::take(&mut self.starts);
        let mut listed = mem::take(&mut self.listed);
        let mut patches = mem::take(&mut self.patches);
        let cells = (self.size.x * self.size.y) as usize;
        starts.clear();
        starts.resize(cells + 1, 0);
        patches.clear();
        patches.resize(cells, [0; 2]);
        for reach in self.boxes.iter().map(|bounds| bounds.grown(self.slack)) {
            for (index, cell) in self.cells_of(reach) {
                starts[index] += 1;
                let covered = self.patches_in(cell, reach);
                patches[index][0] |= covered as u32;
                patches[index][1] |= (covered >> u32::BITS) as u32;
            }
        }
        let mut end = 0;
        for count in &mut starts {
            end += *count;
            *count = end;
        }
        listed.resize(end as usize, Default::default());
        for (&bounds, number) in self.boxes.iter().zip(0..) {
            for (index, _) in self.cells_of(bounds.grown(self.slack)) {
                starts[index] -= 1;
                listed[starts[index] as usize] = (bounds, number);
            }
        }
        self.starts = starts;
        self.listed = listed;
        self.patches = patches;
    }

    /// Yields the index and the coordinates of each of the grid's cells that a box lies in.
    #[inline(always)]
    fn cells_of(&self, bounds: Bounds) -> impl Iterator<Item = (usize, IVec2)> {
        let first = (bounds.least >> self.shift).max(self.corner);
        let end = ((bounds.most >> self.shift) + 1).min(self.corner + self.size);
        let cells = (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y)));
        cells.map(|cell| (self.index(cell) as usize, cell))
    }

    /// A cell beyond the grid counts as one on its border.
    #[inline(always)]
    fn index(&self, cell: IVec2) -> u32 {
        let cell = (cell - self.corner).max(IVec2::ZERO).min(self.size - 1);
        (cell.y * self.size.x + cell.x) as u32
    }

    fn patches_in(&self, cell: IVec2, bounds: Bounds) -> u64 {
        const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
        let patch = |corner: IVec2| {
            ((corner >> (self.shift - PATCH_BITS)) - (cell << PATCH_BITS)).clamp(IVec2::ZERO, IVec2::splat(7))
        };
        let [first, last] = [bounds.least, bounds.most].map(patch);
        let columns = (u8::MAX << first.x) & (u8::MAX >> (7 - last.x));
        let rows = (u64::MAX << (8 * first.y)) & (u64::MAX >> (8 * (7 - last.y)));
        (u64::from(columns) * FIRST_COLUMN) & rows
    }

    /// `place_of` takes a row's offset in the block. Returns the rows that are within the slack of a box, and some that are nearly so. The grid must not be empty.
    #[inline(always)]
    pub fn near(&self, block: Block, place_of: impl Fn(usize) -> Point) -> RowMask {
        // The arithmetic has a loop of its own, which vectorises whether or not the reading of the cells does.
        let numbers: [u32; BLOCK] = each_lane(
            #[inline(always)]
            |row| {
                let position = bits(place_of(row));
                let patch = (position >> (self.shift - PATCH_BITS)) & 7;
                self.index(position >> self.shift) << (2 * PATCH_BITS)
                    | (patch.y << PATCH_BITS | patch.x) as u32
            },
        );
        let words = self.patches.as_flattened();
        let Some(last) = words.len().checked_sub(1) else { return RowMask::new(block, 0) };
        RowMask::among(block, &numbers, |&number| {
            words[((number / u32::BITS) as usize).min(last)] >> (number % u32::BITS) & 1 == 1
        })
    }

    /// Visits the number of each box that overlaps `wanted`, once. It is quicker with a `center` that has all of `wanted`
    /// within the slack.
    #[inline(always)]
    pub fn for_each_overlap(&self, wanted: Bounds, center: Option<Point>, mut visit: impl FnMut(usize)) {
        if let Some(center) = center {
            for &(bounds, number) in self.list(self.index(bits(center) >> self.shift) as usize) {
                if bounds.overlaps(wanted) {
                    visit(number as usize);
                }
            }
            return;
        }
        for (index, cell) in self.cells_of(wanted).take_while(|_| !self.is_empty()) {
            for &(bounds, number) in self.list(index) {
                if bounds.overlaps(wanted) && bounds.least.max(wanted.least) >> self.shift == cell {
                    visit(number as usize);
                }
            }
        }
    }

    /// Visits at least the boxes that a circle has touched on its `path`.
    #[inline(always)]
    pub fn for_each_on_path(&self, path: [Point; 2], radius: Fixed, visit: impl FnMut(usize)) {
        let step = path[1] - path[0];
        let reach = Fixed(step.x.abs().max(step.y.abs()).0 / 2 + 1) + radius;
        let center = (reach <= self.slack).then_some(path[1].half_back(step));
        self.for_each_overlap(Bounds::around(&path, radius), center, visit);
    }

    #[inline(always)]
    fn list(&self, index: usize) -> &[(Bounds, u32)] {
        &self.listed[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::sim::world::random::{Generator, Seed};

    fn point(generator: &mut Generator, reach: f64) -> Point {
        Point::new(reach * (2.0 * generator.draw() - 1.0), reach * (2.0 * generator.draw() - 1.0))
    }

    fn random_box(generator: &mut Generator, field: f64) -> Bounds {
        let corner = point(generator, field);
        let size = field * generator.draw().powi(8);
        Bounds::around(&[corner, corner + point(generator, size)], Fixed::new(generator.draw()))
    }

    #[test]
    fn the_grid_finds_what_a_search_of_all_boxes_does() {
        let generator = &mut Generator::new(Seed(1));
        let mut grid = BoxGrid::default();
        for round in 0..300 {
            let field = [10.0, 300.0, 16_000.0][round % 3];
            let slack = Fixed::new([0.0, 3.0, 40.0][round / 3 % 3]);
            let boxes = Vec::from_iter((0..=round).map(|_| random_box(generator, field)));
            grid.refill(boxes.iter().copied(), Searches { count: round % 2 * 400_000, reach: slack });
            let overlaps = |wanted: Bounds| {
                (0..boxes.len()).filter(|&index| boxes[index].overlaps(wanted)).collect::<Vec<_>>()
            };
            let positions: [_; BLOCK] = each_lane(|_| point(generator, field));
            let near = Vec::from_iter(grid.near(Block::full(1).next().unwrap(), |row| positions[row]));
            for (row, position) in positions.into_iter().enumerate() {
                let small = Bounds::around(&[position], slack);
                let mut found = Vec::new();
                grid.for_each_overlap(small, Some(position), |index| found.push(index));
                found.sort_unstable();
                assert!(found == overlaps(small) && (near.contains(&row) || found.is_empty()));
                let wanted = random_box(generator, field);
                found.clear();
                grid.for_each_overlap(wanted, None, |index| found.push(index));
                found.sort_unstable();
                assert_eq!(found, overlaps(wanted), "round {round}");
            }
        }
    }
}
