//! Ships' files. Every expected figure is worked out from the rule.

use seaglow::{EventKind, Game, Input, Level, Recorder, Replay, ShipKind, Start};

use super::{assert_fails, game, played};
use crate::levels::harness::lines;

const FIRE: Input = Input::new(0, 0, Input::FIRE);

/// The ship starts at (0, 240), and each unit has 1,000 health and a hitbox of 10.
fn start(ship: &str, units: &[[i32; 2]], power: u32) -> Game {
    let ship = ShipKind::from_files("ship.toml", [("ship.toml", lines(ship))])
        .unwrap_or_else(|error| panic!("{error}"));
    let spawns =
        String::from_iter(units.iter().map(|[x, y]| format!("{{ unit = 'post', x = {x}, y = {y} }},")));
    let level = format!("spawn = [{spawns}]\nunit.post = {{ health = 1000, hitbox = 10 }}");
    Game::start(&Level::parse("posts.toml", level).unwrap(), &Start::new().ship(&ship).power(power)).unwrap()
}

fn hold(game: &mut Game, input: Input, ticks: u32) {
    (0..ticks).for_each(|_| game.step(input).unwrap());
}

/// The damage that one volley does to each unit.
fn damage(ship: &str, units: &[[i32; 2]]) -> Vec<u32> {
    let mut game = start(ship, units, 0);
    hold(&mut game, FIRE, 1);
    hold(&mut game, Input::default(), 200);
    game.scene().units().map(|unit| 1000 - unit.health.unwrap()).collect()
}

/// Where each shot of a volley starts, seen from the ship, and its direction. Focus has been held for `focused` ticks.
fn volley(ship: &str, power: u32, focused: u32) -> Vec<[i32; 3]> {
    let (mut game, focus) = (start(ship, &[], power), if focused > 0 { Input::FOCUS } else { 0 });
    hold(&mut game, Input::new(0, 0, focus), focused.saturating_sub(1));
    hold(&mut game, Input::new(0, 0, focus | Input::FIRE), 1);
    let shots = game.scene().shots().map(|shot| {
        let ([x, y], [dx, dy]) = (shot.position, shot.velocity);
        [x - dx, y - dy - 240.0, dx.atan2(-dy).to_degrees()].map(|figure| figure.round() as i32)
    });
    shots.collect()
}

#[test]
fn barrels_lie_in_a_row_and_close_in_as_the_ship_focuses() {
    let ship = "focus_ticks = 4; [[gun]]; count = 3; x = 5; y = -10; angle = 30; gap = 20; spread = 10; curve = 0.5; \
                focused = { gap = 4, spread = 0 }";
    assert_eq!(volley(ship, 0, 0), [[-15, 0, 20], [5, -10, 30], [25, 0, 40]]);
    assert_eq!(volley(ship, 0, 2), [[-7, -4, 25], [5, -10, 30], [17, -4, 35]]);
    assert_eq!(volley(ship, 0, 9), [[1, -8, 30], [5, -10, 30], [9, -8, 30]]);
}

#[test]
fn power_and_focus_choose_the_guns() {
    let ship = "gun = [{ x = 1, below_power = 10 }, { x = 2, from_power = 10, when = 'focused' }, \
                { x = 3, count = 0, power_per_barrel = 20, when = 'unfocused' }]";
    let guns = |power, focused| Vec::from_iter(volley(ship, power, focused).iter().map(|shot| shot[0]));
    assert_eq!([guns(9, 0), guns(10, 0), guns(10, 1), guns(45, 0)], [vec![1], vec![], vec![2], vec![3, 3]]);
}

#[test]
fn each_gun_keeps_its_own_time() {
    let mut game = start("gun = [{ every = 3, speed = 4 }, { every = 5, speed = 4, damage = 9 }]", &[], 0);
    hold(&mut game, FIRE, 15);
    let count = |damage| game.scene().shots().filter(|shot| shot.damage == damage).count();
    assert_eq!([count(2), count(9)], [5, 3]);
}

#[test]
fn a_piercing_shot_hurts_each_unit_in_its_way_once() {
    let units = [[12, 235], [0, 100], [3, 90], [0, -200], [17, 0]];
    assert_eq!(damage("gun = [{ damage = 7 }]", &units[1..]), [7, 0, 0, 0]);
    for speed in [4, 20, 300] {
        assert_eq!(
            damage(&format!("gun = [{{ damage = 7, pierce = true, speed = {speed} }}]"), &units),
            [7, 7, 7, 7, 0]
        );
    }
}

