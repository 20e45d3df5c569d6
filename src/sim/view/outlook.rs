//! What a run still has to come, for a tool that plays a level to its end.

use super::View;
use crate::level::program::{Mount, MountStart};
use crate::math::{NEVER, Tick};
use crate::sim::script::stage::UnitScript;
use crate::sim::world::RunningEmitter;
use crate::sim::world::{BossState, Unit};

impl View<'_> {
    /// Whether the level waits for a boss's phase, or for units that the player has to destroy or that may leave.
    pub fn awaits_units(self) -> bool {
        self.world.query::<&Unit>().iter().any(|unit| unit.is_awaited(self.level.program()))
    }

    /// Whether anything is under way that is sure to end by itself. BulletML is not known to.
    ///
    /// A timeout of more than `longest_phase` ticks is one that an author wrote to have none.
    pub fn has_an_end_in_sight(self, longest_phase: Tick) -> bool {
        let program = self.level.program();
        let clock_runs = !self.awaits_units();
        let will_end = |running: &RunningEmitter, is_stopped: bool| {
            let emitter = &program.emitters[running.emitter];
            let runs_out = program.volley_of(emitter).is_some() && !program.fires_for_ever(emitter);
            !running.is_done() && (is_stopped || runs_out)
        };
        let is_busy = |(unit, script): (&Unit, &UnitScript)| {
            let routine = unit.routine(program);
            let restarts =
                |mount: &Mount| matches!(mount.start, MountStart::Leg(_)) && routine.loop_from.is_some();
            let mut once = script
                .routine
                .emitters
                .iter()
                .zip(&routine.mounts)
                .filter(|(each, mount)| !each.waits && !restarts(mount));
            // Units that an endless emitter fires come for ever.
            unit.fight
                .is_some_and(|fight| fight.state != BossState::Fighting || fight.timeout <= longest_phase)
                || unit.spawn.is_some() && once.any(|(each, _)| will_end(&each.running, each.end != NEVER))
        };
        let mut standalone = self.timeline.standalone.iter();
        clock_runs && self.timeline.upcoming().next().is_some()
            || self.timeline.has_units_to_send()
            || standalone.any(|each| will_end(&each.emitter, clock_runs && each.timed.until != NEVER))
            || self.world.query::<(&Unit, &UnitScript)>().iter().any(is_busy)
    }
}
