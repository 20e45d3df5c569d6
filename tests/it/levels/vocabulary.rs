//! Warnings, lasers, forces, edges, followers, easing and sounds.

use seaglow::{EventKind, Input, Sound};

use super::harness::{
    Point, after, check_first_hit, check_positions, check_retired, emitter, game, play, polar, sim, spawned,
};

/// Where the one bullet of an emitter at the origin is after so many moves.
#[track_caller]
fn check(keys: &str, moves: u32, expected: Point) {
    check_positions(&emitter(keys), moves + 1, &[expected]);
}

/// A unit that carries the emitter 10 units to the right in every tick, from the origin.
fn on_a_swimmer(mount: &str, keys: &str) -> String {
    format!(
        "spawn = [{{ unit = 'u' }}]; [unit.u]; path = [{{ angle = 90, speed = 10 }}]; \
         emitters = [{{ emitter = 'main', {mount} }}]; [emitter.main]; {keys}"
    )
}

#[test]
fn a_warning_waits_harmlessly_and_its_time_does_not_count() {
    check("warn = 10", 10, [0.0, 0.0]);
    check("warn = 10; steps = [{ at = 1, speed = 5 }]", 12, [0.0, 7.0]);
    check_first_hit(&spawned("y = 240", "warn = 10"), Some(12));
    check_retired(&emitter("warn = 10; life = 3"), 14);
    check_retired(&emitter("warn = 10; range = 6"), 14);
}

#[test]
fn a_straight_laser_hits_along_its_length_after_its_warning() {
    // The middle half of 12 is a radius of 3, and the ship's is 2.
    check_first_hit(&emitter("laser = 235"), Some(1 + 45 + 1));
    check_first_hit(&emitter("laser = 234.9"), None);
    check_first_hit(&spawned("x = 12", "laser = 600; warn = 0; width = 40"), Some(2));
    check_first_hit(&spawned("x = 12.1", "laser = 600; warn = 0; width = 40"), None);
    check_first_hit(&spawned("x = 30", "laser = 600; warn = 0; hitbox = 28"), Some(2));
    check_retired(&emitter("laser = 100"), 1 + 45 + 60);
}

#[test]
fn a_sweeping_laser_cannot_jump_over_the_ship() {
    // It is at 165 after its third move and at 190 after its fourth.
    check_first_hit(
        &emitter("laser = 600; warn = 0; angle = 90; steps = [{ at = 0, turn = 250, over = 10 }]"),
        Some(5),
    );
    check_first_hit(&emitter("laser = 600; warn = 0; angle = 90; orbit = 25"), Some(5));
}

#[test]
fn a_straight_laser_ends_with_its_emitter_unless_it_flies_free() {
    check_retired(&spawned("until = 20", "laser = 100"), 21);
    check_first_hit(&spawned("until = 1", "laser = 100; follow = false; warn = 0; speed = 5"), Some(1 + 27));
}

#[test]
fn a_curved_laser_hits_with_its_trail() {
    // The head passes (0, 200) in tick 11, and the ship comes up to it 8 ticks later.
    let hits = |trail: u32| {
        let mut game =
            game(&spawned("x = -100, y = 200", &format!("trail = {trail}; angle = 90; speed = 10")));
        play(&mut game, Input::default(), 12);
        play(&mut game, Input::new(0, -Input::FULL, 0), 40)
            .iter()
            .any(|(_, kind)| *kind == EventKind::ShipHit)
    };
    assert_eq!([5, 12].map(hits), [false, true]);
    check_first_hit(&emitter("trail = 20; speed = 5"), Some(1 + 47));
}

#[test]
fn gravity_is_added_before_each_move() {
    check("angle = 90; gravity = 0.5", 4, [8.0, 0.5 + 1.0 + 1.5 + 2.0]);
    check("angle = 0; gravity = 1", 5, [0.0, -1.0 + 0.0 + 1.0 + 2.0 + 3.0]);
    check("speed = 0; gravity = 1; gravity_angle = 270", 3, [-6.0, 0.0]);
}

#[test]
fn a_step_starts_and_stops_gravity() {
    check(
        "speed = 0; steps = [{ at = 2, gravity = 1 }, { at = 4, gravity = 0 }]",
        6,
        [0.0, 1.0 + 2.0 + 2.0 + 2.0],
    );
}

#[test]
fn homing_turns_towards_the_ship_at_a_bounded_rate() {
    check("angle = 90; homing = 10", 3, after(&[(100.0, 2.0), (110.0, 2.0), (120.0, 2.0)]));
    check("angle = 185; homing = 10", 3, [0.0, 6.0]);
    check("angle = 270; homing = 10; steps = [{ at = 1, homing = 0 }]", 3, polar(260.0, 6.0));
}

