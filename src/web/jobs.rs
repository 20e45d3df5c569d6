//! What a page has the program do with no window. Each job answers in JSON, which has an `error` if it fails.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::campaign::{Campaign, Manifest, pack};
use crate::game::profile::{Profile, kind_of_file};
use crate::game::screens::listing::Listing;
use crate::level::{BUILT_IN, Error, Folder, GAME_FILE, Level, Rules};
use crate::platform::page;
use crate::platform::storage::Folders;
use crate::platform::time::timed;
use crate::replay::{Replay, RunKind, Summary};
use crate::words;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    /// Plays the input, as `seaglow replay --verify` does.
    Verify,
    /// Plays the input, and gives the milliseconds that each tick took.
    Time,
    /// Gives the path of each of the game's replays, from the newest, with what the game's own list says of it in this language.
    ListReplays(String),
    /// Gives the name of the page's level, and the path of the game's latest run of it. `name` is the link's.
    FindRun { main_file: String, name: String },
    /// Gives the page the examples and their parts.
    Examples,
    /// Gives the page a game whose one stage is its level.
    Pack { title: String, main_file: String },
    /// Gives the page the first stage of the input, which is a pack of this name.
    Unpack(String),
}

impl Job {
    pub fn run(self, game: impl FnOnce() -> Result<Folder, Error>) -> Value {
        self.answer(game).unwrap_or_else(|error| json!({ "error": error.to_string() }))
    }

    fn answer(self, game: impl FnOnce() -> Result<Folder, Error>) -> Result<Value, Error> {
        let input = || page::send("input", "", &[]).unwrap_or_default();
        let profile = || Ok::<_, Error>(Profile::open(&Folders::of_user().data, Campaign::load(game()?)?));
        Ok(match self {
            Self::Verify => {
                let verdict = Replay::from_bytes(&input())?.verify();
                json!({ "hash": format!("{:016x}", verdict.hash), "first_bad_tick": verdict.first_bad_tick })
            }
            Self::Time => {
                let mut milliseconds = Vec::new();
                for (mut game, inputs) in Replay::from_bytes(&input())?.runs() {
                    for &input in inputs {
                        let (stepped, seconds) = timed(|| game.step(input));
                        stepped?;
                        milliseconds.push(1e3 * seconds);
                    }
                }
                json!(milliseconds)
            }
            Self::ListReplays(language) => list_replays(&profile()?, language),
            Self::FindRun { main_file, name } => {
                let level = Level::from_folder_as(
                    Folder::Memory(page::level_files()),
                    &main_file,
                    &name,
                    Rules::default(),
                )
                .result;
                json!({ "name": level.as_ref().map(Level::name).ok(), "path": find_run(&profile()?, &main_file) })
            }
            Self::Examples => {
                give_examples();
                json!({})
            }
            Self::Pack { title, main_file } => {
                let mut files = page::level_files();
                files.insert(GAME_FILE.into(), game_file(&title, &main_file).into_bytes().into());
                output("", &pack::zip(&files).map_err(|cause| Error::plain(cause.to_string()))?);
                json!({})
            }
            Self::Unpack(name) => give_first_stage(&Manifest::load(pack::unpack(&name, &input())?).result?),
        })
    }
}

fn output(path: &str, bytes: &[u8]) {
    page::send("output", path, bytes);
}

fn give_examples() {
    let top = BUILT_IN.get_dir("examples").expect("the examples are built in");
    for file in std::iter::once(top).chain(top.dirs()).flat_map(|folder| folder.files()) {
        let path = file.path().strip_prefix(top.path()).unwrap_or(file.path());
        output(&path.to_string_lossy(), file.contents());
    }
}

fn list_replays(profile: &Profile, language: String) -> Value {
    words::choose(&profile.campaign.presentation.skin.translations, &[language]);
    let entry = |path: PathBuf| {
        json!([path, Listing::of(&path, Summary::open(&path).ok().as_ref(), &profile.campaign)])
    };
    profile.recordings().map(entry).collect()
}

/// A run is known by the files that it holds, since any tab may have recorded it and any level may have any name.
fn find_run(profile: &Profile, main_file: &str) -> Option<PathBuf> {
    let files = page::level_files();
    let is_of_level = |replay: Replay| {
        let (played_file, played) = replay.stages()[0].level().files();
        played_file == main_file && played.iter().all(|(path, bytes)| files.get(path) == Some(bytes))
    };
    let mut runs = profile.recordings().filter(|path| kind_of_file(path) == Some(RunKind::Level));
    runs.find(|path| Replay::open(path).is_ok_and(is_of_level))
}

/// The `game.toml` of a game that is only one level.
fn game_file(title: &str, main_file: &str) -> String {
    let [title, stage] = [title, main_file].map(toml::Value::from);
    format!("title = {title}\nstages = [{stage}]\n")
}

/// A file is left behind only if it is known to belong to the rest of a game.
fn give_first_stage(game: &Manifest) -> Value {
    let read = |path: &str| game.folder.read(path, pack::MOST_BYTES, false);
    let main_file = &game.stage(0).path;
    let is_whole =
        read(GAME_FILE).is_ok_and(|bytes| *bytes == *game_file(&game.file.title, main_file).as_bytes());
    let stage = game.load_stage(0, &game.ships[0]);
    let mut paths = stage.wanted;
    // A mistake stops a stage before it has asked for all that it uses.
    if let Folder::Pack { files, .. } = &game.folder
        && (is_whole || stage.result.is_err())
    {
        paths.extend(files.keys().filter(|path| *path != GAME_FILE).cloned());
    }
    for path in paths {
        // The preview will report a file that is missing.
        if let Ok(bytes) = read(&path) {
            output(&path, &bytes);
        }
    }
    json!({ "title": game.title(), "main_file": main_file, "is_whole": is_whole })
}
