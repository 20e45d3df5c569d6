//! A game's `rules.toml`.

use super::{game, played};
use crate::levels::harness::Folder;

fn with_rules(text: &str) -> Folder {
    game("rules = 'rules.toml'").with("game/rules.toml", text)
}

#[test]
fn a_key_replaces_one_rule_and_leaves_the_others() {
    let state = &played(&with_rules("[player]\nbombs = 5.0\nstart = [10, -20]"), "game", "\n")[0];
    assert_eq!((&state["bombs"], &state["lives"]), (&5.into(), &2.into()));
    assert_eq!(state["ship"]["position"], serde_json::json!([10.0, -20.0]));
}

#[test]
fn each_mistake_is_told_with_its_place() {
    for (text, place, words) in [
        ("[player]\nbomb = 1", "2:1", "did you mean `bombs`?"),
        ("player = 3", "1:1", "is a table"),
        ("player.bombs = 1.5", "1:16", "`player.bombs` must be a whole number from 0 to 1000"),
        ("items.drag = nan", "1:14", "must be a number from 0 to 1"),
        ("player.start = [1]", "1:16", "a place, [x, y]"),
        ("scoring.extra_lives = [1, 'x']", "1:27", "must be a whole number"),
        ("limits.bullets = 10_000_001", "1:18", "from 0 to 10000000"),
        ("corrections.dialogue_is_safe = false", "1:1", "unknown key `corrections`"),
    ] {
        with_rules(text).run("check game").assert_refused(&format!("game/rules.toml:{place}"), words);
    }
}
