//! Takes out of the water's velocities whatever would squeeze it.
//!
//! The pressure is solved for directly, so a spring pushes the far side of the field in its first tick. A sine transform
//! of each row leaves one tridiagonal system for each frequency, and all of those are solved side by side.

use std::f64::consts::PI;

use multiversion::multiversion;

use super::halves::on_both;
use crate::sim::world::water::WaterGrid;

/// A product of matrices works on so many rows at once, whose sums stay in registers.
const ROWS: usize = 4;
const GROUP: usize = WaterGrid::GROUP;

/// Each list has a row for each row of cells, but `sines`, which is square.
#[derive(Default)]
pub struct Pressure {
    grid: Option<WaterGrid>,
    /// This matrix is its own inverse.
    sines: Vec<f32>,
    /// These are the reciprocals of the pivots of each frequency's system.
    pivots: Vec<f32>,
    values: Vec<f32>,
    spectrum: Vec<f32>,
}

impl Pressure {
    fn new(grid: WaterGrid) -> Self {
        let WaterGrid { columns, rows, .. } = grid;
        let step = PI / (columns + 1) as f64;
        let scale = (2.0 / (columns + 1) as f64).sqrt();
        let wave =
            Vec::from_iter((0..2 * (columns + 1)).map(|turn| (scale * libm::sin(step * turn as f64)) as f32));
        let sines = (1..=columns).flat_map(|row| (1..=columns).map(move |column| row * column));
        let mut pivots = vec![0.0; columns * rows];
        for column in 0..columns {
            let diagonal = 4.0 - 2.0 * libm::cos(step * (column + 1) as f64);
            let mut pivot = 0.0;
            for row in 0..rows {
                pivot = 1.0 / (diagonal - pivot);
                pivots[row * columns + column] = pivot as f32;
            }
        }
        Self {
            grid: Some(grid),
            sines: sines.map(|turn| wave[turn % wave.len()]).collect(),
            values: pivots.clone(),
            spectrum: pivots.clone(),
            pivots,
        }
    }

    /// Afterwards just what is `poured` into each cell flows out of it.
    #[inline(always)]
    pub fn project(&mut self, grid: WaterGrid, [across, down]: &mut [Vec<f32>; 2], poured: &[f32]) {
        if self.grid != Some(grid) {
            *self = Self::new(grid);
        }
        let columns = grid.columns;
        let stride = grid.stride();
        let per_side = 1.0 / grid.cell();
        for (row, shortfalls) in self.values.chunks_exact_mut(columns).enumerate() {
            let first = row * stride;
            let [left, right] = [&across[first..][..columns], &across[first + 1..][..columns]];
            let [top, bottom] = [&down[first..][..columns], &down[first + stride..][..columns]];
            let poured = &poured[first..][..columns];
            for (cell, shortfall) in shortfalls.iter_mut().enumerate() {
                *shortfall =
                    poured[cell] * per_side - ((right[cell] - left[cell]) + (bottom[cell] - top[cell]));
            }
        }
        transform(grid, &self.values, &self.sines, &mut self.spectrum);
        self.solve_columns(columns);
        transform(grid, &self.spectrum, &self.sines, &mut self.values);
        // Each cell's pressure pushes outwards on its four sides.
        for (row, pressures) in self.values.chunks_exact(columns).enumerate() {
            let first = row * stride;
            push(&mut across[first..], pressures, -1.0);
            push(&mut across[first + 1..], pressures, 1.0);
            push(&mut down[first..], pressures, -1.0);
            push(&mut down[first + stride..], pressures, 1.0);
        }
    }

    /// This is the Thomas algorithm.
    #[inline(always)]
    fn solve_columns(&mut self, columns: usize) {
        let rows = self.spectrum.len() / columns;
        self.spectrum.iter_mut().zip(&self.pivots[..columns]).for_each(|(value, pivot)| *value *= pivot);
        for row in 1..rows {
            let (above, below) = self.spectrum[(row - 1) * columns..].split_at_mut(columns);
            for ((value, above), pivot) in below.iter_mut().zip(&*above).zip(&self.pivots[row * columns..]) {
                *value = (*value + above) * pivot;
            }
        }
        for row in (0..rows - 1).rev() {
            let (above, below) = self.spectrum[row * columns..].split_at_mut(columns);
            for ((value, below), pivot) in above.iter_mut().zip(&*below).zip(&self.pivots[row * columns..]) {
                *value += below * pivot;
            }
        }
    }
}

#[inline(always)]
fn push(velocities: &mut [f32], pressures: &[f32], sign: f32) {
    velocities.iter_mut().zip(pressures).for_each(|(velocity, pressure)| *velocity += sign * pressure);
}

/// Takes the sine transform of each row.
fn transform(grid: WaterGrid, values: &[f32], sines: &[f32], transformed: &mut [f32]) {
    let (upper, lower) = values.split_at(values.len() / 2);
    let (first, second) = transformed.split_at_mut(upper.len());
    on_both(grid, [(upper, first), (lower, second)], |(half, product)| {
        multiply(half, sines, grid.columns, product)
    });
}

/// Each sum runs in one lane from its first term to its last, so its bits do not depend on the width of a vector.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn multiply(left: &[f32], square: &[f32], columns: usize, product: &mut [f32]) {
    for (left, product) in left.chunks_exact(ROWS * columns).zip(product.chunks_exact_mut(ROWS * columns)) {
        let row = |row: usize| &left[row * columns..][..columns];
        for first in (0..columns).step_by(GROUP) {
            let mut sums = [[0.0; GROUP]; ROWS];
            let factors = row(0).iter().zip(row(1)).zip(row(2).iter().zip(row(3)));
            for (((&a, &b), (&c, &d)), of_square) in factors.zip(square.chunks_exact(columns)) {
                let of_square: [f32; GROUP] =
                    *of_square[first..].first_chunk().expect("a row is whole groups");
                for (sums, factor) in sums.iter_mut().zip([a, b, c, d]) {
                    for lane in 0..GROUP {
                        sums[lane] += factor * of_square[lane];
                    }
                }
            }
            for (row, sums) in sums.iter().enumerate() {
                product[row * columns + first..][..GROUP].copy_from_slice(sums);
            }
        }
    }
}
