//! `and`, `or`, `not`, `choose`, `distance` and a level's own `[vars]`.

use super::harness::{Folder, check_positions, check_told, emitter, sim};

/// It is evaluated for 20 bullets, so both alone and in batches.
#[track_caller]
fn check(expression: &str, value: impl Fn(f64) -> f64) {
    let level = emitter(&format!("count = 20; speed = 0; dy = 'i'; dx = '{expression}'"));
    check_positions(&level, 1, &Vec::from_iter((0..20).map(f64::from).map(|i| [value(i), i])));
}

#[test]
fn logic_gives_one_or_zero_and_binds_more_loosely_than_comparisons() {
    check("i > 3 and i < 9", |i| (i > 3.0 && i < 9.0).into());
    check("i or 0", |i| (i != 0.0).into());
    check("not i < 5", |i| (i >= 5.0).into());
    check("i == 1 or i > 9 and not i % 2", |i| (i == 1.0 || i > 9.0 && i % 2.0 == 0.0).into());
    check("not(i) and 7", |i| (i == 0.0).into());
}

#[test]
fn the_signs_of_other_languages_are_errors_that_name_the_words() {
    for (expression, word) in [("1 && 2", "and"), ("1 || 2", "or"), ("!i", "not")] {
        check_told(&Folder::of(&emitter(&format!("dx = '{expression}'"))), 1, &format!("write `{word}`"));
    }
}

#[test]
fn names_that_are_spelt_like_the_new_words_keep_their_meaning() {
    let keys =
        "speed = 0; vars = { not = 5, order = 2, distance = 7 }; dx = 'not - 1 + order'; dy = 'distance'";
    check_positions(&emitter(keys), 1, &[[6.0, 7.0]]);
}

#[test]
fn choose_rounds_down_wraps_and_leaves_the_other_entries_alone() {
    check("choose(i / 2 - 1, 10, 20, 30)", |i| [30.0, 10.0, 20.0][i as usize / 2 % 3]);
    check("choose(0, i, 1 / 0)", |i| i);
    check_told(&Folder::of(&emitter("dx = 'choose(1)'")), 1, "at least one entry");
}

#[test]
fn distance_is_to_the_ship() {
    check("distance / 10", |_| 24.0);
}

#[test]
fn level_vars_use_each_other_and_nearer_names_hide_them() {
    let level = emitter(
        "speed = 0; vars = { c = 'c + 1' }; dx = 'a'; dy = 'c'; [vars]; a = 'b * 2'; b = 'diff(1, 2, 3, 4) + rank * 3'; c = 8",
    );
    check_positions(&level, 1, &[[6.0, 9.0]]);
    check_told(&Folder::of(&emitter("[vars]; a = 'b'; b = 'a'")), 1, "in a cycle");
    check_told(&Folder::of(&emitter("[vars]; health = 3")), 0, "the built-in `health` hides");
}

#[test]
fn a_random_level_var_is_drawn_once() {
    let level = emitter("speed = 0; volleys = 3; count = 9; dx = 'far'; [vars]; far = 'rand(1, 200)'");
    let places = sim(&level, "--at 5").positions;
    assert!(places.len() == 27 && places[0][0] >= 1.0 && places.iter().all(|place| *place == places[0]));
}
