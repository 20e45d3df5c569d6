//! One run of one level: its state. `tick.rs` has the order in which the systems change it.

mod hosting;
mod lead_in;
mod tick;
mod tools;

use std::fmt;

use super::script::stage::Timeline;
use super::script::{Budget, Scripts};
use super::view::View;
use super::world::bullets::Bullets;
use super::world::components::{Position, Velocity};
use super::world::{
    Difficulty, Event, Events, Instance, Player, Requests, Setup, Ship, Stats, Status, Stock, World,
};
use crate::level::slot::Scope;
use crate::level::{Error, Level};
use crate::math::Tick;

/// A run of a level, which is a function of the level, the difficulty, the seed and the inputs.
///
/// It gives the same result on every processor and with any number of threads.
pub struct Game {
    level: Level,
    setup: Setup,
    /// The last tick that has run, counted from the start of the lead-in.
    tick: Tick,
    /// Those that ran before the start, in a run from a wave or phase.
    lead_in_ticks: Tick,
    world: World,
    bullets: Bullets,
    /// The values of the level's `[vars]`. It is `None` until they are first needed.
    level_vars: Option<Scope>,
    scripts: Scripts,
    budget: Budget,
    timeline: Timeline,
    player: Player,
    events: Events,
    /// What stopped the level. Every later step gives it again.
    failure: Option<Error>,
    /// It is empty between ticks.
    requests: Requests,
    /// The bullets as the last tick packed them for drawing, if it was asked to. It is no part of the state.
    instances: Option<Vec<Instance>>,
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
        let (rules, mut world, mut requests) = (level.rules(), World::default(), Requests::default());
        let start = setup.ship_position.unwrap_or(level.ship_bounds().confine(rules.player.start.into()));
        requests.commands.spawn((Ship::default(), Position(start), Velocity::default()));
        world.apply(&mut requests.commands);
        let stock = setup.carried.unwrap_or_else(|| Stock::new(rules));
        Self {
            level: level.clone(),
            tick: 0,
            lead_in_ticks: 0,
            world,
            bullets: Bullets::new(level.program().half_field, setup.expected_bullets),
            level_vars: None,
            scripts: Scripts::default(),
            budget: Budget::new(rules.limits),
            timeline: Timeline::default(),
            player: Player { status: Status::Playing, stock, stats: Stats::default(), is_earning: true },
            events: Events::default(),
            failure: None,
            requests,
            instances: None,
            setup,
        }
    }

    /// The number of the last tick that has run; 0 at the start.
    pub fn tick(&self) -> u32 {
        self.tick - self.lead_in_ticks
    }

    /// As [`Self::tick`], with the lead-in. The ticks in a [`View`] are counted this way.
    pub(crate) fn level_tick(&self) -> Tick {
        self.tick
    }

    /// Whether the run goes on.
    pub fn status(&self) -> Status {
        self.player.status
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.player.stock.score
    }

    /// What the player has: lives, bombs, power and score.
    pub fn stock(&self) -> Stock {
        self.player.stock
    }

    /// The one that the run began with.
    pub fn difficulty(&self) -> Difficulty {
        self.setup.difficulty
    }

    /// Live enemy bullets, lasers included.
    pub fn bullet_count(&self) -> usize {
        self.bullets.live()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events.all
    }

    /// A digest of the state, equal for equal runs on every system. It takes time in proportion to the bullets.
    ///
    /// It covers the tick; the status; the ship's position and timers; the score and the rest of the stock, Glow included; each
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
        *self = snapshot.0.clone();
    }

    pub(crate) fn view(&self) -> View<'_> {
        let Self { level, tick, world, bullets, scripts, timeline, player, .. } = self;
        View { level, tick: *tick, world, bullets, scripts, timeline, player }
    }

    /// The one that is being played, with the ship and the rules of this run.
    #[inline]
    pub fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn stats(&self) -> &Stats {
        &self.player.stats
    }

    /// An index into the level's sections: the last wave or phase to begin.
    pub(crate) fn section(&self) -> Option<usize> {
        self.timeline.section
    }

    /// While this holds a buffer, each tick packs the bullets into it, on the grid that spans the field.
    pub(crate) fn instances_mut(&mut self) -> &mut Option<Vec<Instance>> {
        &mut self.instances
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        let (bullets, world) = self.bullets.copy_with(&self.world);
        Self {
            level: self.level.clone(),
            setup: self.setup.clone(),
            world,
            bullets,
            scripts: self.scripts.clone(),
            budget: self.budget.clone(),
            timeline: self.timeline.clone(),
            events: self.events.clone(),
            failure: self.failure.clone(),
            requests: Requests::default(),
            instances: None,
            ..*self
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Game")
            .field("level", &self.level.name())
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
