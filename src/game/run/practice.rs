//! What can be practised.

use std::rc::Rc;

use crate::campaign::Campaign;
use crate::game::profile::{Challenge, PracticeSetup, Profile};
use crate::level::program::Boss;
use crate::level::{Error, Level};
use crate::replay;
use crate::sim::{Difficulty, Stock};

/// A stage of a game, or one of its boss phases or waves.
#[derive(Clone)]
pub struct PracticeTarget {
    pub(super) campaign: Rc<Campaign>,
    /// An index into its stages.
    pub(super) stage: usize,
    pub level: Level,
    /// An index into the level's sections.
    pub section: Option<usize>,
}

impl PracticeTarget {
    /// The least speed in percent, and the most lives or bombs, that can be set.
    pub const SLOWEST: u32 = 30;
    pub const MOST_IN_STOCK: u32 = 9;
    /// So many lives stand for endless ones.
    pub const ENDLESS: u32 = replay::MOST_IN_STOCK;

    pub fn all(profile: &Profile) -> Result<Vec<Self>, Error> {
        let stages = (0..profile.open_stages()).map(|stage| Self::of_stage(profile, stage));
        Ok(stages.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The whole stage, then each of its sections that has an entry, with the ship that was last chosen.
    pub fn of_stage(profile: &Profile, stage: usize) -> Result<Vec<Self>, Error> {
        let level = profile.campaign.load_stage(stage, profile.ship()).result?;
        let sections = &level.program().sections;
        let practised = (0..sections.len()).filter(|&index| sections[index].is_practised).map(Some);
        Ok([None]
            .into_iter()
            .chain(practised)
            .map(|section| Self {
                campaign: Rc::clone(&profile.campaign),
                stage,
                level: level.clone(),
                section,
            })
            .collect())
    }

    pub fn name(&self) -> &str {
        self.level.section_name(self.section)
    }

    pub fn boss(&self) -> Option<&Boss> {
        let program = self.level.program();
        let section = &program.sections[self.section?];
        section.phase.map(|_| &program.bosses[program.spawns[section.spawn].call.target])
    }

    pub fn is_wave(&self) -> bool {
        self.section.is_some() && self.boss().is_none()
    }

    pub fn challenge(&self, difficulty: Difficulty) -> Challenge {
        Challenge::new(self.campaign.stage(self.stage).id(), self.section.map(|_| self.name()), difficulty)
    }

    /// The same stage or phase with the ship that was last chosen.
    pub fn with_ship_of(&self, profile: &Profile) -> Result<Self, Error> {
        Ok(Self { level: self.campaign.load_stage(self.stage, profile.ship()).result?, ..self.clone() })
    }

    /// Unless `setup` says otherwise it has full power, except where the game begins. A wave, which may be too short to
    /// earn a Flare in, starts with one.
    pub fn stock(&self, setup: &PracticeSetup) -> Stock {
        let (rules, usual) = (self.level.rules(), Stock::new(self.level.rules()));
        let usual_power = if self.stage == 0 && self.section.is_none() { 0 } else { rules.player.max_power };
        let count = |chosen: Option<u32>, usual| chosen.map_or(usual, |count| count.min(Self::MOST_IN_STOCK));
        Stock {
            power: setup.power.unwrap_or(usual_power).min(rules.player.max_power),
            lives: setup
                .lives
                .filter(|&lives| lives == Self::ENDLESS)
                .unwrap_or(count(setup.lives, usual.lives)),
            bombs: count(setup.bombs, usual.bombs),
            glow: if self.is_wave() { rules.glow.full } else { usual.glow },
            ..usual
        }
    }
}
