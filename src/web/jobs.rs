//! What a page has the program do with no window. Each job answers in JSON, which has an `error` if it fails.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::campaign::{Manifest, pack};
use crate::game::screens::listing::Listing;
use crate::level::{Error, Folder, GAME_FILE};
use crate::platform::page;
use crate::replay::{Replay, Summary};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    /// Plays the input, as `seaglow replay --verify` does.
    Verify,
    /// Says what the game's own list would of each of these replays.
    Describe(Vec<PathBuf>),
    /// Gives the page a game whose one stage is its level.
    Pack { title: String, main_file: String },
    /// Gives the page the files of the first stage of the input, which is a pack of this name.
    Unpack(String),
}

impl Job {
    pub fn run(self, game: impl FnOnce() -> Result<Folder, Error>) -> Value {
        self.answer(game).unwrap_or_else(|error| json!({ "error": error.to_string() }))
    }

    fn answer(self, game: impl FnOnce() -> Result<Folder, Error>) -> Result<Value, Error> {
        let input = || page::send("input", "", &[]).unwrap_or_default();
        Ok(match self {
            Self::Verify => {
                let verdict = Replay::from_bytes(&input())?.verify();
                json!({ "hash": format!("{:016x}", verdict.hash), "first_bad_tick": verdict.first_bad_tick })
            }
            Self::Describe(paths) => {
                let game = Manifest::load(game()?).result?;
                let listing = |path: &PathBuf| Listing::of(path, Summary::open(path).ok().as_ref(), &game);
                json!(Vec::from_iter(paths.iter().map(listing)))
            }
            Self::Pack { title, main_file } => {
                let [title, stage] = [title, main_file].map(toml::Value::from);
                let mut files = page::level_files();
                files.insert(GAME_FILE.into(), format!("title = {title}\nstages = [{stage}]\n").into());
                page::send(
                    "output",
                    "",
                    &pack::zip(&files).map_err(|cause| Error::plain(cause.to_string()))?,
                );
                json!({})
            }
            Self::Unpack(name) => {
                let game = Manifest::load(pack::unpack(&name, &input())?).result?;
                for path in game.load_stage(0, &game.ships[0]).wanted {
                    // The preview will report a file that is missing.
                    if let Ok(bytes) = game.folder.read(&path, pack::MOST_BYTES, false) {
                        page::send("output", &path, &bytes);
                    }
                }
                json!({ "title": game.title(), "main_file": game.stage(0).path })
            }
        })
    }
}
