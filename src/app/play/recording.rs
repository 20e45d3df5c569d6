//! A run's replay files. One that fails is given up with a complaint, and play goes on.

use std::io;
use std::path::{Path, PathBuf};

use super::Plan;
use crate::app::saves::{Saves, file_name};
use crate::platform::storage::{self, Output};
use crate::platform::time;
use crate::replay::{Notes, Recorder};
use crate::sim::{Game, Input};

#[derive(Default)]
pub struct Recording {
    files: Vec<(PathBuf, Recorder<Output>)>,
    notes: Notes,
    /// Of the file in the replays folder, if that could be begun.
    pub name: Option<String>,
    /// What the player has yet to be told.
    pub complaints: Vec<String>,
}

impl Recording {
    pub fn begin(plan: &Plan, game: &Game, saves: &Saves) -> Self {
        let mut recording = Self::default();
        let Some(kind) = plan.recording_kind() else { return recording };
        let (date, speed_percent) = (time::since_1970() as u64, saves.settings.game_speed.get());
        recording.notes = Notes { date: Some(date), speed_percent, ..Notes::default() };
        let own = saves.new_recording(kind, date);
        for path in [&own].into_iter().chain(&plan.record_to) {
            match storage::create(path).and_then(|out| Recorder::new(out, &recording.notes, game)) {
                Ok(recorder) => recording.files.push((path.clone(), recorder)),
                Err(cause) => recording.complaints.push(complaint(path, &cause)),
            }
        }
        recording.name = recording.files.first().filter(|(path, _)| *path == own).map(|_| file_name(&own));
        recording
    }

    pub fn record(&mut self, input: Input, game: &Game) {
        self.for_each(|recorder| recorder.record(input, game));
    }

    /// The speed can be lowered in a pause.
    pub fn note_speed(&mut self, speed_percent: u32) {
        let notes = Notes { speed_percent, ..self.notes.clone() };
        self.for_each(|recorder| recorder.replace_notes(&notes));
    }

    pub fn next_stage(&mut self, ended: &Game, next: &Game) {
        self.for_each(|recorder| recorder.next_stage(ended, next));
    }

    pub fn finish(&mut self, ended: &Game) {
        for (path, recorder) in self.files.drain(..) {
            self.complaints.extend(recorder.finish(ended).err().map(|cause| complaint(&path, &cause)));
        }
    }

    fn for_each(&mut self, write: impl Fn(&mut Recorder<Output>) -> io::Result<()>) {
        self.files.retain_mut(|(path, recorder)| {
            write(recorder).map_err(|cause| self.complaints.push(complaint(path, &cause))).is_ok()
        });
    }
}

fn complaint(path: &Path, cause: &io::Error) -> String {
    format!("This run cannot be recorded to {}: {cause}", path.display())
}
