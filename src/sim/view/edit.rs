//! Whether a run can be carried over to an edited level.

use std::collections::{HashMap, HashSet};

use super::View;
use crate::level::Level;
use crate::level::edit::{self, Part};
use crate::sim::world::{BossFight, BossState, Unit};

impl View<'_> {
    /// Whether a run of `edited` would have come to this same state, since nothing that has started was changed.
    pub fn is_also_a_run_of(self, edited: &Level) -> bool {
        let talking = self.timeline.talk.map(|talk| talk.spawn);
        let upcoming: HashSet<_> = self.timeline.upcoming().filter(|&spawn| Some(spawn) != talking).collect();
        let mut units = self.world.query::<&Unit>();
        // A spawn sends at most one boss, since only that of a unit takes `count` or `mirror`.
        // A boss that is resting has read nothing of its next phase.
        let last_begun = |fight: BossFight| match fight.state {
            BossState::Resting => fight.next_phase.saturating_sub(1),
            _ => fight.phase,
        };
        let phases: HashMap<_, _> =
            units.iter().filter_map(|unit| Some((unit.spawn?, last_begun(unit.fight?)))).collect();
        let started = (0..self.level.program().spawns.len()).filter(|spawn| !upcoming.contains(spawn));
        let parts = started.map(|spawn| Part { spawn, last_phase: phases.get(&spawn).copied() });
        edit::leaves_unchanged(self.level, edited, parts)
    }
}
