//! Files whose checksums are right, and whose contents are not.

use std::io::Cursor;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::golden::{level, level_under};
use super::record;
use crate::level::Rules;
use crate::replay::format::InputChunk;
use crate::replay::records::{Bytes, Reader, Writer, kind, put_sized};
use crate::replay::{Metadata, Recorder, Replay, bounds};
use crate::sim::{Game, Input, Setup};

type Records = Vec<(u8, Vec<u8>)>;

/// Metadata, a stage, and then a record for each second.
fn records(levels: &[&str], most_ticks: u32) -> Records {
    let file =
        record(&levels.iter().copied().map(level).collect::<Vec<_>>(), Setup::default(), most_ticks, |_| {});
    records_of(&file)
}

fn records_of(file: &[u8]) -> Records {
    let mut reader = Reader::new(file).unwrap();
    std::iter::from_fn(|| reader.next_record().unwrap()).map(|(kind, body)| (kind, body.to_vec())).collect()
}

fn open(records: &Records) -> Result<Replay, String> {
    let mut writer = Writer::new(Cursor::new(Vec::new())).unwrap();
    records.iter().for_each(|(kind, body)| writer.append(*kind, body).unwrap());
    Replay::from_bytes(writer.finish().unwrap().get_ref()).map_err(|error| error.to_string())
}

fn assert_refused(records: &Records, expected: &str) {
    let error = open(records).expect_err(expected);
    assert!(error.contains(expected), "{error}");
}

/// Changes the text of a stage record's header, rules or files.
fn edit_stage(packed: &mut Vec<u8>, edit: impl Fn(&str) -> String) {
    let old = decompress_to_vec(packed).unwrap();
    let mut new = Vec::new();
    let mut parts = Bytes(&old);
    while let Some(part) = parts.sized() {
        put_sized(&mut new, edit(str::from_utf8(part).unwrap()).as_bytes());
    }
    assert_ne!(old, new);
    *packed = compress_to_vec(&new, 1);
}

fn edit_second(body: &mut Vec<u8>, edit: impl FnOnce(&mut InputChunk)) {
    let mut chunk = InputChunk::decode(body).unwrap();
    edit(&mut chunk);
    *body = chunk.encode();
}

#[test]
fn a_changed_input_is_found_in_its_own_tick_however_many_bullets_there_are() {
    for name in ["waves.toml", "crowd.toml"] {
        let mut records = records(&[name], 130);
        edit_second(&mut records[3].1, |chunk| chunk.inputs[16].dx ^= 64);
        assert_eq!(open(&records).unwrap().verify().first_bad_tick, Some(77), "{name}");
    }
}

#[test]
fn a_claimed_score_is_checked() {
    let mut records = records(&["waves.toml"], 100);
    edit_second(&mut records[3].1, |chunk| chunk.checkpoint.score += 1);
    assert_eq!(open(&records).unwrap().verify().first_bad_tick, Some(100));
}

#[test]
fn a_stage_starts_with_what_the_one_before_left() {
    let mut records = records(&["waves.toml", "boss.toml"], 3_000);
    let first_stage = open(&records).unwrap().stages[0].ticks();
    let (_, second_stage) = records.iter_mut().rfind(|(kind, _)| *kind == kind::STAGE).unwrap();
    edit_stage(second_stage, |text| text.replace("\"lives\":", "\"lives\":1"));
    let verdict = open(&records).unwrap().verify();
    assert_eq!(verdict.first_bad_tick, Some(first_stage + 1));
    assert!(verdict.cause.contains("stage 2 does not start from"), "{}", verdict.cause);
}

#[test]
fn a_stage_that_is_out_of_bounds_is_refused_by_name() {
    let stock =
        r#"{"score":0,"lives":4000000000,"bombs":0,"power":0,"grazes":0,"extra_lives":0,"continues":0}"#;
    for (from, to, expected) in [
        ("\ngap = 12", "\nspeed = 0", "`speed`: expected a number from 4 to 1000"),
        ("\nspeed = 5.5", "\nspeed = nan", "ships/lantern.toml:9:9"),
        ("\ngravity = 0.06", "\ngravity = -inf", "`items.gravity`"),
        ("\nbullets = ", "\nbullets = 1", "`limits.bullets`"),
        ("\nwork = ", "\nwork = 1", "`limits.work`"),
        ("[items]", "[items]\ncharge = 1", "newer release: unknown key `charge`"),
        ("\"section\":null", "\"section\":9", "wave or phase"),
        ("\"carried\":null", &format!("\"carried\":{stock}"), "4000000000 lives"),
        ("[unit.arc]", "[unit.ark]", "waves.toml:"),
    ] {
        let mut records = records(&["waves.toml"], 1);
        edit_stage(&mut records[1].1, |text| text.replace(from, to));
        assert_refused(&records, expected);
    }
}

