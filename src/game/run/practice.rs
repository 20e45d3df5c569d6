//! What can be practised.

use crate::game::dive::DIVE;
use crate::game::profile::Challenge;
use crate::level::program::Boss;
use crate::level::{Error, Level};
use crate::sim::{Difficulty, Stock};

/// A stage of the dive, or one of its boss phases.
#[derive(Clone)]
pub struct PracticeTarget {
    /// An index into the dive's stages.
    pub(super) stage: usize,
    pub level: Level,
    /// An index into the level's sections.
    pub phase: Option<usize>,
}

impl PracticeTarget {
    pub fn all() -> Result<Vec<Self>, Error> {
        Ok((0..DIVE.stages.len()).map(Self::of_stage).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The whole stage, then each of its phases.
    pub fn of_stage(stage: usize) -> Result<Vec<Self>, Error> {
        let level = DIVE.stages[stage].load()?;
        let sections = &level.program().sections;
        let phases = (0..sections.len()).filter(|&index| sections[index].phase.is_some()).map(Some);
        Ok([None]
            .into_iter()
            .chain(phases)
            .map(|phase| Self { stage, level: level.clone(), phase })
            .collect())
    }

    pub fn name(&self) -> &str {
        self.level.section_name(self.phase)
    }

    pub fn boss(&self) -> Option<&Boss> {
        let program = self.level.program();
        Some(&program.bosses[program.spawns[program.sections[self.phase?].spawn].call.target])
    }

    pub fn challenge(&self, difficulty: Difficulty) -> Challenge {
        Challenge::new(&DIVE.stages[self.stage].level, self.phase.map(|_| self.name()), difficulty)
    }

    /// With full power, except where the dive begins.
    pub(super) fn stock(&self) -> Stock {
        let rules = self.level.rules();
        let power = if self.stage == 0 && self.phase.is_none() { 0 } else { rules.shots.max_power };
        Stock { power, ..Stock::new(rules) }
    }
}
