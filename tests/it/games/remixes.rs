//! The daily run and the boss rush.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{assert_fails, game};
use crate::levels::harness::{Folder, lines};

/// Three waves and a boss of five short phases, which a second file defines and sends in.
fn with_boss() -> Folder {
    let wave = |name: &str, at: u32| format!("{{ name = '{name}', unit = 'fish', at = {at}, y = 100 }}");
    let phases = String::from_iter((1..=5).map(|number| format!("{{ name = 'P{number}', timeout = 5 }},")));
    let stage = format!(
        "include = ['boss.toml']; unit.fish.health = 1; spawn = [{}, {}, {}]",
        wave("A", 0),
        wave("B", 50),
        wave("C", 90)
    );
    let boss = format!(
        "spawn = [{{ boss = 'b', at = 120 }}]; boss.b = {{ dialogue = [{{ who = 'boss', text = 'Hi' }}], phase = [{phases}] }}"
    );
    game("").with("game/one.toml", lines(&stage)).with("game/boss.toml", format!("\u{feff}{}", lines(&boss)))
}

/// The names of the waves and phases, in the order in which they came.
fn sections(folder: &Folder, flags: &str) -> Vec<String> {
    let outcome = folder.run(&format!("solve game --json -o run.replay {flags}"));
    assert_eq!(
        (outcome.status, folder.run("replay run.replay --verify").status),
        (Some(0), Some(0)),
        "{outcome:?}"
    );
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let sections =
        report["stages"].as_array().unwrap().iter().flat_map(|stage| stage["sections"].as_array().unwrap());
    sections
        .map(|section| section["name"].as_str().unwrap().to_owned())
        .filter(|name| name != "one")
        .collect()
}

#[test]
fn the_boss_rush_has_every_phase_in_order_and_no_wave() {
    assert_eq!(sections(&with_boss(), "--boss-rush"), ["P1", "P2", "P3", "P4", "P5"]);
    assert_fails(&game(""), "solve game --boss-rush", "has no boss");
    assert_fails(&game(""), "solve twilight --boss-rush", "for a whole game");
}

#[test]
fn a_day_chooses_its_waves_and_phases_and_always_the_same_ones() {
    let folder = with_boss();
    let days = Vec::from_iter((1..=8).map(|day| sections(&folder, &format!("--daily 2027-01-0{day}"))));
    for day in &days {
        let is_phase = day.iter().map(|name| name.starts_with('P'));
        assert!(
            is_phase.eq([false, false, true, true, true, true]) && BTreeSet::from_iter(day).len() == 6,
            "{day:?}"
        );
    }
    assert!(BTreeSet::from_iter(&days).len() >= 7);
    assert_eq!(sections(&folder, "--daily 2027-01-01"), days[0]);
    assert_eq!(folder.run("solve game --daily 2027-02-30").status, Some(2));
}
