//! The rules of BulletML, as libbulletml has them.

use super::harness::{Folder, Point, after, assert_same_places, polar};

const RIGHT: &str = "<direction type='absolute'>90</direction>";

fn document(top: &str, definitions: &str) -> String {
    format!("<bulletml><action label='top'>{top}</action>{definitions}</bulletml>")
}

/// The root is at the origin and the player straight below it.
#[track_caller]
fn check_document(document: &str, tick: u32, expected: &[Point]) {
    let flags = "--origin 0,0 --no-cull --positions --rank 0.5 --rand 0.25";
    let outcome = Folder::empty().with("a.xml", document).run(&format!("sim a.xml --at {tick} {flags}"));
    assert_same_places(&outcome.states()[0].positions, expected);
}

#[track_caller]
fn check(top: &str, tick: u32, expected: &[Point]) {
    check_document(&document(top, ""), tick, expected);
}

/// The moves of a bullet that is fired to the right at speed 1 and holds `actions`.
#[track_caller]
fn check_moves(actions: &str, moves: &[(f64, f64)]) {
    check(&fire(RIGHT, actions), moves.len() as u32 + 1, &[after(moves)]);
}

#[track_caller]
fn check_speeds(actions: &str, speeds: &[f64]) {
    check_moves(actions, &speeds.iter().map(|&speed| (90.0, speed)).collect::<Vec<_>>());
}

/// The ages of bullets that fly down at speed 1, after tick 10: one from tick 1 is 9 old.
#[track_caller]
fn check_ages(document: &str, ages: &[f64]) {
    check_document(document, 10, &ages.iter().map(|&age| [0.0, age]).collect::<Vec<_>>());
}

fn fire(launch: &str, bullet: &str) -> String {
    format!("<fire>{launch}<bullet>{bullet}</bullet></fire>")
}

const SHOT: &str = "<fire><bullet/></fire>";

/// `basis` is the `type`.
fn amount(element: &str, basis: &str, value: impl std::fmt::Display) -> String {
    format!("<{element} type='{basis}'>{value}</{element}>")
}

fn turn(basis: &str, value: i32, term: f64) -> String {
    format!("<changeDirection>{}<term>{term}</term></changeDirection>", amount("direction", basis, value))
}

fn pace(basis: &str, value: i32, term: f64) -> String {
    format!("<changeSpeed>{}<term>{term}</term></changeSpeed>", amount("speed", basis, value))
}

fn action(commands: &[&str]) -> String {
    format!("<action>{}</action>", commands.concat())
}

#[test]
fn a_plain_shot_is_aimed_at_speed_one_and_first_moves_in_the_next_tick() {
    check(SHOT, 1, &[[0.0, 0.0]]);
    check(SHOT, 4, &[[0.0, 3.0]]);
}

#[test]
fn the_root_heads_down_and_fires_from_where_it_was_before_its_move() {
    let still = fire("<speed>0</speed>", "");
    check(&format!("{}<wait>3</wait>{still}", pace("absolute", 5, 1.0)), 9, &[[0.0, 10.0]]);
}

#[test]
fn every_action_labelled_top_is_a_thread_even_a_nested_one() {
    let others = format!(
        "<action label='topmost'><wait>2</wait>{SHOT}</action><action label='Top'>{SHOT}</action>\
         <action label='idle'><action label='top2'><wait>4</wait>{SHOT}</action></action>"
    );
    check_ages(&document(SHOT, &others), &[9.0, 7.0, 5.0]);
}

#[test]
fn threads_share_the_body_where_the_later_write_stands_but_no_memory() {
    let relative = fire("<direction type='relative'>0</direction>", "");
    let sequence = fire("<direction type='sequence'>10</direction>", "");
    let first = format!("{}<wait>2</wait>{relative}", turn("absolute", 90, 1.0));
    let second = format!(
        "<action label='top2'>{}</action><action label='top3'><wait>2</wait>{sequence}</action>",
        turn("absolute", 270, 1.0)
    );
    check_document(&document(&first, &second), 5, &[[-2.0, 0.0], [0.0, 2.0]]);
}

