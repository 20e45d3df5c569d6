//! Steps with `when`, `every`, `on` and `scale`.

use super::harness::{
    Folder, check_firings, check_first_hit, check_positions, check_told, emitter, game, play, sim, ticks_of,
};
use seaglow::{EventKind, Input};

#[test]
fn when_runs_once_before_the_first_move_that_starts_with_it_true() {
    check_positions(&emitter("steps = [{ when = 'y >= 6', speed = 'speed + 1' }]"), 6, &[[0.0, 12.0]]);
    check_positions(
        &emitter("speed = 10; steps = [{ when = 'distance < 60', speed = 0 }]"),
        50,
        &[[0.0, 190.0]],
    );
}

#[test]
fn when_is_not_looked_at_before_its_at_or_during_a_warning() {
    check_positions(&emitter("steps = [{ at = 4, when = '1 / y', speed = 0 }]"), 20, &[[0.0, 8.0]]);
    check_positions(&emitter("warn = 5; steps = [{ when = 1, speed = 'time' }]"), 7, &[[0.0, 6.0]]);
}

#[test]
fn after_puts_a_reaction_off() {
    let steps = "steps = [{ when = 'y >= 6', after = 'y', speed = 0 }, { at = 5, speed = 1 }]";
    check_positions(&emitter(steps), 30, &[[0.0, 14.0]]);
    check_firings(&emitter("steps = [{ when = 'y >= 6', after = 9, emit = 'b' }]; [emitter.b]"), &[1, 14]);
}

#[test]
fn each_bullet_of_a_mixed_crowd_tests_its_own_condition() {
    let level = "spawn = [{ emitter = 'a' }, { emitter = 'b' }]; \
        [emitter.a]; count = 100; spread = 0; speed = 1; dx = 'i'; steps = [{ when = 'y >= i and speed', speed = 0 }]; \
        [emitter.b]; extends = 'a'; dx = '-1 - i'; steps = [{ when = 'y >= 2 * i and heading == 180', speed = 0 }]";
    let expected = (0..100).map(f64::from).flat_map(|i| [[i, i], [-1.0 - i, 2.0 * i]]);
    check_positions(level, 250, &Vec::from_iter(expected));
}

#[test]
fn every_repeats_a_step_as_many_times_as_it_may() {
    check_positions(
        &emitter("speed = 0; steps = [{ at = 1, every = 2, times = 2, speed = 'speed + 1' }]"),
        8,
        &[[0.0, 10.0]],
    );
    check_firings(
        &emitter("speed = 0; steps = [{ at = 5, every = 20, emit = 'b' }]; [emitter.b]"),
        &[1, 7, 27, 47],
    );
    check_firings(
        &emitter("steps = [{ when = 'y > 9', every = 9, times = 2, emit = 'b' }]; [emitter.b]"),
        &[1, 7, 16],
    );
    check_firings(&emitter("steps = [{ at = 0, every = 1, times = 0, emit = 'b' }]; [emitter.b]"), &[1]);
}

#[test]
fn a_repeated_emit_draws_new_random_numbers() {
    let keys = "carrier = true; speed = 0; steps = [{ at = 0, every = 1, emit = 'b' }]; [emitter.b]; speed = 0; dx = 'rand(9, 99)'";
    let places = sim(&emitter(keys), "--at 3").positions;
    assert!(places.len() == 2 && places[0] != places[1]);
}

#[test]
fn on_bounce_and_on_wrap_run_each_time_before_the_next_move() {
    // It is at 300 after 3 moves, at 180 after the bounce, and then flies back at 50.
    let flight = "angle = 90; speed = 100; margin = 200";
    check_positions(
        &emitter(&format!("{flight}; bounces = 9; steps = [{{ on = 'bounce', speed = 50 }}]")),
        5,
        &[[130.0, 0.0]],
    );
    let wraps =
        format!("{flight}; wraps = 3; steps = [{{ on = 'wrap', emit = 'b', times = 2 }}]; [emitter.b]");
    check_firings(&emitter(&wraps), &[1, 5, 10]);
}

#[test]
fn on_graze_runs_once_in_the_tick_after() {
    let level = emitter(
        "dx = 12; speed = 5; steps = [{ on = 'graze', emit = 'b' }]; [emitter.b]; sound = 'bell'; angle = 0",
    );
    let events = play(&mut game(&level), Input::default(), 70);
    let grazed = ticks_of(EventKind::Grazed { bullets: 1 }, &events)[0];
    assert_eq!(ticks_of(EventKind::Volley(seaglow::Sound::Bell), &events), [grazed + 1]);
}

#[test]
fn on_end_fires_from_where_life_or_range_ran_out_and_the_level_waits_for_it() {
    for end in ["life = 5", "range = 10"] {
        let level =
            emitter(&format!("{end}; steps = [{{ on = 'end', emit = 'b' }}]; [emitter.b]; speed = 0"));
        check_positions(&level, 7, &[[0.0, 10.0]]);
        assert!(ticks_of(EventKind::LevelCleared, &play(&mut game(&level), Input::default(), 20)).is_empty());
    }
    check_firings(&emitter("speed = 50; life = 99; steps = [{ on = 'end', emit = 'b' }]; [emitter.b]"), &[1]);
}

#[test]
fn the_hitbox_follows_the_scale() {
    // The gap is 30. A ball's hitbox of 3.5 and the ship's of 2 span it at a scale of 8, and a hitbox of 7 at 4.
    let still = "speed = 0; dx = 29.9; dy = 240";
    check_first_hit(&emitter(&format!("{still}; steps = [{{ at = 0, scale = 11, over = 10 }}]")), Some(8));
    check_first_hit(
        &emitter(&format!("{still}; hitbox = 7; steps = [{{ at = 0, scale = 11, over = 10 }}]")),
        Some(4),
    );
    check_first_hit(
        &emitter(&format!("{still}; steps = [{{ at = 0, scale = 2 }}, {{ at = 9, bullet = 'moon' }}]")),
        Some(11),
    );
}

#[test]
fn mistakes_are_told() {
    let told = |keys: &str, status, words| check_told(&Folder::of(&emitter(keys)), status, words);
    told("steps = [{ on = 'bounce', speed = 1 }]", 0, "without `bounces`");
    told("steps = [{ on = 'end', emit = 'main' }]", 0, "without `life` or `range`");
    told("steps = [{ at = 1, times = 3, speed = 1 }]", 0, "can run only once");
    told("steps = [{ on = 'graze', when = 1 }]", 1, "either `on`");
    told("steps = [{ when = 'sqrt(5 - y) * 0' }]", 1, "in tick 5, `when` comes to NaN");
    told(&format!("steps = [{}]", "{ when = 0 },".repeat(33)), 1, "limited to 32 steps");
}
