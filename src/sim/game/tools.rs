//! The changes that tools make to a game in mid-run. No replay can hold any of them.

use std::sync::Arc;

use super::Game;
use crate::level::{Error, Level};
use crate::math::{Point, Tick};
use crate::sim::script::Globals;
use crate::sim::script::stage::{TimedSpawn, time_all};
use crate::sim::world::blocks::Split;
use crate::sim::world::components::Position;
use crate::sim::world::{EventKind, Setup, Ship, Unit, single};

impl Game {
    /// For a tool that makes the ship a ghost, or turns the `rank`, in mid-run.
    pub(crate) fn setup_mut(&mut self) -> &mut Setup {
        self.field.scripts.globals.are_constants_stale = true;
        &mut self.field.scripts.globals.setup
    }

    /// Puts the ship somewhere without sweeping it there.
    pub(crate) fn place_ship(&mut self, position: Point) {
        single(&mut self.field.world.query::<(&Ship, &mut Position)>()).1.0 = position;
    }

    /// Gives a name of the level's state a value, if the level has it. It has no effect before the first tick.
    pub(crate) fn set_state(&mut self, name: &str, value: f64) {
        let globals = &mut self.field.scripts.globals;
        let index = globals.program().state.iter().position(|entry| entry.name == name);
        index.filter(|_| globals.tick > 0).inspect(|&index| globals.set_state(index, value));
    }

    /// Makes the next tick's triggers run as if this had happened in it.
    pub(crate) fn pretend(&mut self, event: EventKind) {
        self.player.stats.hits += u32::from(event == EventKind::ShipHit);
        self.field.timeline.triggers.note(event);
    }

    /// Destroys the units that the level is waiting for, and ends the phase that is being fought, in the next tick.
    pub(crate) fn destroy_awaited_units(&mut self) {
        for unit in &mut self.field.world.query::<&mut Unit>() {
            if unit.is_awaited(self.level().program()) {
                unit.health = Some(0);
            }
        }
    }

    /// Takes away the bullets of the origins that are `muted`, and leaves out all that those would fire.
    pub(crate) fn mute(&mut self, muted: Arc<[bool]>) {
        for pool in self.field.bullets.iter_mut() {
            pool.with_rows(&self.field.world, |mut rows| {
                for row in 0..rows.rows() {
                    if rows.is_live(row) && muted[usize::from(rows.bullets.collider[row].origin)] {
                        rows.retire(row);
                    }
                }
            });
        }
        self.setup_mut().muted = Some(muted);
    }

    /// The game must [also be a run](View::is_also_a_run_of) of that level.
    pub(crate) fn set_level(&mut self, level: &Level) {
        self.field.scripts.globals.level = level.clone();
    }

    /// Hurts each unit in the field as if it were under a fire that destroys it in so many ticks.
    ///
    /// With `spares_bosses`, a boss keeps its last point of health.
    pub(crate) fn wear_down_units(&mut self, ticks: Tick, spares_bosses: bool) {
        for (unit, position) in &mut self.field.world.query::<(&mut Unit, &Position)>() {
            let Some(health) = unit.health.filter(|_| unit.is_exposed(position.0, self.level().program()))
            else {
                continue;
            };
            let dealt =
                |tick: Tick| u64::from(unit.full_health.unwrap_or(0)) * u64::from(tick) / u64::from(ticks);
            let damage = (dealt(self.level_tick() + 1) - dealt(self.level_tick())) as u32;
            let kept = u32::from(spares_bosses && unit.fight.is_some());
            unit.hurt(damage.min(health.saturating_sub(kept)), self.level_tick());
        }
    }

    /// Returns when each of the level's spawns comes in a run with this setup.
    pub(crate) fn timed_spawns(level: &Level, setup: &Setup) -> Result<Vec<TimedSpawn>, Error> {
        let mut globals = Globals { tick: 1, ..Globals::new(level, setup.clone(), Point::ZERO) };
        let timed = globals.refresh_constants().and_then(|()| time_all(&globals));
        timed.map_err(|problem| level.explain(&problem))
    }
}