#[test]
fn a_bullets_actions_run_in_turn_with_those_written_in_place_first() {
    let late = format!("<action label='late'>{}</action>", pace("absolute", 7, 1.0));
    let actions =
        format!("<actionRef label='late'/>{}", action(&[&pace("absolute", 3, 1.0), "<wait>2</wait>"]));
    check_document(&document(&fire(RIGHT, &actions), &late), 5, &[[1.0 + 3.0 + 3.0 + 7.0, 0.0]]);
}

#[test]
fn one_action_begins_a_tick_and_the_clock_then_lags() {
    let idle = action(&["<wait>0</wait>"]);
    check_speeds(
        &[idle.as_str(), &action(&[&pace("absolute", 5, 4.0)])].concat(),
        &[1.0, 1.0, 3.0, 4.0, 5.0],
    );
    check_speeds(
        &[idle.as_str(), &action(&["<wait>2</wait>", &pace("absolute", 5, 1.0)])].concat(),
        &[1.0, 1.0, 1.0, 5.0],
    );
}

#[test]
fn counts_are_truncated_and_a_wait_below_one_does_not_yield() {
    check_ages(
        &document(
            &format!("<wait>0.9</wait><wait>-3</wait>{SHOT}<wait>2.9</wait><wait>1.9</wait>{SHOT}"),
            "",
        ),
        &[9.0, 6.0],
    );
    check_speeds(&action(&[&pace("absolute", 5, 2.9)]), &[1.0, 3.0, 5.0]);
}

#[test]
fn a_repeat_runs_all_of_its_body_at_least_once() {
    let repeat =
        |times| document(&format!("<repeat><times>{times}</times>{SHOT}<wait>2</wait></repeat>"), "");
    check_ages(&repeat(2.9), &[9.0, 7.0]);
    check_ages(&repeat(0.0), &[9.0]);
    check_ages(&repeat(-4.0), &[9.0]);
}

#[test]
fn vanish_lets_the_tick_finish_and_on_the_root_ends_every_thread() {
    let other = format!("<action label='top2'>{SHOT}<wait>1</wait>{SHOT}</action>");
    check_ages(&document(&format!("<vanish/>{SHOT}<wait>1</wait>{SHOT}"), &other), &[9.0, 9.0]);
    let last_words = action(&["<wait>2</wait><vanish/>", &fire("<speed>0</speed>", "")]);
    check(&fire(RIGHT, &last_words), 9, &[[2.0, 0.0]]);
}

#[test]
fn the_four_kinds_of_direction() {
    let shots = [("aim", 10), ("absolute", 20), ("sequence", 30), ("relative", 40)];
    let top = shots.map(|(basis, value)| fire(&amount("direction", basis, value), "")).concat();
    let untyped = fire("<direction>-10</direction>", "");
    check(&(top + &untyped), 11, &[190.0, 20.0, 50.0, 220.0, 170.0].map(|angle| polar(angle, 10.0)));
}

#[test]
fn the_four_kinds_of_speed() {
    let shots = [("absolute", 2), ("sequence", 3), ("aim", 4), ("relative", 6)];
    let children = shots.map(|(basis, value)| fire(&(amount("speed", basis, value) + RIGHT), "")).concat();
    check(&fire(RIGHT, &action(&[&children, "<vanish/>"])), 3, &[2.0, 5.0, 4.0, 7.0].map(|x| [x, 0.0]));
}

#[test]
fn a_first_sequence_ignores_its_value_and_defaults_are_remembered() {
    let next = fire("<direction type='sequence'>90</direction><speed type='sequence'>2</speed>", "");
    check(&next.repeat(2), 2, &[[0.0, 1.0], [-3.0, 0.0]]);
    check(&format!("{SHOT}{next}"), 2, &[[0.0, 1.0], [-3.0, 0.0]]);
    check(&fire(RIGHT, &action(&[&next, "<vanish/>"])), 3, &[[0.0, 1.0]]);
}

#[test]
fn the_bullets_values_replace_the_fires_and_its_sequence_adds_to_them() {
    let launch = format!("{RIGHT}<speed>2</speed>");
    check(&fire(&launch, "<direction type='relative'>90</direction><speed>3</speed>"), 2, &[[-3.0, 0.0]]);
    check(
        &fire(&launch, "<direction type='sequence'>90</direction><speed type='sequence'>3</speed>"),
        2,
        &[[0.0, 5.0]],
    );
}

