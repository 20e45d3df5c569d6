//! The way from the file of a level or a game to playing it.

use std::ffi::OsStr;
use std::path::Path;

use super::Play;
use crate::campaign::{LevelSource, pack};
use crate::game::profile::Profile;
use crate::game::run::RunPlan;
use crate::level::{Folder, Level, Rules};
use crate::platform::host::LinkedLevel;
use crate::shell::{Request, Screen, Shell, Transition};
use crate::sim::Difficulty;

pub fn is_playable(path: &Path) -> bool {
    let is_level = |end: &OsStr| end.eq_ignore_ascii_case("toml") || end.eq_ignore_ascii_case("xml");
    path.extension().is_some_and(is_level) || pack::is_named_zip(path)
}

/// `path` is as for [`LevelSource::find`]. Two of the player's levels with one name in two folders do not share a board.
pub fn file(path: &Path, shell: &Shell, profile: &mut Profile) -> Transition<Profile> {
    let level = match LevelSource::find(path, None, None) {
        Ok(source) if source.is_whole_game() => {
            return Transition::Request(Request::OpenGame(Ok(source.folder)));
        }
        source => source.and_then(|source| source.load()),
    };
    let within = path.strip_prefix(&profile.levels_folder).ok();
    let board_name = within.map(|path| Vec::from_iter(path.iter().map(OsStr::to_string_lossy)).join("/"));
    let plan = level.map(|level| RunPlan::level(level, profile.difficulty()).on_board(board_name));
    Transition::Open(Play::of(plan, shell, profile))
}

/// For one that was dropped on a page, and so has no files beside it.
pub fn dropped(path: &Path, bytes: Vec<u8>, shell: &Shell, profile: &mut Profile) -> Transition<Profile> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if pack::is_named_zip(path) || pack::is_zip(&bytes) {
        return Transition::Request(Request::OpenGame(pack::unpack(&name, &bytes)));
    }
    let plan = Level::parse(&name, bytes).map(|level| RunPlan::level(level, profile.difficulty()));
    Transition::Open(Play::of(plan, shell, profile))
}

/// Anyone can give a level any name, so its board goes by its contents too.
pub fn linked(linked: LinkedLevel, shell: &Shell, profile: &mut Profile) -> Box<dyn Screen<Profile>> {
    let LinkedLevel { main_file, name, files, difficulty } = linked;
    let mut contents = crc32fast::Hasher::new();
    files.values().for_each(|bytes| contents.update(bytes));
    let board_name = format!("{main_file}, version {:04x}", contents.finalize() as u16);
    let difficulty = Difficulty::ALL.into_iter().find(|known| known.name() == difficulty).unwrap_or_default();
    let level = Level::from_folder_as(Folder::Memory(files), &main_file, &name, Rules::default()).result;
    Play::of(level.map(|level| RunPlan::level(level, difficulty).on_board(Some(board_name))), shell, profile)
}
