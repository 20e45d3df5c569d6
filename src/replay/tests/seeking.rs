use super::golden::level;
use super::record;
use crate::level::Level;
use crate::math::{Point, Tick};
use crate::replay::{InputTrack, MarkKind, Replay, Seeker, path_to};
use crate::sim::{Difficulty, Game, Input, Setup};

/// With the hash after each tick of playing through.
fn recorded(name: &str, ticks: Tick, budget_bytes: usize) -> (Seeker, Vec<u64>) {
    let mut hashes = vec![Game::with_setup(&level(name), Setup::default()).hash()];
    let file = record(&[level(name)], Setup::default(), ticks, |game| hashes.push(game.hash()));
    (Seeker::of_stage(&Replay::from_bytes(&file).unwrap().stages[0], budget_bytes), hashes)
}

fn standing(text: &str, length: Tick) -> Seeker {
    let start = Game::new(&Level::parse("test.toml", text).unwrap(), Difficulty::Normal, 0);
    Seeker::new(start, InputTrack::default(), length, Seeker::BUDGET_BYTES)
}

#[test]
fn any_seek_gives_the_hash_of_playing_through() {
    for name in ["vocabulary.toml", "boss.toml", "pattern.xml"] {
        let (mut seeker, hashes) = recorded(name, 2_800, Seeker::BUDGET_BYTES);
        for tick in (1..=40).map(|turn| turn * 7_919 % hashes.len()).chain([hashes.len() - 1, 0]) {
            // A tick at a time, with the scan at work in between, as in a slow window.
            while !seeker.seek(tick as Tick, || false) {
                seeker.scan(|| false);
            }
            assert_eq!(seeker.game().hash(), hashes[tick], "{name}, tick {tick}");
        }
        assert_eq!(seeker.overview().first_bad_tick, None);
    }
}

#[test]
fn snapshots_stay_within_their_budget() {
    const BUDGET: usize = 3 << 20;
    let text = "emitter.mist = { every = 1, count = 100, speed = 1.5, spread = 90, angle = 0 }\n\
                spawn = [{ emitter = 'mist' }]";
    let mut roomy = standing(text, 1_500);
    let mut tight = Seeker::new(roomy.game().clone(), InputTrack::default(), 1_500, BUDGET);
    assert!(roomy.scan(|| true) && tight.scan(|| true));
    assert!(roomy.snapshot_bytes() > 2 * BUDGET && (BUDGET / 2..=BUDGET).contains(&tight.snapshot_bytes()));
    assert!(roomy.seek(900, || true) && tight.seek(900, || true));
    assert_eq!(roomy.game().hash(), tight.game().hash());
}

#[test]
fn copies_of_a_crowd_that_a_long_seek_put_off_are_made_when_its_ticks_are_played_again() {
    let text = "emitter.mist = { every = 1, count = 100, speed = 1.5, spread = 90, angle = 0 }\n\
                spawn = [{ emitter = 'mist' }]";
    let mut scanned = standing(text, 1_500);
    let mut sought = standing(text, 1_500);
    assert!(scanned.scan(|| true) && sought.seek(1_500, || true));
    assert!(sought.snapshot_bytes() < scanned.snapshot_bytes() * 2 / 3);
    assert!((0..=1_500).all(|tick| sought.seek(tick, || true)));
    assert!(sought.snapshot_bytes() > scanned.snapshot_bytes() * 2 / 3);
}

#[test]
fn the_survey_marks_phases_bombs_and_hits() {
    let (mut seeker, _) = recorded("boss.toml", 6_000, Seeker::BUDGET_BYTES);
    assert!(seeker.scan(|| true) && seeker.seek(Tick::MAX, || true));
    let marks = &seeker.overview().marks;
    let record = seeker.game().stats();
    let count =
        |is_wanted: fn(MarkKind) -> bool| marks.iter().filter(|mark| is_wanted(mark.kind)).count() as u32;
    assert!(record.hits > 0 && record.bombs_used > 0);
    assert_eq!(count(|kind| matches!(kind, MarkKind::Hit(_))), record.hits);
    assert_eq!(count(|kind| kind == MarkKind::Bomb), record.bombs_used);
    assert_eq!(count(|kind| matches!(kind, MarkKind::Section(_))), 3);
}

#[test]
fn the_path_of_a_hit_leads_back_to_its_emitter_round_a_bend() {
    let text = "emitter.hook = { count = 4, speed = 4, steps = [{ at = 25, turn = 90 }] }\n\
                spawn = [{ emitter = 'hook', x = -100, y = 140 }]";
    let mut seeker = standing(text, 100);
    seeker.scan(|| true);
    let mut hits = seeker.overview().marks.iter().filter_map(|mark| match mark.kind {
        MarkKind::Hit(touch) => Some(touch),
        _ => None,
    });
    let touch = hits.next().unwrap();
    let path = path_to(&seeker, touch);
    assert_eq!((path[0], path[25]), (Point::new(-100.0, 140.0), Point::new(0.0, 140.0)));
    assert_eq!((path.len(), path.last()), (touch.tick as usize, Some(&touch.position)));
}

#[test]
fn a_run_ends_just_before_its_level_fails() {
    let mut seeker =
        standing("emitter.bad = { every = 10, speed = '1 / (3 - n)' }\nspawn = [{ emitter = 'bad' }]", 99);
    while !seeker.seek(99, || false) {}
    assert_eq!((seeker.game().tick(), seeker.end()), (30, 30));
    assert!(
        seeker.overview().failure.as_ref().is_some_and(|(_, error)| error.to_string().contains("tick 31"))
    );
}

#[test]
fn rewriting_forgets_what_followed() {
    let (mut seeker, hashes) = recorded("vocabulary.toml", 1_300, Seeker::BUDGET_BYTES);
    let end = seeker.end();
    assert!(end > 800 && seeker.scan(|| true) && seeker.seek(700, || true));
    seeker.rewrite(|track| {
        track.cut(700);
        track.inputs.push(Input::new(100, 0, 0));
        track.placements.insert(700, Point::new(-90.0, 10.0));
    });
    let mut fresh = Seeker::new(
        Game::with_setup(seeker.game().level(), Setup::default()),
        seeker.track().clone(),
        end,
        0,
    );
    for tick in [end, 699, 700, 800] {
        assert!(seeker.seek(tick, || true) && fresh.seek(tick, || true));
        assert_eq!(seeker.game().hash(), fresh.game().hash());
        assert_eq!(seeker.game().hash() == hashes[tick as usize], tick < 700);
    }
    assert_eq!(seeker.overview().marks, fresh.overview().marks);
}
