//! Units and bosses.

use seaglow::{EventKind, Input, Item, PhaseEnd};

use super::harness::{Point, after, check_positions, game, play, ticks_of};

const FIRE: Input = Input::new(0, 0, Input::FIRE);
const MARK: &str = "[emitter.mark]; speed = 0; every = 1";

/// Where the units of a spawn are after each of their first moves, by the marks that they leave.
#[track_caller]
fn check_wave(spawn: &str, keys: &str, moves: usize, expected: &[Point]) {
    let unit = format!("[unit.u]; {keys}; emitters = [{{ emitter = 'mark', at = 1 }}]");
    check_positions(
        &format!("spawn = [{{ unit = 'u', {spawn} }}]; {unit}; {MARK}"),
        moves as u32 + 1,
        expected,
    );
}

#[track_caller]
fn check_path(legs: &str, expected: &[Point]) {
    check_wave("", &format!("path = [{legs}]"), expected.len(), expected);
}

#[test]
fn a_unit_glides_waits_and_then_stays() {
    let legs = "{ to = [20, 40], over = 2 }, { wait = 1 }, { by = [-6, 0], over = 2 }";
    check_path(legs, &[[10.0, 20.0], [20.0, 40.0], [20.0, 40.0], [17.0, 40.0], [14.0, 40.0], [14.0, 40.0]]);
    check_path("{ to = [120, 0] }", &[[2.0, 0.0], [4.0, 0.0]]);
    check_path("{ to = [16, 0], over = 4, ease = 'in' }", &[[1.0, 0.0], [4.0, 0.0], [9.0, 0.0], [16.0, 0.0]]);
}

#[test]
fn via_bends_the_way_as_a_bezier_curve() {
    // Half-way it is at a quarter of each end and half of `via`.
    let legs = "{ to = [40, 0], via = [0, 20], over = 2 }, { by = [0, 40], via = [20, 0], over = 2 }";
    check_path(legs, &[[10.0, 10.0], [40.0, 0.0], [50.0, 10.0], [40.0, 40.0]]);
}

#[test]
fn a_swimmer_keeps_its_heading_and_speed_and_goes_on_after_its_path() {
    let moves = [(90.0, 5.0), (120.0, 5.0), (150.0, 5.0), (150.0, 5.0)];
    let places: Vec<_> = (1..=4).map(|made| after(&moves[..made])).collect();
    check_path("{ angle = 90, speed = 5, over = 1 }, { turn = 60, over = 2 }", &places);
}

#[test]
fn a_loop_evaluates_its_legs_afresh() {
    let keys = "path = [{ by = [0, 9], over = 1 }, { by = ['t', 0], over = 1 }]; loop_from = 1";
    check_wave("", keys, 4, &[[0.0, 9.0], [1.0, 9.0], [3.0, 9.0], [6.0, 9.0]]);
}

#[test]
fn a_unit_knows_its_place_in_the_wave_and_what_it_was_handed() {
    check_wave(
        "count = 2, with = { k = 'i * 5' }",
        "path = [{ to = ['k + count', 'i'], over = 1 }]",
        1,
        &[[2.0, 0.0], [7.0, 1.0]],
    );
}

#[test]
fn mirroring_reflects_the_start_and_the_path() {
    let keys = "path = [{ to = [30, 5], over = 1 }, { angle = 90 }]";
    check_wave("x = 10, mirror = true", keys, 2, &[[30.0, 5.0], [32.0, 5.0], [-30.0, 5.0], [-32.0, 5.0]]);
    check_wave("x = 10, flip = true", keys, 2, &[[-30.0, 5.0], [-32.0, 5.0]]);
    check_wave("x = 100, y = 240, flip = true", "path = [{ angle = 'aim' }]", 1, &[[-98.0, 240.0]]);
}

#[test]
fn emitters_are_not_mirrored_but_can_be_handed_the_side() {
    let level = "spawn = [{ unit = 'u', x = 50, mirror = true }]; [unit.u]; \
                 emitters = [{ emitter = 'a', with = { side = 'side' } }]; [emitter.a]; angle = 90; dy = 'side'";
    check_positions(level, 2, &[[52.0, 1.0], [-48.0, -1.0]]);
}

#[test]
fn a_mounted_emitter_runs_from_at_to_until_with_its_units_heading() {
    let level = "spawn = [{ unit = 'u', at = 7 }]; [unit.u]; path = [{ angle = 90, speed = 10 }]; \
                 emitters = [{ emitter = 'a', at = 2, until = 4 }]; [emitter.a]; every = 1; speed = 0; dy = 'heading + t'";
    check_positions(level, 30, &[[20.0, 90.0], [30.0, 91.0]]);
}

