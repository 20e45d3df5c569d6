//! The runs in `tests/golden/`, and the levels that they were recorded from.

use std::path::Path;

use crate::level::{Folder, Level, Rules};
use crate::replay::Replay;
use crate::sim::{EventKind, Item, PhaseEnd};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden");

pub fn level(name: &str) -> Level {
    Level::load(Path::new(FOLDER).join("levels").join(name)).unwrap_or_else(|error| panic!("{error}"))
}

pub fn level_under(rules: Rules, name: &str) -> Level {
    Level::from_folder(Folder::Memory(level(name).files().1.clone()), name, rules).result.unwrap()
}

#[test]
fn golden_runs_cover_the_rules() {
    let mut events = Vec::new();
    for name in ["vocabulary", "dive", "practice"] {
        for (mut game, inputs) in Replay::open(format!("{FOLDER}/{name}.replay")).unwrap().runs() {
            for &input in inputs {
                game.step(input).unwrap();
                events.extend(game.events().iter().map(|event| event.kind));
            }
        }
    }
    use EventKind::*;
    let wanted = [Bomb, ShipLost, GameOver, Continued, PowerUp, ExtraLife, Line, BossDefeated, LevelCleared];
    for kind in wanted.into_iter().chain(Item::ALL.map(Collected)) {
        assert!(events.contains(&kind), "no golden run has {kind:?}");
    }
    assert!(events.contains(&PhaseEnded { how: PhaseEnd::TimedOut, bonus: 0 }));
}
