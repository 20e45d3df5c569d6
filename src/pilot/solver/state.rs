//! What the search knows and remembers, and what it comes to.

use std::collections::VecDeque;

use glam::Vec2;

use super::strategy::Strategy;
use crate::math::{Point, Tick};
use crate::pilot::flares::FlarePlan;
use crate::pilot::forecast::Forecast;
use crate::pilot::{Log, Scenario};
use crate::sim::{EventKind, Game, Input, Stock, Touch};

/// How much staying under a boss counts, in each attempt at a phase whose time runs out.
pub const AGGRESSION: [f32; 3] = [1.0, 4.0, 20.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Cleared,
    /// With the ship's place.
    Trapped(Touch, Point),
    /// A phase ran out of time, with this share of its health left.
    TimedOut(f32),
    Endless,
}

/// The run that got farthest. It includes the tick in which it failed.
#[derive(Debug)]
pub struct Solution {
    pub verdict: Verdict,
    pub inputs: Vec<Input>,
    /// What the ship has at its end.
    pub stock: Stock,
    pub log: Log,
}

/// A place where the ship was hit, and that it has not yet got past.
pub struct DeadEnd {
    /// The tick of the hit that began the attempts.
    pub first_met: Tick,
    pub attempts: u32,
    pub work: u64,
    pub farthest: Solution,
}

impl DeadEnd {
    /// The tick of the hit in the attempt that got farthest.
    pub fn tick(&self) -> Tick {
        self.farthest.inputs.len() as Tick
    }
}

#[derive(Clone)]
pub struct Checkpoint {
    pub game: Game,
    pub log: Log,
    pub flares: FlarePlan,
}

pub struct Search<'a> {
    pub scenario: &'a Scenario,
    pub now: Checkpoint,
    /// What led to `now`.
    pub inputs: Vec<Input>,
    /// Oldest first.
    pub checkpoints: VecDeque<Checkpoint>,
    /// Just before the latest boss phase, and how often that has run out of time.
    pub before_phase: Option<(Checkpoint, usize)>,
    pub dead_end: Option<DeadEnd>,
    pub strategy: Strategy,
    pub forecast: Option<Forecast>,
    /// The rest of the last route.
    pub guess: Vec<Vec2>,
    /// Ticks to fly next. It shrinks where forecasts turn out wrong.
    pub commitment: usize,
}

impl<'a> Search<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let now = Checkpoint { game: scenario.start(), log: Log::default(), flares: FlarePlan::default() };
        Self {
            scenario,
            checkpoints: [now.clone()].into(),
            now,
            inputs: Vec::new(),
            before_phase: None,
            dead_end: None,
            strategy: Strategy::USUAL,
            forecast: None,
            guess: Vec::new(),
            commitment: Strategy::USUAL.commitment(0),
        }
    }
}

pub fn is_phase_announced(game: &Game) -> bool {
    game.events().iter().any(|event| event.kind == EventKind::PhaseAnnounced)
}
