//! The one way in for a file, whether it was dropped on the window, picked from a list or sent by a browser.

use std::ffi::OsStr;
use std::path::Path;

use macroquad::DroppedFile;

use super::{App, Plan, Play, Screen, Viewer};
use crate::level::Level;
use crate::platform::storage;
use crate::replay::Replay;

pub fn is_level(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml") || end.eq_ignore_ascii_case("xml"))
}

/// The screen for a level or a replay, told apart by `name`, or the one that says what is wrong with it.
pub fn bytes(app: &mut App, name: &Path, bytes: Vec<u8>) -> Box<dyn Screen> {
    if !is_level(name) {
        return Viewer::of(Replay::from_bytes(&bytes));
    }
    // On a disk, a level may use the files beside it.
    if name.is_absolute() && storage::exists(name) {
        return level(app, name);
    }
    let level = Level::parse(&name.file_name().unwrap_or_default().to_string_lossy(), bytes);
    Play::of(level.map(|level| Plan::level(level, app.difficulty)), app)
}

pub fn file(app: &mut App, path: &Path) -> Box<dyn Screen> {
    if is_level(path) { level(app, path) } else { Viewer::of(Replay::open(path)) }
}

/// `path` is as for [`Level::load`]. Two of the player's levels with one name in two folders do not share a board.
pub fn level(app: &mut App, path: &Path) -> Box<dyn Screen> {
    let within = path.strip_prefix(&app.saves.levels_folder).ok();
    let board_name = within.map(|path| Vec::from_iter(path.iter().map(OsStr::to_string_lossy)).join("/"));
    let plan = Level::load(path).map(|level| Plan::level(level, app.difficulty).on_board(board_name));
    Play::of(plan, app)
}

pub fn dropped(app: &mut App, file: DroppedFile) -> Box<dyn Screen> {
    bytes(app, &file.path.unwrap_or_default(), file.bytes.unwrap_or_default())
}
