//! The loops of music: one for each file in `assets/music/`.

use include_dir::{Dir, File, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/music");

/// Its number among [`Track::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track(pub(super) usize);

impl Track {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FOLDER.files().count()).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|track| track.name() == name)
    }

    /// That of its file, without the extension.
    pub fn name(self) -> &'static str {
        self.file().path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    pub(super) fn score(self) -> &'static str {
        self.file().contents_utf8().unwrap_or_default()
    }

    fn file(self) -> &'static File<'static> {
        FOLDER.files().nth(self.0).expect("tracks are numbered from the folder")
    }
}
