//! What `check` finds by playing a level to its end, and what it warns of.

use super::harness::{Folder, emitter, spawned};
use super::reuse::png;

/// An emitter `bad`, whose volley number 30 divides by zero.
const BAD: &str = "[emitter.bad]; speed = '1 + 1 / (30 - n)'; every = 30";

#[track_caller]
fn check_finds(level: &str, words: &str) {
    let outcome = Folder::of(level).run("check level.toml --difficulty normal");
    assert!(outcome.status == Some(1) && outcome.stderr.contains(words), "{outcome:?}");
}

#[track_caller]
fn warnings_in(folder: Folder) -> String {
    let outcome = folder.run("check level.toml --difficulty normal");
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    outcome.stderr
}

/// `place` is `line:column`. An emitter's keys begin on line 3.
#[track_caller]
fn check_warning(level: &str, place: &str, words: &str) {
    let told = warnings_in(Folder::of(level));
    assert!(
        [&format!("level.toml:{place}\n"), "warning: ", words].iter().all(|part| told.contains(part)),
        "{told}"
    );
}

#[track_caller]
fn check_silent(level: &str) {
    assert_eq!(warnings_in(Folder::of(level)), "");
}

#[test]
fn an_error_is_found_however_late_it_comes() {
    let boss = |phases| format!("boss.b.phase = [{{ name = 'A', timeout = 600 }}, {phases}]");
    let late_in_a_phase = boss("{ name = 'B', emitters = ['bad'] }");
    let tick = 90 + 2 * 75 + 600 + 1 + 30 * 30;
    check_finds(
        &format!("spawn = [{{ boss = 'b' }}]; {late_in_a_phase}; {BAD}"),
        &format!("in tick {tick}, `speed`"),
    );
    let after_a_midboss = "spawn = [{ boss = 'b' }, { emitter = 'bad', at = 60 }, { boss = 'b', at = 2000 }]";
    check_finds(&format!("{after_a_midboss}; {}; {BAD}", boss("")), "`speed` comes to inf");
    check_finds(&format!("spawn = [{{ emitter = 'bad', at = '1500s' }}]; {BAD}"), "in tick 90901");
    check_finds(&emitter("repeat = '60s'; repeats = 30; speed = '1 / (29 - loop)'"), "in tick 104401");
    check_finds(&emitter("repeat = '60s'; speed = '1 / (15 - loop)'"), "in tick 54001");
    let after_a_guard =
        "spawn = [{ unit = 'guard', wait = true }, { emitter = 'bad', at = 1 }]; unit.guard = {}";
    check_finds(&format!("{after_a_guard}; {BAD}"), "`speed` comes to inf");
}

#[test]
fn what_there_was_no_time_for_is_named() {
    let level = "spawn = [{ boss = 'b' }]; boss.b.phase = [{ name = 'A' }, { name = 'B' }]";
    let outcome = Folder::of(level).run("check level.toml --seconds 0 --difficulty hard");
    assert!(outcome.stderr.contains("Left unplayed:\n  on hard: `level`, `A`, `B`"), "{outcome:?}");
    assert_eq!((outcome.status, &*outcome.stdout), (Some(1), ""));
    assert_eq!(Folder::of("").run("check level.toml --seconds 600.5").stdout, "level.toml: ok\n");
    assert_eq!(Folder::of("").run("check level.toml --seconds=-1").status, Some(2));
}

#[test]
fn a_phase_too_long_to_finish_does_not_hide_the_next() {
    let phases = "boss.b.phase = [{ name = 'A', timeout = 1e9 }, { name = 'B', emitters = ['a'] }]";
    let outcome = Folder::of(&format!("spawn = [{{ boss = 'b' }}]; {phases}; [emitter.a]; dx = '1 / n'"))
        .run("check level.toml");
    outcome.assert_refused("level.toml:4:6", "`dx` comes to inf");
}

#[test]
fn only_the_difficulties_that_can_differ_are_played() {
    let played = |count: &str| {
        let told =
            Folder::of(&emitter(&format!("count = '{count}'"))).run("check level.toml --seconds 0").stderr;
        Vec::from_iter(
            ["easy", "normal", "hard", "lunatic"]
                .into_iter()
                .filter(|name| told.contains(&format!("on {name}"))),
        )
    };
    assert_eq!(played("3"), ["normal"]);
    assert_eq!(played("diff(1, 1, 1, 2)"), ["normal", "lunatic"]);
    assert_eq!(played("1 + rank").len(), 4);
}

#[test]
fn an_error_that_needs_a_near_ship_or_a_wounded_boss_is_found() {
    check_finds(
        &emitter(
            "every = 20; volleys = 9; angle = 0; steps = [{ when = 'distance < 20', speed = '1 / (n - n)' }]",
        ),
        "roams",
    );
    let wounded = "boss.b.phase = [{ name = 'A', health = 900, emitters = [{ emitter = 'bad', when = 'health < 0.1' }] }]";
    check_finds(&format!("spawn = [{{ boss = 'b' }}]; {wounded}; {BAD}"), "`speed` comes to inf");
}

