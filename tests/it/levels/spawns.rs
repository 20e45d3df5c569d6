//! `[[spawn]]`, the timeline, and the end of a level.

use seaglow::{EventKind, Input};

use super::harness::{check_firings, check_positions, emitter, game, play, spawned, ticks_of};

#[track_caller]
fn check_end(level: &str, expected: Option<u32>) {
    let events = play(&mut game(level), Input::default(), 1500);
    assert_eq!(ticks_of(EventKind::LevelCleared, &events), Vec::from_iter(expected));
}

/// It is more than 13 + 40 below the field after its fourth move from the origin.
const DIVER: &str = "[unit.diver]; path = [{ speed = 100 }]; emitters = ['mark']; [emitter.mark]; speed = 0";

#[test]
fn at_is_the_ticks_before_the_start_and_until_is_the_last() {
    check_firings(&spawned("at = 5, until = 12", "every = 3"), &[6, 9, 12]);
    check_firings(&spawned("at = 5, until = 11", "every = 3"), &[6, 9]);
    check_firings(&spawned("at = '0.5s', until = 30", "every = 1"), &[]);
    check_firings(&spawned("until = 0", ""), &[]);
}

#[test]
fn until_leaves_the_bullets_and_their_steps_alone() {
    check_firings(&spawned("until = 1", "steps = [{ at = 9, emit = 'child' }]; [emitter.child]"), &[1, 11]);
}

#[test]
fn spawns_may_be_in_any_order_and_share_an_emitter() {
    let spawns = "spawn = [{ emitter = 'a', at = 9, x = 1, with = { k = 2 } }, { emitter = 'a', with = { b = 0, k = 5 } }]";
    check_positions(&format!("{spawns}; [emitter.a]; speed = 'k'"), 12, &[[1.0, 4.0], [0.0, 55.0]]);
}

#[test]
fn a_spawns_with_knows_its_place() {
    let level =
        spawned("x = 240, y = 'player_y', with = { k = 'aim', far = 'x / 2' }", "angle = 'k'; speed = 'far'");
    check_positions(&level, 2, &[[120.0, 240.0]]);
}

#[test]
fn a_wave_sends_its_units_one_behind_another() {
    let level = format!(
        "spawn = [{{ unit = 'diver', at = 2, count = 3, every = 5, x = 'i * 10 + count' }}]; {DIVER}"
    );
    check_firings(&level, &[3, 8, 13]);
    check_positions(&level, 20, &[[3.0, 0.0], [13.0, 0.0], [23.0, 0.0]]);
    check_firings(
        &format!("spawn = [{{ unit = 'diver', count = 0 }}, {{ unit = 'diver', count = 2 }}]; {DIVER}"),
        &[1, 1],
    );
}

#[test]
fn wait_holds_later_spawns_until_its_last_unit_is_gone() {
    // The second diver starts in tick 13 and is gone in tick 16.
    let spawns = "{ unit = 'diver', at = 2, count = 2, every = 10, wait = true, x = 99 }, \
                  { emitter = 'mark', at = 2 }, { emitter = 'mark', at = 7 }";
    check_firings(&format!("spawn = [{spawns}]; {DIVER}"), &[3, 3, 13, 16 + 5]);
}

#[test]
fn until_is_held_too_while_time_goes_on() {
    let spawns = "{ unit = 'diver', wait = true, x = 99 }, { emitter = 'clock', until = 3 }";
    let marks: Vec<_> = (0..6).map(|time| [f64::from(time), 0.0]).chain([[99.0, 0.0]]).collect();
    check_positions(
        &format!("spawn = [{spawns}]; {DIVER}; [emitter.clock]; every = 1; speed = 0; dx = 'time'"),
        30,
        &marks,
    );
}

#[test]
fn a_level_ends_when_nothing_is_left_to_spawn_fire_or_fly() {
    check_end("", Some(1));
    check_end(&spawned("at = 20", "life = 5"), Some(26));
    check_end(&emitter("life = 5; every = 100; volleys = 2"), Some(106));
    check_end(&emitter("life = 5; repeat = 100"), None);
    check_end("spawn = [{ unit = 'u', x = 99 }]; [unit.u]; path = [{ speed = 100 }]", Some(4));
    check_end("spawn = [{ unit = 'u' }]; [unit.u]", None);
}

#[test]
fn a_carrier_holds_the_end_off_only_while_it_can_fire() {
    check_end(&emitter("carrier = true; steps = [{ at = 50, emit = 'a' }]; [emitter.a]; life = 5"), Some(57));
}

#[test]
fn a_unit_that_stops_outside_or_never_comes_in_is_gone() {
    check_end("spawn = [{ unit = 'u' }]; [unit.u]; path = [{ to = [0, -330], over = 10 }]", Some(10));
    check_end("spawn = [{ unit = 'u', y = -330 }]; [unit.u]", Some(1201));
    let dips_out = "path = [{ to = [0, -330], over = 10 }, { wait = 5 }, { to = [0, 0] }]";
    check_end(&format!("spawn = [{{ unit = 'u' }}]; [unit.u]; {dips_out}"), None);
}

#[test]
fn a_level_ends_when_its_last_boss_is_gone_whatever_is_left() {
    // A boss enters for 90 ticks, prepares for 75, fights for 10 here, and takes 150 to go.
    const VISIT: u32 = 90 + 75 + 10 + 150;
    let rest = "[boss.b]; phase = [{ name = 'Only', timeout = 10 }]; [emitter.a]; every = 9; angle = 0";
    check_end(&format!("spawn = [{{ boss = 'b' }}, {{ emitter = 'a' }}]; {rest}"), Some(VISIT));
    check_end(&format!("spawn = [{{ boss = 'b' }}, {{ boss = 'b', at = 1 }}]; {rest}"), Some(2 * VISIT));
}
