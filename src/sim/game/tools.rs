//! The changes that tools make to a game in mid-run. No replay can hold any of them.

use super::Game;
use crate::level::Level;
use crate::math::{Point, Tick};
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

    /// Destroys the units that the level is waiting for, bosses aside, in the next tick.
    pub(crate) fn destroy_awaited_units(&mut self) {
        for unit in &mut self.world.query::<&mut Unit>() {
            if unit.fight.is_none() && unit.holds_timeline(self.level.program()) {
                unit.health = Some(0);
            }
        }
    }

    /// The game must [also be a run](View::is_also_a_run_of) of that level.
    pub(crate) fn set_level(&mut self, level: &Level) {
        self.level = level.clone();
    }

    /// Hurts each unit as if it were under a fire that destroys it in so many ticks.
    pub(crate) fn wear_down_units(&mut self, ticks: Tick) {
        for unit in self.world.query::<&mut Unit>().iter().filter(|unit| unit.can_be_hurt()) {
            let dealt =
                |tick: Tick| u64::from(unit.full_health.unwrap_or(0)) * u64::from(tick) / u64::from(ticks);
            unit.hurt((dealt(self.tick + 1) - dealt(self.tick)) as u32, self.tick);
        }
    }
}
