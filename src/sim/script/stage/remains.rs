//! What is kept of a destroyed unit for the sake of the emitters that start on its death.

use serde::{Deserialize, Serialize};

use super::routine::{RunningRoutine, UnitScript};
use crate::level::program::{MountStart, Program};
use crate::math::{NEVER, Point, Tick};
use crate::sim::world::Unit;

/// A destroyed unit, or a boss's won phase, for as long as the emitters that start on its death need it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remains {
    pub(super) unit: Unit,
    pub(super) script: UnitScript,
    pub(super) position: Point,
}

impl Remains {
    /// For a unit that is destroyed in `tick`. It is `None` if that starts nothing.
    pub fn of(
        unit: &Unit,
        script: &UnitScript,
        position: Point,
        program: &Program,
        tick: Tick,
    ) -> Option<Self> {
        let mounts = &unit.routine(program).mounts;
        let began = script.routine.began;
        mounts.iter().find(|mount| mount.start == MountStart::Death)?;
        let after_death =
            |time: Tick| if time == NEVER { NEVER } else { (time - began).saturating_add(tick + 1) };
        let mut script = script.clone();
        for (mounted, mount) in script.routine.emitters.iter_mut().zip(mounts) {
            let start =
                if mount.start == MountStart::Death { after_death(mounted.running.started) } else { NEVER };
            mounted.restart(mount, start);
            mounted.end = after_death(mounted.end);
        }
        Some(Self { unit: unit.clone(), script, position })
    }

    pub fn routine(&self) -> &RunningRoutine {
        &self.script.routine
    }

    pub fn is_firing(&self) -> bool {
        self.routine().emitters.iter().any(|mounted| !mounted.running.is_done())
    }
}
