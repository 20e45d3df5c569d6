//! Replay files, as a user has them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use seaglow::Replay;
use serde_json::{Value, json};

const HEADER_BYTES: usize = 16;

pub fn golden(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name)
}

fn file() -> Vec<u8> {
    fs::read(golden("bulletml.replay")).unwrap()
}

/// As the file was before its recording was finished, but for its last record.
fn unfinished(mut file: Vec<u8>) -> Vec<u8> {
    file[HEADER_BYTES - 4..HEADER_BYTES].copy_from_slice(b"live");
    file
}

/// The status, standard output and standard error of `replay --verify`, which has no display.
fn verify(file: &[u8], flags: &[&str]) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.replay"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_seaglow"));
    command.args(["replay", "run.replay", "--verify"]).args(flags).current_dir(&folder).env_remove("DISPLAY");
    let output = command.output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn every_golden_replay_ends_in_its_recorded_hash() {
    let expected: BTreeMap<String, String> =
        toml::from_slice(&fs::read(golden("hashes.toml")).unwrap()).unwrap();
    let paths = fs::read_dir(golden("")).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.filter(|path| path.extension().is_some_and(|end| end == "replay")).map(|path| {
        let verdict = Replay::open(&path).unwrap_or_else(|error| panic!("{error}")).verify();
        assert_eq!(verdict.first_bad_tick, None, "{}", path.display());
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), format!("{:016x}", verdict.hash))
    });
    assert_eq!(found.collect::<BTreeMap<_, _>>(), expected);
}

#[test]
fn a_stage_that_is_played_alone_ends_as_the_whole_run_does() {
    let replay = Replay::open(golden("dive.replay")).unwrap();
    let (mut game, inputs) = replay.runs().nth(1).unwrap();
    inputs.iter().for_each(|&input| game.step(input).unwrap());
    assert_eq!(game.hash(), replay.verify().hash);
}

#[test]
fn the_verdict_is_the_same_with_any_number_of_threads() {
    let file = fs::read(golden("crowd.replay")).unwrap();
    let verdict = Replay::from_bytes(&file).unwrap().verify();
    let (score, hits, hash) = (verdict.score, verdict.hits, format!("{:016x}", verdict.hash));
    let expected = json!({
        "ok": true, "ticks": 200, "score": score, "hits": hits, "cleared": false, "hash": hash,
        "as_shipped": false, "fingerprint": "9a29f063adfca204d1d33128b3c010b0", "mode": null, "day": null, "name": null,
    });
    for threads in ["1", "5"] {
        let (status, out, errors) = verify(&file, &["--json", "--threads", threads]);
        assert_eq!(
            (status, serde_json::from_str::<Value>(&out).unwrap(), &*errors),
            (Some(0), expected.clone(), "")
        );
    }
}

#[test]
fn a_finished_file_that_is_cut_or_altered_at_any_byte_is_refused() {
    let mut file = file();
    for place in 0..file.len() {
        let error = Replay::from_bytes(&file[..place]).expect_err("it is cut").to_string();
        assert!(error.contains(if place == 0 { "empty" } else { "cut short" }), "{place}: {error}");
        file[place] ^= 1 << (place % 8);
        assert!(Replay::from_bytes(&file).is_err(), "byte {place} is altered");
        file[place] ^= 1 << (place % 8);
    }
}

#[test]
fn an_interrupted_recording_is_sound_up_to_where_it_stops() {
    let (file, mut longest) = (unfinished(file()), 0);
    for length in (file.len() - 1_000..file.len()).step_by(37).chain([file.len() - 1]) {
        let replay = Replay::from_bytes(&file[..length]).unwrap();
        let verdict = replay.verify();
        assert!(replay.is_interrupted() && verdict.first_bad_tick.is_none() && verdict.ticks >= longest);
        longest = verdict.ticks;
    }
    assert_eq!(longest, 900);
    let (status, out, errors) = verify(&file[..file.len() - 20], &["--json"]);
    let line: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((status, &line["interrupted"], &line["ticks"]), (Some(0), &json!(true), &json!(840)));
    assert!(
        errors.contains("interrupted") && verify(&file[..file.len() - 20], &[]).1.contains("interrupted")
    );
}

#[test]
fn a_mismatch_names_its_first_tick() {
    // The seventh check byte of the third second is changed, and the checksums are made right again.
    let (mut file, mut checksum, mut start) = (file(), crc32fast::Hasher::new(), HEADER_BYTES);
    let mut seconds = 0;
    while start < file.len() {
        let end = start + 5 + u32::from_le_bytes(file[start + 1..start + 5].try_into().unwrap()) as usize;
        seconds += usize::from(file[start] == b'T');
        if seconds == 3 {
            file[start + 5 + 18 + 6] ^= 1;
        }
        checksum.update(&file[start..end]);
        file[end..end + 4].copy_from_slice(&checksum.clone().finalize().to_le_bytes());
        start = end + 4;
    }
    let (status, out, errors) = verify(&file, &["--json"]);
    let line: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((status, &line["ok"], &line["first_bad_tick"]), (Some(1), &json!(false), &json!(127)));
    assert!(errors.contains("tick 127"), "{errors}");
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let mut newer = file();
    newer[8] = 2;
    for (bytes, cause) in [
        (newer, "format 2, which is newer"),
        (file()[..900].to_vec(), "cut short"),
        ([file(), vec![0; 3]].concat(), "3 bytes follow its end"),
        ([file(), vec![0; 32 << 20]].concat(), "limit of 32 MiB"),
        (b"name = 'a level'".to_vec(), "not a Seaglow replay"),
    ] {
        let (status, out, errors) = verify(&bytes, &[]);
        assert_eq!((status, &*out), (Some(1), ""));
        assert!(errors.contains("run.replay") && errors.contains(cause), "{errors}");
    }
}
