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
    /// These two are only for a game that has them.
    ExtraStage,
    ScoreAttack,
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
            Self::ScoreAttack => {
                let level = campaign.load_stage(campaign.all_stages().count() - 1, ship).result?;
                let mut plan = RunPlan::new(Mode::ScoreAttack(Rc::clone(campaign), level), difficulty);
                // Every try meets the same stage, so that scores and ghosts compare.
                plan.seed = Some(0);
                Ok(plan)
            }
        }
    }

    pub fn board(self, difficulty: Difficulty) -> Board {
        match self {
            Self::ScoreAttack => Board::of_score_attack(difficulty),
            Self::ExtraStage => Board::of_extra_stage(difficulty),
            _ => Board { is_boss_rush: self == Self::BossRush, ..Board::new(None, difficulty) },
        }
    }
}
