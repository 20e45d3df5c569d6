//! What the player has, and what has happened to them.

use super::{Kept, Ledger, Ship, Source};
use crate::level::Rules;
use crate::level::program::{BodyId, OriginId};
use crate::math::{Point, Tick};

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub status: Status,
    pub stock: Stock,
    pub stats: Stats,
    /// Whether anything earns points or Glow in this tick.
    pub is_earning: bool,
}

impl Player {
    /// Whether there is a ship, and it is not held by a hit.
    pub fn controls(&self, ship: &Ship) -> bool {
        self.status != Status::GameOver && ship.hit_at.is_none()
    }

    /// Returns what the points come to with the multiplier.
    pub fn earn(&mut self, source: Source, points: u64) -> u64 {
        let paid = if self.is_earning { self.stock.multiplied(points) } else { 0 };
        let total = &mut self.stats.ledger.points[source as usize];
        self.stock.score = self.stock.score.saturating_add(paid);
        *total = total.saturating_add(paid);
        paid
    }
}

/// Whether a run goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The run goes on.
    Playing,
    /// The last ship is lost. The level goes on without one, until [`Input::CONTINUE`](crate::Input::CONTINUE).
    GameOver,
    /// The level has ended, and nothing can hurt the ship any more.
    Cleared,
}

/// What the player has, which is carried from one stage to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stock {
    /// Points since the start or the last continue.
    pub score: u64,
    /// Ships besides the one in play.
    pub lives: u32,
    /// Bombs that are left.
    pub bombs: u32,
    /// From 0 to the rules' `max_power`.
    pub power: u32,
    /// Bullets that have passed close by.
    pub grazes: u32,
    /// How many of the rules' extra lives the score has brought so far.
    pub extra_lives: u32,
    /// How often the player went on after the last ship was lost.
    pub continues: u32,
    /// From 0 to the `full` of the rules' `[glow]`, at which a Flare is ready.
    pub glow: u32,
    /// What Flares have added to the [multiplier](Self::multiplier) since the last hit or bomb, less what has drained.
    pub chain: u32,
    /// The state that earlier stages have kept.
    pub(crate) kept: Kept,
}

impl Stock {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { lives: rules.player.spare_lives, bombs: rules.player.bombs, ..Self::default() }
    }

    pub(crate) fn with_full_power(rules: &Rules) -> Self {
        Self { power: rules.player.max_power, ..Self::new(rules) }
    }

    pub(crate) fn pearl_worth(&self, rules: &Rules) -> u64 {
        u64::from(rules.scoring.pearl) + u64::from(rules.scoring.pearl_per_graze) * u64::from(self.grazes)
    }

    /// The factor on every point that is earned.
    pub fn multiplier(&self) -> u32 {
        self.chain.saturating_add(1)
    }

    pub(crate) fn multiplied(&self, points: u64) -> u64 {
        points.saturating_mul(self.multiplier().into())
    }

    pub(crate) fn is_flare_ready(&self, rules: &Rules) -> bool {
        rules.glow.is_on() && self.glow >= rules.glow.full
    }
}

/// Counts for one stage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    /// Hits on the ship, those that a bomb undid included. A ghost has none.
    pub hits: u32,
    pub bombs_used: u32,
    /// Boss phases that ended by time though they had health.
    pub timeouts: u32,
    /// Bullets and lasers that have touched the ship, whether or not it could be hurt.
    pub touches: u64,
    /// The first tick in which one did.
    pub first_touch: Option<Tick>,
    /// The latest touch by anything harmful, units included.
    pub last_touch: Option<Touch>,
    /// Items that have been dropped. It numbers them.
    pub drops: u64,
    pub ledger: Ledger,
}

impl Stats {
    /// Hits and bombs so far. A stretch of play over which this stays the same is clean.
    pub fn mistakes(&self) -> u32 {
        self.hits + self.bombs_used
    }
}

/// Something harmful touching the ship, whether or not it could be hurt.
///
/// Of several in one tick the least is kept, so that storage order decides nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Touch {
    pub tick: Tick,
    /// The culprit is here after that tick's move.
    pub position: Point,
    pub velocity: Point,
    pub culprit: Culprit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Culprit {
    Bullet(OriginId),
    Unit(BodyId),
}
