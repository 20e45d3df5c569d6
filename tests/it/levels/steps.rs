//! What a bullet does later.

use super::harness::{
    after, check_firings, check_first_hit, check_positions, check_retired, emitter, polar, spawned,
};

/// The moves of a bullet that starts downwards at speed 2, each a direction and a length.
#[track_caller]
fn check(steps: &str, moves: &[(f64, f64)]) {
    check_positions(&emitter(&format!("steps = [{steps}]")), moves.len() as u32 + 1, &[after(moves)]);
}

const DOWN: f64 = 180.0;

#[test]
fn a_step_runs_after_so_many_moves_and_before_the_next() {
    check("{ at = 0, speed = 5 }", &[(DOWN, 5.0)]);
    check("{ at = 2, angle = 90 }", &[(DOWN, 2.0), (DOWN, 2.0), (90.0, 2.0)]);
    check("{ at = 2, speed = 1 }, { at = 0.5, speed = 7 }", &[(DOWN, 2.0), (DOWN, 7.0), (DOWN, 1.0)]);
}

#[test]
fn at_time_is_the_same_tick_for_all_or_a_late_bullets_first_chance() {
    // `time` is 5 in tick 6, and the bullets are fired in ticks 2, 4, 6 and 8.
    let keys = "every = 2; volleys = 4; dx = 'n'; steps = [{ at_time = 5, speed = 0 }]";
    check_positions(&spawned("at = 1", keys), 20, &[[0.0, 6.0], [1.0, 2.0], [2.0, 0.0], [3.0, 0.0]]);
}

#[test]
fn steps_due_together_run_in_file_order() {
    check("{ at = 0, speed = 3 }, { at = 0, speed = 'speed * 2' }", &[(DOWN, 6.0)]);
    check(
        "{ at_time = 1, angle = 10 }, { at = 0, turn = 5 }, { at_time = 0, angle = 'heading * 2' }",
        &[(30.0, 2.0)],
    );
}

#[test]
fn over_spreads_a_change_evenly_starting_with_this_ticks_move() {
    check("{ at = 1, speed = 8, over = 3 }", &[2.0, 4.0, 6.0, 8.0, 8.0].map(|speed| (DOWN, speed)));
    check("{ at = 0, angle = 90, over = 3 }", &[150.0, 120.0, 90.0, 90.0].map(|angle| (angle, 2.0)));
    check("{ at = 0, speed = 4, turn = 20, over = 2 }", &[(190.0, 3.0), (200.0, 4.0)]);
    check("{ at = 0, speed = 4, over = 0 }, { at = 1, speed = 6, over = 1 }", &[(DOWN, 4.0), (DOWN, 6.0)]);
}

#[test]
fn angle_takes_the_shorter_way_and_clockwise_at_a_half_turn() {
    check("{ at = 0, angle = 350 }, { at = 0, angle = 30, over = 2 }", &[(10.0, 2.0)]);
    check("{ at = 0, angle = -620, over = 2 }", &[(140.0, 2.0)]);
    check("{ at = 0, angle = 0, over = 2 }", &[(270.0, 2.0)]);
    check("{ at = 0, angle = 0.0000005, over = 2 }", &[(270.0, 2.0)]);
    check("{ at = 0, angle = 0.00001, over = 2 }", &[(90.0, 2.0)]);
}

#[test]
fn turn_goes_as_far_as_it_says_after_angle() {
    check("{ at = 0, turn = 810, over = 3 }", &[90.0, 0.0, 270.0].map(|angle| (angle, 2.0)));
    check("{ at = 0, turn = -30, angle = 90 }", &[(60.0, 2.0)]);
    check("{ at = 0, turn = 300, angle = 90, over = 2 }", &[(285.0, 2.0), (30.0, 2.0)]);
}

#[test]
fn a_new_change_ends_a_running_one_of_its_own_kind() {
    let speeds = [3.0, 4.0, 2.0, 0.0, 0.0].map(|speed| (DOWN, speed));
    check("{ at = 0, speed = 12, over = 10 }, { at = 2, speed = 0, over = 2 }", &speeds);
    check(
        "{ at = 0, turn = 100, over = 10 }, { at = 1, turn = 5 }",
        &[190.0, 195.0, 195.0].map(|angle| (angle, 2.0)),
    );
    check(
        "{ at = 0, turn = 30, over = 3 }, { at = 1, speed = 5 }",
        &[(190.0, 2.0), (200.0, 5.0), (210.0, 5.0)],
    );
}

#[test]
fn a_bullet_keeps_its_heading_at_zero_or_negative_speed() {
    let steps = "{ at = 0, angle = 70, speed = 0 }, { at = 1, speed = -1 }, { at = 2, angle = 'heading + 5', speed = 3 }";
    check(steps, &[(70.0, 0.0), (70.0, -1.0), (75.0, 3.0)]);
}