#[test]
fn shots_destroy_a_unit_and_a_quick_kill_pays_double() {
    // Twin shots of 4 damage leave every 4 ticks at 20 a tick, and reach 240 - 13 - 6 or so in their twelfth move.
    let killed = |keys: &str| {
        let events = play(&mut game(&format!("spawn = [{{ unit = 'u' }}]; [unit.u]; {keys}")), FIRE, 300);
        events.into_iter().find(|(_, kind)| matches!(kind, EventKind::UnitDestroyed { .. })).unwrap()
    };
    assert_eq!(killed(""), (12 + 4, EventKind::UnitDestroyed { score: 1000 }));
    assert_eq!(killed("health = 240; score = 7"), (12 + 29 * 4, EventKind::UnitDestroyed { score: 7 }));
    assert_eq!(killed("health = 1; scale = 5").0, 9);
}

#[test]
fn a_unit_outside_the_field_cannot_be_hurt() {
    let events = play(&mut game("spawn = [{ unit = 'u', y = -321 }]; [unit.u]"), FIRE, 200);
    assert!(ticks_of(EventKind::UnitHit, &events).is_empty());
}

/// A boss whose first phase begins in this tick.
const FIGHT: u32 = 1 + 90 + 75;

fn boss(keys: &str) -> String {
    format!("spawn = [{{ boss = 'b' }}]; [boss.b]; {keys}")
}

#[test]
fn a_boss_enters_speaks_fights_and_goes() {
    let level = boss(
        "dialogue = [{ who = 'boss', text = 'Éh!' }]; phase = [{ name = 'A', health = 9, timeout = 20 }, { name = 'B', timeout = 30, bonus = 7 }]",
    );
    let (first, second) = (FIGHT + 75 + 3 * 3, FIGHT + 84 + 20 + 75);
    let expected = [
        (1, EventKind::BossArrived),
        (91, EventKind::Line),
        (first - 75, EventKind::PhaseAnnounced),
        (first, EventKind::PhaseBegan),
        (first + 19, EventKind::PhaseEnded { how: PhaseEnd::TimedOut, bonus: 0 }),
        (first + 20, EventKind::PhaseAnnounced),
        (second, EventKind::PhaseBegan),
        (second + 29, EventKind::PhaseEnded { how: PhaseEnd::Won, bonus: 7 }),
        (second + 29, EventKind::BossDefeated),
        (second + 29 + 150, EventKind::LevelCleared),
    ];
    assert_eq!(play(&mut game(&level), Input::default(), 900), expected);
}

#[test]
fn a_line_can_be_skipped() {
    let level = boss(
        "dialogue = [{ who = 'boss', text = 'One' }, { who = 'diver', text = 'Two' }]; phase = [{ name = 'A' }]",
    );
    let events = play(&mut game(&level), Input::new(0, 0, Input::SKIP), 300);
    assert_eq!(ticks_of(EventKind::PhaseBegan, &events), [FIGHT + 2]);
}

#[test]
fn each_phase_has_its_own_position_and_time() {
    let phases = "phase = [{ name = 'A', timeout = 10, emitters = ['clock'] }, { name = 'B', position = [50, 0], emitters = ['clock'] }]";
    let level = boss(&format!("{phases}; [emitter.clock]; delay = 3; speed = 0; dx = 'time'"));
    check_positions(&level, FIGHT + 8, &[[3.0, -170.0]]);
    check_positions(&level, FIGHT + 100, &[[53.0, 0.0]]);
}

#[test]
fn the_end_of_a_phase_turns_its_bullets_into_score_and_ends_its_carriers() {
    let emitters = "[emitter.ring]; count = 8; speed = 0; [emitter.familiar]; carrier = true; steps = [{ at = 50, emit = 'ring' }]";
    let mut game = game(&boss(&format!(
        "phase = [{{ name = 'A', bonus = 0, timeout = 10, emitters = ['ring', 'familiar'] }}]; {emitters}"
    )));
    let events = play(&mut game, Input::default(), FIGHT + 99);
    assert_eq!(ticks_of(EventKind::BulletCleared, &events), [FIGHT + 9; 8]);
    assert_eq!((game.bullet_count(), game.score()), (0, 2 * 2000));
}

#[test]
fn winning_by_health_pays_a_shrinking_bonus_and_the_drops() {
    let level = boss(
        "phase = [{ name = 'A', health = 8, timeout = 100, bonus = 1000, position = [0, 0], drops = { bomb = 2 } }]",
    );
    let mut game = game(&level);
    play(&mut game, Input::default(), FIGHT + 10);
    // The shots reach 240 - 38 - 6 or so in their tenth move, a fifth of the way through the time.
    let events = play(&mut game, FIRE, 400);
    assert_eq!(ticks_of(EventKind::PhaseEnded { how: PhaseEnd::Won, bonus: 900 }, &events), [FIGHT + 20]);
    assert_eq!(ticks_of(EventKind::Collected(Item::Bomb), &events).len(), 2);
}

#[test]
fn a_bomb_forfeits_the_bonus() {
    let mut game = game(&boss("phase = [{ name = 'A', timeout = 10 }]"));
    play(&mut game, Input::default(), FIGHT);
    let events = play(&mut game, Input::new(0, 0, Input::BOMB), FIGHT + 9);
    assert_eq!(ticks_of(EventKind::PhaseEnded { how: PhaseEnd::Won, bonus: 0 }, &events), [FIGHT + 9]);
}
