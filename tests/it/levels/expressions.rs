//! Operators, functions and names.

use super::harness::{assert_same_places, check_firings, check_positions, emitter, sim, spawned};

/// Each expression is the `dx` of one bullet of a column.
#[track_caller]
fn check(flags: &str, cases: &[(&str, f64)]) {
    let (mut level, mut expected) = (String::new(), Vec::new());
    for (row, (expression, value)) in cases.iter().enumerate() {
        level +=
            &format!("[emitter.e{row}]; dx = '{expression}'; [[spawn]]; emitter = 'e{row}'; y = {row}; ");
        expected.push([*value, row as f64]);
    }
    assert_same_places(&sim(&level, &format!("--at 1 {flags}")).positions, &expected);
}

#[test]
fn operators_bind_as_in_arithmetic() {
    check(
        "",
        &[("1 + 2 * 3", 7.0), ("(1 + 2) * 3", 9.0), ("9 - 3 - 2", 4.0), ("24 / 4 / 2", 3.0), ("7 / 2", 3.5)],
    );
    check(
        "",
        &[("-2^2", -4.0), ("2^3^2", 512.0), ("2^-1", 0.5), ("2 * 3^2", 18.0), ("2 - -3", 5.0), ("--3", 3.0)],
    );
}

#[test]
fn a_remainder_takes_the_sign_of_the_divisor() {
    check("", &[("7 % 3", 1.0), ("-7 % 3", 2.0), ("7 % -3", -2.0), ("-6 % 3", 0.0), ("5.5 % 2", 1.5)]);
}

#[test]
fn comparisons_give_one_or_zero_and_bind_least() {
    check("", &[("1 < 2", 1.0), ("2 < 2", 0.0), ("2 <= 2", 1.0), ("3 > 1 + 2", 0.0), ("3 >= 1 + 2", 1.0)]);
    check("", &[("2 == 2.0", 1.0), ("2 != 2", 0.0)]);
}

#[test]
fn numbers_may_be_in_seconds() {
    check("", &[("1.5s", 90.0), ("2s + 1", 121.0), ("-.5s", -30.0), ("1e2", 100.0), ("25e-1", 2.5)]);
}

#[test]
fn functions() {
    check("", &[("100 * sin(30)", 50.0), ("100 * cos(120)", -50.0), ("sqrt(49)", 7.0), ("abs(-3)", 3.0)]);
    check(
        "",
        &[("floor(-1.5)", -2.0), ("min(4, 2)", 2.0), ("max(4, 9, 2)", 9.0), ("lerp(10, 20, 1.5)", 25.0)],
    );
    check("", &[("clamp(0, 1, 3)", 1.0), ("clamp(2, 1, 3)", 2.0), ("clamp(9, 1, 3)", 3.0)]);
    check("", &[("angle_of(0, -1)", 0.0), ("angle_of(1, 1)", 135.0), ("angle_of(-1, 0)", 270.0)]);
}

#[test]
fn only_the_branch_taken_is_evaluated() {
    check(
        "",
        &[("if(-2, 5, 1 / 0)", 5.0), ("if(i, 1 / i, 6)", 6.0), ("diff(1 / 0, 7, 1 / 0, sqrt(-1))", 7.0)],
    );
    let draws = |dx: &str| sim(&emitter(&format!("dx = '{dx}'; dy = 'rand(0, 99)'")), "--at 1").positions;
    assert_eq!(draws("if(1, 0, rand(0, 1)) + diff(rand(0, 1), 0, 0, 0)"), draws("0"));
}

#[test]
fn rank_and_diff_follow_the_difficulty_and_the_rank_flag_leaves_diff_alone() {
    for (index, difficulty) in (0..).zip(["easy", "normal", "hard", "lunatic"]) {
        let index = f64::from(index);
        check(
            &format!("--difficulty {difficulty}"),
            &[("rank * 90", index * 30.0), ("diff(0, 1, 2, 3)", index)],
        );
    }
    check("--rank -0.5", &[("rank * 90", -45.0), ("diff(0, 1, 2, 3)", 1.0)]);
}

#[test]
fn rand_is_uniform_and_drawn_at_each_use() {
    check("--rand 0.25", &[("rand(10, 50)", 20.0), ("rand(50, 10)", 40.0)]);
    let positions =
        sim(&emitter("count = 4000; dx = 'rand(-20, 20)'; dy = 'rand(-20, 20)'"), "--at 1").positions;
    assert!(positions.as_flattened().iter().all(|part| (-20.0..=20.0).contains(part)));
    for quadrant in [[false, false], [false, true], [true, false], [true, true]] {
        let share = positions.iter().filter(|place| place.map(|part| part < 0.0) == quadrant).count();
        // Five standard deviations.
        assert!(share.abs_diff(1000) < 137, "{share}");
    }
}

