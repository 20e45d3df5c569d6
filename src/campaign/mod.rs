//! A whole game: a folder with a `game.toml`, or the same in a zip file. `docs/games.md` gives the format.
//!
//! It is called a campaign here, since a [`Game`](crate::Game) is one run of one level.

mod format;
mod leg;
mod locate;
mod look;
mod manifest;
pub mod pack;
mod presentation;
mod provenance;
mod remix;
mod source;

use std::collections::BTreeSet;
use std::ops::Deref;
use std::rc::Rc;

pub use format::ScoreAttack;
pub use locate::locate_game;
pub use manifest::{MOST_TITLE_LETTERS, Manifest, Stage};
pub use presentation::{DifficultyCard, EndingPage, Presentation};
pub use provenance::{Provenance, claims};
pub use remix::Remix;
pub use source::LevelSource;

use crate::level::loader::Outcome;
use crate::level::{Error, Folder};

/// All that the window needs of a game. It reads as its manifest.
pub struct Campaign {
    manifest: Manifest,
    pub presentation: Presentation,
}

impl Deref for Campaign {
    type Target = Manifest;

    fn deref(&self) -> &Manifest {
        &self.manifest
    }
}

impl Campaign {
    /// Returns the path of every file that a game asks for, as far as it loads.
    pub fn wanted_files(folder: Folder) -> BTreeSet<String> {
        let Outcome { result, mut wanted } = Manifest::load(folder);
        if let Ok(manifest) = result {
            wanted.extend(Presentation::load(&manifest).wanted);
            let stages = 0..manifest.all_stages().count();
            wanted.extend(stages.flat_map(|stage| manifest.load_stage(stage, &manifest.ships[0]).wanted));
        }
        wanted
    }

    /// Its stages are loaded only when they are played.
    pub fn load(folder: Folder) -> Result<Rc<Self>, Error> {
        let manifest = Manifest::load(folder).result?;
        Ok(Rc::new(Self { presentation: Presentation::load(&manifest).result?, manifest }))
    }

    /// Seaglow's own dive.
    pub fn built_in() -> Rc<Self> {
        Self::load(Folder::BuiltIn).expect("the embedded game is valid")
    }
}
