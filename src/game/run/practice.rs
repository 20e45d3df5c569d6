//! What can be practised.

use std::rc::Rc;

use crate::campaign::Campaign;
use crate::game::profile::{Challenge, Profile};
use crate::level::program::Boss;
use crate::level::{Error, Level};
use crate::sim::{Difficulty, Stock};

/// A stage of a game, or one of its boss phases.
#[derive(Clone)]
pub struct PracticeTarget {
    pub(super) campaign: Rc<Campaign>,
    /// An index into its stages.
    pub(super) stage: usize,
    pub level: Level,
    /// An index into the level's sections.
    pub phase: Option<usize>,
}

impl PracticeTarget {
    pub fn all(profile: &Profile) -> Result<Vec<Self>, Error> {
        let stages = (0..profile.campaign.stages.len()).map(|stage| Self::of_stage(profile, stage));
        Ok(stages.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The whole stage, then each of its phases, with the ship that was last chosen.
    pub fn of_stage(profile: &Profile, stage: usize) -> Result<Vec<Self>, Error> {
        let level = profile.campaign.load_stage(stage, profile.ship()).result?;
        let sections = &level.program().sections;
        let phases = (0..sections.len()).filter(|&index| sections[index].phase.is_some()).map(Some);
        Ok([None]
            .into_iter()
            .chain(phases)
            .map(|phase| Self { campaign: Rc::clone(&profile.campaign), stage, level: level.clone(), phase })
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
        Challenge::new(self.campaign.stages[self.stage].id(), self.phase.map(|_| self.name()), difficulty)
    }

    /// With full power, except where the game begins.
    pub(super) fn stock(&self) -> Stock {
        let rules = self.level.rules();
        let power = if self.stage == 0 && self.phase.is_none() { 0 } else { rules.player.max_power };
        Stock { power, ..Stock::new(rules) }
    }
}
