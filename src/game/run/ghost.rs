//! The player's best run of a score attack, played again beside the present one.

use super::RunPlan;
use crate::game::profile::Profile;
use crate::level::ShipKind;
use crate::math::Point;
use crate::replay::Replay;
use crate::sim::{Game, Input};

/// It flies in a game of its own, since where it goes depends on what hit it there.
pub struct Ghost {
    game: Game,
    inputs: std::vec::IntoIter<Input>,
}

impl Ghost {
    /// There is none if the replay of the ship's best score is gone or cannot be read.
    pub fn of_best(plan: &RunPlan, ship: &ShipKind, profile: &Profile) -> Option<Self> {
        let board = plan.score_attack().and(plan.board())?.of_ship(ship);
        let name = profile.scores.on(&board).first()?.replay.as_ref()?;
        let replay = Replay::open(profile.replays_folder.join(name)).ok()?;
        let (game, inputs) = replay.runs().next()?;
        Some(Self { game, inputs: Vec::from(inputs).into_iter() })
    }

    pub fn step(&mut self) {
        if self.inputs.next().is_some_and(|input| self.game.step(input).is_err()) {
            self.inputs = Default::default();
        }
    }

    /// Returns its position and its last move, until its run is over.
    pub fn flight(&self) -> Option<[Point; 2]> {
        let ship = self.game.view().ship();
        (self.inputs.len() > 0).then_some([ship.position, ship.velocity])
    }

    pub fn score(&self) -> u64 {
        self.game.score()
    }
}