#[test]
fn in_a_step_places_are_the_bullets_and_time_is_now() {
    check("{ at = 2, speed = 'y + x + time' }", &[(DOWN, 2.0), (DOWN, 2.0), (DOWN, 4.0 + 3.0)]);
    // From (240, 0) the player is down and to the left.
    let [x, y] = polar(225.0, 120.0);
    check_positions(
        &emitter("angle = 90; speed = 120; steps = [{ at = 2, angle = 'aim' }]"),
        4,
        &[[240.0 + x, y]],
    );
}

#[test]
fn other_names_keep_their_values_from_the_firing() {
    let keys = "volleys = 2; every = 3; count = 2; when = 'i'; angle = -90; speed = 0; vars = { a = 'time' }; \
                each = { b = 'i + count' }; steps = [{ at = 5, angle = 0 }, { at = 9, angle = 'angle', speed = 'a + b + t + n + k' }]";
    // They are fired in ticks 1 and 4, with speeds of 0 + 3 + 0 + 0 + 1 and 3 + 3 + 3 + 1 + 1 from their tenth moves.
    check_positions(&spawned("with = { k = 1 }", keys), 14, &[[4.0 * 4.0, 0.0], [11.0, 0.0]]);
}

#[test]
fn at_and_over_are_evaluated_at_the_firing() {
    let level = spawned("at = 2", "speed = 0; steps = [{ at = 'time', over = 'time', speed = 4 }]");
    check_positions(&level, 8, &[[0.0, 2.0 + 4.0 + 4.0]]);
}

#[test]
fn a_new_sprite_brings_its_hitbox_unless_the_emitter_set_one() {
    let grows = "speed = 1; scale = 2; steps = [{ at = 5, bullet = 'moon', color = 'blue' }]";
    check_first_hit(&emitter(grows), Some(241 - 32 - 2));
    check_first_hit(&emitter(&format!("hitbox = 4; {grows}")), Some(241 - 4 - 2));
}

#[test]
fn an_emitted_emitter_fires_at_once_rides_along_and_ends_with_its_bullet() {
    let level = emitter(
        "life = 6; steps = [{ at = 2, emit = 'mark' }]; [emitter.mark]; every = 3; speed = 0; dx = 't'",
    );
    check_positions(&level, 30, &[[0.0, 4.0], [3.0, 10.0]]);
    check_firings(&emitter("steps = [{ at = 2, emit = 'late' }]; [emitter.late]; delay = 5"), &[1, 9]);
}

#[test]
fn an_emitted_emitter_has_its_bullets_heading_and_counters_of_its_own() {
    let keys = "count = 2; when = 'i'; angle = -90; life = 2; steps = [{ at = 1, emit = 'child', with = { k = 'i + speed' } }]; \
                [emitter.child]; angle = 'heading'; speed = 'k + i'";
    check_positions(&emitter(keys), 13, &[[2.0 + 30.0, 0.0]]);
}

#[test]
fn a_steps_with_is_evaluated_again_at_each_repeat() {
    let keys = "life = 7; steps = [{ at = 1, emit = 'mark', with = { k = 'y' } }]; \
                [emitter.mark]; repeat = 4; volleys = 2; speed = 0; dx = 'k'";
    check_positions(&emitter(keys), 30, &[[2.0, 2.0], [2.0, 4.0], [10.0, 10.0], [10.0, 12.0]]);
}

#[test]
fn vanish_retires_the_bullet_before_it_moves_and_after_this_ticks_emit() {
    check_retired(&emitter("steps = [{ at = 3, vanish = true }]"), 5);
    check_first_hit(&emitter("speed = 200; steps = [{ at = 1, vanish = true }]"), None);
    for steps in
        ["{ at = 3, vanish = true, emit = 'mark' }", "{ at = 3, vanish = true }, { at = 3, emit = 'mark' }"]
    {
        check_positions(
            &emitter(&format!("steps = [{steps}]; [emitter.mark]; every = 1; speed = 0")),
            9,
            &[[0.0, 6.0]],
        );
    }
}

#[test]
fn life_cuts_off_a_step_at_its_own_number() {
    let fires_at =
        |at| emitter(&format!("life = 3; steps = [{{ at = {at}, emit = 'child' }}]; [emitter.child]"));
    check_firings(&fires_at(2), &[1, 4]);
    check_firings(&fires_at(3), &[1]);
}

#[test]
fn an_emitter_may_emit_itself_a_bounded_number_of_times() {
    let keys = "count = 'if(depth < 3, 2, 0)'; steps = [{ at = 4, emit = 'main', with = { depth = 'depth + 1' }, vanish = true }]";
    check_firings(&spawned("with = { depth = 0 }", keys), &[vec![1; 2], vec![6; 4], vec![11; 8]].concat());
}