#[test]
fn a_seeking_shot_turns_to_the_unit_nearest_the_ship() {
    let units = [[-200, -200], [150, 0]];
    assert_eq!(damage("gun = [{ speed = 8 }]", &units), [0, 0]);
    assert_eq!(damage("gun = [{ speed = 8, seek = 5 }]", &units), [0, 2]);
    let mut game = start("gun = [{ speed = 8, seek = 5 }]", &units, 0);
    hold(&mut game, FIRE, 3);
    let [dx, dy] = game.scene().shots().next().unwrap().velocity;
    assert_eq!(dx.atan2(-dy).to_degrees().round(), 15.0);
}

#[test]
fn a_shot_that_circles_its_target_still_leaves() {
    let mut game = start("gun = [{ speed = 8, seek = 5 }]", &[[60, 240]], 0);
    hold(&mut game, FIRE, 1);
    hold(&mut game, Input::default(), 240);
    assert_eq!(game.scene().shots().count(), 0);
}

#[test]
fn speeds_and_the_bomb_are_the_ships_own() {
    let ship =
        "speed = 3; focused_speed = 1; bomb = { wave_speed = 50, wave_ticks = 6, damage_per_tick = 10 }";
    let mut game = start(ship, &[[0, 45]], 0);
    hold(&mut game, Input::new(0, 0, Input::BOMB), 1);
    assert!(game.events().iter().any(|event| event.kind == EventKind::Bomb));
    hold(&mut game, Input::new(Input::FULL, 0, 0), 10);
    hold(&mut game, Input::new(Input::FULL, 0, Input::FOCUS), 10);
    assert_eq!(game.scene().ship().unwrap().position, [40.0, 240.0]);
    // The wave reaches 195 units in its fourth tick, and lasts six.
    assert_eq!(game.scene().units().next().unwrap().health, Some(970));
}

#[test]
fn a_replay_carries_its_ship() {
    let mut recorder =
        Recorder::new(start("speed = 9; gun = [{ seek = 9, pierce = true }]", &[[90, 0]], 0)).unwrap();
    (0..100).for_each(|_| recorder.step(Input::new(-20, 0, Input::FIRE)).unwrap());
    let hash = recorder.game().hash();
    let verdict = Replay::from_bytes(&recorder.finish().unwrap()).unwrap().verify();
    assert_eq!((verdict.first_bad_tick, verdict.hash), (None, hash));
}

#[test]
fn a_command_takes_a_ship_by_its_name_or_its_file() {
    let folder = game("ships = ['slow.toml', 'ships/fast.toml']").with("game/ships/slow.toml", "speed = 1");
    let folder = folder.with("game/ships/fast.toml", "name = 'Dart'\nspeed = 7");
    let moved = |arguments| played(&folder, arguments, r#"{"dx": 1}"#)[0]["ship"]["position"][0].clone();
    for arguments in [
        "game --ship fast",
        "game --ship dart",
        "game/ships/fast.toml",
        "twilight --ship game/ships/fast.toml",
    ] {
        assert_eq!(moved(arguments), 7.0, "{arguments}");
    }
    assert_eq!([moved("game"), moved("twilight --ship lantern")], [1.0, 5.5]);
    assert_fails(&folder, "sim game --ship slwo", "did you mean `slow`?");
}

#[test]
fn each_mistake_is_told_with_its_place() {
    let many_guns = format!("gun = [{}]", "{},".repeat(17));
    for (text, place, words) in [
        ("sped = 3", "1:1", "did you mean `speed`?"),
        ("speed = -1", "1:9", "`speed`: expected a number from 0 to 1000"),
        ("[[gun]]\nevery = 1.5", "2:9", "expected a whole number from 1 to 1000"),
        ("[[gun]]\nwhen = 'focus'", "2:8", "unknown word `focus`"),
        ("[gun]\ncount = 1", "1:1", "as in `[[gun]]`"),
        ("gun = [{ from_power = 9, below_power = 9 }]", "1:8", "no barrel at any power"),
        (
            "gun = [{ count = 60, power_per_barrel = 10 }]",
            "1:8",
            "at power 50 the guns have more than the limit of 64",
        ),
        (&many_guns, "1:56", "limited to 16 guns"),
        ("look = 'shop'", "1:8", "did you mean `ship`?"),
        ("look = 'a'\nsprite.a.file = 'gone.png'", "2:17", "cannot read `gone.png`"),
    ] {
        let folder = game("ships = ['ship.toml']").with("game/ships/ship.toml", text);
        folder.run("check game").assert_refused(&format!("game/ships/ship.toml:{place}"), words);
    }
}

#[test]
fn the_manuals_ship_loads() {
    let snippet =
        include_str!("../../../docs/ships.md").split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    assert_eq!(ShipKind::from_files("a.toml", [("a.toml", snippet)]).unwrap().name(), "Wasp");
}
