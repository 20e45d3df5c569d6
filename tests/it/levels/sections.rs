//! A run from a wave or phase finds what began earlier still running.

use super::harness::Folder;

/// A sheet of rain, with further keys for the emitter and its spawn, and what comes after it.
fn rain(keys: &str, spawn: &str, later: &str) -> String {
    format!(
        "spawn = [{{ name = 'Rain', emitter = 'rain', y = -320, {spawn} }}, {later}]; emitter.late = {{ delay = 999 }}; \
         boss.b.phase = [{{ name = 'One' }}, {{ name = 'Two', position = [0, -400] }}]; \
         [emitter.rain]; every = 5; count = 60; spread = 0; dx = 'i * 8 - 236'; speed = 4; {keys}"
    )
}

const WAVE: &str = "{ name = 'Second', emitter = 'late', at = 300 }";

#[track_caller]
fn safe_share(level: &str, section: &str) -> f64 {
    let outcome =
        Folder::of(level).run(&format!("safespots level.toml --phase {section} --ticks 200 --json"));
    serde_json::from_str::<serde_json::Value>(&outcome.stdout).expect(&outcome.stderr)["share"]
        .as_f64()
        .unwrap()
}

#[test]
fn an_earlier_emitter_still_fires_unless_it_would_have_ended() {
    assert_eq!(safe_share(&rain("", "until = 1200", WAVE), "Second"), 0.0);
    assert_eq!(safe_share(&rain("", "until = 100", WAVE), "Second"), 1.0);
    assert_eq!(safe_share(&rain("volleys = 20", "", WAVE), "Second"), 1.0);
    assert_eq!(safe_share(&rain("", "", "{ boss = 'b', at = 300 }"), "Two"), 0.0);
    assert_eq!(safe_share(&rain("", "", &format!("{{ boss = 'b', at = 100 }}, {WAVE}")), "Second"), 0.0);
}

#[test]
fn bullets_that_were_fired_before_the_start_are_on_their_way() {
    // The last volley is in tick 256, so it is 176 units down at the start, and 11 of the 40 rows lie behind it.
    assert_eq!(safe_share(&rain("", "until = 260", WAVE), "Second"), 11.0 / 40.0);
}

#[test]
fn an_earlier_unit_is_as_far_along_its_path_as_it_would_be_and_one_that_is_waited_for_is_gone() {
    let level = |waits| {
        format!(
            "spawn = [{{ unit = 'u', x = -200, wait = {waits} }}, {WAVE}]; emitter.late = {{ delay = 999 }}; \
             unit.u.path = [{{ to = [104, 104], over = 290 }}]"
        )
    };
    let spots =
        |waits| Folder::of(&level(waits)).run("safespots level.toml --phase Second --ticks 9 --json").stdout;
    assert!(!spots(false).contains("[104.0,104.0]") && spots(false).contains("[-200.0,8.0]"));
    assert!(spots(true).contains("[104.0,104.0]"));
}

#[test]
fn a_replay_from_a_wave_verifies_with_its_lead_in() {
    let folder = Folder::of(&rain("when = 'i < 20'", "", WAVE));
    assert_eq!(folder.run("solve level.toml --phase Second --ticks 200 -o run.replay").status, Some(0));
    let verdict = folder.run("replay run.replay --verify --json");
    assert!(verdict.status == Some(0) && verdict.stdout.contains("\"ticks\":200"), "{verdict:?}");
}

#[test]
fn an_earlier_phase_counts_for_no_longer_than_it_can_last() {
    let level = "spawn = [{ emitter = 'rain' }, { boss = 'b', at = 100 }]; [emitter.rain]; every = 5; volleys = 240; count = 60; spread = 0; dx = 'i * 8 - 236'; dy = -320; speed = 5; bullet = 'orb'; \
                 [boss.b]; phase = [{ name = 'A', timeout = 300 }, { name = 'B', timeout = 300 }]";
    let outcome = Folder::of(level).run("safespots level.toml --phase B --ticks 300");
    assert!(outcome.stdout.starts_with("0.0%"), "{outcome:?}");
}

#[test]
fn a_wave_does_not_start_inside_a_laser_or_a_creature() {
    for earlier in ["emitter = 'ray', y = -320", "unit = 'u', y = 240"] {
        let level = format!(
            "spawn = [{{ {earlier} }}, {{ name = 'Two', emitter = 'up', at = 300 }}]; \
            [emitter.ray]; laser = 700; life = 2000; width = 100; [emitter.up]; angle = 0; [unit.u]"
        );
        assert_eq!(
            Folder::of(&level).run("solve level.toml --phase Two --ticks 100").status,
            Some(0),
            "{earlier}"
        );
    }
}
