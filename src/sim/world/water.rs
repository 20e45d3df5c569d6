//! A level's water: its velocities on a grid, and what bullets read of them.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::clone_by_fields;
use crate::level::expr::each_lane;
use crate::math::{Fixed, Point, Tick};

/// The finest cell is 8 units wide. A larger field doubles that until the grid fits.
const FINEST_SHIFT: u32 = Fixed::FRACTION_BITS + 3;
const MOST_CELLS: usize = 192;
/// The grid reaches at least so many cells past each edge of the field.
const MARGIN_CELLS: usize = 8;
/// A drift counts in 1,024ths of a unit.
const DRIFT_BITS: u32 = 10;
/// A place within a cell counts in 256ths of it.
const WEIGHT_BITS: u32 = 8;

/// Square cells, whose corners are called nodes. Each list has an entry for every node, row by row. That entry may
/// stand for the cell below the node and to its right, or for that cell's left or top side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterGrid {
    /// These count cells. Both are multiples of [`Self::GROUP`].
    pub columns: usize,
    pub rows: usize,
    /// Dropping so many bits of a length gives it in cells.
    shift: u32,
}

impl WaterGrid {
    pub const GROUP: usize = 16;

    pub fn covering(half_field: Point) -> Self {
        let cells = |half: Fixed, shift: u32| {
            (2 * ((half.0 >> shift) as usize + MARGIN_CELLS)).next_multiple_of(Self::GROUP)
        };
        let grids = (FINEST_SHIFT..).map(|shift| Self {
            columns: cells(half_field.x, shift),
            rows: cells(half_field.y, shift),
            shift,
        });
        grids
            .into_iter()
            .find(|grid| grid.columns.max(grid.rows) <= MOST_CELLS)
            .expect("cells grow without end")
    }

    /// Returns the width of a cell, in units.
    pub fn cell(self) -> f32 {
        Fixed(1 << self.shift).to_f32()
    }

    /// Counts the nodes of one row.
    #[inline(always)]
    pub fn stride(self) -> usize {
        self.columns + 1
    }

    pub fn nodes(self) -> usize {
        self.stride() * (self.rows + 1)
    }

    #[inline(always)]
    fn size(self) -> IVec2 {
        IVec2::new(self.columns as i32, self.rows as i32)
    }

    /// Returns a place in cells from the top left node.
    pub fn place(self, position: Point) -> Vec2 {
        Vec2::from(position) / self.cell() + self.size().as_vec2() / 2.0
    }

    /// Returns the entry of the cell that a position is in or nearest to, and its place within that.
    #[inline(always)]
    pub fn locate(self, position: Point) -> (u32, IVec2) {
        let fine = (IVec2::new(position.x.0, position.y.0) >> (self.shift - WEIGHT_BITS))
            + (self.size() << (WEIGHT_BITS - 1));
        let fine = fine.max(IVec2::ZERO).min((self.size() << WEIGHT_BITS) - 1);
        let cell = fine >> WEIGHT_BITS;
        ((cell.y * self.stride() as i32 + cell.x) as u32, fine & ((1 << WEIGHT_BITS) - 1))
    }

    /// Returns the entries of a list at the two upper corners of each cell, and at the two lower ones.
    #[inline(always)]
    pub fn corners<T: Copy + Default, const N: usize>(
        self,
        list: &[T],
        cells: &[u32; N],
    ) -> [[[T; 2]; N]; 2] {
        let lower = &list[self.stride()..];
        let upper = &list[..lower.len()];
        let mut corners = [[[T::default(); 2]; N]; 2];
        // No cell is past the last. Holding each to it lets the compiler drop the bounds checks, and gather.
        let last = lower.len().checked_sub(2).expect("a grid has a cell");
        for (lane, &cell) in cells.iter().enumerate() {
            let first = (cell as usize).min(last);
            corners[0][lane].copy_from_slice(&upper[first..first + 2]);
            corners[1][lane].copy_from_slice(&lower[first..first + 2]);
        }
        corners
    }

    /// Interpolates a list at each position. `blend` is given the four corners and the place within them.
    #[inline(always)]
    fn sample<T: Copy + Default, U: Copy + Default, const N: usize>(
        self,
        list: &[T],
        position_of: impl Fn(usize) -> Point,
        blend: impl Fn([[T; 2]; 2], IVec2) -> U,
    ) -> [U; N] {
        let mut cells = [0; N];
        let [mut across, mut down] = [[0; N]; 2];
        for lane in 0..N {
            (cells[lane], IVec2 { x: across[lane], y: down[lane] }) = self.locate(position_of(lane));
        }
        let [upper, lower] = self.corners(list, &cells);
        each_lane(
            #[inline(always)]
            |lane| blend([upper[lane], lower[lane]], IVec2::new(across[lane], down[lane])),
        )
    }
}

