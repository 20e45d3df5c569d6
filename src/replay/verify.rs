//! Plays a replay with no window, and compares every tick with what was recorded.

use super::{Replay, Stage};
use crate::sim::{Game, Status};

/// What playing a [`Replay`] came to. If a tick differs, the figures are those of that tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Played, in all stages together.
    pub ticks: u32,
    /// At the end.
    pub score: u64,
    /// Those that a bomb undid included.
    pub hits: u32,
    /// Whether the last stage was.
    pub cleared: bool,
    /// The last [`Game::hash`].
    pub hash: u64,
    /// The first tick that is not as recorded, counted through all stages. With none, the replay is sound.
    pub first_bad_tick: Option<u32>,
    /// What is wrong with that tick, for people.
    pub(crate) cause: String,
}

impl Replay {
    /// Plays the whole run, and stops at the first tick that is not as recorded.
    pub fn verify(&self) -> Verdict {
        self.verify_watched(|_| {})
    }

    /// `on_tick` is told how many ticks have been played.
    pub(crate) fn verify_watched(&self, mut on_tick: impl FnMut(u32)) -> Verdict {
        let mut verdict = Verdict::default();
        let mut before = None;
        for (number, stage) in (1..).zip(&self.stages) {
            if before.as_ref().is_some_and(|before| !stage.follows(before)) {
                let cause = format!("stage {number} does not start from where the stage before it ended");
                return Verdict { first_bad_tick: Some(verdict.ticks + 1), cause, ..verdict };
            }
            let mut game = stage.start();
            let outcome = stage.play(&mut game, |tick| on_tick(verdict.ticks + tick));
            verdict = Verdict {
                ticks: verdict.ticks + game.tick(),
                score: game.score(),
                hits: verdict.hits + game.stats().hits,
                cleared: game.status() == Status::Cleared,
                hash: game.hash(),
                ..verdict
            };
            if let Err(cause) = outcome {
                let cause = format!("in tick {} of stage {number}, {cause}", game.tick());
                return Verdict { first_bad_tick: Some(verdict.ticks), cause, ..verdict };
            }
            before = Some(game);
        }
        verdict
    }
}

impl Stage {
    fn follows(&self, before: &Game) -> bool {
        before.status() == Status::Cleared && self.setup.carried == Some(before.stock())
    }

    fn play(&self, game: &mut Game, mut on_tick: impl FnMut(u32)) -> Result<(), String> {
        while game.tick() < self.ticks() {
            self.step(game)?;
            on_tick(game.tick());
        }
        Ok(())
    }

    /// Runs and checks the next recorded tick, of which there must be one.
    pub fn step(&self, game: &mut Game) -> Result<(), String> {
        game.step(self.inputs[game.tick() as usize]).map_err(|error| format!("the level stops:\n{error}"))?;
        if self.checksums.differ_from(game) {
            return Err("the game is not as it was recorded".into());
        }
        Ok(())
    }
}
