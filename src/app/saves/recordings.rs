//! The replays folder, which every run adds to and which stays bounded.

use std::path::{Path, PathBuf};

use super::file::Contents;
use super::{Saves, Scores};
use crate::app::date;
use crate::platform::storage;
use crate::replay::EXTENSION;

/// Of each kind, so that a hundred retries in practice push out no dive.
const KEPT: usize = 30;

impl Saves {
    /// Makes room for the recording of a run that begins at `time`, and returns a free path for it.
    pub fn new_recording(&self, kind: &str, time: u64) -> PathBuf {
        let ending = format!("-{kind}.{EXTENSION}");
        // If either fails, so will the recording, which says so.
        let _ = storage::make_folder(&self.replays_folder);
        self.expendable(&ending).iter().rev().skip(KEPT - 1).for_each(|old| drop(storage::remove(old)));
        let mut paths = (time..).map(|time| self.replays_folder.join(date::stamp(time) + &ending));
        paths.find(|path| !storage::exists(path)).expect("time does not end")
    }

    /// Oldest first: those that still have the name that the game gave them, and that no score refers to.
    fn expendable(&self, ending: &str) -> Vec<PathBuf> {
        let (mut files, scores) = (storage::files_in(&self.replays_folder), self.text_of_all_scores());
        files.retain(|path| {
            let name = file_name(path);
            name.strip_suffix(ending).is_some_and(date::is_stamp) && !scores.contains(&name)
        });
        files
    }

    /// With those that could not be saved, and those in files that were set aside and may yet be mended.
    fn text_of_all_scores(&self) -> String {
        let files = self.replays_folder.parent().map(storage::files_in).unwrap_or_default();
        let on_disk = files.iter().filter(|path| file_name(path).starts_with(Scores::FILE_NAME));
        let texts = on_disk.filter_map(|path| storage::read(path, super::file::MOST_BYTES).ok().flatten());
        let in_memory = self.scores.all().iter().filter_map(|score| score.replay.clone());
        texts.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()).chain(in_memory).collect()
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::saves::Score;
    use crate::platform::storage::Folders;

    #[test]
    fn old_recordings_go_unless_they_are_scored_renamed_or_of_another_kind() {
        let home = tempfile::tempdir().unwrap();
        let mut saves = Saves::open(&Folders::both(home.path()));
        let record = |saves: &Saves, kind, time| {
            let path = saves.new_recording(kind, time);
            storage::write(&path, b"").unwrap();
            file_name(&path)
        };
        let [scored, in_damaged_file, plain] = [0; 3].map(|time| record(&saves, "dive", time));
        let practice = record(&saves, "practice", 0);
        saves.scores.change(|scores| {
            scores.enter(Score { points: 1, replay: Some(scored.clone()), ..Score::default() })
        });
        storage::write(&home.path().join("scores.json.aside-1"), in_damaged_file.as_bytes()).unwrap();
        storage::write(&saves.replays_folder.join("0 my best-dive.replay"), b"").unwrap();
        (10..60).for_each(|time| drop(record(&saves, "dive", time)));

        let left: Vec<_> =
            storage::files_in(&saves.replays_folder).iter().map(|path| file_name(path)).collect();
        assert_eq!(left[..4], ["0 my best-dive.replay", &scored, &practice, &in_damaged_file]);
        assert_eq!((left.len(), left.contains(&plain)), (4 + KEPT, false));
    }
}
