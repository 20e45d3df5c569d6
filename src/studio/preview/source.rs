//! Where the previewed level comes from.

use std::collections::BTreeMap;
use std::path::Path;

use crate::level::{self, Error, Folder, Level, Rules, limits};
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
}

/// A level's files, of which those on a disk are watched.
pub struct Files {
    folder: Folder,
    main_file: String,
    /// Of each file that the level asked for, as it was before the level was loaded. Empty at first.
    stamps: BTreeMap<String, Option<Stamp>>,
    /// When a change was first seen.
    changed: Option<f64>,
}

impl Files {
    /// Fails only if the main file cannot be read: what is wrong inside it can be mended while it is previewed.
    pub fn open(name_or_path: &Path) -> Result<Self, Error> {
        let (folder, main_file) = level::locate(name_or_path)?;
        match folder.read(&main_file, limits::FILE_BYTES, true) {
            Ok(_) => Ok(Self { folder, main_file, stamps: BTreeMap::new(), changed: None }),
            Err(cause) => Err(Error::plain(format!("cannot read {}: {cause}", name_or_path.display()))),
        }
    }

    /// By path, so that a file that an editor saves by renaming another over it is still watched.
    fn stamp(&self, path: &str) -> Option<Stamp> {
        if let Folder::Disk(folder) = &self.folder { storage::stamp(&folder.join(path)) } else { None }
    }

    fn is_due(&mut self, now: f64) -> bool {
        let stamps = self.stamps.iter().map(|(path, old)| (self.stamp(path), old));
        let changes: Vec<_> = stamps.filter(|(new, old)| new != *old).map(|(new, _)| new).collect();
        self.changed = (!changes.is_empty()).then(|| self.changed.unwrap_or(now));
        let is_whole = changes.iter().all(|stamp| stamp.is_some_and(|stamp| stamp.bytes > 0));
        self.changed.take_if(|since| is_whole || now - *since > SAVING_SECONDS).is_some()
    }
}

impl Source for Files {
    fn name(&self) -> String {
        match self.folder {
            Folder::BuiltIn => format!("{} (built in)", self.main_file),
            _ => self.main_file.clone(),
        }
    }

    fn poll(&mut self, now: f64) -> Option<Result<Level, Error>> {
        if !self.stamps.is_empty() && !self.is_due(now) {
            return None;
        }
        // Taken first, so that a save during the loading counts as another change.
        let known = self.stamps.keys().chain([&self.main_file]);
        let before: BTreeMap<_, _> = known.map(|path| (path.clone(), self.stamp(path))).collect();
        let (level, wanted) = Level::from_folder(self.folder.clone(), &self.main_file, Rules::default());
        let stamps = wanted.into_iter().map(|path| {
            let stamp = before.get(&path).copied().unwrap_or_else(|| self.stamp(&path));
            (path, stamp)
        });
        self.stamps = stamps.collect();
        Some(level)
    }
}