#[test]
fn a_change_overwrites_what_is_remembered_unless_it_is_a_sequence() {
    let next = fire("<direction type='sequence'>0</direction><speed type='sequence'>1</speed>", "");
    let changes = [
        turn("absolute", 90, 50.0),
        pace("absolute", 4, 50.0),
        turn("sequence", 9, 5.0),
        pace("sequence", 9, 5.0),
    ];
    check(&(changes.concat() + &next), 2, &[[5.0, 0.0]]);
}

#[test]
fn a_ramp_starts_in_the_next_tick_and_outlives_its_script() {
    check_speeds(&action(&[&pace("absolute", 5, 4.0)]), &[1.0, 2.0, 3.0, 4.0, 5.0, 5.0]);
    check_speeds(&action(&[&pace("relative", 5, 0.0)]), &[1.0, 6.0, 6.0]);
    check_speeds(&action(&[&pace("sequence", 2, 2.0)]), &[1.0, 3.0, 5.0, 5.0]);
    check_speeds(
        &action(&[&pace("absolute", 9, 4.0), "<wait>1</wait>", &pace("absolute", 1, 2.0)]),
        &[1.0, 3.0, 2.0, 1.0, 1.0],
    );
}

#[test]
fn a_turn_takes_the_shorter_way_with_the_librarys_ties() {
    let check_angles = |commands: &[&str], angles: &[f64]| {
        check_moves(&action(commands), &angles.iter().map(|&angle| (angle, 1.0)).collect::<Vec<_>>());
    };
    check_angles(&[&turn("relative", 270, 2.0)], &[90.0, 45.0, 0.0]);
    check_angles(&[&turn("relative", 360, 2.0)], &[90.0, 90.0, 90.0]);
    check_angles(&[&turn("aim", 0, 2.0)], &[90.0, 135.0, 180.0]);
    check_angles(&[&turn("relative", 180, 2.0)], &[90.0, 0.0, 270.0]);
    check_angles(
        &[&turn("sequence", 180, 1.0), "<wait>1</wait>", &turn("relative", 180, 2.0)],
        &[90.0, 270.0, 0.0, 90.0],
    );
    // From a stored 780 only one whole turn is taken out, and the other is spun.
    check_angles(
        &[&turn("sequence", 690, 1.0), "<wait>1</wait>", &turn("absolute", 60, 2.0)],
        &[90.0, 60.0, 240.0, 60.0],
    );
}

#[test]
fn accel_ramps_an_extra_velocity_that_stays() {
    let accel = |axes: String, term| format!("<accel>{axes}<term>{term}</term></accel>");
    let both = accel(format!("<horizontal>4</horizontal>{}", amount("vertical", "sequence", 3)), 2);
    let across_only = accel(amount("horizontal", "relative", 10), 1);
    let bullet = action(&[&both, "<wait>1</wait>", &across_only]);
    check(&fire(RIGHT, &bullet), 5, &[[4.0 + 0.0 + 2.0 + 12.0 + 12.0, 0.0 + 3.0 + 6.0 + 6.0]]);
}

#[test]
fn a_horizontal_document_is_turned_to_fire_downwards() {
    let accel = action(&["<accel><horizontal>-3</horizontal><vertical>5</vertical><term>1</term></accel>"]);
    let top =
        fire("<direction type='absolute'>270</direction>", &accel) + &fire("<direction>90</direction>", "");
    let turned = document(&top, "").replace("<bulletml>", "<bulletml type='horizontal'>");
    check_document(&turned, 3, &[[5.0, 2.0 + 3.0], [-2.0, 0.0]]);
}

#[test]
fn labels_are_kept_by_kind_and_the_last_of_two_wins() {
    let definitions = "<action label='a'><fireRef label='a'/></action><fire label='a'><bulletRef label='a'/></fire>\
                       <bullet label='a'><speed>2</speed></bullet><bullet label='a'><speed>3</speed></bullet>";
    check_ages(&document("<actionRef label='a'/>", definitions), &[27.0]);
}

#[test]
fn a_reference_replaces_the_parameters_and_a_missing_one_is_one() {
    let shot = |speed: &str| fire(&format!("<speed>{speed}</speed>"), "");
    let outer =
        [action(&[&shot("$1 + $2 + $0")]), "<actionRef label='inner'/>".into(), shot("$1 * 2")].concat();
    let definitions =
        format!("<action label='outer'>{outer}</action><action label='inner'>{}</action>", shot("$1"));
    let top = "<actionRef label='outer'><param>5</param></actionRef>";
    check_document(&document(top, &definitions), 2, &[6.0, 1.0, 10.0].map(|y| [0.0, y]));
}

