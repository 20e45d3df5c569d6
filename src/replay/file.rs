//! A whole file's bytes to its contents. No level is loaded here.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::bounds;
use super::checksums::{Checkpoint, Checksums};
use super::format::{InputChunk, Metadata, StageStart};
use super::records::{Reader, kind};
use crate::math::Tick;
use crate::sim::{Difficulty, Input};

#[derive(Default)]
pub struct Contents {
    metadata: Metadata,
    /// At least one, once the file is read.
    pub stages: Vec<RecordedStage>,
    is_interrupted: bool,
    unpacked_bytes: usize,
    ticks: Tick,
}

pub struct RecordedStage {
    pub start: StageStart,
    pub inputs: Vec<Input>,
    pub checksums: Checksums,
}

/// What a file says of itself. Only verifying shows that it is true.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub metadata: Metadata,
    /// The name of each stage's level.
    pub levels: Vec<String>,
    /// The wave or phase from which the run starts, once its level has been loaded to tell.
    pub section: Option<String>,
    /// Of the first stage.
    pub difficulty: Difficulty,
    /// Of all stages together.
    pub ticks: Tick,
    pub score: u64,
    /// Whether its last stage was.
    pub is_cleared: bool,
    pub is_interrupted: bool,
}

pub fn parse(bytes: &[u8]) -> Result<Contents, String> {
    let mut reader = Reader::new(bytes)?;
    if bytes.len() > bounds::FILE_BYTES {
        return Err(format!("it is larger than the limit of {} MiB", bounds::FILE_BYTES >> 20));
    }
    let mut contents = Contents::default();
    while let Some((kind, body)) = reader.next_record()? {
        match kind {
            kind::NOTES => {
                contents.metadata = serde_json::from_slice(body)
                    .map_err(|error| format!("its notes are damaged: {error}"))?;
            }
            kind::STAGE => contents.add_stage(body)?,
            kind::TICKS => contents.add_chunk(body)?,
            // Kept for what later releases may add that does not change the run.
            b'a'..=b'z' => {}
            _ => return Err(format!("it has a record of kind {kind}, which only a newer release can read")),
        }
    }
    if contents.stages.is_empty() {
        return Err("the recording stops before its first stage".into());
    }
    Ok(Contents { is_interrupted: !reader.has_ended, ..contents })
}

impl Contents {
    pub fn summary(&self) -> Summary {
        let last_of = |stage: &RecordedStage| stage.checksums.checkpoints.last().map(|&(_, last)| last);
        let Checkpoint { score, .. } = self.stages.iter().rev().find_map(last_of).unwrap_or_default();
        Summary {
            metadata: self.metadata.clone(),
            levels: self.stages.iter().map(|stage| stage.start.header.name.clone()).collect(),
            section: None,
            difficulty: self.stages[0].start.header.setup().difficulty,
            ticks: self.ticks,
            score,
            is_cleared: self.stages.last().and_then(last_of).is_some_and(|last| last.is_cleared),
            is_interrupted: self.is_interrupted,
        }
    }

    fn add_stage(&mut self, packed: &[u8]) -> Result<(), String> {
        if self.stages.len() == bounds::STAGES {
            return Err(format!("it has more than the limit of {} stages", bounds::STAGES));
        }
        let room = bounds::UNPACKED_BYTES - self.unpacked_bytes;
        let body = decompress_to_vec_with_limit(packed, room).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => {
                format!("its levels unpack to more than the limit of {} MiB", bounds::UNPACKED_BYTES >> 20)
            }
            _ => "a stage is damaged: it does not unpack".to_owned(),
        })?;
        self.unpacked_bytes += body.len();
        let start = StageStart::decode(&body)?;
        self.stages.push(RecordedStage { start, inputs: Vec::new(), checksums: Checksums::default() });
        Ok(())
    }

    fn add_chunk(&mut self, body: &[u8]) -> Result<(), String> {
        let stage = self.stages.last_mut().ok_or("it has inputs before its first stage")?;
        let chunk = InputChunk::decode(body)
            .ok_or_else(|| format!("the inputs after tick {} are damaged", self.ticks))?;
        self.ticks += chunk.inputs.len() as Tick;
        if self.ticks > bounds::TICKS {
            return Err(format!("it is longer than the limit of {} hours", bounds::HOURS));
        }
        stage.inputs.extend(chunk.inputs);
        stage.checksums.bytes.extend(chunk.check_bytes);
        stage.checksums.checkpoints.push((stage.inputs.len() as Tick, chunk.checkpoint));
        Ok(())
    }
}
