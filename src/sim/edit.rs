//! Carries a run over to an edited level.

use std::collections::{HashMap, HashSet};

use super::Game;
use super::stage::Unit;
use crate::level::Level;
use crate::level::edit::{self, Part};

impl Game {
    /// Whether a run of `edited` would have come to this same state, since nothing that has started was changed.
    pub(crate) fn is_also_a_run_of(&self, edited: &Level) -> bool {
        let upcoming: HashSet<_> = self.stage.timeline.upcoming().collect();
        let mut units = self.world.query::<&Unit>();
        // A spawn sends at most one boss, since only that of a unit takes `count` or `mirror`.
        let phases: HashMap<_, _> =
            units.iter().filter_map(|unit| Some((unit.spawn, unit.fight.as_ref()?.phase))).collect();
        let started = (0..self.level.program().spawns.len()).filter(|spawn| !upcoming.contains(spawn));
        let parts = started.map(|spawn| Part { spawn, last_phase: phases.get(&spawn).copied() });
        edit::spares(&self.level, edited, parts)
    }

    /// It must [also be a run](Self::is_also_a_run_of) of that level.
    pub(crate) fn set_level(&mut self, level: &Level) {
        self.level = level.clone();
    }
}
