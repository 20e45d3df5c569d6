//! The replays folder, which every run adds to and which stays bounded.

use std::path::{Path, PathBuf};

use super::Scores;
use crate::game::date;
use crate::platform::storage;
use crate::replay::{EXTENSION, RunKind};
use crate::shell::save_file::SaveFile;
use crate::shell::saved::MOST_BYTES;

/// Of each kind, so that a hundred retries in practice push out no dive.
const KEPT: usize = 30;

/// Returns the kind of a recording that still has the name that the game gave it.
pub fn kind_of_file(path: &Path) -> Option<RunKind> {
    parse_name(path).map(|(_, kind)| kind)
}

fn parse_name(path: &Path) -> Option<(u64, RunKind)> {
    let name = file_name(path);
    let (stamp, kind) = name.strip_suffix(EXTENSION)?.strip_suffix('.')?.rsplit_once('-')?;
    date::time_of_stamp(stamp).zip(kind.parse().ok())
}

/// Removes the oldest recordings of a kind that no score refers to, and returns a free path for a new one, which ends in `word`.
pub fn make_room(folder: &Path, scores: &Scores, kind: RunKind, word: &str, time: u64) -> PathBuf {
    // If either fails, so will the recording, which says so.
    let _ = storage::make_folder(folder);
    let (mut files, scores) = (storage::files_in(folder), text_of_all_scores(folder, scores));
    // Names must sort in the order of the runs, even after the clock has been set back.
    let time =
        files.iter().filter_map(|path| parse_name(path)).map(|(time, _)| time + 1).fold(time, u64::max);
    files.retain(|path| kind_of_file(path) == Some(kind) && !scores.contains(&file_name(path)));
    files.iter().rev().skip(KEPT - 1).for_each(|old| drop(storage::remove(old)));
    let mut paths = (time..).map(|time| folder.join(format!("{}-{word}.{EXTENSION}", date::stamp(time))));
    paths.find(|path| !storage::exists(path)).expect("time does not end")
}

/// With those that could not be saved, and those in files that were set aside and may yet be mended.
fn text_of_all_scores(replays_folder: &Path, scores: &Scores) -> String {
    let files = replays_folder.parent().map(storage::files_in).unwrap_or_default();
    let on_disk = files.iter().filter(|path| file_name(path).starts_with(Scores::FILE_NAME));
    let texts = on_disk.filter_map(|path| storage::read(path, MOST_BYTES).ok().flatten());
    let in_memory = scores.all().iter().filter_map(|score| score.replay.clone());
    texts.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()).chain(in_memory).collect()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Campaign;
    use crate::game::profile::{Profile, Score};

    #[test]
    fn old_recordings_go_unless_they_are_scored_renamed_or_of_another_kind() {
        let home = tempfile::tempdir().unwrap();
        let mut profile = Profile::open(home.path(), Campaign::built_in());
        let record = |profile: &Profile, kind, time| {
            let path = profile.new_recording(kind, time);
            storage::write(&path, b"").unwrap();
            file_name(&path)
        };
        let [scored, in_damaged_file, plain] = [0; 3].map(|time| record(&profile, RunKind::Dive, time));
        let practice = record(&profile, RunKind::Practice, 0);
        profile.scores.change(|scores| {
            scores.enter(Score { points: 1, replay: Some(scored.clone()), ..Score::default() })
        });
        storage::write(&home.path().join("scores.json.aside-1"), in_damaged_file.as_bytes()).unwrap();
        storage::write(&profile.replays_folder.join("0 my best-dive.replay"), b"").unwrap();
        (10..60).for_each(|time| drop(record(&profile, RunKind::Dive, time)));

        let left: Vec<_> =
            storage::files_in(&profile.replays_folder).iter().map(|path| file_name(path)).collect();
        assert_eq!(left[..4], ["0 my best-dive.replay", &scored, &in_damaged_file, &practice]);
        assert_eq!((left.len(), left.contains(&plain)), (4 + KEPT, false));
    }

    #[test]
    fn with_the_clock_set_back_the_newest_recordings_still_stay() {
        let home = tempfile::tempdir().unwrap();
        let profile = Profile::open(home.path(), Campaign::built_in());
        for (number, time) in (0u8..).zip((1_000_000..).take(KEPT).chain(0..5)) {
            storage::write(&profile.new_recording(RunKind::Dive, time), &[number]).unwrap();
        }
        let left = storage::files_in(&profile.replays_folder)
            .into_iter()
            .map(|path| std::fs::read(path).unwrap()[0]);
        assert!(left.eq(5..5 + KEPT as u8));
    }
}
