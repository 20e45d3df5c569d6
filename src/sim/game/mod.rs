//! One run of one level: a field, and a player in it. `tick.rs` has the order in which the systems change them.

mod lead_in;
mod stages;
mod tick;
mod tools;

use std::fmt;

use super::field::Field;
use super::view::View;
use super::world::components::{Position, Velocity};
use super::world::{Difficulty, Event, EventKind, Instance, Player, Setup, Ship, Stats, Status, Stock};
use crate::level::Level;
use crate::math::Tick;

/// A run of a level, which is a function of the level, the difficulty, the seed and the inputs.
///
/// A run gives the same result on every processor and with any number of threads.
pub struct Game {
    field: Field,
    player: Player,
}

/// A [`Game`] as it was after some tick.
#[derive(Clone, Debug)]
pub struct Snapshot(Game);

impl Game {
    /// A run from the start of `level`. [`Game::start`] offers more choices.
    pub fn new(level: &Level, difficulty: Difficulty, seed: u64) -> Self {
        Self::with_setup(level, Setup { difficulty, seed, ..Setup::default() })
    }

    pub(crate) fn with_setup(level: &Level, setup: Setup) -> Self {
        Self::after_lead_in(level, &setup).unwrap_or_else(|| Self::empty(level, setup))
    }

    fn empty(level: &Level, setup: Setup) -> Self {
        let stock = setup.carried.unwrap_or_else(|| Stock::new(level.rules()));
        let mut field = Field::new(level, setup);
        let ship = (Ship::default(), Position(field.scripts.globals.target), Velocity::default());
        field.requests.commands.spawn(ship);
        field.world.apply(&mut field.requests.commands);
        Self {
            field,
            player: Player { status: Status::Playing, stock, stats: Stats::default(), is_earning: true },
        }
    }

    /// The number of the last tick that has run; 0 at the start.
    pub fn tick(&self) -> u32 {
        self.field.tick()
    }

    /// As [`Self::tick`], with the lead-in. The ticks in a [`View`] are counted this way.
    pub(crate) fn level_tick(&self) -> Tick {
        self.field.scripts.globals.tick
    }

    /// Whether the run goes on.
    pub fn status(&self) -> Status {
        self.player.status
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.player.stock.score
    }

    /// What the player has: lives, bombs, power and score. It also carries the state that the level keeps for a next stage.
    pub fn stock(&self) -> Stock {
        Stock { kept: self.field.scripts.globals.kept(), ..self.player.stock }
    }

    /// Each name of the level's `[state]` with its value, in alphabetical order.
    pub fn state(&self) -> impl Iterator<Item = (&str, f64)> {
        self.view().state().map(|entry| (entry.name, entry.value))
    }

    /// The one that the run began with.
    pub fn difficulty(&self) -> Difficulty {
        self.setup().difficulty
    }

    /// Live enemy bullets, lasers included.
    pub fn bullet_count(&self) -> usize {
        self.field.bullet_count()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        self.field.events()
    }

    /// A digest of the state, equal for equal runs on every system. It takes time in proportion to the bullets.
    ///
    /// The hash covers the tick; the status; the ship's position and timers; the score and the rest of the stock, Glow included; the level's state and water; each
    /// unit's serial number, position and health; each bullet's position, velocity, hitbox and graze mark; and each
    /// shot's and item's position. Every record is mixed, and the results are summed, so their order is no part of it.
    pub fn hash(&self) -> u64 {
        self.view().hash()
    }

    /// Restoring it and going on gives the same as never having stopped.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.clone())
    }

    /// Becomes the game that `snapshot` was taken of.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.clone_from(&snapshot.0);
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        View { player: Some(&self.player), ..self.field.view() }
    }

    /// The one that is being played, with the ship and the rules of this run.
    #[inline]
    pub fn level(&self) -> &Level {
        self.field.level()
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.field.setup()
    }

    pub(crate) fn stats(&self) -> &Stats {
        &self.player.stats
    }

    /// An index into the level's sections: the last wave or phase to begin.
    pub(crate) fn section(&self) -> Option<usize> {
        self.field.timeline.section
    }

    /// Whether the last tick has ended the wave or phase that the run started from.
    pub(crate) fn has_section_ended(&self) -> bool {
        let Some(section) = self.setup().section else { return false };
        let is_phase = self.level().program().sections[section].phase.is_some();
        self.events().iter().any(|event| match event.kind {
            EventKind::PhaseEnded { .. } => is_phase,
            EventKind::WaveBegan | EventKind::BossArrived => !is_phase && self.tick() > 1,
            _ => false,
        })
    }

    /// While this holds a buffer, each tick packs the bullets into it, on the grid that spans the field.
    pub(crate) fn instances_mut(&mut self) -> &mut Option<Vec<Instance>> {
        &mut self.field.instances
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { field: self.field.clone(), player: self.player }
    }

    /// Copies into the room that this game already has, which is many times quicker than `clone`.
    fn clone_from(&mut self, source: &Self) {
        self.field.clone_from(&source.field);
        self.player = source.player;
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Game")
            .field("level", &self.level().name())
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
