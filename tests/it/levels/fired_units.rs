//! Units that emitters fire, shields, emitters that wait, and legs that emit and warp.

use seaglow::{EventKind, Input, PhaseEnd};

use super::harness::{
    Folder, check_firings, check_positions, check_told, emitter, game, play, polar, ticks_of,
};

const FIRE: Input = Input::new(0, 0, Input::FIRE);

/// It leaves a still bullet where the unit is in its tick 10.
const MARKS: &str = "emitters = [{ emitter = 'mark', at = 10 }]; [emitter.mark]; speed = 0";

#[test]
fn a_fired_unit_swims_on_and_knows_its_number_and_names() {
    let keys = "unit = 'u'; count = 2; angle = 90; speed = 3; with = { far = 'i * 7' }; [unit.u]; \
                emitters = [{ emitter = 'mark', at = '10 + far + count' }]; [emitter.mark]; speed = 0";
    check_positions(&emitter(keys), 30, &[[36.0, 0.0], [-57.0, 0.0]]);
}

#[test]
fn a_path_takes_over_from_the_angle_and_speed_given() {
    let path = "path = [{ angle = 'heading + 90', over = 5 }, { by = [0, 9], over = 1 }]";
    check_positions(
        &emitter(&format!("unit = 'u'; angle = 0; speed = 4; [unit.u]; {path}; {MARKS}")),
        30,
        &[[20.0, 9.0]],
    );
}

#[test]
fn a_fired_unit_orbits_and_follows() {
    check_positions(
        &emitter(&format!("unit = 'u'; speed = 0; radius = 50; orbit = 3; [unit.u]; {MARKS}")),
        30,
        &[polar(210.0, 50.0)],
    );
    let level = format!(
        "spawn = [{{ unit = 'whale' }}]; [unit.whale]; path = [{{ angle = 90 }}]; emitters = ['send']; \
        [emitter.send]; unit = 'u'; speed = 0; dy = 40; follow = true; [unit.u]; {MARKS}"
    );
    check_positions(&level, 30, &[[20.0, 40.0]]);
}

fn fight(turret: &str) -> Vec<(u32, EventKind)> {
    let level = format!(
        "spawn = [{{ boss = 'b' }}]; [[boss.b.phase]]; name = 'p'; health = 100; timeout = 500; emitters = ['send']; \
        [emitter.send]; unit = 'u'; speed = 0; {turret}; [unit.u]; shields = true"
    );
    play(&mut game(&level), FIRE, 900)
}

#[test]
fn a_shield_keeps_off_all_damage_until_it_is_destroyed() {
    let ending = |events: &[(u32, EventKind)]| {
        events.iter().find_map(
            |(_, kind)| if let EventKind::PhaseEnded { how, .. } = kind { Some(*how) } else { None },
        )
    };
    let out_of_reach = fight("dx = 200");
    assert!(
        ending(&out_of_reach) == Some(PhaseEnd::TimedOut)
            && ticks_of(EventKind::UnitHit, &out_of_reach).is_empty()
    );
    assert_eq!(ticks_of(EventKind::BulletCleared, &out_of_reach).len(), 1);
    // Shots pass through the boss to one that is behind it.
    assert_eq!(ending(&fight("dy = -80")), Some(PhaseEnd::Won));
}

fn bells(entry: &str) -> (Vec<u32>, u32) {
    let level = format!(
        "spawn = [{{ unit = 'u' }}]; [unit.u]; health = 200; emitters = [{{ emitter = 'e', {entry} }}]; \
        [emitter.e]; volleys = 2; every = 3; sound = 'bell'; angle = 0"
    );
    let events = play(&mut game(&level), FIRE, 400);
    let death = events.iter().find(|(_, kind)| matches!(kind, EventKind::UnitDestroyed { .. })).unwrap().0;
    (ticks_of(EventKind::Volley(seaglow::Sound::Bell), &events), death)
}

#[test]
fn an_emitter_starts_on_death_and_runs_on() {
    let (ticks, death) = bells("on = 'death'");
    assert_eq!(ticks, [death + 1, death + 4]);
    let (ticks, death) = bells("on = 'death', at = 5, until = 7");
    assert_eq!(ticks, [death + 6]);
    check_firings(
        "spawn = [{ unit = 'u', y = -300 }]; [unit.u]; path = [{ angle = 0, speed = 9 }]; emitters = [{ emitter = 'e', on = 'death' }]; [emitter.e]",
        &[],
    );
}

#[test]
fn an_emitter_starts_once_when_health_falls() {
    // The ship deals 2 a tick, a few ticks' worth at a time.
    let (ticks, death) = bells("when = 'health < 0.5'");
    assert!(ticks.len() == 2 && (44..=52).contains(&(death - ticks[0])), "{ticks:?} {death}");
}

#[test]
fn a_leg_emits_each_time_that_it_begins() {
    let level = "spawn = [{ unit = 'u' }]; [unit.u]; path = [{ wait = 5 }, { wait = 20, emit = 'e' }]; loop_from = 0; [emitter.e]";
    check_firings(level, &[6, 31, 56]);
}

#[test]
fn a_warp_touches_nothing_until_it_arrives() {
    let hits = |leg: &str| {
        let level = format!("spawn = [{{ unit = 'u' }}]; [unit.u]; path = [{leg}]");
        ticks_of(EventKind::ShipHit, &play(&mut game(&level), Input::default(), 60))
    };
    assert!(hits("{ warp = [0, 300] }").is_empty());
    assert_eq!(hits("{ warp = [0, 240] }"), [45]);
    assert_eq!(hits("{ warp = [0, 240], over = 9 }"), [9]);
}

#[test]
fn mistakes_are_told() {
    let told = |level: &str, status, words| check_told(&Folder::of(level), status, words);
    told(&emitter("unit = 'u'; gravity = 1; [unit.u]"), 1, "has a `path` in place of");
    told(&emitter("with = { a = 1 }"), 1, "needs a `unit`");
    told(&emitter("unit = 'u'; count = 100001; [unit.u]"), 1, "100000 live units");
    told("spawn = [{ unit = 'u' }]; [unit.u]; shields = true", 0, "unless an emitter fires this unit");
    told("spawn = [{ unit = 'u' }]; [unit.u]; hitbox = 200", 0, "outside the creature's picture");
    told(
        "spawn = [{ unit = 'u' }]; [unit.u]; emitters = [{ emitter = 'e', on = 'death' }]; [emitter.e]; every = 9",
        0,
        "never stops",
    );
    told(
        "spawn = [{ emitter = 'e', until = 50 }]; [emitter.e]; delay = 100",
        0,
        "`until` stops it before its first volley",
    );
}

#[test]
fn check_plays_what_only_damage_starts() {
    for entry in ["on = 'death'", "when = 'health < 0.5'"] {
        let level = format!(
            "spawn = [{{ unit = 'u' }}]; [unit.u]; emitters = [{{ emitter = 'e', {entry} }}]; [emitter.e]; speed = '1 / n'"
        );
        check_told(&Folder::of(&level), 1, "`speed` comes to inf");
    }
}

#[test]
fn check_sees_that_a_leg_which_restarts_its_emitter_has_no_end() {
    let level = "spawn = [{ unit = 'u' }]; [unit.u]; path = [{ wait = 10, emit = 'e' }]; loop_from = 0; [emitter.e]; volleys = 9; every = 5";
    assert_eq!(Folder::of(level).run("check level.toml --difficulty easy").stderr, "");
}
