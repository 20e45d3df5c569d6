//! Whether memory stays flat while the pilot dives through the whole game again and again, recording each dive.
//!
//! `cargo bench --bench soak [-- MINUTES]`, on Linux.

use std::io::Cursor;
use std::time::{Duration, Instant};

use seaglow::internals::{Metadata, Pilot, Recorder, start_pool};
use seaglow::{Difficulty, Game, Level, Replay, Start, Status};

#[path = "../tick/resident.rs"]
mod resident;

const STAGES: [&str; 3] = ["twilight", "midnight", "abyss"];

fn main() {
    start_pool(None);
    let minutes = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(20);
    let start = Instant::now();
    println!("minutes  dive  difficulty   ticks  resident MiB  peak MiB");
    for (number, difficulty) in (1..).zip(Difficulty::ALL.into_iter().cycle()) {
        let ticks = dive(difficulty, number);
        let [now, peak] = ["VmRSS", "VmHWM"].map(|figure| resident::bytes(figure) / f64::from(1 << 20));
        let elapsed = start.elapsed().as_secs_f64() / 60.0;
        println!("{elapsed:>7.1} {number:>5}  {:<10} {ticks:>7} {now:>13.1} {peak:>9.1}", difficulty.name());
        if start.elapsed() >= Duration::from_mins(minutes) {
            break;
        }
    }
}

/// Plays to the ending, checks the recording, and gives its length.
fn dive(difficulty: Difficulty, seed: u64) -> u32 {
    let levels = STAGES.map(|name| Level::load(name).unwrap());
    let mut game = Game::new(&levels[0], difficulty, seed);
    let mut recorder = Recorder::new(Cursor::new(Vec::new()), &Metadata::default(), &game).unwrap();
    let mut later_levels = levels[1..].iter();
    loop {
        let mut pilot = Pilot::default();
        while game.status() != Status::Cleared {
            let input = pilot.input(&game);
            game.step(input).unwrap();
            recorder.record(input, &game).unwrap();
        }
        let Some(next) = later_levels.next().map(|level| {
            Game::start(level, &Start::new().difficulty(game.difficulty()).stock(game.stock())).unwrap()
        }) else {
            break;
        };
        recorder.next_stage(&game, &next).unwrap();
        game = next;
    }
    let verdict = Replay::from_bytes(recorder.finish(&game).unwrap().get_ref()).unwrap().verify();
    assert_eq!((verdict.first_bad_tick, verdict.cleared), (None, true));
    verdict.ticks
}
