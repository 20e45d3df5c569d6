//! A run's replay files. One that fails is given up with a warning, and play goes on.

use std::io;
use std::path::{Path, PathBuf};

use super::RunPlan;
use crate::game::profile::{Profile, file_name};
use crate::platform::storage::{self, Output};
use crate::platform::time;
use crate::replay::{Metadata, Recorder};
use crate::sim::{Game, Input};
use crate::words::say;

#[derive(Default)]
pub struct Recording {
    files: Vec<(PathBuf, Recorder<Output>)>,
    metadata: Metadata,
    /// Of the file in the replays folder, if that could be begun.
    pub name: Option<String>,
    /// What the player has yet to be told.
    pub warnings: Vec<String>,
}

impl Recording {
    pub fn begin(plan: &RunPlan, game: &Game, profile: &Profile, speed_percent: u32) -> Self {
        let mut recording = Self::default();
        let Some(kind) = plan.recording_kind() else { return recording };
        let date = time::since_1970() as u64;
        recording.metadata = Metadata {
            date: Some(date),
            speed_percent,
            mode: Some(kind.to_string()),
            day: plan.day().map(Into::into),
            ..Metadata::default()
        };
        let _lock = profile.lock_recordings();
        let own = profile.new_recording(kind, date);
        for path in [&own].into_iter().chain(&plan.record_to) {
            match storage::replace(path, |out| Recorder::new(out, &recording.metadata, game)) {
                Ok(recorder) => recording.files.push((path.clone(), recorder)),
                Err(cause) => recording.warnings.push(warning(path, &cause)),
            }
        }
        recording.name = recording.files.first().filter(|(path, _)| *path == own).map(|_| file_name(&own));
        recording
    }

    pub fn record(&mut self, input: Input, game: &Game) {
        self.for_each(|recorder| recorder.record(input, game));
    }

    /// For what becomes known only in the course of the run.
    pub fn note(&mut self, change: impl FnOnce(&mut Metadata)) {
        change(&mut self.metadata);
        let metadata = self.metadata.clone();
        self.for_each(|recorder| recorder.replace_metadata(&metadata));
    }

    /// Writes each file again, up to the earlier tick to which `game` has gone back.
    pub fn rewind(&mut self, game: &Game) {
        self.metadata.rewinds += 1;
        for (path, recorder) in std::mem::take(&mut self.files) {
            let tape = recorder.cut(game.tick());
            match storage::replace(&path, |out| Recorder::resume(out, &self.metadata, tape, game)) {
                Ok(recorder) => self.files.push((path, recorder)),
                Err(cause) => self.warnings.push(warning(&path, &cause)),
            }
        }
    }

    pub fn halt(&mut self, game: &Game) {
        self.for_each(|recorder| recorder.halt(game));
    }

    pub fn next_stage(&mut self, ended: &Game, next: &Game) {
        self.for_each(|recorder| recorder.next_stage(ended, next));
    }

    pub fn finish(&mut self, ended: &Game) {
        for (path, recorder) in self.files.drain(..) {
            self.warnings.extend(recorder.finish(ended).err().map(|cause| warning(&path, &cause)));
        }
    }

    /// Removes the file in the replays folder, so that it takes the place of no better one.
    pub fn discard(&mut self) {
        if self.name.take().is_some() && !self.files.is_empty() {
            let (path, recorder) = self.files.remove(0);
            drop(recorder);
            self.warnings.extend(storage::remove(&path).err().map(|cause| warning(&path, &cause)));
        }
    }

    fn for_each(&mut self, write: impl Fn(&mut Recorder<Output>) -> io::Result<()>) {
        self.files.retain_mut(|(path, recorder)| {
            write(recorder).map_err(|cause| self.warnings.push(warning(path, &cause))).is_ok()
        });
    }
}

fn warning(path: &Path, cause: &io::Error) -> String {
    say!("cannot-record", file = path.display().to_string(), cause = cause.to_string())
}
