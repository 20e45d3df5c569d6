//! Levels, ships and rules, from a disk or from memory.

use std::path::Path;

use super::units::floats;
use crate::level::{self, Bundle, Error, Folder, Level};

fn in_memory(files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>) -> Folder {
    Folder::Memory(Bundle::from_iter(
        files.into_iter().map(|(path, bytes)| (path.into(), bytes.into().into())),
    ))
}

impl Level {
    /// Reads a level of several files from memory. Each has its path from the level's folder, with forward slashes.
    ///
    /// ```
    /// let files = [
    ///     ("main.toml", "include = ['parts/ring.toml']\nspawn = [{ emitter = 'ring' }]"),
    ///     ("parts/ring.toml", "emitter.ring = { count = 12 }"),
    /// ];
    /// assert_eq!(seaglow::Level::from_files("main.toml", files)?.name(), "main");
    /// # Ok::<(), seaglow::Error>(())
    /// ```
    pub fn from_files(
        main_file: &str,
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Result<Self, Error> {
        Self::from_folder(in_memory(files), main_file, level::Rules::default()).result
    }

    /// The width and height of its field, whose middle is `[0, 0]`.
    pub fn field_size(&self) -> [f32; 2] {
        floats(self.program().half_field).map(|half| 2.0 * half)
    }

    /// The names of its waves and boss phases, from any of which a run can [start](crate::Start::phase).
    pub fn phases(&self) -> impl Iterator<Item = &str> {
        self.program().sections.iter().map(|section| &*section.name)
    }
}

/// A ship that can be flown: its speeds, hitbox, bomb, guns and look. The default is Seaglow's first. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct ShipKind(pub(super) level::ShipKind);

impl ShipKind {
    /// Loads a ship's `.toml` file, or one of Seaglow's by its name, such as `lantern`.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name_or_path.as_ref();
        if let Some(built_in) = level::ShipKind::built_in(&path.to_string_lossy()).filter(|_| !path.is_file())
        {
            return Ok(Self(built_in));
        }
        let (folder, main_file) = level::ShipKind::locate(path);
        level::ShipKind::from_folder(folder, &main_file).result.map(Self)
    }

    /// Reads a ship's file and its pictures from memory, as [`Level::from_files`] does.
    pub fn from_files(
        main_file: &str,
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Result<Self, Error> {
        level::ShipKind::from_folder(in_memory(files), main_file).result.map(Self)
    }

    /// As players are shown it.
    pub fn name(&self) -> String {
        self.0.name()
    }
}

/// The figures that decide a run besides its level and ship: lives, items, scoring and limits. The default is Seaglow's.
#[derive(Clone, Debug, Default)]
pub struct Rules(pub(super) level::Rules);

impl Rules {
    /// Reads the text of a `rules.toml`. Each key that it leaves out is as in Seaglow.
    pub fn parse(text: impl Into<Vec<u8>>) -> Result<Self, Error> {
        const NAME: &str = "rules.toml";
        level::Rules::from_folder(in_memory([(NAME, text)]), NAME).result.map(Self)
    }
}
