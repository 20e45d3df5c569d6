//! The keys of `[emitter.NAME]`.

use super::harness::{
    check_firings, check_first_hit, check_positions, check_retired, emitter, polar, sim, spawned,
};

#[test]
fn a_bullet_is_live_in_the_tick_of_its_firing_and_first_moves_in_the_next() {
    check_positions(&emitter(""), 1, &[[0.0, 0.0]]);
    check_positions(&emitter(""), 2, &[[0.0, 2.0]]);
    check_first_hit(&spawned("y = 240", "speed = 0"), Some(2));
}

#[test]
fn angles_go_clockwise_from_up() {
    for (angle, place) in [(0, [0.0, -30.0]), (90, [30.0, 0.0]), (-90, [-30.0, 0.0]), (900, [0.0, 30.0])] {
        check_positions(&emitter(&format!("angle = {angle}; speed = 3")), 11, &[place]);
    }
}

#[test]
fn volleys_come_after_the_delay_and_then_every_so_many_ticks() {
    check_firings(&emitter("delay = 7"), &[8]);
    check_firings(&emitter("every = 20"), &[1, 21, 41]);
    check_firings(&emitter("every = 'n + 1'; volleys = 4"), &[1, 2, 4, 7]);
    check_firings(&emitter("every = 0; volleys = 3"), &[1, 2, 3]);
    check_firings(&emitter("volleys = 3"), &[1, 2, 3]);
}

#[test]
fn a_repeat_counts_from_the_last_beginning_and_has_no_delay() {
    check_firings(&emitter("repeat = 25"), &[1, 26, 51]);
    check_firings(&emitter("delay = 2; repeat = 10; repeats = 2; volleys = 2; every = 3"), &[3, 6, 13, 16]);
    check_firings(&emitter("repeat = 10; repeats = 3; volleys = 'loop'"), &[11, 21, 22]);
}

#[test]
fn a_repeat_cuts_the_volleys_short_but_the_last_run_is_whole() {
    check_firings(&emitter("repeat = 10; repeats = 2; volleys = 3; every = 7"), &[1, 8, 11, 18, 25]);
    check_firings(&emitter("repeat = 10; repeats = 2; volleys = 3; every = 5"), &[1, 6, 11, 16, 21]);
}

#[test]
fn a_count_of_zero_fires_nothing_but_takes_its_turn() {
    for keys in ["count = 0", "count = -3", "layers = 0", "volleys = 0", "repeat = 5; repeats = 0"] {
        check_firings(&emitter(keys), &[]);
    }
    check_firings(&emitter("every = 5; volleys = 4; count = 'n % 2'"), &[6, 16]);
    check_firings(&emitter("every = 5; volleys = 3; layers = 'n'"), &[6, 11, 11]);
}

#[test]
fn a_ring_starts_at_the_angle() {
    check_positions(
        &emitter("count = 3; angle = 10"),
        11,
        &[10.0, 130.0, 250.0].map(|angle| polar(angle, 20.0)),
    );
}

#[test]
fn a_fan_includes_both_ends_and_runs_clockwise() {
    let fan = emitter("count = 3; spread = 60; speed = 'i + 1'");
    check_positions(&fan, 11, &[polar(150.0, 10.0), polar(180.0, 20.0), polar(210.0, 30.0)]);
    check_positions(&emitter("count = 1; spread = 60"), 11, &[[0.0, 20.0]]);
    check_positions(&emitter("count = 2; spread = 0"), 11, &[[0.0, 20.0]; 2]);
    check_positions(&emitter("count = 2; spread = 360"), 11, &[[0.0, -20.0]; 2]);
}

#[test]
fn each_layer_has_its_own_count_and_spread() {
    let level = emitter("layers = 2; count = 'j + 1'; spread = 'count * 45'; speed = 'j + 1'");
    check_positions(&level, 11, &[[0.0, 10.0], polar(135.0, 20.0), polar(225.0, 20.0)]);
}

#[test]
fn when_leaves_a_gap_and_skips_the_later_keys() {
    let level = emitter("count = 4; when = 'i % 3'; speed = '2 / i'");
    check_positions(&level, 11, &[[-20.0, 0.0], [0.0, -10.0]]);
    assert_eq!(sim(&level, "--at 1").fired, 2);
}

#[test]
fn offsets_are_in_field_axes_and_the_radius_along_the_bullet() {
    let level = spawned("x = 100", "count = 2; angle = 90; dx = 1; dy = 2; radius = 30; speed = -1");
    check_positions(&level, 6, &[[126.0, 2.0], [76.0, 2.0]]);
}

#[test]
fn keys_are_evaluated_in_the_same_order_however_they_are_written() {
    let keys = ["angle = 'rand(0, 90)'", "speed = 'rand(1, 3)'", "count = 'rand(3, 9)'", "dx = 'rand(0, 9)'"];
    let backwards: Vec<_> = keys.into_iter().rev().collect();
    assert_eq!(sim(&emitter(&keys.join("; ")), "--at 9"), sim(&emitter(&backwards.join("; ")), "--at 9"));
}

