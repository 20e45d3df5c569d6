//! What `sim` and `check` print, and their flags.

use super::harness::{Folder, assert_same_places, emitter, sim};

#[test]
fn sim_prints_one_line_of_json_after_tick_600() {
    let outcome = Folder::of(&emitter("count = 3; speed = 0")).run("sim level.toml");
    let (fields, hash) = outcome.stdout.split_once(r#""hash":""#).unwrap();
    assert_eq!(fields, r#"{"tick":600,"bullets":3,"fired":3,"first_hit":null,"#);
    let hash = hash.strip_suffix("\"}\n").unwrap();
    assert!(hash.len() == 16 && hash.chars().all(|digit| matches!(digit, '0'..='9' | 'a'..='f')), "{hash}");
    assert_eq!(outcome.stderr, "");
}

#[test]
fn the_run_goes_on_past_the_end_of_the_level_to_the_last_tick_asked_for() {
    let states = Folder::of(&emitter("life = 5")).run("sim level.toml --at 900,0,3").states();
    let counts: Vec<_> = states.iter().map(|state| (state.tick, state.bullets, state.fired)).collect();
    assert_eq!(counts, [(0, 0, 0), (3, 1, 1), (900, 0, 1)]);
}

#[test]
fn the_player_is_a_ghost_with_a_hitbox_of_two() {
    let level = emitter("angle = 270; speed = 1; hitbox = 3; every = 50; volleys = 2");
    for flags in ["--player -100,0", "--player=-100,0"] {
        let state = sim(&level, &format!("--at 200 {flags}"));
        assert_eq!((state.first_hit, state.bullets), (Some(1 + 100 - 3 - 2), 2));
    }
    assert_eq!(sim(&level, "--player -100,5").first_hit, Some(101));
    assert_eq!(sim(&level, "--player -100,5.01").first_hit, None);
}

#[test]
fn no_cull_keeps_bullets_out_to_16000_units_but_not_past_their_range() {
    let level = emitter("count = 2; speed = 1000; range = 'if(i, 1e6, 5000)'");
    assert_same_places(&sim(&level, "--no-cull --at 17").positions, &[[0.0, -16_000.0]]);
    assert_eq!(sim(&level, "--no-cull --at 18").bullets, 0);
}

#[test]
fn the_seed_is_zero_unless_it_is_given() {
    let hash = |flags| sim(&emitter("angle = 'rand(0, 360)'; speed = 0.1"), flags).hash;
    assert_eq!(hash(""), hash("--seed 0"));
    assert_ne!(hash(""), hash("--seed 1"));
    assert_eq!(hash("--seed -1"), hash("--seed=-1"));
    assert_eq!(hash("--seed 1 --rand 0.5"), hash("--seed 2 --rand 0.5"));
}

#[test]
fn bad_usage_is_status_two() {
    let folder = Folder::of("");
    let flags = [
        "--rand 1",
        "--rand -0.1",
        "--rank nan",
        "--at -1",
        "--at x",
        "--player 1",
        "--threads 0",
        "--difficulty x",
    ];
    for flag in flags {
        let outcome = folder.run(&format!("sim level.toml {flag}"));
        assert_eq!((outcome.status, &*outcome.stdout), (Some(2), ""), "{flag}");
    }
    assert_eq!(folder.run("check").status, Some(2));
}

#[test]
fn check_goes_through_all_of_its_files() {
    let outcome = Folder::of("").with("bad.toml", "nmae = 1").run("check bad.toml level.toml");
    outcome.assert_refused("bad.toml:1:1", "did you mean `name`?");
    assert_eq!(outcome.stdout, "level.toml: ok\n");
}
