//! What is done to a game in each tick.

use std::collections::BTreeMap;

use crate::level::Error;
use crate::math::{Point, Tick};
use crate::sim::{Game, Input};

/// The inputs of a run, and where a tool put the ship.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputTrack {
    /// The first is for tick 1.
    pub inputs: Vec<Input>,
    /// For the ticks after those.
    pub idle: Input,
    /// Where the ship is put after a tick. No replay holds these.
    pub placements: BTreeMap<Tick, Point>,
}

impl InputTrack {
    pub fn input(&self, tick: Tick) -> Input {
        (tick as usize).checked_sub(1).and_then(|index| self.inputs.get(index)).copied().unwrap_or(self.idle)
    }

    /// Forgets all that was done after `tick`.
    pub fn cut(&mut self, tick: Tick) {
        self.inputs.resize(tick as usize, self.idle);
        self.placements.split_off(&(tick + 1));
    }

    /// Runs the next tick of `game`.
    pub fn step(&self, game: &mut Game) -> Result<(), Error> {
        game.step(self.input(game.tick() + 1))?;
        self.place_ship(game);
        Ok(())
    }

    pub(super) fn place_ship(&self, game: &mut Game) {
        if let Some(&position) = self.placements.get(&game.tick()) {
            game.place_ship(position);
        }
    }
}
