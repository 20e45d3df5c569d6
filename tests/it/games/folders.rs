//! `game.toml`, and the commands that take a game.

use serde_json::Value;

use super::{STAGE, assert_fails, game, played};
use crate::levels::harness::{Folder, lines, seaglow};

#[test]
fn a_new_game_is_sound_and_can_be_won_with_each_ship() {
    let folder = Folder::empty();
    assert_eq!(folder.run("new my-moths --game").status, Some(0));
    let manifest = std::fs::read_to_string(folder.path().join("my-moths/game.toml")).unwrap();
    assert!(manifest.contains("\ntitle = \"My Moths\"\nid = \"my-moths-"), "{manifest}");
    let checked = folder.run("check my-moths --difficulty normal --seconds 600");
    assert_eq!((checked.status, &*checked.stdout, &*checked.stderr), (Some(0), "my-moths: ok\n", ""));
    for ship in ["moth", "hawkmoth"] {
        let solved = folder.run(&format!("solve my-moths --ship {ship} -o run.replay"));
        assert_eq!(solved.status, Some(0), "{solved:?}");
        assert!(folder.run("replay run.replay --verify").stdout.contains("hits 0, cleared"));
    }
    assert_fails(&folder, "new my-moths --game", "already exists");
}

#[test]
fn the_pilot_carries_its_stock_from_stage_to_stage_into_one_replay() {
    let folder = game("");
    let report: Value = serde_json::from_str(&folder.run("solve game --json -o run.replay").stdout).unwrap();
    let stages = report["stages"].as_array().unwrap();
    assert_eq!((&report["cleared"], &stages[1]["name"]), (&true.into(), &"Second".into()));
    assert!(stages[0]["score"].as_u64() < stages[1]["score"].as_u64());
    let verdict: Value =
        serde_json::from_str(&folder.run("replay run.replay --verify --json").stdout).unwrap();
    assert_eq!((&verdict["ticks"], &verdict["score"]), (&report["ticks"], &report["score"]));
}

#[test]
fn a_stage_has_its_games_rules_however_it_is_named() {
    let folder = game("rules = 'rules.toml'").with("game/rules.toml", "player.spare_lives = 7");
    let folder = folder.with("game/loose.toml", lines(STAGE));
    let lives = |arguments| played(&folder, arguments, "\n")[0]["lives"].clone();
    for arguments in
        ["game", "game/game.toml", "game --stage 2", "game --stage more/two", "game/more/two.toml"]
    {
        assert_eq!(lives(arguments), 7, "{arguments}");
    }
    assert_eq!(lives("game/loose.toml"), 2);
    assert_fails(&folder, "sim game --stage onr", "did you mean `one`?");
    assert_fails(&folder, "sim game/loose.toml --stage 1", "is one level");
    assert_fails(&folder, "sim game/more", "a game's folder has a game.toml");
}

#[test]
fn a_level_may_still_be_called_game() {
    let folder = Folder::empty().with("game.toml", lines(STAGE));
    assert_eq!(played(&folder, "game.toml", "\n")[0]["units"][0]["name"], "fish");
}

#[test]
fn a_manifest_as_windows_saves_it_is_the_same_game() {
    let text = "\u{feff}title = 'Été'\r\nstages = ['more\\two.toml']\r\nending = '''\r\nFin.\r\n'''\r\n";
    let saved = game("").with("game/game.toml", text);
    assert_eq!(played(&saved, "game", "\n\n"), played(&game(""), "game --stage 2", "\n\n"));
    assert_eq!(saved.run("check game").stderr, "");
}

#[test]
fn each_mistake_in_a_manifest_is_told_with_its_place() {
    let long_page = format!("ending = '{}'", "a".repeat(401));
    for (keys, place, words) in [
        ("titel = 'x'", "3:1", "did you mean `title`?"),
        ("ships = ['gone.toml']", "3:10", "cannot read `ships/gone.toml`"),
        ("ships = []", "3:9", "from 1 to 8 ships"),
        ("rules = '../rules.toml'", "3:9", "leaves the game's folder"),
        ("font = 'one.toml'", "3:8", "not a TrueType or OpenType font"),
        ("title_screen.background = 'one.toml'", "3:27", "cannot use `one.toml`"),
        ("title_screen.music = 'titel'", "3:22", "did you mean `title`?"),
        ("ending = [{ text = 'x', picture = 'jely' }]", "3:35", "did you mean `jelly`?"),
        (&long_page, "3:10", "limited to 400 letters"),
        ("format = 2", "3:10", "is format 2"),
    ] {
        game(keys).run("check game").assert_refused(&format!("game/game.toml:{place}"), words);
    }
    let stages = |list: &str| {
        game("").with("game/game.toml", format!("title = 'x'\nstages = [{list}]")).run("check game")
    };
    stages("").assert_refused("game/game.toml:2:10", "from 1 to 16 stages");
    stages(&"'one.toml',".repeat(17)).assert_refused("game/game.toml:2:10", "from 1 to 16 stages");
    stages("'gone.toml'").assert_refused("game/game.toml:2:11", "cannot read `gone.toml`");
}

#[test]
fn check_reports_every_stage_and_warns_of_one_that_blocks_the_next() {
    let outcome =
        game("").with("game/one.toml", "oops = 1").with("game/more/two.toml", "\nsnap = 1").run("check game");
    outcome.assert_refused("game/one.toml:1:1", "oops");
    outcome.assert_refused("game/more/two.toml:2:1", "snap");
    let endless =
        game("").with("game/one.toml", lines("emitter.e = { every = 600 }; spawn = [{ emitter = 'e' }]"));
    assert!(endless.run("check game --difficulty easy").stderr.contains("no player reaches the next"));
}

#[test]
fn the_built_in_dive_is_a_game_like_any_other() {
    let from_disk = seaglow(env!("CARGO_MANIFEST_DIR").as_ref(), "sim levels --stage 2").states();
    assert_eq!(from_disk, Folder::empty().run("sim midnight").states());
}

#[test]
fn check_warns_of_what_would_do_nothing() {
    let folder = game("ships = ['a.toml', 'b.toml', 'marlin', 'b.toml']; title_screen.lit_letter = 5");
    let outcome = folder
        .with("game/ships/a.toml", "")
        .with("game/ships/b.toml", "gun = [{ from_power = 101 }]")
        .run("check game");
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    for words in ["no `[[gun]]`", "never fires", "`b` is listed twice", "no letter is lit"] {
        assert!(outcome.stderr.contains(words), "{words}: {outcome:?}");
    }
}

#[test]
fn an_extra_stage_is_checked_packed_and_found_but_is_no_part_of_a_whole_run() {
    let with_extra = |text: &str| game("extra.file = 'secret.toml'").with("game/secret.toml", lines(text));
    with_extra("oops = 1").run("check game").assert_refused("game/secret.toml:1:1", "oops");
    let folder = with_extra("emitter.e.count = 7; spawn = [{ name = 'Hidden', emitter = 'e' }]");
    assert_eq!(folder.run("pack game -o game.zip").status, Some(0));
    for choice in ["--stage secret", "--stage 3", "--phase Hidden"] {
        assert_eq!(folder.run(&format!("sim game.zip {choice} --at 5")).states()[0].bullets, 7);
    }
    let report: serde_json::Value = serde_json::from_str(&folder.run("solve game --json").stdout).unwrap();
    assert_eq!(report["stages"].as_array().unwrap().len(), 2);
}
