//! How long a ship that stands still lasts, in each part of the field.

use rayon::prelude::*;

use super::Scenario;
use super::standing_grid::StandingGrid;
use crate::level::Error;
use crate::level::program::Kind;
use crate::math::{Fixed, Point, Tick};
use crate::sim::{Game, Input, Status};

/// The width of a cell in field units, unless the field is so large that there would be more than [`MOST_CELLS`].
pub const USUAL_CELL: f64 = 16.0;
/// Each cell may need a run of its own. This many cover a field of 2,048 by 2,048.
const MOST_CELLS: f64 = 16_384.0;
const STILL: Input = Input::new(0, 0, Input::SKIP);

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

/// The width of a cell: the least multiple of the usual one that gives no more than [`MOST_CELLS`].
pub fn cell(scenario: &Scenario) -> f64 {
    let mut widths = (1..).map(|multiple| f64::from(multiple) * USUAL_CELL);
    widths.find(|&width| cells(scenario, width).iter().product::<f64>() <= MOST_CELLS).unwrap_or(USUAL_CELL)
}

/// Columns and rows.
pub fn size(scenario: &Scenario) -> [usize; 2] {
    cells(scenario, cell(scenario)).map(|count| count as usize)
}

fn cells(scenario: &Scenario, width: f64) -> [f64; 2] {
    scenario.level.program().half_field.units().map(|half| (2.0 * half / width).ceil())
}

/// `report` is called once for each cell that is settled, from any thread.
///
/// All cells share one run until something reads the ship's place. Only those still unhit then need their own, and
/// only for the bullets that can answer the ship.
pub fn map(scenario: &Scenario, report: impl Fn() + Sync) -> Result<Map, Error> {
    let lines = lines(scenario);
    let places = lines[1].iter().flat_map(|&y| lines[0].iter().map(move |&x| Point { x, y }));
    let mut spots: Vec<_> = places.map(|place| Spot { place, ticks: 0, is_safe: true }).collect();
    let columns = lines[0].len();
    let mut fork = scenario.ghost();
    let mut grid = StandingGrid::new(scenario.level.rules(), lines);
    if let Some(shared_ticks) = stand_together(scenario, fork.clone(), &mut grid, &mut spots, &report)? {
        (0..shared_ticks).try_for_each(|_| fork.step(STILL))?;
        let blind = scenario.level.program().blind_origins();
        stand_apart(scenario, &fork, &blind, &mut spots, &report)?;
        meet_blind_bullets(fork, &blind, &mut grid, &mut spots)?;
    }
    Ok(Map { columns, spots })
}

/// Gives each spot that is still safe a run of its own, without the bullets that are `blind`.
fn stand_apart(
    scenario: &Scenario,
    fork: &Game,
    blind: &[bool],
    spots: &mut [Spot],
    report: impl Fn() + Sync,
) -> Result<(), Error> {
    let has_boss = scenario.level.program().spawns.iter().any(|spawn| spawn.kind == Kind::Boss);
    let mut muted = fork.clone();
    muted.mute(blind.into());
    let run = |game: &mut Game, from: &Game, place: Point| {
        game.clone_from(from);
        game.setup_mut().is_ghost = false;
        stand(scenario, game, place)
    };
    let runs = spots.par_iter_mut().filter(|spot| spot.is_safe).map_init(
        || muted.clone(),
        |game, spot| {
            *spot = run(game, &muted, spot.place)?;
            // A level with no boss ends with its last bullet, which may be one that was left out.
            if game.status() == Status::Cleared && !has_boss {
                *spot = run(game, fork, spot.place)?;
            }
            report();
            Ok(())
        },
    );
    // The results are collected whole, so that which error is returned does not depend on the threads.
    runs.collect::<Vec<_>>().into_iter().collect()
}

/// Ends each spot's run sooner if one of the `blind` bullets hits it, which one run shows for all.
fn meet_blind_bullets(
    mut game: Game,
    blind: &[bool],
    grid: &mut StandingGrid,
    spots: &mut [Spot],
) -> Result<(), Error> {
    while blind.contains(&true) && spots.iter().any(|spot| spot.ticks > game.tick()) {
        game.plan_moves(STILL)?;
        grid.collide(game.view(), |origin| origin.is_some_and(|origin| blind[usize::from(origin)]));
        game.make_moves()?;
        for (spot, _) in spots
            .iter_mut()
            .zip(&grid.touched)
            .filter(|(spot, is_touched)| **is_touched && spot.ticks >= game.tick())
        {
            *spot = Spot { ticks: game.tick(), is_safe: false, ..*spot };
        }
    }
    Ok(())
}

/// Where the ship stands in each column, and in each row.
fn lines(scenario: &Scenario) -> [Vec<Fixed>; 2] {
    let (counts, width, bounds) = (size(scenario), cell(scenario), scenario.level.ship_bounds().units());
    [0, 1].map(|axis| {
        let middles = (0..counts[axis]).map(|index| (index as f64 - (counts[axis] - 1) as f64 / 2.0) * width);
        middles.map(|middle| Fixed::new(middle.min(bounds[axis]).max(-bounds[axis]))).collect()
    })
}

/// Returns the ticks that could be shared, if that is not all of them.
fn stand_together(
    scenario: &Scenario,
    mut game: Game,
    grid: &mut StandingGrid,
    spots: &mut [Spot],
    report: impl Fn(),
) -> Result<Option<Tick>, Error> {
    while spots.iter().any(|spot| spot.is_safe) {
        let planned = game.plan_moves(STILL);
        if game.view().has_aimed() {
            return Ok(Some(game.tick() - 1));
        }
        planned?;
        grid.collide(game.view(), |_| true);
        game.make_moves()?;
        for (spot, &is_touched) in spots.iter_mut().zip(&grid.touched).filter(|(spot, _)| spot.is_safe) {
            (spot.ticks, spot.is_safe) = (game.tick(), !is_touched);
            if is_touched {
                report();
            }
        }
        if scenario.is_done(&game) || scenario.is_overdue(&game) {
            break;
        }
    }
    Ok(None)
}

/// A run of its own for one cell, from where `game` is.
pub(super) fn stand(scenario: &Scenario, game: &mut Game, place: Point) -> Result<Spot, Error> {
    game.place_ship(place);
    loop {
        game.step(STILL)?;
        let is_safe = game.stats().hits == 0;
        if !is_safe || scenario.is_done(game) || scenario.is_overdue(game) {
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
