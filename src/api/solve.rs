//! The pilot, as a library calls it.

use super::start::Start;
use crate::level::{Error, Level};
use crate::pilot::Scenario;
use crate::pilot::solver::{self, Verdict};
use crate::sim::{Input, Stock};

/// The run in which the pilot got farthest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Whether it came through with no hit and no bomb. If not, that is no proof that nobody can.
    pub is_cleared: bool,
    /// One for each tick, to step a [game](crate::Game::start) from the same start with.
    pub inputs: Vec<Input>,
    /// What the ship has at the end of them.
    pub stock: Stock,
}

/// Looks for a way through a level, or through the wave or phase that `start` names, as `seaglow solve` does.
///
/// With `ticks` it stops after so many, but at least one, and asks only that the ship survives them. Without, it fails on a level that
/// has not ended after 20 minutes.
pub fn solve(level: &Level, start: &Start, ticks: Option<u32>) -> Result<Solution, Error> {
    let (level, setup) = start.apply_to(level)?;
    let scenario = Scenario {
        ticks: ticks.map(|ticks| ticks.clamp(1, Scenario::LONGEST)),
        ..Scenario::new(level, setup)
    };
    let solution = (!scenario.is_endless()).then(|| solver::solve(&scenario, |_| {})).transpose()?;
    match solution.filter(|solution| solution.verdict != Verdict::Endless) {
        Some(solver::Solution { verdict, inputs, stock, .. }) => {
            Ok(Solution { is_cleared: verdict == Verdict::Cleared, inputs, stock })
        }
        None => Err(Error::plain(format!(
            "`{}` has no end; say for how many ticks to survive it",
            scenario.level.name()
        ))),
    }
}
