//! The changes that tools make to a game in mid-run. No replay can hold any of them.

use std::sync::atomic::AtomicBool;

use super::Game;
use crate::level::{Error, Level};
use crate::math::{Point, Tick};
use crate::sim::script::Inputs;
use crate::sim::script::stage::{TimedSpawn, time_all};
use crate::sim::world::components::Position;
use crate::sim::world::{Setup, Ship, Unit, single};

impl Game {
    /// For a tool that makes the ship a ghost, or turns the `rank`, in mid-run.
    pub(crate) fn setup_mut(&mut self) -> &mut Setup {
        self.level_vars = None;
        &mut self.setup
    }

    /// Puts the ship somewhere without sweeping it there.
    pub(crate) fn place_ship(&mut self, position: Point) {
        single(&mut self.world.query::<(&Ship, &mut Position)>()).1.0 = position;
    }

    /// Destroys the units that the level is waiting for, and ends the phase that is being fought, in the next tick.
    pub(crate) fn destroy_awaited_units(&mut self) {
        for unit in &mut self.world.query::<&mut Unit>() {
            if unit.is_awaited(self.level.program()) {
                unit.health = Some(0);
            }
        }
    }

    /// The game must [also be a run](View::is_also_a_run_of) of that level.
    pub(crate) fn set_level(&mut self, level: &Level) {
        self.level = level.clone();
    }

    /// Hurts each unit in the field as if it were under a fire that destroys it in so many ticks.
    ///
    /// With `spares_bosses`, a boss keeps its last point of health.
    pub(crate) fn wear_down_units(&mut self, ticks: Tick, spares_bosses: bool) {
        for (unit, position) in &mut self.world.query::<(&mut Unit, &Position)>() {
            let Some(health) = unit.health.filter(|_| unit.is_exposed(position.0, self.level.program()))
            else {
                continue;
            };
            let dealt =
                |tick: Tick| u64::from(unit.full_health.unwrap_or(0)) * u64::from(tick) / u64::from(ticks);
            let damage = (dealt(self.tick + 1) - dealt(self.tick)) as u32;
            let kept = u32::from(spares_bosses && unit.fight.is_some());
            unit.hurt(damage.min(health.saturating_sub(kept)), self.tick);
        }
    }

    /// Returns when each of the level's spawns comes in a run with this setup.
    pub(crate) fn timed_spawns(level: &Level, setup: &Setup) -> Result<Vec<TimedSpawn>, Error> {
        let has_aimed = &AtomicBool::new(false);
        let inputs =
            Inputs { level, setup, level_vars: &[], tick: 1, time_zero: 1, ship: Point::ZERO, has_aimed };
        let timed = inputs
            .evaluate_level_vars()
            .and_then(|level_vars| time_all(&Inputs { level_vars: &level_vars, ..inputs }));
        timed.map_err(|problem| level.explain(&problem))
    }
}
