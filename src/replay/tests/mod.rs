//! Whole files are tested from outside, in `tests/it/replay.rs`. These tests forge files, seek, and edit levels.

mod edits;
mod forgeries;
pub mod golden;
mod seeking;

use std::io::Cursor;

use super::{Metadata, Recorder};
use crate::level::Level;
use crate::math::Tick;
use crate::sim::{Game, Input, Setup, Status};

/// Fires and weaves, with a stick that is seldom at its end. It bombs now and then, and always continues.
pub fn weaving(game: &Game) -> Input {
    let tick = game.tick();
    let [dx, dy] = [[90, -20], [-127, 0], [-53, 20], [127, 127], [0, -127], [-37, 0]][tick as usize / 15 % 6];
    let buttons = [
        (true, Input::FIRE),
        (tick % 200 > 109, Input::FOCUS),
        (tick % 2_000 == 400, Input::BOMB),
        (tick.is_multiple_of(150), Input::SKIP),
        (game.status() == Status::GameOver && tick.is_multiple_of(30), Input::CONTINUE),
    ];
    Input::new(dx, dy, buttons.into_iter().filter_map(|(is_on, button)| is_on.then_some(button)).sum())
}

/// Plays each level until it is cleared, or for `most_ticks`. `watch` sees every tick.
pub fn record(levels: &[Level], setup: Setup, most_ticks: Tick, mut watch: impl FnMut(&Game)) -> Vec<u8> {
    let mut game = Game::with_setup(&levels[0], setup.clone());
    let mut recorder = Recorder::new(Cursor::new(Vec::new()), &Metadata::default(), &game).unwrap();
    for (index, level) in levels.iter().enumerate() {
        if index > 0 {
            let next = Game::with_setup(level, Setup { carried: Some(game.stock()), ..setup.clone() });
            recorder.next_stage(&game, &next).unwrap();
            game = next;
        }
        while game.status() != Status::Cleared && game.tick() < most_ticks {
            let input = weaving(&game);
            game.step(input).unwrap();
            recorder.record(input, &game).unwrap();
            watch(&game);
        }
    }
    recorder.finish(&game).unwrap().into_inner()
}
