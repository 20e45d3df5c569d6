//! A run that inherits from the one before an edit is the run that starting again would give.

use crate::level::{Bundle, Folder, Level, Rules};
use crate::math::{Point, Tick};
use crate::replay::{InputTrack, Seeker};
use crate::sim::{Game, Input, Setup};

const LENGTH: Tick = 4_600;

/// Its parts are further apart than snapshots are.
const LEVEL: &str = "
field = [480, 640]
spawn = [
  { name = 'Scouts', unit = 'scout', at = 5, count = 2, every = 30, x = -90, y = -200, with = { arms = 3 } },
  { name = 'Borrowed', emitter = 'burst.xml', at = 700, until = 900, y = -100 },
  { boss = 'keeper', at = 1400, x = 40 },
]
unit.scout = { health = 20, path = [{ angle = 180, speed = 2 }], emitters = [{ emitter = 'pod', with = { arms = 'arms + 1' } }] }
emitter.pod = { every = 90, count = 2, steps = [{ at = 30, emit = 'seed', with = { arms = 'arms' } }] }
emitter.seed = { volleys = 1, count = 'arms', angle = 'rand(0, 90)' }
emitter.fan = { every = 50, count = 3, spread = 40, angle = 'aim', gravity = 0.02 }
emitter.ring = { every = 60, count = 6, speed = 3 }

[boss.keeper]
scale = 1.5
dialogue = [{ who = 'boss', text = 'Try 7 times.' }]
phase = [
  { name = 'Fan', timeout = 700, emitters = ['fan'], drops = { pearl = 2 } },
  { name = 'Both', timeout = 700, health = 9000, position = [60, -150], emitters = ['fan', { emitter = 'ring', at = 20 }] },
  { name = 'Still', timeout = 800, bonus = 500 },
]
#####<bulletml><action label='top'><repeat><times>9</times><action>
<fire><direction type='sequence'>35</direction><bullet><speed>2</speed></bullet></fire><wait>8</wait>
</action></repeat></action></bulletml>";

fn firing() -> InputTrack {
    InputTrack { idle: Input::new(0, 0, Input::FIRE), ..InputTrack::default() }
}

/// `text` is the level, and after the row of hashes its BulletML file.
fn seeker(text: &str, setup: Setup, track: InputTrack) -> Seeker {
    let (main, pattern) = text.split_once("#####").unwrap();
    let files = Bundle::from([
        ("main.toml".into(), main.as_bytes().into()),
        ("burst.xml".into(), pattern.as_bytes().into()),
    ]);
    let level = Level::from_folder(Folder::Memory(files), "main.toml", Rules::default()).result.unwrap();
    Seeker::new(Game::with_setup(&level, setup), track, LENGTH, Seeker::BUDGET_BYTES)
}

fn ghost(text: &str) -> Seeker {
    seeker(text, Setup { is_ghost: true, ..Setup::default() }, firing())
}

fn scanned(mut seeker: Seeker) -> Seeker {
    assert!(seeker.scan(|| true));
    seeker
}

/// With the number of ticks that the edit left unchanged.
fn inheriting(earlier: &Seeker, mut next: Seeker) -> (Seeker, Tick) {
    next.inherit(earlier);
    let unchanged = next.overview().ticks();
    (scanned(next), unchanged)
}

#[test]
fn changing_any_number_and_changing_it_back_gives_the_run_of_starting_again() {
    let mut earlier = scanned(ghost(LEVEL));
    let last_digits = LEVEL.as_bytes().windows(2).enumerate();
    let last_digits =
        last_digits.filter(|(_, pair)| pair[0].is_ascii_digit() && !matches!(pair[1], b'0'..=b'9' | b'.'));
    let edits = last_digits.map(|(place, _)| format!("{}1{}", &LEVEL[..=place], &LEVEL[place + 1..]));
    for text in edits.flat_map(|text| [text, LEVEL.into()]) {
        let mut quick = inheriting(&earlier, ghost(&text)).0;
        let mut plain = scanned(ghost(&text));
        assert_eq!(quick.overview().marks, plain.overview().marks, "{text}");
        assert_eq!(quick.overview().bullets, plain.overview().bullets, "{text}");
        for tick in (0..LENGTH).step_by(650).rev() {
            assert!(quick.seek(tick, || true) && plain.seek(tick, || true));
            assert_eq!(quick.game().hash(), plain.game().hash(), "tick {tick} of {text}");
            assert!(quick.game().view().bullets().eq(plain.game().view().bullets()), "tick {tick} of {text}");
        }
        earlier = quick;
    }
}

#[test]
fn only_what_follows_the_first_use_of_an_edited_part_is_played_again() {
    let earlier = scanned(ghost(LEVEL));
    let unchanged = |from, to| inheriting(&earlier, ghost(&LEVEL.replace(from, to))).1;
    let from_first_to_last = [
        unchanged("rand(0, 90)", "0"),
        unchanged("<wait>8", "<wait>9"),
        unchanged("gravity = 0.02", "bullet = 'rice'"),
        unchanged("speed = 3", "speed = 4"),
        unchanged("bonus = 500", "emitters = ['burst.xml']"),
        unchanged("field =", "# A comment moves all that follows.\nfield ="),
    ];
    assert!(from_first_to_last.is_sorted_by(|a, b| a < b), "{from_first_to_last:?}");
}

#[test]
fn nothing_is_inherited_from_another_setup_or_other_inputs() {
    let earlier = scanned(ghost(LEVEL));
    let setup = earlier.game().setup().clone();
    let placed = InputTrack { placements: [(0, Point::ZERO)].into(), ..firing() };
    for other in [seeker(LEVEL, Setup { seed: 1, ..setup.clone() }, firing()), seeker(LEVEL, setup, placed)] {
        assert_eq!(inheriting(&earlier, other).1, 0);
    }
}
