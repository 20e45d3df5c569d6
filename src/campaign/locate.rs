//! Finds the game that a path names, or that it is a part of.

use std::path::Path;

use super::manifest::Manifest;
use super::pack;
use crate::level::{Error, Folder, GAME_FILE, limits};

/// What a command calls Seaglow's own game.
const BUILT_IN_NAME: &str = "dive";

/// How many folders below its game's a stage may lie and still be known as one when it is opened alone.
const DEEPEST_PART: usize = 4;

/// For a game's folder, its `game.toml` or its pack. It is `None` for anything else, such as a level.
pub fn locate_game(path: &Path) -> Result<Option<Folder>, Error> {
    let folder = |path: &Path| Folder::Disk(path.to_owned());
    if path.is_dir() && path.join(GAME_FILE).exists() {
        Ok(Some(folder(path)))
    } else if path == BUILT_IN_NAME && !path.is_file() {
        Ok(Some(Folder::BuiltIn))
    } else if path.file_name().is_some_and(|name| name == GAME_FILE) {
        Ok(path.parent().map(folder).filter(declares_game))
    } else if pack::is_pack(path) {
        pack::open(path).map(Some)
    } else {
        Ok(None)
    }
}

/// A level may be called `game.toml` too, but has neither of these keys.
fn declares_game(folder: &Folder) -> bool {
    let bytes = folder.read(GAME_FILE, limits::FILE_BYTES, false).unwrap_or_default();
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let (table, _) = toml::de::DeTable::parse_recoverable(&text);
    ["title", "stages"].into_iter().any(|key| table.get_ref().contains_key(key))
}

/// The game whose `game.toml` names `file`, and the file's path in it.
pub fn enclosing_game(file: &Path) -> Option<(Folder, String)> {
    let file = std::path::absolute(file).ok()?;
    file.ancestors().skip(1).take(DEEPEST_PART + 1).find_map(|root| {
        let parts = file.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
        let path = Vec::from_iter(parts).join("/");
        // Messages name files as the user would, from the working folder.
        let working = std::env::current_dir().unwrap_or_default();
        let folder = Folder::Disk(root.strip_prefix(working).unwrap_or(root).to_owned());
        (declares_game(&folder) && Manifest::load(folder.clone()).wanted.contains(&path))
            .then_some((folder, path))
    })
}
