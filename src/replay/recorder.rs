//! Writes a run down as it is played.

use std::io::{self, Cursor, Seek, Write};

use super::bounds;
use super::checksums::{Checkpoint, check_byte};
use super::format::{InputChunk, Metadata, StageStart};
use super::records::{Reader, Writer, kind};
use crate::math::Tick;
use crate::sim::{Game, Input, Setup};

/// Each second of play is written as it ends, so a recorder that is never finished loses less than one.
///
/// The game that `next_stage` and `finish` take as `ended` is the one that was last recorded, stepped no further.
pub struct Recorder<W> {
    writer: Writer<W>,
    tape: Tape,
}

/// What a recorder has taken down, apart from its file.
#[derive(Default)]
pub struct Tape {
    /// The body of the present stage's record, and the chunks that have been written after it.
    stage: Vec<u8>,
    written: Vec<InputChunk>,
    /// Not yet written.
    chunk: InputChunk,
    /// The stage's last recorded tick.
    tick: Tick,
    ticks_in_all: Tick,
    stages: usize,
    unpacked_bytes: usize,
}

impl<W: Write + Seek> Recorder<W> {
    /// `game` has not yet been stepped.
    pub fn new(out: W, metadata: &Metadata, game: &Game) -> io::Result<Self> {
        let mut recorder = Self { writer: Writer::new(out)?, tape: Tape::default() };
        recorder.replace_metadata(metadata)?;
        recorder.begin(game)?;
        Ok(recorder)
    }

    /// Closes the file of a run of one stage, and returns what it holds up to an earlier `tick`.
    pub fn cut(self, tick: Tick) -> Tape {
        let mut tape = self.tape;
        while tape.tick - tape.chunk.inputs.len() as Tick >= tick
            && let Some(earlier) = tape.written.pop()
        {
            tape.tick -= tape.chunk.inputs.len() as Tick;
            tape.chunk = earlier;
        }
        let kept = tape.chunk.inputs.len() - (tape.tick - tick) as usize;
        tape.chunk.inputs.truncate(kept);
        tape.chunk.check_bytes.truncate(kept);
        Tape { tick, ticks_in_all: tick, ..tape }
    }

    /// Begins a file again with what [`Self::cut`] has left. `game` is at the tick of the cut.
    pub fn resume(out: W, metadata: &Metadata, tape: Tape, game: &Game) -> io::Result<Self> {
        let mut writer = Writer::new(out)?;
        writer.append_unflushed(kind::STAGE, &tape.stage)?;
        tape.written.iter().try_for_each(|chunk| writer.append_unflushed(kind::TICKS, &chunk.encode()))?;
        let mut recorder = Self { writer, tape };
        recorder.replace_metadata(metadata)?;
        recorder.write_chunk(game)?;
        Ok(recorder)
    }

    pub fn replace_metadata(&mut self, metadata: &Metadata) -> io::Result<()> {
        self.writer.append(kind::NOTES, &serde_json::to_vec(metadata)?)
    }

    /// Call it after each step of `game` that succeeds. After an error, drop the recorder: what it wrote is sound.
    pub fn record(&mut self, input: Input, game: &Game) -> io::Result<()> {
        debug_assert_eq!(game.tick(), self.tape.tick + 1, "every tick is recorded, once");
        // The margin is room for the records that end the file.
        if self.tape.ticks_in_all == bounds::TICKS || self.writer.bytes_written > bounds::FILE_BYTES - 1024 {
            return Err(io::Error::other("the recording has reached the limit on a replay's length"));
        }
        self.tape.tick = game.tick();
        self.tape.ticks_in_all += 1;
        self.tape.chunk.inputs.push(input);
        self.tape.chunk.check_bytes.push(check_byte(game));
        if self.tape.chunk.inputs.len() == InputChunk::MOST_TICKS { self.write_chunk(game) } else { Ok(()) }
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
        if self.tape.stages == bounds::STAGES
            || self.tape.unpacked_bytes + body.len() > bounds::UNPACKED_BYTES
        {
            let stages = bounds::STAGES;
            let mebibytes = bounds::UNPACKED_BYTES >> 20;
            return Err(io::Error::other(format!(
                "a replay is limited to {stages} stages and {mebibytes} MiB of their files"
            )));
        }
        self.tape = Tape {
            stage: miniz_oxide::deflate::compress_to_vec(&body, COMPRESSION),
            ticks_in_all: self.tape.ticks_in_all,
            stages: self.tape.stages + 1,
            unpacked_bytes: self.tape.unpacked_bytes + body.len(),
            ..Tape::default()
        };
        self.writer.append(kind::STAGE, &self.tape.stage)
    }

    fn write_chunk(&mut self, game: &Game) -> io::Result<()> {
        let chunk = std::mem::take(&mut self.tape.chunk);
        // A game that is a tick ahead has failed in that tick, and the state before it is gone.
        if chunk.inputs.is_empty() || game.tick() != self.tape.tick {
            return Ok(());
        }
        let chunk = InputChunk { checkpoint: Checkpoint::of(game), ..chunk };
        self.writer.append(kind::TICKS, &chunk.encode())?;
        self.tape.written.push(chunk);
        Ok(())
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

/// Returns a finished replay's file with `name` in its notes.
pub fn with_name(file: &[u8], name: &str) -> io::Result<Vec<u8>> {
    let mut reader = Reader::new(file).map_err(io::Error::other)?;
    let mut writer = Writer::new(Cursor::default())?;
    let mut metadata = Metadata::default();
    while let Some((kind, body)) = reader.next_record().map_err(io::Error::other)? {
        match kind {
            kind::NOTES => metadata = serde_json::from_slice(body)?,
            _ => writer.append(kind, body)?,
        }
    }
    if !reader.has_ended {
        return Err(io::Error::other("the recording was interrupted"));
    }
    writer.append(kind::NOTES, &serde_json::to_vec(&Metadata { name: Some(name.into()), ..metadata })?)?;
    writer.finish().map(Cursor::into_inner)
}