#[test]
fn counts_and_times_round_halves_away_from_zero() {
    check_firings(&emitter("count = 2.5; delay = 0.5; every = 2.49; volleys = 1.5"), &[2, 2, 2, 4, 4, 4]);
    check_firings(&emitter("delay = -5; layers = 1.4; count = 2.0"), &[1, 1]);
    check_positions(&emitter("count = 1.5; dx = 'count'"), 1, &[[2.0, 0.0]; 2]);
}

#[test]
fn the_counters_number_repeats_volleys_layers_and_bullets() {
    let level = emitter(
        "repeat = 5; repeats = 2; volleys = 2; every = 1; layers = 2; count = 'j + 1'; speed = 0; \
         dx = '100 * loop + 10 * n + j'; dy = '10 * count + i'",
    );
    let volley = |x: f64| [[x, 10.0], [x + 1.0, 20.0], [x + 1.0, 21.0]];
    check_positions(&level, 20, [0.0, 10.0, 100.0, 110.0].map(volley).as_flattened());
}

#[test]
fn t_counts_from_the_emitters_start_and_time_from_the_levels() {
    check("", &[("t", 0.0), ("time", 0.0)]);
    let level = spawned("at = 10", "delay = 3; repeat = 4; repeats = 2; speed = 0; dx = 't'; dy = 'time'");
    check_positions(&level, 30, &[[3.0, 13.0], [7.0, 17.0]]);
}

#[test]
fn the_names_of_places() {
    check_positions(&spawned("x = 5, y = -7", "dx = 'x'; dy = 'y'"), 1, &[[10.0, -14.0]]);
    check("--player -30,0", &[("aim", 270.0), ("heading", 180.0), ("player_x", -30.0)]);
    check("--player 0,0", &[("aim", 180.0), ("aim", 0.0)]);
    check("", &[("player_y", 240.0)]);
}

#[test]
fn later_keys_know_the_angle_with_its_share_and_the_speed() {
    check_positions(&emitter("count = 2; angle = 10; dx = 'angle'"), 1, &[[10.0, 0.0], [190.0, 0.0]]);
    check_positions(
        &emitter("count = 2; spread = 20; speed = 'angle'; dy = 'speed'"),
        1,
        &[[0.0, 170.0], [0.0, 190.0]],
    );
}

#[test]
fn own_names_use_each_other_in_any_order() {
    let keys = "each = { a = 'b + i', b = 'c * 2' }; vars = { c = 'd + 1', d = 'f' }; count = 2; dx = 'a'";
    check_positions(&spawned("with = { f = 'g + 1', g = 3 }", keys), 1, &[[10.0, 0.0], [11.0, 0.0]]);
    check_positions(
        &emitter("each = { a = 'b / 2', b = 'angle', c = 40 }; angle = 'c'; dx = 'a'"),
        1,
        &[[20.0, 0.0]],
    );
}

#[test]
fn own_names_shadow_built_in_ones() {
    let keys = "vars = { rank = 2, n = 'n + 3', sin = 1 }; each = { x = 4 }; dx = 'aim + rank + n + x + sin'";
    check_positions(&spawned("with = { aim = 1 }", keys), 1, &[[11.0, 0.0]]);
}

#[test]
fn vars_are_drawn_once_a_volley_and_each_once_a_bullet() {
    let keys =
        "vars = { a = 'rand(0, 99)' }; each = { b = 'rand(0, 99)' }; count = 3; volleys = 2; speed = 0";
    let distinct = |value: &str| {
        let mut positions = sim(&emitter(&format!("{keys}; dx = '{value}'")), "--at 5").positions;
        positions.sort_by(|a, b| a[0].total_cmp(&b[0]));
        positions.dedup();
        positions.len()
    };
    assert_eq!(["a", "b", "b - b"].map(distinct), [2, 6, 1]);
}

#[test]
fn vars_serve_the_timing_keys_too() {
    check_firings(
        &emitter("vars = { k = 'n + 2' }; delay = 'k'; volleys = 'k + 1'; every = 'k'"),
        &[3, 5, 8],
    );
}

#[test]
fn with_is_evaluated_at_the_start_and_at_each_repeat() {
    let keys = "repeat = 10; repeats = 2; volleys = 2; every = 3; speed = 0; dx = 'k'; dy = 'n'";
    let expected = [[4.0, 0.0], [4.0, 1.0], [14.0, 0.0], [14.0, 1.0]];
    check_positions(&spawned("at = 4, with = { k = 'time' }", keys), 30, &expected);
}
