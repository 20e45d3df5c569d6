//! Where the ship may be in each of the coming ticks, found by running a copy of the game ahead.

use std::collections::VecDeque;

use super::bitmap::Bitmap;
use super::lattice::{Gait, Lattice};
use super::threats::LaserWatch;
use super::vector::{Vector, units};
use crate::math::Tick;
use crate::sim::{Game, Input};

/// Focused moves that the ship likes to keep between itself and any threat.
const ELBOW_ROOM: f32 = 2.0;

#[derive(Debug)]
pub struct Frame {
    /// The cells in which nothing hits the ship.
    pub free: Bitmap,
    /// Those with room to spare.
    pub roomy: Bitmap,
    /// Each unit's serial number and x.
    pub units: Vec<(u64, f32)>,
}

/// It is a guess only in what depends on the ship: aimed fire, and what its shots destroy.
#[derive(Debug)]
pub struct Forecast {
    pub lattice: Lattice,
    /// The first is for the tick that comes next.
    pub frames: VecDeque<Frame>,
    /// A ghost that does not fire, and has run to the last frame.
    scout: Game,
    /// Where the scout is to be in its next ticks. After that it stands still.
    guess: VecDeque<Vector>,
    lasers: LaserWatch,
}

impl Forecast {
    /// It has no frames yet. `guess` is the way that the ship is thought to take.
    pub fn new(game: &Game, gait: Gait, guess: &[Vector]) -> Self {
        let mut scout = game.clone();
        scout.set_ghost(true);
        let mut lasers = LaserWatch::default();
        lasers.rods(game);
        let guess = guess.iter().copied().collect();
        Self { lattice: Lattice::around_ship(game, gait), frames: VecDeque::new(), scout, guess, lasers }
    }

    /// Adds frames until there are `count`.
    pub fn extend_to(&mut self, count: usize) {
        while self.frames.len() < count {
            let place = self.guess.pop_front().unwrap_or(self.scout.ship().position.into());
            let mut input = steer(&self.scout, place);
            input.buttons &= !Input::FIRE;
            // A level that fails stands still from then on, and the real game reports it if it gets that far.
            self.scout.step(input).ok();
            let covered = self.lattice.covered(&self.scout, &self.lasers.rods(&self.scout));
            let near = covered.grown((ELBOW_ROOM * self.lattice.gait.fineness) as i32);
            self.frames.push_back(Frame {
                free: covered.taken_from(&self.lattice.open),
                roomy: near.taken_from(&self.lattice.open),
                units: self.scout.units().iter().map(|unit| (unit.serial, units(unit.position.x))).collect(),
            });
        }
    }

    /// Whether nothing that the ship does could change it.
    pub fn is_certain(&self) -> bool {
        !self.scout.has_aimed() && self.frames.iter().all(|frame| frame.units.is_empty())
    }

    /// What is left of it for `game`, which has gone on by `ticks`, if it has been right so far.
    pub fn carried_over(mut self, game: &Game, ticks: Tick) -> Option<Self> {
        let foreseen = self.frames.drain(..self.frames.len().min(ticks as usize)).next_back()?;
        // With no earlier tick to compare, a laser that swings seems still, and so never as foreseen.
        let covered = self.lattice.covered(game, &LaserWatch::default().rods(game));
        let is_right = covered.taken_from(&self.lattice.open) == foreseen.free;
        (is_right && self.lattice.still_suits(game.ship().position.into())).then_some(self)
    }
}

/// The input that takes the ship to `place`, or towards it, firing and skipping all talk.
pub fn steer(game: &Game, place: Vector) -> Input {
    /// More than what rounding to an input can miss a place by.
    const SLACK: f32 = 0.05;
    let (rules, away) = (&game.level().rules().ship, place - game.ship().position.into());
    let (focus, speed) = match away.length() {
        length if length < SLACK => return Input::new(0, 0, Input::FIRE | Input::SKIP | Input::FOCUS),
        length if length < rules.focused_speed as f32 + SLACK => (Input::FOCUS, rules.focused_speed),
        _ => (0, rules.speed),
    };
    let tilt = away * (f32::from(Input::FULL) / away.length().max(speed as f32));
    Input::new(tilt.x.round() as i8, tilt.y.round() as i8, Input::FIRE | Input::SKIP | focus)
}
