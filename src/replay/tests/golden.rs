//! The runs behind `tests/golden/`.

use std::path::Path;

use super::record;
use crate::level::{Folder, Level, Rules};
use crate::replay::Replay;
use crate::sim::{Difficulty, EventKind, Item, PhaseEnd, Setup};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden");

pub fn level(name: &str) -> Level {
    Level::load(Path::new(FOLDER).join("levels").join(name)).unwrap_or_else(|error| panic!("{error}"))
}

/// So that a bomb or a lost ship does not clear each pattern away before it has shown what it does.
fn level_with_small_waves(name: &str) -> Level {
    let mut rules = Rules::default();
    rules.bomb.wave_speed = 0.25;
    level_under(rules, name)
}

pub fn level_under(rules: Rules, name: &str) -> Level {
    Level::from_folder(Folder::Memory(level(name).files().1.clone()), name, rules).0.unwrap()
}

/// With `SEAGLOW_RECORD_GOLDEN` set, it also writes the files.
#[test]
fn golden_runs_cover_the_rules() {
    let setup = |difficulty, seed, section| Setup { difficulty, seed, section, ..Setup::default() };
    let runs: [(_, &[_], _, _); 5] = [
        ("vocabulary", &["vocabulary.toml"], setup(Difficulty::Hard, 1, None), 1_800),
        ("dive", &["waves.toml", "boss.toml"], setup(Difficulty::Normal, u64::MAX, None), 6_000),
        ("practice", &["boss.toml"], setup(Difficulty::Easy, 3, Some(2)), 6_000),
        ("bulletml", &["pattern.xml"], setup(Difficulty::Lunatic, 4, None), 900),
        ("crowd", &["crowd.toml"], setup(Difficulty::Normal, 5, None), 200),
    ];
    let (mut events, mut hashes) = (Vec::new(), String::new());
    for (name, levels, setup, most_ticks) in runs {
        let load = if name == "vocabulary" { level_with_small_waves } else { level };
        let levels: Vec<_> = levels.iter().copied().map(load).collect();
        let file = record(&levels, setup, most_ticks, |game| {
            events.extend(game.events().iter().map(|event| event.kind))
        });
        let verdict = Replay::from_bytes(&file).unwrap().verify();
        assert_eq!(verdict.first_bad_tick, None, "{name}: {}", verdict.cause);
        hashes += &format!("{name} = \"{:016x}\"\n", verdict.hash);
        save_if_asked(&format!("{name}.replay"), &file);
    }
    save_if_asked("hashes.toml", hashes.as_bytes());

    use EventKind::*;
    let wanted = [Bomb, ShipLost, GameOver, Continued, PowerUp, ExtraLife, Line, BossDefeated, LevelCleared];
    for kind in wanted.into_iter().chain(Item::ALL.map(Collected)) {
        assert!(events.contains(&kind), "no golden run has {kind:?}");
    }
    assert!(events.contains(&PhaseEnded { how: PhaseEnd::TimedOut, bonus: 0 }));
}

fn save_if_asked(name: &str, bytes: &[u8]) {
    if std::env::var_os("SEAGLOW_RECORD_GOLDEN").is_some() {
        std::fs::write(Path::new(FOLDER).join(name), bytes).unwrap();
    }
}