#[test]
fn a_bullet_bounces_as_often_as_it_may() {
    // It has flown 9 × 30 = 270, and then 750, of which 240 lead to the first wall and 480 to the second.
    check("angle = 90; speed = 30; bounces = 1", 10, [240.0 - 60.0, 0.0]);
    check("angle = 90; speed = 30; bounces = 2", 26, [-240.0 + 60.0, 0.0]);
    check_retired(&emitter("angle = 90; speed = 30; bounces = 1"), 1 + 26);
    let [x, y] = polar(30.0, 400.0);
    check("angle = 30; speed = 20; bounces = 1", 20, [x, -640.0 - y]);
}

#[test]
fn only_the_chosen_edges_act() {
    check_retired(&emitter("speed = 30; bounces = 1"), 1 + 12);
    check("speed = 30; bounces = 1; edges = ['bottom']", 12, [0.0, 640.0 - 360.0]);
}

#[test]
fn a_wrapping_bullet_comes_back_opposite_and_does_not_sweep_the_field() {
    check("angle = 90; speed = 30; wraps = 1", 10, [300.0 - 480.0, 0.0]);
    check_first_hit(&spawned("x = 200, y = 240", "angle = 90; speed = 10; wraps = 1"), Some(1 + 28));
}

#[test]
fn a_follower_repeats_its_emitters_move_of_the_tick_before() {
    // After tick 6 the unit is at 60, and the bullet has made five moves.
    check_positions(&on_a_swimmer("", "follow = true; speed = 1"), 6, &[[50.0, 5.0]]);
}

#[test]
fn a_follower_is_let_go_by_a_step_or_by_its_emitters_end() {
    check_positions(
        &on_a_swimmer("", "follow = true; speed = 1; steps = [{ at = 2, release = true }]"),
        9,
        &[[20.0, 8.0]],
    );
    check_positions(&on_a_swimmer("until = 3", "follow = true; speed = 1"), 9, &[[20.0, 8.0]]);
}

#[test]
fn an_orbit_swings_the_place_and_the_direction_round() {
    let circling = "angle = 0; radius = 50; speed = 0; orbit = 3";
    check(circling, 40, polar(120.0, 50.0));
    check(&format!("{circling}; steps = [{{ at = 10, orbit = -1 }}]"), 40, [0.0, -50.0]);
    check(&format!("{circling}; steps = [{{ at = 30, release = true, speed = 2 }}]"), 40, [70.0, 0.0]);
    let [x, y] = polar(15.0, 50.0);
    check_positions(&on_a_swimmer("", circling), 6, &[[50.0 + x, y]]);
}

#[test]
fn easing_shapes_a_change() {
    // From 0 to 64 in four moves: t², 2t - t², and 3t² - 2t³.
    for (ease, speeds) in
        [("in", [4.0, 16.0, 36.0]), ("out", [28.0, 48.0, 60.0]), ("in_out", [10.0, 32.0, 54.0])]
    {
        let keys = format!("speed = 0; steps = [{{ at = 0, speed = 64, over = 4, ease = '{ease}' }}]");
        check(&keys, 1, [0.0, speeds[0]]);
        check(&keys, 4, [0.0, speeds.iter().sum::<f64>() + 64.0]);
    }
}

#[test]
fn a_volley_makes_its_emitters_sound_once() {
    let sounds = |keys| {
        let events = play(&mut game(&emitter(keys)), Input::default(), 1);
        events
            .iter()
            .filter_map(|(_, kind)| if let EventKind::Volley(sound) = kind { Some(*sound) } else { None })
            .collect::<Vec<_>>()
    };
    assert_eq!(sounds("count = 9"), [Sound::Pop]);
    assert_eq!(sounds("sound = 'bell'"), [Sound::Bell]);
    for silent in ["sound = 'none'", "when = 0", "carrier = true"] {
        assert_eq!(sounds(silent), []);
    }
}

#[test]
fn a_key_that_does_nothing_changes_no_hash() {
    let hash = |keys: &str| sim(&emitter(&format!("count = 7; range = 90; {keys}")), "--at 30").hash;
    for idle in
        ["gravity = 0", "warn = 0", "bounces = 1", "follow = true", "steps = [{ at = 3, color = 'red' }]"]
    {
        assert_eq!(hash(idle), hash(""), "{idle}");
    }
}
