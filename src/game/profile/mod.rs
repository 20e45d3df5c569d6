//! What a player's runs leave behind. The formats are in `docs/playing.md`, and must open for ever.

mod progress;
mod recordings;
mod scores;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use progress::{Challenge, Medal, PracticeSetup, Progress};
pub use recordings::{file_name, kind_of_file};
pub use scores::{Board, PLACES, Score, Scores, marks};

use crate::campaign::Campaign;
use crate::level::ShipKind;
use crate::platform::storage;
use crate::replay::{EXTENSION, RunKind};
use crate::shell::Settings;
use crate::shell::save_file::{Resaver, resave};
use crate::shell::saved::Saved;
use crate::sim::Difficulty;

/// One for each kind of saved file.
pub const RESAVERS: [Resaver; 3] = [resave::<Settings>, resave::<Scores>, resave::<Progress>];

/// The game that is being played, and what the player has saved of it.
pub struct Profile {
    pub campaign: Rc<Campaign>,
    /// The one under which every game's data lies.
    pub data_folder: PathBuf,
    pub scores: Saved<Scores>,
    pub progress: Saved<Progress>,
    pub replays_folder: PathBuf,
    /// Where the player puts levels of their own.
    pub levels_folder: PathBuf,
}

impl Profile {
    /// Cannot fail: what is missing or unusable starts from its defaults.
    pub fn open(data_folder: &Path, campaign: Rc<Campaign>) -> Self {
        let folder =
            campaign.saves_name().map_or(data_folder.into(), |name| data_folder.join("games").join(name));
        Self {
            campaign,
            data_folder: data_folder.into(),
            scores: Saved::open(&folder),
            progress: Saved::open(&folder),
            replays_folder: folder.join("replays"),
            levels_folder: folder.join("levels"),
        }
    }

    /// The index of the one last chosen, among the game's.
    pub fn ship_index(&self) -> usize {
        self.campaign.ships.iter().position(|ship| Some(ship.id()) == self.progress.ship()).unwrap_or(0)
    }

    pub fn ship(&self) -> &ShipKind {
        &self.campaign.ships[self.ship_index()]
    }

    pub fn choose_ship(&mut self, index: usize) {
        if index != self.ship_index() {
            self.progress.change(|progress| progress.choose_ship(self.campaign.ships[index].id()));
        }
    }

    /// The first release noted a clear only among the scores.
    pub fn has_cleared(&self) -> bool {
        self.progress.has_cleared() || self.scores.all().iter().any(Score::is_whole_clear)
    }

    /// How many stages the player may know of. The extra one counts once the game has been cleared.
    pub fn open_stages(&self) -> usize {
        self.campaign.stages.len() + usize::from(self.has_cleared() && self.campaign.extra.is_some())
    }

    /// Whether any of the game's stages uses the Special button. It loads them to find out.
    pub fn uses_special(&self) -> bool {
        let stages = (0..self.campaign.all_stages().count())
            .map(|stage| self.campaign.load_stage(stage, self.ship()).result);
        stages.flatten().any(|level| level.program().uses_special())
    }

    /// The name on a score until it is signed.
    pub fn unsigned(&self) -> &str {
        self.campaign.file.words.player.as_deref().unwrap_or("Player")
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

    /// The replays in its folder, by name from the last, which puts the newest first.
    pub fn recordings(&self) -> impl Iterator<Item = PathBuf> {
        let paths = storage::files_in(&self.replays_folder).into_iter().rev();
        paths.filter(|path| path.extension().is_some_and(|end| end == EXTENSION))
    }

    /// While this is held, no second game takes the path that [`Self::new_recording`] has found free.
    pub fn lock_recordings(&self) -> Option<storage::Lock> {
        self.replays_folder.parent().map(storage::lock)
    }

    /// Makes room for the recording of a run that begins at `time`, and returns a free path for it.
    pub fn new_recording(&self, kind: RunKind, time: u64) -> PathBuf {
        let word = if kind == RunKind::Dive && self.campaign.saves_name().is_some() {
            "game".into()
        } else {
            kind.to_string()
        };
        recordings::make_room(&self.replays_folder, &self.scores, kind, &word, time)
    }

    /// What has gone wrong since the last call, in sentences for the player.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.scores.take_warning().into_iter().chain(self.progress.take_warning()).collect()
    }
}
