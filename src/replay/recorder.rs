//! Writes a run down as it is played.

use std::io::{self, Cursor, Seek, Write};

use super::bounds;
use super::checksums::{Checkpoint, check_byte};
use super::format::{InputChunk, Metadata, StageStart};
use super::records::{Writer, kind};
use crate::math::Tick;
use crate::sim::{Game, Input, Setup};

/// Each second of play is written as it ends, so a recorder that is never finished loses less than one.
///
/// The game that `next_stage` and `finish` take as `ended` is the one that was last recorded, stepped no further.
pub struct Recorder<W> {
    writer: Writer<W>,
    /// Not yet written.
    chunk: InputChunk,
    /// Of the stage's last recorded tick.
    tick: Tick,
    ticks_in_all: Tick,
    stages: usize,
    unpacked_bytes: usize,
}

impl<W: Write + Seek> Recorder<W> {
    /// `game` has not yet been stepped.
    pub fn new(out: W, metadata: &Metadata, game: &Game) -> io::Result<Self> {
        let mut recorder = Self {
            writer: Writer::new(out)?,
            chunk: InputChunk::default(),
            tick: 0,
            ticks_in_all: 0,
            stages: 0,
            unpacked_bytes: 0,
        };
        recorder.replace_metadata(metadata)?;
        recorder.begin(game)?;
        Ok(recorder)
    }

    pub fn replace_metadata(&mut self, metadata: &Metadata) -> io::Result<()> {
        self.writer.append(kind::NOTES, &serde_json::to_vec(metadata)?)
    }

    /// Call it after each step of `game` that succeeds. After an error, drop the recorder: what it wrote is sound.
    pub fn record(&mut self, input: Input, game: &Game) -> io::Result<()> {
        debug_assert_eq!(game.tick(), self.tick + 1, "every tick is recorded, once");
        // The margin is room for the records that end the file.
        if self.ticks_in_all == bounds::TICKS || self.writer.bytes_written > bounds::FILE_BYTES - 1024 {
            return Err(io::Error::other("the recording has reached the limit on a replay's length"));
        }
        (self.tick, self.ticks_in_all) = (game.tick(), self.ticks_in_all + 1);
        self.chunk.inputs.push(input);
        self.chunk.check_bytes.push(check_byte(game));
        if self.chunk.inputs.len() == InputChunk::MOST_TICKS { self.write_chunk(game) } else { Ok(()) }
    }

    /// `next` carries the stock of `ended`, which is cleared, and has not yet been stepped.
    pub fn next_stage(&mut self, ended: &Game, next: &Game) -> io::Result<()> {
        self.write_chunk(ended)?;
        self.begin(next)
    }

    /// Makes the file whole and finished while the game stands still, in case it never goes on. It still may.
    pub fn halt(&mut self, game: &Game) -> io::Result<()> {
        self.write_chunk(game)?;
        self.writer.seal()
    }

    pub fn finish(mut self, ended: &Game) -> io::Result<W> {
        self.write_chunk(ended)?;
        self.writer.finish()
    }

    fn begin(&mut self, game: &Game) -> io::Result<()> {
        const COMPRESSION: u8 = 6;
        let start = StageStart::of(game);
        if game.tick() > 0 || start.header.setup() != (Setup { expected_bullets: 0, ..game.setup().clone() })
        {
            return Err(io::Error::other("only a run under the real rules, from its start, can be recorded"));
        }
        let body = start.encode();
        if self.stages == bounds::STAGES || self.unpacked_bytes + body.len() > bounds::UNPACKED_BYTES {
            let (stages, mebibytes) = (bounds::STAGES, bounds::UNPACKED_BYTES >> 20);
            return Err(io::Error::other(format!(
                "a replay is limited to {stages} stages and {mebibytes} MiB of their files"
            )));
        }
        (self.tick, self.stages, self.unpacked_bytes) =
            (0, self.stages + 1, self.unpacked_bytes + body.len());
        self.writer.append(kind::STAGE, &miniz_oxide::deflate::compress_to_vec(&body, COMPRESSION))
    }

    fn write_chunk(&mut self, game: &Game) -> io::Result<()> {
        let chunk = std::mem::take(&mut self.chunk);
        // A game that is a tick ahead has failed in that tick, and the state before it is gone.
        if chunk.inputs.is_empty() || game.tick() != self.tick {
            return Ok(());
        }
        self.writer.append(kind::TICKS, &InputChunk { checkpoint: Checkpoint::of(game), ..chunk }.encode())
    }
}

impl Recorder<Cursor<Vec<u8>>> {
    /// The file of a run that is made by playing each stage's inputs from its start. There is at least one.
    pub fn whole_run<'a>(
        metadata: &Metadata,
        stages: impl IntoIterator<Item = (Game, &'a [Input])>,
    ) -> io::Result<Vec<u8>> {
        let mut stages = stages.into_iter();
        let (mut game, mut inputs) = stages.next().ok_or(io::Error::other("a run has at least one stage"))?;
        let mut recorder = Self::new(Cursor::default(), metadata, &game)?;
        loop {
            for &input in inputs {
                game.step(input).map_err(io::Error::other)?;
                recorder.record(input, &game)?;
            }
            let Some(next) = stages.next() else { return Ok(recorder.finish(&game)?.into_inner()) };
            recorder.next_stage(&game, &next.0)?;
            (game, inputs) = next;
        }
    }
}
