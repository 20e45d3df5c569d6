//! Currents and drag.

use super::harness::{
    Folder, Point, assert_same_places, check_positions, check_retired, check_told, emitter, sim,
};

const CURRENTS: &str = "[current.whirl]; x = 30; y = -20; radius = 300; pull = 0.05; swirl = 0.1; \
                        [current.tide]; flow = [0.02, '-0.01 * (time < 1000)']; [current.unlisted]; pull = 9";

/// Where a bullet from the origin comes to in the first two of those, by the manual's rule.
fn carried(mut velocity: Point, drag: f64, moves: u32) -> Point {
    let mut place = [0.0f64; 2];
    for _ in 0..moves {
        let [x, y] = [30.0 - place[0], -20.0 - place[1]];
        let per_unit = (1.0 - x.hypot(y) / 300.0).max(0.0) / x.hypot(y);
        let push = [(0.05 * x + 0.1 * y) * per_unit + 0.02, (0.05 * y - 0.1 * x) * per_unit - 0.01];
        velocity = [0, 1].map(|axis| (velocity[axis] + push[axis]) * (1.0 - drag));
        place = [0, 1].map(|axis| place[axis] + velocity[axis]);
    }
    place
}

#[test]
fn currents_and_drag_change_the_velocity_whatever_else_the_bullet_has() {
    for other in ["", "bounces = 1", "steps = [{ at = 900, speed = 1 }]"] {
        let level = emitter(&format!("currents = ['whirl', 'tide']; drag = 0.03; {other}; {CURRENTS}"));
        check_positions(&level, 61, &[carried([0.0, 2.0], 0.03, 60)]);
    }
}

#[test]
fn swirl_is_clockwise_and_nothing_pulls_at_the_centre_or_past_the_radius() {
    let keys = "speed = 0; count = 3; dy = 'choose(i, -50, 0, 101)'; currents = ['c']; [current.c]; swirl = 2; radius = 100";
    check_positions(&emitter(keys), 2, &[[1.0, -50.0], [0.0, 0.0], [0.0, 101.0]]);
}

#[test]
fn drag_needs_no_current_and_range_counts_the_way_flown() {
    check_positions(&emitter("speed = 16; drag = 0.5"), 4, &[[0.0, 14.0]]);
    check_retired(&emitter("speed = 16; drag = 0.5; range = 15"), 5);
}

#[test]
fn a_step_sets_both_keys() {
    let steps = "steps = [{ at = 1, currents = ['c'] }, { at = 3, currents = [], drag = 0.5 }]";
    check_positions(&emitter(&format!("speed = 0; {steps}; [current.c]; flow = [1, 0]")), 5, &[[4.0, 0.0]]);
}

#[test]
fn a_units_current_is_centred_on_it_and_ends_with_it() {
    let level = "spawn = [{ emitter = 'dust' }, { emitter = 'send', x = 100, at = 4 }]; \
        [emitter.dust]; speed = 0; drag = 0.5; currents = ['mouth']; \
        [emitter.send]; unit = 'eel'; speed = 0; life = 1; [unit.eel]; currents = ['mouth']; \
        [current.mouth]; x = -100; y = 50; pull = 2";
    check_positions(level, 5, &[[0.0, 0.0]]);
    // It pulls once, and drag halves what is left in each tick.
    check_positions(level, 40, &[[0.0, 2.0]]);
}

#[test]
fn a_crowd_is_carried_the_same_on_any_number_of_threads() {
    let folder = Folder::of(&emitter(&format!(
        "count = 30000; speed = 'rand(0, 2)'; currents = ['whirl']; {CURRENTS}"
    )));
    let [one, three] = [1, 3].map(|threads| folder.sim(&format!("--at 30 --threads {threads}")));
    assert_eq!(one, three);
}

#[test]
fn safespots_gives_each_spot_the_current_that_follows_a_ship_there() {
    let level = |pull: i32| {
        let keys = "every = 2; count = 60; spread = 0; dx = 'i * 2 - 60'; dy = -70; bullet = 'mote'; drag = 0.1; \
                    currents = ['fall', 'wake']; [current.fall]; flow = [0, 0.2]";
        let wake = format!("[current.wake]; x = 'player_x'; y = 'player_y'; radius = 30; pull = {pull}");
        Folder::of(&format!("field = [96, 96]; {}", emitter(&format!("{keys}; {wake}"))))
    };
    let [parted, whole] = [-2, 0].map(|pull| level(pull).run("safespots level.toml --ticks 120").stdout);
    assert!(parted.starts_with("100.0%") && whole.starts_with("0.0%"), "{parted}{whole}");
}

#[test]
fn a_wake_follows_the_ship() {
    let level = emitter("speed = 0; currents = ['c']; [current.c]; x = 'player_x'; y = 'player_y'; pull = 5");
    assert_same_places(&sim(&level, "--at 2 --player 30,40").positions, &[[3.0, 4.0]]);
}

#[test]
fn mistakes_are_told() {
    let told = |keys: &str, status, words| check_told(&Folder::of(&emitter(keys)), status, words);
    told("currents = ['wak']; [current.wake]; pull = 1", 1, "`wake`");
    told("drag = 1.5", 1, "past the limit of 1");
    told("[current.wake]; pull = 1", 0, "acts on no bullet");
    told("currents = ['wake']; [current.wake]; x = 1", 0, "does nothing without");
    told(&(0..33).map(|n| format!("[current.c{n}]; ")).collect::<String>(), 1, "limited to 32 currents");
    told(
        "unit = 'u'; count = 257; [unit.u]; currents = ['c']; [current.c]; pull = 1",
        1,
        "256 currents that act at once",
    );
}
