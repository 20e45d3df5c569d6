//! The runs for which the player chooses both a difficulty and a ship.

use super::RunPlan;
use crate::campaign::Remix;
use crate::game::profile::{Board, Profile};
use crate::level::Error;
use crate::sim::Difficulty;

#[derive(Clone, Copy, PartialEq)]
pub enum Course {
    WholeGame,
    BossRush,
}

impl Course {
    /// With the ship and the difficulty that were last chosen.
    pub fn plan(self, profile: &Profile) -> Result<RunPlan, Error> {
        let (campaign, ship, difficulty) = (&profile.campaign, profile.ship(), profile.difficulty());
        match self {
            Self::WholeGame => RunPlan::dive(campaign, ship, difficulty),
            Self::BossRush => Ok(RunPlan::remix(Remix::boss_rush(campaign, ship)?, difficulty)),
        }
    }

    pub fn board(self, difficulty: Difficulty) -> Board {
        Board { is_boss_rush: self == Self::BossRush, ..Board::new(None, difficulty) }
    }
}
