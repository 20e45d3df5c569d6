//! A replay that has been read, with its levels loaded.

use std::path::{Path, PathBuf};

use super::checksums::Checksums;
use super::file::{self, Contents, RecordedStage, Summary};
use super::{bounds, records};
use crate::level::{Error, Folder, Level};
use crate::math::Tick;
use crate::platform::storage;
use crate::sim::{Game, Input, Setup, Stock};

/// The end of a replay's file name, after the dot.
pub const EXTENSION: &str = "replay";

/// A recorded run of one or more stages, with their levels and rules: all that is needed to play it again.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(super) stages: Vec<Stage>,
    summary: Summary,
}

/// One level's part of a [`Replay`].
#[derive(Clone, Debug)]
pub struct Stage {
    level: Level,
    pub(super) setup: Setup,
    /// The first is for tick 1.
    pub inputs: Vec<Input>,
    pub(super) checksums: Checksums,
}

impl Replay {
    /// Fails if the file is cut, altered, past a limit or in a newer format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with_audio(path.as_ref(), Folder::BuiltIn)
    }

    /// Music and sounds are looked for in `game` first.
    pub(crate) fn open_with_audio(path: &Path, game: Folder) -> Result<Self, Error> {
        let folder = path.parent().unwrap_or(Path::new(""));
        // The game keeps its replays and the player's own levels in folders side by side.
        let on_disk = [folder.to_owned(), folder.join("../levels"), PathBuf::new()].map(Folder::Disk);
        let audio_folders = Vec::from_iter([game].into_iter().chain(on_disk));
        read(path, |contents| Self::load(contents, &audio_folders))
    }

    /// As [`Replay::open`], from a file's contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        file::parse(bytes)
            .and_then(|contents| Self::load(contents, &[]))
            .map_err(|cause| Error::plain(format!("cannot read the replay: {cause}")))
    }

    /// Whether the recording was never finished, as after a crash. It then holds the run up to its last second.
    pub fn is_interrupted(&self) -> bool {
        self.summary.is_interrupted
    }

    /// For each stage, a game at its start and the inputs to step it with.
    pub fn runs(&self) -> impl Iterator<Item = (Game, &[Input])> {
        self.stages.iter().map(|stage| (stage.start(), &stage.inputs[..]))
    }

    /// There is at least one.
    pub(crate) fn stages(&self) -> &[Stage] {
        &self.stages
    }

    pub(crate) fn summary(&self) -> &Summary {
        &self.summary
    }

    fn load(contents: Contents, audio_folders: &[Folder]) -> Result<Self, String> {
        let summary = contents.summary();
        let stages = (1..).zip(contents.stages).map(|(number, stage)| {
            Stage::load(stage, audio_folders).map_err(|cause| format!("in stage {number}, {cause}"))
        });
        let stages: Vec<_> = stages.collect::<Result<_, _>>()?;
        let Stage { level, setup, .. } = &stages[0];
        let section = setup.section.map(|section| level.section_name(Some(section)).to_owned());
        Ok(Self { stages, summary: Summary { section, ..summary } })
    }
}

impl Summary {
    /// It is quick enough for a list, since a level is loaded only to name the wave or phase that a run starts from.
    pub fn open(path: &Path) -> Result<Self, Error> {
        read(path, |contents| match contents.stages[0].start.header.setup().section {
            Some(_) => Replay::load(contents, &[]).map(|replay| replay.summary),
            None => Ok(contents.summary()),
        })
    }
}

impl Stage {
    pub fn start(&self) -> Game {
        Game::with_setup(&self.level, self.setup.clone())
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// What the player had at its start, unless that was the usual.
    pub fn carried(&self) -> Option<Stock> {
        self.setup.carried
    }

    pub fn ticks(&self) -> Tick {
        self.inputs.len() as Tick
    }

    fn load(
        RecordedStage { start, inputs, checksums }: RecordedStage,
        audio_folders: &[Folder],
    ) -> Result<Self, String> {
        let setup = start.header.setup();
        let rules = start.rules()?;
        setup.carried.map_or(Ok(()), |stock| bounds::check_stock(&stock, &rules))?;
        let folder = Folder::Recorded { files: start.files, audio_folders: audio_folders.to_vec() };
        let level = Level::from_folder(folder, &start.header.main_file, rules).result;
        let level = level.map_err(|error| format!("the level does not load:\n{error}"))?;
        if setup.section.is_some_and(|section| section >= level.program().sections.len()) {
            return Err("the run starts from a wave or phase that its level does not have".into());
        }
        Ok(Self { level, setup, inputs, checksums })
    }
}

/// Whether a file begins as a replay does, whatever it is called.
pub fn is_replay(path: &Path) -> bool {
    storage::read(path, records::MAGIC.len()).is_ok_and(|start| start.as_deref() == Some(records::MAGIC))
}

fn read<T>(path: &Path, convert: impl FnOnce(Contents) -> Result<T, String>) -> Result<T, Error> {
    let bytes = storage::read(path, bounds::FILE_BYTES + 1).map_err(|cause| cause.to_string());
    bytes
        .and_then(|bytes| file::parse(&bytes.ok_or("there is no such file")?))
        .and_then(convert)
        .map_err(|cause| Error::plain(format!("cannot read {}: {cause}", path.display())))
}
