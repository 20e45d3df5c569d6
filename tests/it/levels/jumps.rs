//! Nothing hits along a jump, or under a dialogue. The ship stands at (0, 240).

use seaglow::{EventKind, Input};

use super::harness::{Folder, check_first_hit, check_positions, emitter, game, play, sim, spawned, ticks_of};

/// Leaves on the right in the ship's row, and is gone before it has come back as far as the ship.
fn wrapping(keys: &str) -> String {
    spawned("x = 100, y = 240", &format!("angle = 90; speed = 4; wraps = 1; life = 50; {keys}"))
}

const LEADER: &str =
    "carrier = true; steps = [{ at = 0, emit = 'tail' }]; [emitter.tail]; follow = true; speed = 0";

#[test]
fn what_wraps_hits_nothing_on_its_way_across_and_still_hits_on_the_other_side() {
    for keys in ["laser = 40; follow = false; warn = 0", "trail = 20", LEADER] {
        check_first_hit(&wrapping(keys), None);
        assert!(sim(&wrapping(keys), "--player -200,240").first_hit > Some(37), "{keys}");
    }
    // It is one move behind its emitter.
    check_positions(&wrapping(LEADER), 45, &[[100.0 + 43.0 * 4.0 - 480.0, 240.0]]);
}

#[test]
fn a_laser_that_snaps_round_sweeps_nothing_and_one_that_turns_does() {
    let laser = |over| {
        emitter(&format!(
            "laser = 400; warn = 0; angle = 150; steps = [{{ at = 9, turn = 60, over = {over} }}]"
        ))
    };
    check_first_hit(&laser(0), None);
    check_first_hit(&laser(1), Some(11));
}

#[test]
fn a_unit_that_jumps_rams_nothing_and_one_that_dashes_does() {
    let hits = |over| {
        let path = format!("path = [{{ wait = 30 }}, {{ to = [200, 240], over = {over} }}]");
        let level = format!("spawn = [{{ unit = 'u', x = -200, y = 240 }}]; [unit.u]; {path}");
        ticks_of(EventKind::ShipHit, &play(&mut game(&level), Input::default(), 60))
    };
    assert_eq!([hits(0), hits(1)], [vec![], vec![31]]);
}

#[test]
fn the_ship_is_safe_from_a_bosss_first_line_until_its_first_phase() {
    let level = "spawn = [{ boss = 'b' }, { emitter = 'stream', y = 40 }]; emitter.stream = { delay = 10, every = 2 }; \
                 [boss.b]; dialogue = [{ who = 'boss', text = 'Hi' }]; phase = [{ name = 'A' }]";
    let events = play(&mut game(level), Input::default(), 260);
    assert_eq!(ticks_of(EventKind::ShipHit, &events), ticks_of(EventKind::PhaseBegan, &events));
    // The tools agree.
    assert!(Folder::of(level).run("safespots level.toml --ticks 240 --json").stdout.contains("[8.0,296.0]"));
}
