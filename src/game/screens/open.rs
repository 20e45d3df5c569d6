//! The way from a level's file to playing it.

use std::ffi::OsStr;
use std::path::Path;

use super::Play;
use crate::game::profile::Profile;
use crate::game::run::RunPlan;
use crate::level::Level;
use crate::platform::storage;
use crate::shell::{Screen, Shell};

pub fn is_level(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml") || end.eq_ignore_ascii_case("xml"))
}

/// `path` is as for [`Level::load`]. Two of the player's levels with one name in two folders do not share a board.
pub fn level(path: &Path, shell: &Shell, profile: &mut Profile) -> Box<dyn Screen<Profile>> {
    let within = path.strip_prefix(&profile.levels_folder).ok();
    let board_name = within.map(|path| Vec::from_iter(path.iter().map(OsStr::to_string_lossy)).join("/"));
    let plan =
        Level::load(path).map(|level| RunPlan::level(level, profile.difficulty()).on_board(board_name));
    Play::of(plan, shell, profile)
}

/// For a level that was dropped on the window, which on a disk may use the files beside it.
pub fn dropped_level(
    path: &Path,
    bytes: Vec<u8>,
    shell: &Shell,
    profile: &mut Profile,
) -> Box<dyn Screen<Profile>> {
    if path.is_absolute() && storage::exists(path) {
        return level(path, shell, profile);
    }
    let level = Level::parse(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
    Play::of(level.map(|level| RunPlan::level(level, profile.difficulty())), shell, profile)
}
