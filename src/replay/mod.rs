//! Recording a run, reading it back, checking it and moving about in it. `docs/replays.md` gives the format.

mod bounds;
mod checksums;
mod file;
mod first_rules;
mod format;
mod input_track;
mod loading;
mod overview;
mod recorder;
mod records;
mod seeker;
mod snapshots;
#[cfg(test)]
pub mod tests;
mod trace;
mod verify;

pub use bounds::{
    FILE_BYTES as MOST_BYTES, IN_STOCK as MOST_IN_STOCK, STAGES as MOST_STAGES,
    UNPACKED_BYTES as MOST_LEVEL_BYTES,
};
pub use file::Summary;
pub use format::{Metadata, RunKind};
pub use input_track::InputTrack;
pub use loading::{EXTENSION, Replay, Stage, is_replay};
pub use overview::{Mark, MarkKind, Overview};
pub use recorder::{Recorder, with_name};
pub use seeker::Seeker;
pub use trace::{Move, path_to};
pub use verify::Verdict;
