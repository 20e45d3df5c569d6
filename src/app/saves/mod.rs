//! What lasts from one session to the next. The formats are in `docs/playing.md`, and must open for ever.

mod file;
mod progress;
mod recordings;
mod scores;
mod settings;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use file::saved_again;
pub use progress::{Challenge, Progress};
pub use recordings::file_name;
pub use scores::{Board, PLACES, Score, Scores, marks};
pub use settings::{Percent, Settings};

use self::file::Saved;
use crate::platform::storage::Folders;

pub struct Saves {
    pub settings: Saved<Settings>,
    pub scores: Saved<Scores>,
    pub progress: Saved<Progress>,
    pub replays_folder: PathBuf,
    /// Where the player puts levels of their own.
    pub levels_folder: PathBuf,
}

impl Saves {
    /// Cannot fail: what is missing or unusable starts from its defaults.
    pub fn open(folders: &Folders) -> Self {
        Self {
            settings: Saved::open(&folders.settings),
            scores: Saved::open(&folders.data),
            progress: Saved::open(&folders.data),
            replays_folder: folders.data.join("replays"),
            levels_folder: folders.data.join("levels"),
        }
    }

    /// What has gone wrong since the last call, in sentences for the player.
    pub fn take_complaints(&mut self) -> impl Iterator<Item = String> {
        let all = [&mut self.settings.complaint, &mut self.scores.complaint, &mut self.progress.complaint];
        all.into_iter().filter_map(Option::take)
    }
}
