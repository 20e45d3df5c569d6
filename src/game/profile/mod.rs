//! What a player's runs leave behind. The formats are in `docs/playing.md`, and must open for ever.

mod progress;
mod recordings;
mod scores;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use progress::{Challenge, Progress};
pub use recordings::{RunKind, file_name};
pub use scores::{Board, PLACES, Score, Scores, UNSIGNED, marks};

use crate::shell::Settings;
use crate::shell::saved::{Resaver, Saved, resave};
use crate::sim::Difficulty;

/// One for each kind of saved file.
pub const RESAVERS: [Resaver; 3] = [resave::<Settings>, resave::<Scores>, resave::<Progress>];

pub struct Profile {
    pub scores: Saved<Scores>,
    pub progress: Saved<Progress>,
    pub replays_folder: PathBuf,
    /// Where the player puts levels of their own.
    pub levels_folder: PathBuf,
}

impl Profile {
    /// Cannot fail: what is missing or unusable starts from its defaults.
    pub fn open(folder: &Path) -> Self {
        Self {
            scores: Saved::open(folder),
            progress: Saved::open(folder),
            replays_folder: folder.join("replays"),
            levels_folder: folder.join("levels"),
        }
    }

    /// The one last chosen, which every screen starts from.
    pub fn difficulty(&self) -> Difficulty {
        self.progress.difficulty()
    }

    pub fn choose_difficulty(&mut self, difficulty: Difficulty) {
        if difficulty != self.difficulty() {
            self.progress.change(|progress| progress.choose_difficulty(difficulty));
        }
    }

    /// Makes room for the recording of a run that begins at `time`, and returns a free path for it.
    pub fn new_recording(&self, kind: RunKind, time: u64) -> PathBuf {
        recordings::make_room(&self.replays_folder, &self.scores, kind, time)
    }

    /// What has gone wrong since the last call, in sentences for the player.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.scores.take_warning().into_iter().chain(self.progress.take_warning()).collect()
    }
}