/// The result is 65,536 times too large.
#[inline(always)]
fn bilinear(corners: [[i32; 2]; 2], within: IVec2) -> i32 {
    let between = |[from, to]: [i32; 2], share: i32| {
        (from << WEIGHT_BITS).wrapping_add((to - from).wrapping_mul(share))
    };
    between([between(corners[0], within.x), between(corners[1], within.x)], within.y)
}

/// How far the water at a node moves in this tick besides its flow. It has x in its low half and y in its high one.
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeDrift(i32);

impl NodeDrift {
    #[inline(always)]
    pub fn new(units: Vec2) -> Self {
        const MOST: f32 = i16::MAX as f32 / (1 << DRIFT_BITS) as f32;
        const SCALE: f32 = (1 << DRIFT_BITS) as f32 / (1 << Fixed::FRACTION_BITS) as f32;
        let [x, y] = [units.x, units.y].map(|part| Fixed::from_f32(part.clamp(-MOST, MOST) * SCALE).0);
        Self(y << 16 | x & 0xffff)
    }
}

/// A spring where a unit has died.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Burst {
    /// This is the unit's.
    pub serial: u64,
    pub position: Point,
    /// It pours so many square units in all.
    pub area: f32,
    pub last_tick: Tick,
}

impl Burst {
    pub const TICKS: Tick = 12;
}

#[derive(Debug)]
pub struct Water {
    pub grid: WaterGrid,
    /// All of the water drifts so far in this tick.
    pub flow: Point,
    /// Besides that, the water crosses the left side of each cell, and its top, at these speeds in units a tick.
    pub velocities: [Vec<f32>; 2],
    pub drifts: Vec<NodeDrift>,
    /// This says that all the velocities and drifts are known to be zero.
    pub is_still: bool,
    pub bursts: Vec<Burst>,
    /// Each node has the count of the floating bullets in the four cells round it, in a level that reads `density`.
    pub counts: Vec<u16>,
}

impl Water {
    pub fn still(half_field: Point) -> Self {
        let grid = WaterGrid::covering(half_field);
        Self {
            grid,
            flow: Point::ZERO,
            velocities: [(); 2].map(|()| vec![0.0; grid.nodes()]),
            drifts: vec![NodeDrift::default(); grid.nodes()],
            is_still: true,
            bursts: Vec::new(),
            counts: Vec::new(),
        }
    }

    /// Leaves only the flow.
    pub fn come_to_rest(&mut self) {
        if !std::mem::replace(&mut self.is_still, true) {
            self.velocities.iter_mut().for_each(|list| list.fill(0.0));
            self.drifts.fill(NodeDrift::default());
        }
    }

    /// Returns how far the water at each position moves in this tick.
    #[inline(always)]
    pub fn moves<const N: usize>(&self, position_of: impl Fn(usize) -> Point) -> [Point; N] {
        let flow = self.flow;
        self.grid.sample(
            &self.drifts,
            position_of,
            #[inline(always)]
            |[upper, lower], within| {
                let part = |half: fn(NodeDrift) -> i32| {
                    let corners = [[half(upper[0]), half(upper[1])], [half(lower[0]), half(lower[1])]];
                    Fixed(bilinear(corners, within) >> (DRIFT_BITS + 2 * WEIGHT_BITS - Fixed::FRACTION_BITS))
                };
                flow + Point { x: part(|drift| drift.0 << 16 >> 16), y: part(|drift| drift.0 >> 16) }
            },
        )
    }

    /// Returns the floating bullets in 100 square units round each position.
    #[inline(always)]
    pub fn densities<const N: usize>(&self, position_of: impl Fn(usize) -> Point) -> [f64; N] {
        let scale = 100.0 / f64::from(2.0 * self.grid.cell()).powi(2) / f64::from(1 << (2 * WEIGHT_BITS));
        self.grid.sample(
            &self.counts,
            position_of,
            #[inline(always)]
            |[upper, lower], within| {
                let corners = [[upper[0].into(), upper[1].into()], [lower[0].into(), lower[1].into()]];
                f64::from(bilinear(corners, within) as u32) * scale
            },
        )
    }
}

clone_by_fields!(Water { grid, flow, velocities, drifts, is_still, bursts, counts });
