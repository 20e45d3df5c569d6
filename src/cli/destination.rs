//! Keeps a slip in naming an output, such as naming a stage, from destroying anything.
//!
//! A command replaces only an empty file, or one of the kind that it makes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::campaign::{Campaign, LevelSource, pack};
use crate::level::{Error, Folder};
use crate::platform::storage;
use crate::render::export;
use crate::replay;

fn check_replaceable(path: &Path, kind: &str, is_of_kind: impl FnOnce(&Path) -> bool) -> Result<(), Error> {
    match path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !is_of_kind(path) {
        true => Err(Error::plain(format!("cannot write {}: it exists and is not {kind}", path.display()))),
        false => Ok(()),
    }
}

pub fn check_replaceable_by_replay(path: &Path) -> Result<(), Error> {
    check_replaceable(path, "a replay", replay::is_replay)
}

pub fn check_replaceable_by_pack(path: &Path) -> Result<(), Error> {
    check_replaceable(path, "a game's pack", |path| pack::open(path).is_ok())
}

pub fn check_replaceable_by_picture(path: &Path) -> Result<(), Error> {
    check_replaceable(path, "a picture that Seaglow has made", |path| {
        storage::read(path, export::MARKED_BYTES)
            .is_ok_and(|start| export::is_export(&start.unwrap_or_default()))
    })
}

/// Refuses an `output` that the level or its game uses, which may be a picture that Seaglow once made.
pub fn check_is_not_level_file(output: &Path, source: &LevelSource) -> Result<(), Error> {
    let Ok(real_output) = output.canonicalize() else { return Ok(()) };
    let mut files = BTreeSet::new();
    source.load_watching(&mut files)?;
    if let Some(game @ Folder::Disk(root)) = source.game() {
        files.extend(Campaign::wanted_files(game.clone()).iter().map(|path| root.join(path)));
    }
    let is_output = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file == real_output);
    match files.iter().any(is_output) {
        true => Err(Error::plain(format!("cannot write {}: it is a part of the level", output.display()))),
        false => Ok(()),
    }
}