#[test]
fn a_fire_and_its_bullet_have_their_own_parameters() {
    let definitions = "<fire label='f'><direction>$1</direction><bulletRef label='b'><param>$1 / 30</param></bulletRef></fire>\
                       <bullet label='b'><speed>$1</speed><action><wait>$1</wait><vanish/></action></bullet>";
    let document = document("<fireRef label='f'><param>90</param></fireRef>", definitions);
    check_document(&document, 4, &[[-9.0, 0.0]]);
    check_document(&document, 5, &[]);
}

#[test]
fn an_action_may_call_itself_for_ever() {
    let again = format!("<action label='a'>{SHOT}<wait>4</wait><actionRef label='a'/></action>");
    check_ages(&document("<actionRef label='a'/>", &again), &[9.0, 5.0, 1.0]);
    let idle =
        "<action label='a'><wait>1</wait><actionRef label='a'><param>$1 + 1</param></actionRef></action>";
    check_document(&document("<actionRef label='a'/>", idle), 10_000, &[]);
}

#[test]
fn expressions_have_none_of_the_librarys_faults() {
    let cases = [
        ("1 + 2 * -3", -5.0),
        ("2--3", 5.0),
        ("--3", 3.0),
        (".5 +\n5.", 5.5),
        ("7 / 2 - 7 % 4", 0.5),
        ("$rank * 8 + $rand * 4", 5.0),
        ("1 / (1 / 0)", 0.0),
    ];
    let top = cases.map(|(speed, _)| fire(&format!("<speed>{speed}</speed>"), "")).concat();
    check(&top, 2, &cases.map(|(_, y)| [0.0, y]));
}

#[test]
fn references_have_none_of_the_librarys_faults() {
    let nested = format!(
        "<action label='a'><action label='b'><wait>1</wait></action>{SHOT}</action><action label='top2'><wait>2</wait></action>"
    );
    check_ages(&document(&format!("<actionRef label='b'/><actionRef label='top2'/>{SHOT}"), &nested), &[6.0]);
}

#[test]
fn an_empty_value_is_zero() {
    check("<wait/><fire><direction type='aim'/><bullet/></fire>", 10, &[[0.0, 9.0]]);
}

#[test]
fn a_value_past_one_of_our_limits_is_held_to_it() {
    check(&fire(&format!("{RIGHT}<speed>5000</speed>"), ""), 3, &[[2000.0, 0.0]]);
    check(&fire(&amount("direction", "absolute", "360 * 10000000000 + 90"), ""), 3, &[[2.0, 0.0]]);
    // The remembered speed is the one that was written.
    let second = fire(&format!("{RIGHT}{}", amount("speed", "sequence", -4997)), "");
    check(&format!("{}{second}", fire("<speed>5000</speed>", "")), 2, &[[0.0, 1000.0], [3.0, 0.0]]);
}

#[test]
fn loop_index_counts_the_rounds_of_the_innermost_repeat() {
    let repeat =
        |times, body: &str| format!("<repeat><times>{times}</times><action>{body}</action></repeat>");
    let shot = |degrees| {
        fire(&format!("{}<speed>1 + $loop.index</speed>", amount("direction", "absolute", degrees)), "")
    };
    let nested = repeat(2, &format!("{}{}", repeat(3, &shot(90)), shot(180)));
    let right = [1.0, 2.0, 3.0].map(|x| [x, 0.0]);
    check(
        &format!("{nested}{}", shot(0)),
        2,
        &[&right[..], &right, &[[0.0, 1.0], [0.0, 2.0], [0.0, -1.0]]].concat(),
    );
    let faster = "<changeSpeed><speed>2 + $loop.index</speed><term>1</term></changeSpeed><wait>1</wait>";
    check_speeds(&format!("<action>{}</action>", repeat(3, faster)), &[1.0, 2.0, 3.0, 4.0, 4.0]);
}

#[test]
fn direction_is_that_of_the_bullet_that_runs_the_action() {
    let faster = "<action><changeSpeed><speed>$direction / 30</speed><term>1</term></changeSpeed></action>";
    check_speeds(faster, &[1.0, 3.0, 3.0]);
}
