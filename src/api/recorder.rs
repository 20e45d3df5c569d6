//! Records a run as it is played.

use std::fmt;
use std::io::Cursor;

use crate::level::{Error, Level};
use crate::replay::{self, Metadata};
use crate::sim::{Game, Input, Setup, Status};

/// Plays a game and writes it down, as a replay that Seaglow can show and [verify](crate::Replay::verify).
///
/// ```
/// use seaglow::{Difficulty, Game, Input, Level, Recorder, Replay};
///
/// let mut recorder = Recorder::new(Game::new(&Level::load("twilight")?, Difficulty::Easy, 7))?;
/// for _ in 0..300 {
///     recorder.step(Input::new(0, 0, Input::FIRE))?;
/// }
/// let hash = recorder.game().hash();
/// assert_eq!(Replay::from_bytes(&recorder.finish()?)?.verify().hash, hash);
/// # Ok::<(), seaglow::Error>(())
/// ```
pub struct Recorder {
    game: Game,
    file: replay::Recorder<Cursor<Vec<u8>>>,
}

fn cannot_record(cause: impl fmt::Display) -> Error {
    Error::plain(format!("cannot record the run: {cause}"))
}

impl Recorder {
    /// Recording fails if `game` has already been stepped.
    pub fn new(game: Game) -> Result<Self, Error> {
        let file =
            replay::Recorder::new(Cursor::default(), &Metadata::default(), &game).map_err(cannot_record)?;
        Ok(Self { game, file })
    }

    /// The game that is being recorded.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// As [`Game::step`]. It also fails once the run has reached a replay's limit of 12 hours.
    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        self.game.step(input)?;
        self.file.record(input, &self.game).map_err(cannot_record)
    }

    /// Goes on to `level` with the same ship, rules, difficulty, seed and stock. It fails unless this stage is cleared.
    pub fn next_stage(&mut self, level: &Level) -> Result<(), Error> {
        if self.game.status() != Status::Cleared {
            return Err(cannot_record("a next stage follows only one that has been cleared"));
        }
        let setup = Setup { carried: Some(self.game.stock()), section: None, ..self.game.setup().clone() };
        let next = Game::with_setup(&level.under(self.game.level().rules().clone())?, setup);
        self.file.next_stage(&self.game, &next).map_err(cannot_record)?;
        self.game = next;
        Ok(())
    }

    /// The contents of a `.replay` file.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        self.file.finish(&self.game).map(Cursor::into_inner).map_err(cannot_record)
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Recorder").field(&self.game).finish()
    }
}
