//! Traces the water along its own velocity: backwards to move that velocity, and forwards to move what floats.

use std::ops::Range;

use glam::Vec2;
use multiversion::multiversion;

use super::halves::on_both;
use crate::level::expr::each_lane;
use crate::math::Fixed;
use crate::sim::world::water::{NodeDrift, Water, WaterGrid};

/// Slower than this is at rest, which keeps denormal numbers away. Faster than the other is held to it.
const SLOWEST: f32 = 1e-5;
const FASTEST: f32 = 100.0;
const GROUP: usize = WaterGrid::GROUP;

/// Gives each node the mean of the two sides that meet there across the flow, or on the border, the one that does.
#[inline(always)]
pub fn average_at_nodes(Water { grid, velocities: [across, down], .. }: &Water, [x, y]: &mut [Vec<f32>; 2]) {
    let stride = grid.stride();
    x.resize(grid.nodes(), 0.0);
    y.resize(grid.nodes(), 0.0);
    for row in 0..=grid.rows {
        let [above, below] =
            [row.max(1) - 1, row.min(grid.rows - 1)].map(|row| &across[row * stride..][..stride]);
        for ((mean, above), below) in x[row * stride..].iter_mut().zip(above).zip(below) {
            *mean = 0.5 * (above + below);
        }
        let sides = &down[row * stride..][..grid.columns];
        let means = &mut y[row * stride..][..stride];
        for ((mean, left), right) in means[1..].iter_mut().zip(sides).zip(&sides[1..]) {
            *mean = 0.5 * (left + right);
        }
        means[0] = sides[0];
        means[grid.columns] = sides[grid.columns - 1];
    }
}

/// Gives each side the velocity that was upstream of it, times `kept`.
pub fn carry(water: &mut Water, at_nodes: &[Vec<f32>; 2], spare: &mut [Vec<f32>; 2], kept: f32) {
    let Water { grid, flow, velocities, .. } = water;
    spare.clone_from(velocities);
    let [across, down] = velocities;
    on_both(*grid, [(0, across), (1, down)], |(axis, after)| {
        carry_along(axis, *grid, Vec2::from(*flow), at_nodes, &spare[axis], after, kept);
    });
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn carry_along(
    axis: usize,
    grid: WaterGrid,
    flow: Vec2,
    at_nodes: &[Vec<f32>; 2],
    before: &[f32],
    after: &mut [f32],
    kept: f32,
) {
    let per_cell = 1.0 / grid.cell();
    // A left side runs down from its node to the next, and a top side runs to the right.
    let (other_end, size) = match axis {
        0 => (grid.stride(), [grid.columns + 1, grid.rows]),
        _ => (1, [grid.columns, grid.rows + 1]),
    };
    for_each_group(
        grid,
        size[0],
        0..size[1],
        #[inline(always)]
        |first, start| {
            let x = [group(&at_nodes[0], first), group(&at_nodes[0], first + other_end)];
            let y = [group(&at_nodes[1], first), group(&at_nodes[1], first + other_end)];
            let velocity =
                |lane: usize| flow + 0.5 * Vec2::new(x[0][lane] + x[1][lane], y[0][lane] + y[1][lane]);
            let upstream = Places::new(
                grid,
                size,
                #[inline(always)]
                |lane| start + Vec2::X * lane as f32 - velocity(lane) * per_cell,
            );
            for (velocity, found) in after[first..][..GROUP].iter_mut().zip(upstream.sample(grid, before)) {
                *velocity = if found.abs() < SLOWEST { 0.0 } else { (found * kept).clamp(-FASTEST, FASTEST) };
            }
        },
    );
}

/// A node drifts by the velocity half way along its path. With the velocity at its start, an eddy would fling things out.
pub fn find_drifts(water: &mut Water, at_nodes: &[Vec<f32>; 2]) {
    let grid = water.grid;
    let middle = grid.rows / 2;
    let (upper, lower) = water.drifts.split_at_mut(middle * grid.stride());
    on_both(grid, [(0..middle, upper), (middle..grid.rows + 1, lower)], |(rows, drifts)| {
        find_drifts_of(rows, grid, at_nodes, drifts);
    });
}

/// `drifts` has only those rows.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn find_drifts_of(rows: Range<usize>, grid: WaterGrid, at_nodes: &[Vec<f32>; 2], drifts: &mut [NodeDrift]) {
    let size = [grid.columns + 1, grid.rows + 1];
    let half_per_cell = 0.5 / grid.cell();
    let skipped = rows.start * grid.stride();
    for_each_group(
        grid,
        size[0],
        rows,
        #[inline(always)]
        |first, start| {
            let [x, y] = [group(&at_nodes[0], first), group(&at_nodes[1], first)];
            let half_way = Places::new(
                grid,
                size,
                #[inline(always)]
                |lane| start + Vec2::X * lane as f32 + Vec2::new(x[lane], y[lane]) * half_per_cell,
            );
            let [x, y] = [half_way.sample(grid, &at_nodes[0]), half_way.sample(grid, &at_nodes[1])];
            for (lane, drift) in drifts[first - skipped..][..GROUP].iter_mut().enumerate() {
                *drift = NodeDrift::new(Vec2::new(x[lane], y[lane]));
            }
        },
    );
}

/// Visits the first entry and the place of each group of so many columns in these rows. A row's last two groups may overlap.
#[inline(always)]
fn for_each_group(grid: WaterGrid, columns: usize, rows: Range<usize>, mut visit: impl FnMut(usize, Vec2)) {
    for row in rows {
        for column in (0..columns).step_by(GROUP).map(|column| column.min(columns - GROUP)) {
            visit(row * grid.stride() + column, Vec2::new(column as f32, row as f32));
        }
    }
}

#[inline(always)]
fn group(list: &[f32], first: usize) -> &[f32; GROUP] {
    list[first..].first_chunk().expect("a group lies within its row")
}

/// Places among the entries of a list: for each, the entry above it and to its left, and how far it is from there.
struct Places {
    entries: [u32; GROUP],
    across: [f32; GROUP],
    down: [f32; GROUP],
}

impl Places {
    /// A place beyond the list's `size` counts as on its border.
    #[inline(always)]
    fn new(grid: WaterGrid, size: [usize; 2], place_of: impl Fn(usize) -> Vec2) -> Self {
        let last = size.map(|count| ((count as i32 - 1) << Fixed::FRACTION_BITS) - 1);
        let mut places = Self { entries: [0; GROUP], across: [0.0; GROUP], down: [0.0; GROUP] };
        for lane in 0..GROUP {
            let place = place_of(lane);
            let [x, y] = [0, 1].map(
                #[inline(always)]
                |axis| Fixed::from_f32(place[axis].clamp(0.0, 256.0)).0.min(last[axis]),
            );
            places.entries[lane] =
                ((y >> Fixed::FRACTION_BITS) * grid.stride() as i32 + (x >> Fixed::FRACTION_BITS)) as u32;
            places.across[lane] = Fixed(x & 0xffff).to_f32();
            places.down[lane] = Fixed(y & 0xffff).to_f32();
        }
        places
    }

    #[inline(always)]
    fn sample(&self, grid: WaterGrid, list: &[f32]) -> [f32; GROUP] {
        let [upper, lower] = grid.corners(list, &self.entries);
        let between = |[from, to]: [f32; 2], share: f32| from + (to - from) * share;
        each_lane(
            #[inline(always)]
            |lane| {
                between(
                    [between(upper[lane], self.across[lane]), between(lower[lane], self.across[lane])],
                    self.down[lane],
                )
            },
        )
    }
}
