//! Where the previewed level comes from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::export::Export;
use crate::campaign::LevelSource;
use crate::level::{Error, Folder, Level, limits};
use crate::platform::storage::{self, Stamp};

/// Seconds for which a missing or empty file is taken to be in the middle of being saved.
const SAVING_SECONDS: f64 = 0.25;

/// A level that its author may change at any time.
pub trait Source {
    /// As the author knows it.
    fn name(&self) -> String;

    /// Called in every frame, with the time in seconds. Gives the level at the first call, and after each change.
    fn poll(&mut self, now: f64) -> Option<Result<Level, Error>>;

    /// Whether the last level given is no edit of the one before, and so should play from its start.
    fn is_another(&self) -> bool {
        false
    }

    /// Offered the errors or warnings in every frame, which may be none. Returns whether it shows them itself.
    fn show(&mut self, _report: &str) -> bool {
        false
    }

    /// Whether the preview is to show its panels beside the field.
    fn wants_panels(&self) -> bool {
        true
    }

    /// Called in every frame, with the means to make the file that the author has asked for, if any.
    fn export(&mut self, _make: &mut dyn FnMut(Export) -> Result<Vec<u8>, Error>) {}
}

/// A level's files, of which those on a disk are watched. Those of a stage include its game's rules and ships.
pub struct Files {
    source: LevelSource,
    /// Of the last level that loaded, or else the file that was asked for.
    main_file: String,
    /// Of each file that was asked for, as it was before the level was loaded. `None` at first.
    ///
    /// They go by path, so that a file that an editor saves by renaming another over it is still watched.
    stamps: Option<BTreeMap<PathBuf, Option<Stamp>>>,
    /// When a change was first seen.
    changed: Option<f64>,
}

impl Files {
    /// Fails only if the main file cannot be read: what is wrong inside it can be mended while it is previewed.
    pub fn open(source: LevelSource) -> Result<Self, Error> {
        let main_file = source.main_file().to_owned();
        match source.folder.read(&main_file, limits::FILE_BYTES, true) {
            Ok(_) => Ok(Self { source, main_file, stamps: None, changed: None }),
            Err(cause) => {
                Err(Error::plain(format!("cannot read {}: {cause}", source.folder.shown_path(&main_file))))
            }
        }
    }

    fn is_due(&mut self, now: f64) -> bool {
        let Some(stamps) = &self.stamps else { return true };
        let stamps = stamps.iter().map(|(path, old)| (storage::stamp(path), old));
        let changes: Vec<_> = stamps.filter(|(new, old)| new != *old).map(|(new, _)| new).collect();
        self.changed = (!changes.is_empty()).then(|| self.changed.unwrap_or(now));
        let is_whole = changes.iter().all(|stamp| stamp.is_some_and(|stamp| stamp.bytes > 0));
        self.changed.take_if(|since| is_whole || now - *since > SAVING_SECONDS).is_some()
    }
}

impl Source for Files {
    fn name(&self) -> String {
        match self.source.folder {
            Folder::BuiltIn => format!("{} (built in)", self.main_file),
            _ => self.main_file.clone(),
        }
    }

    fn poll(&mut self, now: f64) -> Option<Result<Level, Error>> {
        if !self.is_due(now) {
            return None;
        }
        // Taken first, so that a save during the loading counts as another change.
        let main_file = PathBuf::from(self.source.folder.shown_path(self.source.main_file()));
        let known = self.stamps.take().into_iter().flat_map(BTreeMap::into_keys).chain([main_file]);
        let before: BTreeMap<_, _> = known.map(|path| (path.clone(), storage::stamp(&path))).collect();
        let mut wanted = BTreeSet::new();
        let level = self.source.load_watching(&mut wanted);
        let stamps = wanted.into_iter().map(|path| {
            let stamp = before.get(&path).copied().unwrap_or_else(|| storage::stamp(&path));
            (path, stamp)
        });
        self.stamps = Some(stamps.collect());
        Some(level.inspect(|level| self.main_file = level.files().0.into()))
    }
}