#[test]
fn range_retires_a_bullet_once_its_moves_reach_it() {
    check_retired(&emitter("range = 10"), 6);
    check_retired(&emitter("range = 10.1"), 7);
    check_retired(&emitter("range = 10; speed = -2"), 6);
    check_retired(&emitter("range = 3; speed = 0.1"), 31);
    check_retired(&emitter("range = 0"), 2);
    assert_eq!(sim(&emitter("range = 1; speed = 0"), "").bullets, 1);
}

#[test]
fn range_adds_up_changing_speeds_of_either_sign() {
    check_retired(&emitter("range = 16; steps = [{ at = 2, speed = -3 }]"), 7);
    check_retired(&emitter("range = 10; speed = 0; steps = [{ at = 0, speed = 8, over = 8 }]"), 5);
}

#[test]
fn life_retires_a_bullet_after_so_many_moves() {
    check_retired(&emitter("life = 5"), 6);
    check_retired(&emitter("life = 0"), 2);
    check_retired(&emitter("life = 5; range = 6"), 4);
    check_retired(&emitter("life = 5; range = 60; steps = [{ at = 1, speed = 1 }]"), 6);
}

#[test]
fn a_bullet_is_retired_only_when_more_than_its_margin_outside() {
    // 320 + 32 is 44 moves of 8, and 240 + 32 is 34.
    check_retired(&emitter("speed = 8"), 46);
    check_retired(&emitter("speed = 8; angle = 270"), 36);
    check_retired(&emitter("speed = 8; margin = 0"), 42);
    check_retired(&format!("field = [96, 64]; {}", emitter("speed = 8; angle = 0")), 10);
}

#[test]
fn a_bullet_born_beyond_its_margin_has_one_move_to_come_back() {
    check_retired(&spawned("y = -400", ""), 2);
    check_positions(&spawned("y = -353", ""), 3, &[[0.0, -349.0]]);
}

#[test]
fn a_bullets_last_move_can_still_hit() {
    // It touches from 240 - 3.5 - 2 on.
    check_first_hit(&emitter("speed = 47; life = 5"), Some(6));
    check_first_hit(&emitter("speed = 47; range = 235"), Some(6));
    check_first_hit(&emitter("speed = 46.8; life = 5"), None);
    check_first_hit(&emitter("speed = 1000"), Some(2));
}

#[test]
fn the_hitbox_is_the_sprites_times_the_scale_unless_it_is_given() {
    let first_hit =
        |keys, reach: u32| check_first_hit(&emitter(&format!("speed = 1; {keys}")), Some(241 - reach));
    first_hit("bullet = 'orb'", 8 + 2);
    first_hit("bullet = 'orb'; scale = 3", 24 + 2);
    first_hit("bullet = 'orb'; scale = 3; hitbox = 5", 5 + 2);
    first_hit("hitbox = 0", 2);
}

#[test]
fn pick_indexes_the_list_and_wraps() {
    let first_hit = |keys, reach: u32| {
        let level = emitter(&format!("speed = 1; bullet = ['mote', 'orb', 'moon']; {keys}"));
        check_first_hit(&level, Some(241 - reach));
    };
    first_hit("pick = 4", 8 + 2);
    first_hit("pick = -1", 16 + 2);
    first_hit("pick = 0.9", 1 + 2);
    first_hit("count = 5; spread = 0; when = 'i == 4'", 8 + 2);
}

#[test]
fn the_promised_sprites_and_colours_exist() {
    let looks = "bullet = ['ball', 'rice', 'orb', 'star', 'needle']; \
                 color = ['pink', 'red', 'violet', 'blue', 'cyan', 'green', 'yellow', 'white']";
    check_firings(&emitter(looks), &[1]);
}

#[test]
fn a_carrier_is_harmless_uncounted_and_never_culled() {
    let there_and_back = "carrier = true; bullet = 'none'; speed = 100; \
                          steps = [{ at = 10, turn = 180 }, { at = 19, emit = 'mark' }]; [emitter.mark]; speed = 0";
    let state = sim(&emitter(there_and_back), "--at 40");
    assert_eq!((state.bullets, state.fired, state.first_hit), (1, 1, None));
    assert_eq!(state.positions, [[0.0, 100.0]]);
}

#[test]
fn a_carrier_ends_by_life_or_range_or_with_what_carries_its_emitter() {
    let carrier = "carrier = true; steps = [{ at = 0, emit = 'drip' }]";
    let drip = "[emitter.drip]; every = 1";
    check_firings(&emitter(&format!("{carrier}; life = 3; {drip}")), &[2, 3, 4]);
    check_firings(&emitter(&format!("{carrier}; range = 4; {drip}")), &[2, 3]);
    check_firings(&spawned("until = 4", &format!("{carrier}; {drip}")), &[2, 3, 4]);
    let on_a_bullet =
        format!("life = 4; steps = [{{ at = 0, emit = 'inner' }}]; [emitter.inner]; {carrier}; {drip}");
    check_firings(&emitter(&on_a_bullet), &[1, 3, 4, 5]);
    let on_a_unit = "spawn = [{ unit = 'u' }]; [unit.u]; emitters = ['inner']; path = [{ speed = 100 }]";
    check_firings(&format!("{on_a_unit}; [emitter.inner]; {carrier}; {drip}"), &[2, 3, 4]);
}