#[test]
fn a_replay_of_the_first_release_flies_a_ship_with_its_own_figures() {
    let file = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/bulletml.replay")).unwrap();
    let edited = |from: &str, to: &str| {
        let mut records = records_of(&file);
        edit_stage(&mut records[1].1, |text| text.replace(from, to));
        records
    };
    let replay = open(&edited("\nwide_gap = 30.0", "\nwide_gap = 41.0")).unwrap();
    let ship = &replay.stages[0].level().rules().ship;
    let drones =
        Vec::from_iter(ship.guns[1].barrels(2, 0.0).map(|barrel| (barrel.offset.units(), barrel.angle)));
    assert_eq!((ship.shot_margin, drones), (82.0, vec![([-20.5, -25.625], -4.5), ([20.5, -25.625], 4.5)]));
    assert_eq!(ship.power_steps[..4], [25, 50, 75, 100]);
    assert_refused(&edited("\nspeed = 20.0", "\nspeed = 0.0"), "`speed`: expected a number from 4 to 1000");
    assert_refused(&edited("[shots]", "[shots]\ncharge = 1"), "unknown key `charge`");
}

#[test]
fn a_file_past_a_limit_is_refused_by_name() {
    let sound = records(&["waves.toml"], 60);
    let with = |extra: &(u8, Vec<u8>), count| [sound.clone(), vec![extra.clone(); count]].concat();
    let bomb = (kind::STAGE, compress_to_vec(&vec![0; bounds::UNPACKED_BYTES], 1));
    assert_refused(&with(&bomb, 1), "unpack to more than the limit of 32 MiB");
    assert_refused(&with(&sound[1], bounds::STAGES), "limit of 16 stages");
    assert_refused(&with(&sound[2], bounds::TICKS as usize / 60), "limit of 12 hours");
    assert_refused(&with(&(b'x', vec![0; bounds::FILE_BYTES]), 1), "larger than the limit of 32 MiB");
}

#[test]
fn what_a_later_release_may_add_is_passed_over_or_refused() {
    let mut records = records(&["waves.toml"], 60);
    records[0].1 = br#"{"speed_percent":70,"weather":"calm"}"#.to_vec();
    records.push((b'x', vec![1, 2, 3]));
    assert_eq!(open(&records).unwrap().summary().metadata.speed_percent, 70);
    records.push((b'X', Vec::new()));
    assert_refused(&records, "newer release");
}

#[test]
fn a_replay_keeps_its_own_rules_to_the_last_bit() {
    let mut rules = Rules::default();
    rules.items.gravity = 0.1 + 0.2;
    rules.hitboxes.insert("ball".into(), std::f64::consts::PI);
    let level = level_under(rules.clone(), "waves.toml");
    let replay = Replay::from_bytes(&record(&[level], Setup::default(), 300, |_| {})).unwrap();
    assert_eq!((replay.stages[0].level().rules(), replay.verify().first_bad_tick), (&rules, None));
}

#[test]
fn a_ghost_cannot_be_recorded() {
    let ghost = Game::with_setup(&level("waves.toml"), Setup { is_ghost: true, ..Setup::default() });
    assert!(Recorder::whole_run(&Metadata::default(), [(ghost, &[Input::default()][..])]).is_err());
}

/// Sets each rule to the extreme that `picks` has for it, if the bounds allow that.
fn push_to_extremes(rules: &mut toml::Value, picks: &[usize]) {
    const EXTREMES: [i64; 9] = [0, 1, 4, 16, 1_000, 16_000, -16_000, 100_000, 1_000_000_000];
    let tables = rules.as_table().unwrap().clone();
    let keys =
        tables.iter().flat_map(|(name, table)| table.as_table().unwrap().keys().map(move |key| (name, key)));
    for ((table, key), &pick) in keys.filter(|(table, _)| *table != "limits").zip(picks) {
        let mut tried = rules.clone();
        let extreme = EXTREMES[pick];
        tried[table][key] =
            if tried[table][key].is_array() { vec![extreme; 2].into() } else { extreme.into() };
        if tried.clone().try_into().is_ok_and(|tried: Rules| tried.check_bounds().is_ok()) {
            *rules = tried;
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_rules_within_the_bounds_can_be_played(picks in prop::collection::vec(0..9usize, 120)) {
        let mut rules = toml::Value::try_from(Rules::default()).unwrap();
        push_to_extremes(&mut rules, &picks);
        for name in ["waves.toml", "boss.toml", "pattern.xml"] {
            let level = level_under(rules.clone().try_into().unwrap(), name);
            let file = record(&[level], Setup::default(), 600, |_| {});
            prop_assert_eq!(Replay::from_bytes(&file).unwrap().verify().first_bad_tick, None);
        }
    }

    #[test]
    fn a_changed_byte_under_a_right_checksum_ends_in_a_verdict_or_an_error(index in 1..4usize, place: usize, byte: u8) {
        let mut records = records(&["waves.toml"], 120);
        let place = place % records[index].1.len();
        records[index].1[place] = byte;
        prop_assert!(open(&records).map_or_else(|error| error.starts_with("error: "), |replay| replay.verify().ticks <= 120));
    }
}