#[test]
fn what_never_ran_is_named() {
    check_warning(
        &emitter("steps = [{ when = 'y > 9000', speed = 1 }]"),
        "3:10",
        "this step of `main` never ran",
    );
    check_warning(&emitter("[emitter.spare]"), "3:1", "the emitter `spare` never ran");
    check_silent(&emitter("every = 9; volleys = 9; steps = [{ on = 'graze', speed = 1 }]"));
}

#[test]
fn a_key_that_does_nothing_is_pointed_out() {
    for key in [
        "width = 30",
        "edges = ['left']",
        "gravity_angle = 90",
        "repeats = 3",
        "spread = 90",
        "pick = 'n'",
        "every = 5; volleys = 1",
        "bounces = 1; edges = []",
        "follow = false; orbit = 1; life = 9",
        "hitbox = 3; carrier = true",
    ] {
        let (name, _) = key.split_once(' ').unwrap();
        check_warning(&emitter(key), &format!("3:{}", name.len() + 4), &format!("`{name}` does nothing"));
    }
    for key in ["over = 9", "ease = 'in'", "orbit = 1", "release = true"] {
        let (name, _) = key.split_once(' ').unwrap();
        let level = emitter(&format!("[[emitter.main.steps]]; at = 1; {key}"));
        check_warning(&level, &format!("5:{}", name.len() + 4), &format!("`{name}` does nothing"));
    }
    check_warning(&spawned("at = 9, until = 5", ""), "1:22", "`until` is after its `at`");
    check_silent(&emitter("gravity_angle = 0; steps = [{ at = 1, gravity = 1 }]"));
}

#[test]
fn an_inherited_key_is_idle_only_if_no_heir_uses_it() {
    let family = |heir| {
        format!(
            "spawn = [{{ emitter = 'base' }}, {{ emitter = 'heir' }}]; [emitter.base]; width = 30; [emitter.heir]; extends = 'base'; {heir}"
        )
    };
    check_silent(&family("trail = 5"));
    check_warning(&family("count = 2"), "3:9", "`width` does nothing");
}

#[test]
fn steps_and_volleys_that_never_come_are_pointed_out() {
    check_warning(&emitter("life = 30; steps = [{ at = 30, speed = 1 }]"), "4:17", "never runs");
    check_silent(&emitter("life = 30; steps = [{ at = 29, speed = 1 }]"));
    check_warning(
        &emitter("steps = [{ at = 9, speed = 1 }, { at = 8, vanish = true }]"),
        "3:17",
        "never runs",
    );
    let parent = |vanishes, child| {
        emitter(&format!(
            "steps = [{{ at = 30, emit = 'child' }}, {{ at = {vanishes}, vanish = true }}]; [emitter.child]; {child}"
        ))
    };
    for (vanishes, child) in
        [(53, "volleys = 5; every = 6"), (30, "every = 6"), (30, "delay = 1"), (30, "laser = 9")]
    {
        check_warning(&parent(vanishes, child), "3:17", "cuts off the later volleys of `child`");
    }
    for (vanishes, child) in [(54, "volleys = 5; every = 6"), (40, "every = 6"), (30, "count = 8")] {
        check_silent(&parent(vanishes, child));
    }
}

#[test]
fn other_warnings() {
    check_warning("", "1:1", "no `[[spawn]]`");
    check_warning(&spawned("y = -400", ""), "2:1", "beyond their margin");
    check_warning(&emitter("scale = '1 + i'"), "3:9", "evaluated once");
    check_warning(&emitter("hitbox = 30"), "3:10", "outside the bullet's picture");
    let after_the_end = "spawn = [{ boss = 'b' }, { emitter = 'a', at = 600 }]; emitter.a = {}; boss.b.phase = [{ name = 'A' }]";
    check_warning(after_the_end, "1:26", "never starts");
    // No font has a letter that Unicode has ruled out.
    check_warning(&format!("name = 'A\u{fdd0}'; {}", emitter("")), "1:8", "U+FDD0");
}

#[test]
fn a_sprite_that_is_ignored_or_looks_like_a_grid_is_pointed_out() {
    let told = |name: &str, keys: &str| {
        let level = emitter(&format!("[sprite.{name}]; file = 'a.png'; {keys}"));
        warnings_in(Folder::of(&level).with("a.png", png(64, 64, ::png::ColorType::Rgb)))
    };
    assert!(told("ship", "").contains("a ship has a file of its own"));
    assert!(told("spare", "").contains("nothing uses the sprite `spare`"));
    assert!(told("ball", "frames = 4").contains("`grid = [2, 2]`"));
    assert_eq!([told("ball", "grid = [2, 2]"), told("ball", "grid = [4, 1]")], ["", ""]);
}
