//! Where the ship may be in each of the coming ticks, found by running a copy of the game ahead.

use std::collections::VecDeque;

use glam::Vec2;

use super::bitmap::Bitmap;
use super::lattice::{Lattice, Resolution};
use super::threats::LaserTracker;
use crate::math::Tick;
use crate::sim::{Game, Input};

/// Focused moves that the ship likes to keep between itself and any threat.
const SAFETY_MARGIN: f32 = 2.0;

#[derive(Debug)]
pub struct ForecastTick {
    /// The cells in which nothing hits the ship.
    pub free: Bitmap,
    /// Those with room to spare.
    pub roomy: Bitmap,
    /// Each unit's serial number and position.
    pub units: Vec<(u64, Vec2)>,
}

/// It is a guess only in what depends on the ship: aimed fire, and what its shots destroy.
#[derive(Debug)]
pub struct Forecast {
    pub lattice: Lattice,
    /// The first is for the tick that comes next.
    pub frames: VecDeque<ForecastTick>,
    /// This ghost has run to the last frame. It fires only in a level where that can change where bullets go.
    ghost: Game,
    /// Where the ghost is to be in its next ticks. After that it stands still.
    guess: VecDeque<Vec2>,
    lasers: LaserTracker,
}

impl Forecast {
    /// It has no frames yet. `guess` is the way that the ship is thought to take.
    pub fn new(game: &Game, resolution: Resolution, guess: &[Vec2]) -> Self {
        let mut ghost = game.clone();
        ghost.setup_mut().is_ghost = true;
        let mut lasers = LaserTracker::default();
        lasers.capsules(game);
        let guess = guess.iter().copied().collect();
        Self {
            lattice: Lattice::around_ship(game, resolution),
            frames: VecDeque::new(),
            ghost,
            guess,
            lasers,
        }
    }

    /// Adds frames until there are `count`.
    pub fn extend_to(&mut self, count: usize) {
        while self.frames.len() < count {
            let place = self.guess.pop_front().unwrap_or(self.ghost.view().ship().position.into());
            let mut input = steer(&self.ghost, place);
            if !self.ghost.level().program().answers_shots() {
                input.buttons &= !Input::FIRE;
            }
            // A level that fails stands still from then on, and the real game reports it if it gets that far.
            self.ghost.step(input).ok();
            let covered = self.lattice.covered(&self.ghost, &self.lasers.capsules(&self.ghost));
            let near = covered.grown((SAFETY_MARGIN * self.lattice.resolution.fineness) as i32);
            self.frames.push_back(ForecastTick {
                free: covered.taken_from(&self.lattice.open),
                roomy: near.taken_from(&self.lattice.open),
                units: self
                    .ghost
                    .view()
                    .units()
                    .iter()
                    .map(|unit| (unit.serial, unit.position.into()))
                    .collect(),
            });
        }
    }

    /// Whether nothing that the ship does could change it.
    pub fn is_certain(&self) -> bool {
        !self.ghost.view().has_aimed()
            && !self.ghost.level().program().answers_shots()
            && self.frames.iter().all(|frame| frame.units.is_empty())
    }

    /// What is left of it for `game`, which has gone on by `ticks`, if it has been right so far.
    pub fn carried_over(mut self, game: &Game, ticks: Tick) -> Option<Self> {
        let foreseen = self.frames.drain(..self.frames.len().min(ticks as usize)).next_back()?;
        // With no earlier tick to compare, a laser that swings seems still, and so never as foreseen.
        let covered = self.lattice.covered(game, &LaserTracker::default().capsules(game));
        let is_right = covered.taken_from(&self.lattice.open) == foreseen.free;
        (is_right && self.lattice.still_suits(game.view().ship().position.into())).then_some(self)
    }
}

/// The input that takes the ship to `place`, or towards it, firing and skipping all talk.
pub fn steer(game: &Game, place: Vec2) -> Input {
    /// More than what rounding to an input can miss a place by.
    const SLACK: f32 = 0.05;
    let (rules, away) = (&game.level().rules().ship, place - Vec2::from(game.view().ship().position));
    let (focus, speed) = match away.length() {
        length if length < SLACK => return Input::new(0, 0, Input::FIRE | Input::SKIP | Input::FOCUS),
        length if length < rules.focused_speed as f32 + SLACK => (Input::FOCUS, rules.focused_speed),
        _ => (0, rules.speed),
    };
    let tilt = away * (f32::from(Input::FULL) / away.length().max(speed as f32));
    Input::new(tilt.x.round() as i8, tilt.y.round() as i8, Input::FIRE | Input::SKIP | focus)
}
