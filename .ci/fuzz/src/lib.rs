//! What the fuzzers share. An error is a good answer to any input; a panic, a hang or runaway memory is a finding.

use seaglow::{Difficulty, Game, Input, Level};

const TICKS: u32 = 120;
/// A level may hold far more, but then a run would use up the fuzzer's time.
const MOST_BULLETS: usize = 5_000;

/// The examples name these, so that what a level says of a picture is fuzzed too.
const PICTURES: [(&str, &[u8]); 4] = [
    ("parts/faces.png", include_bytes!("../../../levels/examples/parts/faces.png")),
    ("parts/fish.png", include_bytes!("../../../levels/examples/parts/fish.png")),
    ("parts/shots.png", include_bytes!("../../../levels/examples/parts/shots.png")),
    ("parts/water.png", include_bytes!("../../../levels/examples/parts/water.png")),
];

/// Loads a level, and plays it for a while if it loads.
pub fn load_and_play(file_name: &str, contents: &[u8]) {
    let files = PICTURES.into_iter().chain([(file_name, contents)]);
    let Ok(level) = Level::from_files(file_name, files) else { return };
    let difficulty = Difficulty::ALL[contents.len() % Difficulty::ALL.len()];
    let weave = |tick| {
        let bomb = if tick == TICKS * 3 / 4 { Input::BOMB } else { 0 };
        let taps = if tick % 16 < 3 { Input::SPECIAL | Input::SKIP } else { 0 };
        Input::new(if tick % 40 < 20 { 60 } else { -60 }, -40, Input::FIRE | Input::CONTINUE | bomb | taps)
    };
    play(Game::new(&level, difficulty, 0), (0..).map(weave));
}

pub fn play(mut game: Game, inputs: impl Iterator<Item = Input>) {
    for input in inputs.take(TICKS as usize) {
        if game.step(input).is_err() || game.bullet_count() > MOST_BULLETS {
            break;
        }
    }
    std::hint::black_box(game.hash());
}
