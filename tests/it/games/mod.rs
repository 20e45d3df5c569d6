//! Whole games, their ships, rules and packs, through the binary.

mod folders;
mod looks;
mod packs;
mod remixes;
mod rules;
mod ships;
mod sideways;
pub mod stages;
mod stdin;

use serde_json::Value;

use crate::levels::harness::{Folder, lines};

/// One creature that drops power, in a stage of a second or two.
const STAGE: &str = "unit.fish = { health = 1, drops = { power = 9 } }; emitter.late = { life = 1 }; \
                     spawn = [{ unit = 'fish', y = 200 }, { emitter = 'late', at = 90, y = -300 }]";

/// A folder that holds a game of two stages in `game/`. `keys` are added to its `game.toml`, from line 3.
fn game(keys: &str) -> Folder {
    Folder::empty()
        .with(
            "game/game.toml",
            lines(&format!("title = 'Tiny'; stages = ['one.toml', 'more/two.toml']; {keys}")),
        )
        .with("game/one.toml", lines(STAGE))
        .with("game/more/two.toml", lines(&format!("name = 'Second'; {STAGE}")))
}

/// The state after each of `inputs`, from `sim --stdin` with these further arguments.
#[track_caller]
fn played(folder: &Folder, arguments: &str, inputs: &str) -> Vec<Value> {
    let outcome = folder.run_with_input(&format!("sim --stdin {arguments}"), inputs.as_bytes());
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_fails(folder: &Folder, arguments: &str, words: &str) {
    let outcome = folder.run(arguments);
    assert!(outcome.status == Some(1) && outcome.stderr.contains(words), "expected `{words}` in {outcome:?}");
}
