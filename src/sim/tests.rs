//! Holds the one rule that steers bullets to the released arithmetic, and to itself in every pool, copy and pass.

use super::{Game, Input, Setup};
use crate::level::{Bundle, Folder, Level, Rules};
use crate::math::Point;

const AROUND: &str = r#"
current.eddy = { radius = 300, pull = 0.01, swirl = 0.02 }
current.wake = { radius = 30, pull = -0.02, flow = [0, 0.004] }
current.calm = { radius = 1, x = 9000, pull = 1 }
emitter.spark = { count = 3, life = 20 }
unit.rock = { currents = ["wake"], path = [{ angle = "i * 37", speed = 0.4 }] }
unit.gun = { emitters = ["crowd"], path = [{ angle = 100, speed = 0.3 }] }
spawn = [{ unit = "gun", y = -60 }, { unit = "rock", count = 12, x = "i * 20 - 120", y = "i % 3 * 40 - 90" }]
emitter.usual = { every = 3, count = 70, angle = "rand(0, 360)", speed = "rand(0.4, 2)", life = 110, margin = 900 }
"#;

/// Each kind is the keys in which it differs from the usual emitter.
const KINDS: [&str; 12] = [
    "range = 60",
    "gravity = 'rand(0, 0.05)', gravity_angle = 'i * 9', range = 150.5",
    "homing = 'i % 3 - 0.7', speed = 1",
    "currents = ['eddy', 'wake'], drag = 0.01",
    "speed = 6, bounces = 2, gravity = 0.02",
    "orbit = 'rand(-2, 2)', warn = 'i % 9', steps = [{ at = 50, release = true }]",
    "steps = [{ at = 5, turn = 500, speed = -1, over = 'rand(1, 90)', ease = 'in_out' }, { at = 40, angle = 'aim' }]",
    "steps = [{ at = 0, speed = 0, over = 30 }, { when = 'speed == 0', angle = 'heading + 180', speed = 1, over = 9 }]",
    "drag = 0.02, speed = -2, steps = [{ at = 30, gravity = 0.03 }, { at = 60, gravity = 0, turn = 20, emit = 'spark' }]",
    "speed = 5, wraps = 3, steps = [{ on = 'wrap', turn = 30, bullet = 'orb' }, { on = 'end', emit = 'spark' }]",
    "count = 5, laser = 80, speed = 0.5, warn = 4, steps = [{ at = 9, turn = 90, over = 50 }]",
    "gravity = 0.003, homing = 0.2, currents = ['eddy'], drag = 0.002, steps = [{ at = 20, turn = 40, speed = 1, over = 60 }]",
];

const TICKS: u32 = 130;

fn start(keys: &str, is_cartesian: bool) -> Game {
    let text = format!("{AROUND}emitter.crowd = {{ extends = 'usual', {keys} }}");
    let mut rules = Rules::default();
    rules.corrections.steering_is_cartesian = is_cartesian;
    let folder = Folder::Memory(Bundle::from([("kind.toml".to_owned(), text.as_bytes().into())]));
    let level =
        Level::from_folder(folder, "kind.toml", rules).result.unwrap_or_else(|error| panic!("{error}"));
    Game::with_setup(&level, Setup { is_ghost: true, ..Setup::default() })
}

fn run(mut game: Game, ticks: u32) -> Game {
    (0..ticks).for_each(|_| game.step(Input::default()).unwrap());
    game
}

#[test]
fn bullets_stay_where_the_released_arithmetic_put_them() {
    for keys in KINDS {
        let [now, released] = [true, false].map(|is_cartesian| {
            let game = run(start(keys, is_cartesian), TICKS);
            Vec::from_iter(game.view().bullets().map(|bullet| bullet.position))
        });
        assert!(now.len() == released.len() && now.len() > 100, "{keys}");
        let is_near = |a: Point, b: Point| !(a - b).is_outside(Point::new(0.005, 0.005), Default::default());
        let strays = now.iter().filter(|&&place| !released.iter().any(|&other| is_near(place, other)));
        assert_eq!(strays.count(), 0, "{keys}");
    }
}

#[test]
fn a_key_that_does_nothing_changes_no_hash() {
    let idle = [
        ("bounces", "bounces = 1, edges = []"),
        ("gravity", "gravity = 0"),
        ("homing", "homing = '0 * i'"),
        ("warn", "warn = 0"),
        ("currents", "currents = ['calm']"),
        (
            "steps",
            "steps = [{ at = 9, color = 'red' }, { at = 999, speed = 1, turn = 9, over = 9, homing = 1, drag = 0.5 }]",
        ),
    ];
    for keys in KINDS.into_iter().filter(|keys| !keys.contains("wraps")) {
        let hash = run(start(keys, true), TICKS).hash();
        for (_, idle) in idle.into_iter().filter(|(key, _)| !keys.contains(key)) {
            assert_eq!(run(start(&format!("{keys}, {idle}"), true), TICKS).hash(), hash, "{keys}, {idle}");
        }
    }
}

#[test]
fn a_key_of_zero_gives_a_bullet_no_column() {
    let game = run(start("gravity = 0, homing = 0, bounces = 0, drag = '0 * i', warn = 0", true), 9);
    assert!(game.bullet_count() > 0 && game.view().bullets().all(|bullet| !bullet.is_steered));
}

#[test]
fn steering_ahead_of_the_move_changes_nothing() {
    for keys in KINDS {
        let mut in_halves = start(keys, true);
        for _ in 0..TICKS {
            in_halves.plan_moves(Input::default()).unwrap();
            in_halves.make_moves().unwrap();
        }
        assert_eq!(in_halves.hash(), run(start(keys, true), TICKS).hash(), "{keys}");
    }
}

#[test]
fn a_copy_into_any_other_game_goes_on_as_the_original_does() {
    let mut reused = run(start(KINDS[0], true), TICKS);
    // Each kind comes twice, so that it is also copied over more rows of its own.
    for (keys, ticks) in KINDS.into_iter().flat_map(|keys| [(keys, 70), (keys, 20)]) {
        let original = run(start(keys, true), ticks);
        reused.clone_from(&original);
        reused = run(reused, 60);
        assert_eq!(reused.hash(), run(original, 60).hash(), "{keys}");
    }
}
