use super::safespots::{self, stand};
use super::{Pilot, Scenario};
use crate::level::Level;
use crate::math::{Fixed, Point};
use crate::sim::{Game, Input, Setup, Sprite};

fn scenario(text: &str, ticks: u32) -> Scenario {
    Scenario {
        ticks: Some(ticks),
        ..Scenario::new(Level::parse("test.toml", text).unwrap(), Setup::default())
    }
}

/// Every sort of threat, none of them aimed.
const BLIND: &str = r#"
    field = [160, 192]
    emitter.curl = { count = 5, speed = 1, warn = 20, steps = [{ at = 10, turn = 70, over = 30 }] }
    emitter.dart = { angle = 100, speed = 0, steps = [{ at = 15, speed = 400 }] }
    emitter.beam = { angle = 10, speed = 0, laser = 70, warn = 10, life = 30, steps = [{ at = 12, turn = 90, over = 9 }] }
    emitter.snake = { angle = 270, speed = 3, trail = 12, life = 40, steps = [{ at = 5, turn = -60, over = 20 }] }
    unit.fish = { hitbox = 12, path = [{ by = [0, 120], over = 50 }] }
    [[spawn]]
    emitter = "curl"
    [[spawn]]
    emitter = "dart"
    y = 40
    [[spawn]]
    emitter = "beam"
    [[spawn]]
    emitter = "snake"
    y = -60
    [[spawn]]
    unit = "fish"
    x = -56
"#;

/// `late` is an emitter or a unit that starts part-way through.
fn check_against_a_run_for_each_cell(kind: &str, late: &str) {
    let scenario =
        scenario(&format!("{kind}.late = {late}\n{BLIND}\n[[spawn]]\nat = 45\n{kind} = 'late'"), 100);
    let map = safespots::map(&scenario, || {}).unwrap();
    for spot in &map.spots {
        assert_eq!(*spot, stand(&scenario, &mut scenario.start(), spot.place).unwrap(), "with {late}");
    }
    assert!(map.spots.iter().any(|spot| spot.ticks < 45) && map.spots.iter().any(|spot| spot.ticks > 45));
}

#[test]
fn sharing_a_run_among_cells_changes_no_result() {
    check_against_a_run_for_each_cell("emitter", "{ angle = 45 }");
    check_against_a_run_for_each_cell("emitter", "{ angle = 'aim' }");
    check_against_a_run_for_each_cell("emitter", "{ when = 'player_x > 30', count = 40 }");
    check_against_a_run_for_each_cell("emitter", "{ homing = 5 }");
    check_against_a_run_for_each_cell("emitter", "{ steps = [{ at = 9, angle = 'aim' }] }");
    check_against_a_run_for_each_cell("emitter", "{ angle = 'aim', steps = [{ at = 9, emit = 'dart' }] }");
    check_against_a_run_for_each_cell("unit", "{ path = [{ angle = 'aim' }], emitters = ['beam'] }");
    check_against_a_run_for_each_cell("unit", "{ path = [{ to = ['player_x', 'player_y'], over = 30 }] }");
}

#[test]
fn the_live_pilot_dodges_aimed_fire_without_jitter() {
    const TICKS: u32 = 1800;
    let level = "emitter.spiral = { every = 5, count = 5, angle = 'n * 7' }
        emitter.fan = { every = 40, count = 5, spread = 60, angle = 'aim', speed = 3 }
        spawn = [{ emitter = 'spiral', y = -150 }, { emitter = 'fan', y = -150 }]";
    let (mut game, mut pilot) = (scenario(level, TICKS).start(), Pilot::default());
    let (mut last, mut changes, mut reversals) = (Point::ZERO, 0, 0);
    for _ in 0..TICKS {
        game.step(pilot.input(&game)).unwrap();
        let velocity = game.view().ship().velocity;
        let ([x, y], [last_x, last_y]) = (velocity.units(), last.units());
        changes += u32::from((velocity - last).length() > 1.0);
        reversals += u32::from(x * last_x + y * last_y < -1.0);
        last = velocity;
    }
    assert_eq!(game.stats().hits, 0);
    assert!(changes < TICKS / 8 && reversals < TICKS / 120, "{changes} changes, {reversals} reversals");
}

#[test]
fn no_crowd_is_born_on_a_ship_that_is_clear_of_the_creatures() {
    /// A creature that is nearer than this is plainly what fires.
    const CLEAR: f64 = 130.0;
    let mut faults = Vec::new();
    for line in include_str!("../../benches/timedemo/crowds.tsv").lines() {
        let [stage, name, _] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("`{line}` has three columns")
        };
        let level = Level::load(stage).unwrap();
        let section = Some(level.find_section(name).unwrap());
        let mut game = Game::with_setup(&level, Setup { section, is_ghost: true, ..Setup::default() });
        // The largest crowds are born beside their boss or off the field, and would take a minute to play out.
        while game.tick() < 700 && game.bullet_count() < 100_000 {
            let tick = f64::from(game.tick());
            let ship = Point::new(220.0 * libm::sin(tick * 0.83), 300.0 * libm::sin(tick * 0.59));
            game.place_ship(ship);
            game.step(Input::default()).unwrap();
            let is_clear = game.view().units().iter().all(|unit| (unit.position - ship).length() > CLEAR);
            let mut near = game.view().bullets_touching(ship, Fixed::new(12.0));
            near.retain(|bullet| is_clear && bullet.sprite.fade() == Sprite::BLOOM);
            faults
                .extend(near.iter().map(|bullet| {
                    format!("{name}: {}", level.program().origin(bullet.collider.origin).name)
                }));
        }
    }
    faults.dedup();
    assert_eq!(faults, [""; 0]);
}
