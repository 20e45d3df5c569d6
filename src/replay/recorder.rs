//! Writes a run down as it is played.

use std::io::{self, Cursor, Seek, Write};

use super::bounds;
use super::checks::{Checkpoint, check_byte};
use super::format::{Notes, Second, StageStart};
use super::records::{Writer, kind};
use crate::math::Tick;
use crate::sim::{Game, Input, Setup};

/// Each second of play is written as it ends, so a recorder that is never finished loses less than one.
///
/// The game that `next_stage` and `finish` take as `ended` is the one that was last recorded, stepped no further.
pub struct Recorder<W> {
    writer: Writer<W>,
    /// Not yet written.
    second: Second,
    /// Of the stage's last recorded tick.
    tick: Tick,
    ticks_in_all: Tick,
}

impl<W: Write + Seek> Recorder<W> {
    /// `game` has not yet been stepped.
    pub fn new(out: W, notes: &Notes, game: &Game) -> io::Result<Self> {
        let mut recorder =
            Self { writer: Writer::new(out)?, second: Second::default(), tick: 0, ticks_in_all: 0 };
        recorder.replace_notes(notes)?;
        recorder.begin(game)?;
        Ok(recorder)
    }

    pub fn replace_notes(&mut self, notes: &Notes) -> io::Result<()> {
        self.writer.append(kind::NOTES, &serde_json::to_vec(notes)?)
    }

    /// Call it after each step of `game` that succeeds. After an error, drop the recorder: what it wrote is sound.
    pub fn record(&mut self, input: Input, game: &Game) -> io::Result<()> {
        debug_assert_eq!(game.tick(), self.tick + 1, "every tick is recorded, once");
        // The margin is room for the records that end the file.
        if self.ticks_in_all == bounds::TICKS || self.writer.bytes_written > bounds::FILE_BYTES - 1024 {
            return Err(io::Error::other("the recording has reached the limit on a replay's length"));
        }
        (self.tick, self.ticks_in_all) = (game.tick(), self.ticks_in_all + 1);
        self.second.inputs.push(input);
        self.second.check_bytes.push(check_byte(game));
        if self.second.inputs.len() == Second::MOST_TICKS { self.write_second(game) } else { Ok(()) }
    }

    /// `next` carries the stock of `ended`, which is cleared, and has not yet been stepped.
    pub fn next_stage(&mut self, ended: &Game, next: &Game) -> io::Result<()> {
        self.write_second(ended)?;
        self.begin(next)
    }

    pub fn finish(mut self, ended: &Game) -> io::Result<W> {
        self.write_second(ended)?;
        self.writer.finish()
    }

    fn begin(&mut self, game: &Game) -> io::Result<()> {
        const COMPRESSION: u8 = 6;
        let start = StageStart::of(game);
        if game.tick() > 0 || start.head.setup() != (Setup { expected_bullets: 0, ..game.setup().clone() }) {
            return Err(io::Error::other("only a run under the real rules, from its start, can be recorded"));
        }
        self.tick = 0;
        self.writer.append(kind::STAGE, &miniz_oxide::deflate::compress_to_vec(&start.encode(), COMPRESSION))
    }

    fn write_second(&mut self, game: &Game) -> io::Result<()> {
        let second = std::mem::take(&mut self.second);
        // A game that is a tick ahead has failed in that tick, and the state before it is gone.
        if second.inputs.is_empty() || game.tick() != self.tick {
            return Ok(());
        }
        self.writer.append(kind::TICKS, &Second { checkpoint: Checkpoint::of(game), ..second }.encode())
    }
}

impl Recorder<Cursor<Vec<u8>>> {
    /// The file of a run of one stage, made by playing `inputs` from `start`.
    pub fn whole_run(notes: &Notes, mut start: Game, inputs: &[Input]) -> io::Result<Vec<u8>> {
        let mut recorder = Self::new(Cursor::default(), notes, &start)?;
        for &input in inputs {
            start.step(input).map_err(io::Error::other)?;
            recorder.record(input, &start)?;
        }
        Ok(recorder.finish(&start)?.into_inner())
    }
}
