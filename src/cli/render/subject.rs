//! The run that is drawn: a level with a player who stands still, or a stage of a replay.

use std::rc::Rc;

use super::args::Args;
use crate::cli::destination;
use crate::level::Error;
use crate::math::{NEVER, Tick};
use crate::render::export::ExportRun;
use crate::replay::{Replay, Stage};
use crate::sim::{Game, Input, Setup};

#[derive(Clone)]
pub struct Subject {
    game: Game,
    player: Player,
}

#[derive(Clone)]
enum Player {
    Steady(Input),
    Recorded(Rc<Stage>),
}

impl Subject {
    pub fn level(args: &Args) -> Result<Self, Error> {
        let source = args.run.source(&args.level, args.phase.as_deref())?;
        let (level, setup) = args.run.load(&source, args.phase.as_deref())?;
        destination::check_is_not_level_file(&args.output, &source)?;
        let setup = Setup { is_ghost: true, ship_position: args.player, ..setup };
        let input = Input::new(0, 0, if args.fire { Input::FIRE } else { 0 });
        Ok(Self { game: Game::with_setup(&level, setup), player: Player::Steady(input) })
    }

    pub fn replay(args: &Args) -> Result<Self, Error> {
        let (replay, number) = (Replay::open(&args.level)?, args.run.stage.as_deref().unwrap_or("1"));
        let index = number.parse().ok().and_then(|number: usize| number.checked_sub(1));
        let stage = index.and_then(|index| replay.stages().get(index)).ok_or_else(|| {
            let (file, last) = (args.level.display(), replay.stages().len());
            Error::plain(format!("{file} has no stage {number}: its last is {last}"))
        })?;
        Ok(Self { game: stage.start(), player: Player::Recorded(Rc::new(stage.clone())) })
    }

    /// The last tick that can be drawn.
    pub fn end(&self) -> Tick {
        match &self.player {
            Player::Steady(_) => NEVER,
            Player::Recorded(stage) => stage.ticks(),
        }
    }
}

impl ExportRun for Subject {
    fn game(&self) -> &Game {
        &self.game
    }

    fn step(&mut self) -> Result<(), Error> {
        match &self.player {
            Player::Steady(input) => self.game.step(*input),
            Player::Recorded(stage) => stage.step(&mut self.game).map_err(|cause| {
                Error::plain(format!("in tick {} of the replay, {cause}", self.game.tick()))
            }),
        }
    }
}
