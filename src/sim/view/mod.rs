//! The game as the rest of the program may see it, and the few ways in which a tool may change it.

mod bullets;
mod units;

pub use bullets::{BulletView, LaserView};
pub use units::{BossView, UnitView};

use super::bullets::Pool;
use super::{Drop, Game, Record, Setup, Ship, Shot, Status, Stock};
use crate::level::{Level, Problem};
use crate::math::Point;

impl Game {
    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn ship(&self) -> &Ship {
        &self.ship
    }

    pub(crate) fn stock(&self) -> &Stock {
        &self.stock
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub(crate) fn drops(&self) -> &[Drop] {
        &self.drops
    }

    /// An index into the level's sections: the last wave or phase to begin.
    pub(crate) fn section(&self) -> Option<usize> {
        self.stage.section
    }

    /// Bullets and lasers so far.
    pub(crate) fn fired(&self) -> u64 {
        self.bullets.nursery.fired
    }

    /// Rows of bullets, and the steered ones among them: what a tick or a copy costs.
    pub(crate) fn rows(&self) -> (usize, usize) {
        let steered = self.bullets.pools.iter().filter(|pool| pool.id.is_steered()).map(Pool::rows);
        (self.bullets.rows(), steered.sum())
    }

    /// Until something has, and as long as the ship neither fires nor is hit, its place changes no bullet or unit.
    pub(crate) fn has_aimed(&self) -> bool {
        self.has_aimed
    }

    /// Whether there is a ship, and it is not held by a hit.
    pub(crate) fn is_in_control(&self) -> bool {
        self.status != Status::GameOver && self.ship.struck.is_none()
    }

    /// What the run so far has shown to be suspect in the level.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = Problem> {
        self.scripts.born_outside.iter().map(|&origin| {
            let origin = &self.level.program().origins[usize::from(origin)];
            let message = format!(
                "`{}` fires bullets beyond their margin, where they are retired at once",
                origin.name
            );
            Problem::warning(origin.span, message)
                .with_help("start them nearer the field, or give them a larger `margin`")
        })
    }

    /// For looking ahead in a copy, and for taking over from a ghost.
    pub(crate) fn set_ghost(&mut self, is_ghost: bool) {
        self.setup.is_ghost = is_ghost;
    }

    /// Puts the ship somewhere without sweeping it there. No replay can hold this.
    pub(crate) fn place_ship(&mut self, position: Point) {
        self.ship.position = position;
    }

    /// The stress mode's dial. No replay can hold this.
    pub(crate) fn set_rank(&mut self, rank: f64) {
        self.setup.rank = Some(rank);
    }
}
