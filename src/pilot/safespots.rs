//! How long a ship that stands still lasts, in each part of the field.

use rayon::prelude::*;

use super::Errand;
use crate::level::Error;
use crate::math::{Point, Tick};
use crate::sim::{Game, Input};

/// The width of a cell, in field units.
pub const CELL: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// Where the ship stood: the middle of the cell, or as near to it as a ship can go.
    pub place: Point,
    /// The tick of its first hit, or the last tick of a run that had none.
    pub ticks: Tick,
    pub is_safe: bool,
}

#[derive(Debug, PartialEq)]
pub struct Map {
    pub columns: usize,
    /// Row by row, from the top left.
    pub spots: Vec<Spot>,
}

/// Columns and rows.
pub fn size(errand: &Errand) -> [usize; 2] {
    errand.level.program().half_field.units().map(|half| (2.0 * half / CELL).ceil() as usize)
}

/// `report` is called once for each cell that is done, from any thread.
pub fn survey(errand: &Errand, report: impl Fn() + Sync) -> Result<Map, Error> {
    let [columns, rows] = size(errand);
    let middle = |index: usize, count: usize| (index as f64 - (count - 1) as f64 / 2.0) * CELL;
    let bounds = errand.level.ship_bounds();
    let spots = (0..columns * rows).into_par_iter().map(|cell| {
        let place = bounds.confine(Point::new(middle(cell % columns, columns), middle(cell / columns, rows)));
        let spot = stand(errand, errand.start(), place);
        report();
        spot
    });
    // Collected whole, so that which error is returned does not depend on the threads.
    let spots: Vec<_> = spots.collect();
    Ok(Map { columns, spots: spots.into_iter().collect::<Result<_, _>>()? })
}

fn stand(errand: &Errand, mut game: Game, place: Point) -> Result<Spot, Error> {
    game.place_ship(place);
    loop {
        game.step(Input::new(0, 0, Input::SKIP))?;
        let is_safe = game.record().hits == 0;
        if !is_safe || errand.is_done(&game) || errand.is_overdue(&game) {
            return Ok(Spot { place, ticks: game.tick(), is_safe });
        }
    }
}

impl Map {
    /// The safe spots, in groups that touch side by side, largest first.
    pub fn patches(&self) -> Vec<Vec<Spot>> {
        let mut is_left: Vec<_> = self.spots.iter().map(|spot| spot.is_safe).collect();
        let mut patches = Vec::new();
        for first in 0..self.spots.len() {
            let (mut patch, mut waiting) = (Vec::new(), vec![first]);
            while let Some(cell) = waiting.pop() {
                if is_left.get_mut(cell).is_some_and(std::mem::take) {
                    patch.push(self.spots[cell]);
                    waiting.extend([cell.wrapping_sub(self.columns), cell + self.columns]);
                    waiting.extend((cell % self.columns > 0).then(|| cell - 1));
                    waiting.extend((cell % self.columns + 1 < self.columns).then_some(cell + 1));
                }
            }
            patches.extend((!patch.is_empty()).then_some(patch));
        }
        patches.sort_by_key(|patch| std::cmp::Reverse(patch.len()));
        patches
    }
}
