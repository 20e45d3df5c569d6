//! The inputs in `tests/faults/`. Each text file there says in its first line what is right for it.

use std::path::Path;

use seaglow::{Difficulty, Game, Input, Item, Level};
use serde_json::Value;

use crate::levels::harness::{Folder, Outcome, seaglow};

const FAULTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults");

#[track_caller]
fn run(arguments: &str, status: i32, words: &[&str]) -> Outcome {
    let outcome = seaglow(Path::new(FAULTS), arguments);
    assert!(
        outcome.status == Some(status) && words.iter().all(|words| outcome.stderr.contains(words)),
        "{outcome:?}"
    );
    outcome
}

#[track_caller]
fn json(outcome: Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"))
}

#[test]
fn check_finds_a_late_error_in_a_crowd() {
    let thinned = |file: &str| {
        std::fs::read_to_string(Path::new(FAULTS).join(file)).unwrap().replace("life = 300", "life = 9")
    };
    let folder = Folder::empty()
        .with("endless.toml", thinned("endless-crowd.toml"))
        .with("late/game.toml", thinned("late-in-a-crowd/game.toml"))
        .with("late/stage.toml", thinned("late-in-a-crowd/stage.toml"));
    folder.run("check endless.toml").assert_refused("endless.toml:7:9", "in tick 3602");
    assert_eq!(folder.run("pack late").status, Some(1));
    assert!(!folder.path().join("game.zip").exists());
}

#[test]
fn check_refuses_what_stops_in_play() {
    run("check grazed.toml", 1, &["`speed` comes to inf"]);
    run("check quick-death.toml", 1, &["`speed` comes to inf"]);
    run("check negative-hitbox.toml", 1, &["`hitbox` comes to -5"]);
    run("check no-break-space.toml", 1, &["no-break space (U+00A0)"]);
    run("check daily-with-no-boss", 1, &["game.toml:6:9", "no stage has one"]);
    run("check shift-jis-names.zip", 1, &["not UTF-8"]);
}

#[test]
fn a_level_with_a_negative_hitbox_still_plays_as_it_did() {
    assert_eq!(json(run("sim negative-hitbox.toml", 0, &[]))["fired"], 1);
}

#[test]
fn check_warns_of_lost_names_and_accepts_a_unit_that_is_not_in_use() {
    let told = run("check lost-names.toml", 0, &["reads `wyas`", "`vars` of `b` hides the `ways`"]).stderr;
    assert_eq!(told.matches("warning:").count(), 2);
    assert_eq!(run("check unused-unit.toml", 0, &[]).stderr, "");
}

#[test]
fn ordinary_media_loads() {
    for name in ["adpcm", "cover-art", "no-header", "photo"] {
        assert_eq!(run(&format!("check media/{name}.toml"), 0, &[]).stderr, "");
    }
}

#[test]
fn a_field_that_is_full_of_pearls_has_room_for_a_life() {
    let mut game =
        Game::new(&Level::load(Path::new(FAULTS).join("full-of-items.toml")).unwrap(), Difficulty::Normal, 0);
    let count = |game: &Game, item| game.scene().pickups().filter(|pickup| pickup.item == item).count();
    while count(&game, Item::Pearl) < 2_000 {
        game.step(Input::new(0, 0, if game.tick() == 0 { Input::BOMB } else { 0 })).unwrap();
        assert!(game.tick() < 200);
    }
    (0..5).for_each(|_| game.step(Input::default()).unwrap());
    assert_eq!(count(&game, Item::Life), 1);
}

#[test]
fn the_ship_stands_inside_a_short_field_and_the_pilot_aims_sideways() {
    assert!(json(run("sim short-field.toml --at 400", 0, &[]))["first_hit"].is_u64());
    run("solve sideways", 0, &[]);
}

#[test]
fn each_of_two_phases_of_one_name_can_be_chosen() {
    let folder = Folder::empty();
    let arguments = ["sim", &format!("{FAULTS}/twin-phases"), "--stdin", "--phase", "opening (2)"];
    assert_eq!(folder.run_args(&arguments).status, Some(0));
    let level = Level::load(Path::new(FAULTS).join("twin-phases/stage.toml")).unwrap();
    assert!(level.phases().eq(["Opening", "Opening (2)"]));
}

#[test]
fn a_daily_runs_waves_do_not_run_into_each_other() {
    let report = json(run("solve daily-timing --daily 2026-12-25 --json", 0, &[]));
    let sections = report["stages"][0]["sections"].as_array().unwrap();
    assert_eq!(sections.iter().map(|section| section["most_bullets"].as_u64().unwrap()).max(), Some(18));
}

#[test]
fn a_replay_is_as_shipped_only_with_this_builds_levels_ship_and_rules() {
    let easier = json(run("replay easier-rules.replay --verify --json", 0, &[]));
    assert_eq!((&easier["ok"], &easier["as_shipped"]), (&true.into(), &false.into()));
    assert!(run("replay easier-rules.replay --verify", 0, &[]).stdout.contains("NOT as shipped"));

    let folder = Folder::of("emitter.a = { angle = 0 }; spawn = [{ emitter = 'a' }]");
    let verified = |run: &str| {
        assert_eq!(folder.run(&format!("solve {run} -o run.replay")).status, Some(0));
        json(folder.run("replay run.replay --verify --json"))
    };
    let [own, again, other_ship, other_level] = [
        "twilight --ticks 9",
        "twilight --ticks 5 --seed 3",
        "twilight --ticks 9 --ship manta",
        "level.toml",
    ]
    .map(verified);
    assert_eq!(
        [&own, &other_ship, &other_level].map(|report| report["as_shipped"] == true),
        [true, true, false]
    );
    assert_eq!(
        [&again, &other_ship].map(|report| report["fingerprint"] == own["fingerprint"]),
        [true, false]
    );
    assert_eq!((&own["mode"], &own["by_pilot"]), (&"level".into(), &true.into()));
    let powered = ["twilight", "hadal"].map(|stage| verified(&format!("{stage} --ticks 9 --power 100")));
    assert_eq!(powered.map(|report| report["as_shipped"] == true), [false, true]);
}

#[test]
fn a_picture_is_never_written_over_a_file_that_seaglow_did_not_make() {
    let art = crate::levels::harness::png(1, &[255]);
    let folder = Folder::of("emitter.a = {}; spawn = [{ emitter = 'a' }]")
        .with("art.png", &art)
        .with("other.toml", "name = 'A'");
    for command in [
        "safespots level.toml -o art.png",
        "safespots level.toml -o other.toml",
        "render level.toml -o art.png",
    ] {
        assert!(
            folder.run(command).stderr.contains("it exists and is not a picture that Seaglow has made"),
            "{command}"
        );
    }
    assert_eq!(std::fs::read(folder.path().join("art.png")).unwrap(), art);
    assert_eq!([(); 2].map(|()| folder.run("safespots level.toml -o map.png").status), [Some(0); 2]);
}

#[test]
fn a_boss_rush_has_every_boss() {
    let spawns = String::from_iter((0..20).map(|index| format!("{{ boss = 'b', at = {index} }},")));
    let folder = Folder::of(&format!("boss.b.phase = [{{ name = 'A', timeout = 1 }}]; spawn = [{spawns}]"))
        .with("game.toml", "title = 'Many'\nstages = ['level.toml']");
    let report = json(folder.run("solve . --boss-rush --json"));
    let sections =
        report["stages"].as_array().unwrap().iter().flat_map(|stage| stage["sections"].as_array().unwrap());
    assert_eq!(sections.filter(|section| section["name"].as_str().unwrap().starts_with('A')).count(), 20);
}
