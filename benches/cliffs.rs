//! Work that is not the steady flight of bullets, each beside its yardstick: `cargo bench --bench cliffs`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use seaglow::internals::{Scenario, start_pool};
use seaglow::{Game, Input, Level};

const RUNS: usize = 5;

/// 200,000 bullets, fired over the first hundred ticks, that stay on the field.
const CROWD: &str = r#"
field = [1280, 720]
emitter.crowd = { bullet = "mote", every = 1, volleys = 100, count = 2000, angle = "rand(0, 360)", speed = "rand(0.1, 0.4)" }
"#;

const SPLITTING: &str = r#"
emitter.shell = { extends = "crowd", steps = [{ at_time = 110, emit = "shards", vanish = true }] }
emitter.shards = { bullet = "mote", count = 3, angle = "heading", speed = 0.5 }
spawn = [{ emitter = "shell" }]
"#;

/// A disc of about as many, which one volley cuts out of a square.
const PICTURE: &str = r#"
spawn = [{ emitter = "disc", at = 110 }]

[emitter.disc]
bullet = "mote"
count = 255025
each = { across = "i % 505 - 252", down = "floor(i / 505) - 252" }
when = "across ^ 2 + down ^ 2 < 252 ^ 2"
dx = "across"
dy = "down"
speed = "rand(0, 0.2)"
"#;

const UNITS: &str = r#"
unit.fish = { path = [{ angle = "rand(0, 360)", speed = 0.1 }] }
spawn = [{ unit = "fish", count = 90000, x = "rand(-500, 500)", y = "rand(-300, 100)" }]
"#;

fn main() {
    start_pool(None);
    println!("The median of {RUNS} runs, on {} threads", rayon::current_num_threads());
    let mut crowd = game_at("spawn = [{ emitter = 'crowd' }]", 110);
    let tick = median(|| time(|| step(&mut crowd, 20)) / 20);
    report("A tick of 200,000 straight bullets", tick, tick);
    for (name, level) in
        [("As many split in three at once", SPLITTING), ("A picture of as many, with a `when`", PICTURE)]
    {
        let spike = median(|| {
            let mut game = game_at(level, 105);
            (0..10).map(|_| time(|| step(&mut game, 1))).max().expect("some ticks have run")
        });
        report(name, spike, tick);
    }
    let mut units = game_at(UNITS, 10);
    report("A tick of 90,000 units", median(|| time(|| step(&mut units, 20)) / 20), tick);

    let from = vec![1u8; 200_000 * 36];
    let mut to = from.clone();
    let copy = median(|| time(|| black_box(&mut to).copy_from_slice(black_box(&from))));
    report("A copy of the bullets' bytes", copy, copy);
    let snapshot = crowd.snapshot();
    report("Restoring a snapshot of them", median(|| time(|| crowd.restore(&snapshot))), copy);
    report("A snapshot into new memory", median(|| time(|| drop(black_box(crowd.snapshot())))), copy);
}

/// The ship is a ghost, whose hits clear no bullets.
fn game_at(level: &str, ticks: usize) -> Game {
    let level =
        Level::parse("cliff.toml", format!("{CROWD}{level}")).unwrap_or_else(|error| panic!("{error}"));
    let mut game = Scenario::new(level, Default::default()).ghost();
    step(&mut game, ticks);
    game
}

fn step(game: &mut Game, ticks: usize) {
    (0..ticks).for_each(|_| game.step(Input::default()).expect("the level runs"));
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median(mut measure: impl FnMut() -> Duration) -> Duration {
    let mut times = [(); RUNS].map(|()| measure());
    times.sort_unstable();
    times[RUNS / 2]
}

fn report(name: &str, time: Duration, yardstick: Duration) {
    println!("  {name:<38} {:>7.2} ms {:>7.1}×", time.as_secs_f64() * 1e3, time.div_duration_f64(yardstick));
}
