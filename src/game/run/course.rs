//! The runs for which the player chooses both a difficulty and a ship.

use std::rc::Rc;

use super::RunPlan;
use super::plan::Mode;
use crate::campaign::Remix;
use crate::game::profile::{Board, Profile};
use crate::level::Error;
use crate::sim::Difficulty;

#[derive(Clone, Copy, PartialEq)]
pub enum Course {
    WholeGame,
    BossRush,
    /// Only for a game that has one.
    ExtraStage,
}

impl Course {
    /// With the ship and the difficulty that were last chosen.
    pub fn plan(self, profile: &Profile) -> Result<RunPlan, Error> {
        let (campaign, ship, difficulty) = (&profile.campaign, profile.ship(), profile.difficulty());
        match self {
            Self::WholeGame => RunPlan::dive(campaign, ship, difficulty),
            Self::BossRush => Ok(RunPlan::remix(Remix::boss_rush(campaign, ship)?, difficulty)),
            Self::ExtraStage => {
                let level = campaign.load_stage(campaign.stages.len(), ship).result?;
                Ok(RunPlan::new(Mode::Extra(Rc::clone(campaign), level), difficulty))
            }
        }
    }

    pub fn board(self, difficulty: Difficulty) -> Board {
        match self {
            Self::ExtraStage => Board::of_extra_stage(difficulty),
            _ => Board { is_boss_rush: self == Self::BossRush, ..Board::new(None, difficulty) },
        }
    }
}
