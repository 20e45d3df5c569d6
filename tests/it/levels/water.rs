//! `[water]`: what floats in it, and what stirs it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seaglow::{BulletField, Difficulty, Game, Input, Level, ShipKind, Start};

use super::harness::{Folder, check_positions, check_told, emitter, game, lines, play};
use super::state::{FIRE, IDLE, course};

/// A ring of floating bullets round a place, and further tables.
fn ring(radius: f64, [x, y]: [f64; 2], rest: &str) -> String {
    format!(
        "{rest}; [[spawn]]; emitter = 'ring'; x = {x}; y = {y}; [emitter.ring]; count = 1500; radius = {radius}; speed = 0; \
         floats = 1; harmless = 1; margin = 900; bombproof = true"
    )
}

/// Returns the area inside the ring. Its bullets are stored in the order of their firing.
fn area(game: &Game) -> f64 {
    let points = Vec::from_iter(game.scene().bullets().map(|bullet| bullet.position.map(f64::from)));
    assert_eq!(points.len(), 1500);
    points
        .iter()
        .zip(points.iter().cycle().skip(1))
        .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
        .sum::<f64>()
        .abs()
        / 2.0
}

/// Returns the ring's area at first, and after so many ticks.
fn areas(mut game: Game, input: Input, ticks: u32) -> [f64; 2] {
    [1, ticks].map(|last| {
        play(&mut game, input, last);
        area(&game)
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(26),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_ring_gains_the_area_that_is_poured(
        radius in 45.0..190.0, spring in 1.0..30.0, pour in 40.0..900.0f64, x in -30.0..30.0, drains: bool, flow in 0.0..0.3,
    ) {
        let pour = if drains { -pour.min(radius * radius / 40.0) } else { pour };
        let rest = format!("water.flow = [0, {flow}]; current.spring = {{ x = {x}, radius = {spring}, pour = 'if(time > 0 and time <= 30, {pour}, 0)' }}");
        let [before, after] = areas(game(&ring(radius, [x, 0.0], &rest)), IDLE, 60);
        prop_assert!(((after - before) / (30.0 * pour) - 1.0).abs() < 0.05, "{before} to {after}");
    }

    #[test]
    fn stirring_keeps_a_rings_area(
        radius in 40.0..150.0, spoon in 10.0..70.0, speed in 1.0..6.0, x in -80.0..80.0, turn in 0.0..6.0, fade in 0.0..0.05,
    ) {
        let rest = format!(
            "water.fade = {fade}; current.spoon = {{ x = {x}, radius = {spoon}, stir = ['{speed} * sin(time * {turn})', '{speed} * cos(time * {turn})'] }}"
        );
        let [before, after] = areas(game(&ring(radius, [0.0; 2], &rest)), IDLE, 70);
        prop_assert!((after / before - 1.0).abs() < 0.05, "{before} to {after}");
    }

    #[test]
    fn with_nothing_to_stir_it_a_bullet_moves_by_exactly_the_flow(x in -400..400, y in -400..400, side in 32..16_000) {
        let flow = [x, y].map(|steps| steps as f32 / 64.0);
        let mut game = game(&ring(9.0, [0.0; 2], &format!("field = [{side}, 500]; water.flow = {flow:?}")));
        play(&mut game, IDLE, 9);
        prop_assert!(game.scene().bullets().all(|bullet| bullet.velocity == flow));
    }
}

#[test]
fn floats_is_a_share_on_top_of_the_bullets_own_move() {
    let level = |keys: &str| {
        emitter(&format!("angle = 90; speed = 1; {keys}; [water]; flow = [0, 'if(time < 6, 2, -4)']"))
    };
    check_positions(&level("floats = 0.5"), 11, &[[10.0, -5.0]]);
    check_positions(&level("floats = 1; warn = 5"), 11, &[[5.0, -20.0]]);
    check_positions(
        &level("steps = [{ at = 2, floats = 1, speed = 3 }, { at = 4, floats = 0 }]"),
        11,
        &[[26.0, 4.0]],
    );
    check_positions(&level("floats = 1; gravity = 0.1; gravity_angle = 90"), 4, &[[3.6, 6.0]]);
    let bouncing = "field = [40, 640]; water.flow = [1, 0]; emitter.e = { angle = 90, speed = 5, floats = 1, bounces = 1 }; spawn = [{ emitter = 'e' }]";
    check_positions(bouncing, 8, &[[4.0, 0.0]]);
}

#[test]
fn a_units_death_pours_its_burst_and_its_body_drags_the_water() {
    let level = ring(
        70.0,
        [0.0, -40.0],
        "water = {}; unit.u = { health = 1, burst = 9000 }; [[spawn]]; unit = 'u'; y = -40",
    );
    let rules = Start::new().ship(&ship("[[gun]]"));
    let [before, after] = areas(Game::start(game(&level).level(), &rules).unwrap(), FIRE, 60);
    assert!((after - before - 9000.0).abs() < 300.0, "{before} to {after}");

    let dragged = |stirs: f64| {
        let mut game = game(&ring(
            5.0,
            [0.0; 2],
            &format!(
                "water = {{}}; unit.u = {{ hitbox = 40, stirs = {stirs}, path = [{{ angle = 90 }}] }}; [[spawn]]; unit = 'u'"
            ),
        ));
        play(&mut game, IDLE, 31);
        game.scene().bullets().next().unwrap().position[0]
    };
    assert!(
        dragged(0.0) == 0.0 && dragged(0.05) < 30.0 && dragged(1.0) > 50.0,
        "{} {}",
        dragged(0.05),
        dragged(1.0)
    );
}

fn ship(keys: &str) -> ShipKind {
    ShipKind::from_files("ship.toml", [("ship.toml", lines(keys))]).unwrap()
}

#[test]
fn a_ships_shots_and_bomb_move_the_water() {
    let level = game(&ring(90.0, [0.0, 150.0], "water = {}")).level().clone();
    let flown = |keys: &str| Game::start(&level, &Start::new().ship(&ship(keys))).unwrap();
    let [before, after] =
        areas(flown("[[gun]]; y = -90; every = 1000; speed = 4; pour = 100; wake_ticks = 11"), FIRE, 40);
    assert!((after - before - 1000.0).abs() < 50.0, "{before} to {after}");

    let mut pushed = flown("[[gun]]; y = -90; angle = 90; stir = [0, -4]");
    play(&mut pushed, FIRE, 30);
    assert!(pushed.scene().bullets().any(|bullet| bullet.position[0] > 130.0));

    let level = game(&ring(60.0, [0.0, 240.0], "water = {}")).level().clone();
    let bombing =
        Game::start(&level, &Start::new().ship(&ship("bomb = { pour = 200, wake_ticks = 21 }; [[gun]]")))
            .unwrap();
    let [before, after] = areas(bombing, Input::new(0, 0, Input::BOMB), 40);
    assert!((after - before - 4000.0).abs() < 200.0, "{before} to {after}");
}

#[test]
fn density_counts_the_floating_bullets_nearby() {
    let mut game = game(
        "water = {}; state.a = 0; spawn = [{ emitter = 'sheet' }, { emitter = 'lone', x = 200 }, { emitter = 'dry' }]; [emitter]; \
         dry = { layers = 40, count = 40, dx = 'i * 2 - 39', dy = 'j * 2 - 39', speed = 0 }; \
         sheet = { extends = 'dry', floats = 1, steps = [{ at = 0, set = { a = 'density' } }] }; \
         lone = { floats = 1, speed = 0, steps = [{ when = 'density < 1', vanish = true }] }",
    );
    assert_eq!(course(&mut game, IDLE, 2), [0.0, 25.0]);
    assert_eq!(game.bullet_count(), 3200);
}

const STORM: &str = "water.flow = [0.3, 0.5]; current.spoon = { x = '90 * sin(time * 3)', radius = 40, stir = [2, -5], pour = 90 }; \
    unit.u = { stirs = 0.5, burst = 900, health = 2, path = [{ angle = 'i * 40' }] }; \
    emitter.e = { count = 50000, radius = 'rand(0, 300)', speed = 0, floats = 1, steps = [{ when = 'density < 6', vanish = true }] }; \
    spawn = [{ emitter = 'e' }, { unit = 'u', count = 9 }]";

#[test]
fn the_water_is_the_same_on_any_number_of_threads() {
    // Only the second has a grid that threads share.
    for field in ["[480, 640]", "[1280, 720]"] {
        let folder = Folder::of(&format!("field = {field}; {STORM}"));
        let [one, many] =
            [1, 5].map(|threads| folder.run(&format!("sim level.toml --at 40 --threads {threads}")).states());
        assert_eq!(one, many, "{field}");
    }
}

#[test]
fn the_water_is_part_of_a_snapshot_and_of_the_hash() {
    let mut game = game(STORM);
    play(&mut game, FIRE, 15);
    let snapshot = game.snapshot();
    play(&mut game, FIRE, 30);
    let hash = game.hash();
    game.restore(&snapshot);
    play(&mut game, FIRE, 30);
    assert_eq!(game.hash(), hash);

    let hash_with = |speed: u32| {
        let level = format!(
            "water = {{}}\ncurrent.spoon = {{ radius = 30, stir = [{speed}, 0] }}\nemitter.mote = {{ floats = 1 }}"
        );
        let mut field = BulletField::new(&Level::parse("level.toml", level).unwrap(), Difficulty::Normal, 0);
        field.start("mote", [99.0, 99.0]).unwrap();
        field.step().unwrap();
        field.hash()
    };
    assert_ne!(hash_with(1), hash_with(2));
}

#[test]
fn the_wildest_water_stays_within_its_bounds() {
    let mut game = game(&ring(
        100.0,
        [0.0; 2],
        "field = [16000, 32]; water = { flow = [30, -30], fade = -1 }; current.all.stir = [-30, 30]; \
         current.flood = { radius = 1e-9, pour = '1e6 * sin(time * 90)' }; current.far = { x = 16000, radius = 1e300, pour = -1e6 }",
    ));
    play(&mut game, FIRE, 12);
    assert!(
        game.bullet_count() > 0
            && game.scene().bullets().all(|bullet| bullet.velocity.iter().all(|part| part.abs() <= 62.0))
    );
}

#[test]
fn mistakes_are_told() {
    let cases = [
        (1, "[water]; flow = [31, 0]", "past the limit of 30"),
        (1, "[water]; [current.c]; pour = 9", "`pour` needs a `radius`"),
        (1, "steps = [{ when = 'density < 1', vanish = true }]", "in a level that has `[water]`"),
        (1, "floats = 5; [water]", "past the limit of 4"),
        (0, "floats = 1", "`floats` does nothing in a level with no `[water]`"),
        (0, "[current.c]; stir = [1, 0]", "do nothing in a level with no `[water]`"),
    ];
    for (status, keys, words) in cases {
        check_told(&Folder::of(&emitter(keys)), status, words);
    }
}

#[test]
fn a_bombproof_bullet_outlasts_a_bomb_and_a_flare() {
    let level = game(&emitter("count = 9; speed = 0; dy = 100; bombproof = true")).level().clone();
    let mut stock = seaglow::Game::new(&level, seaglow::Difficulty::Normal, 0).stock();
    stock.glow = u32::MAX;
    for button in [Input::BOMB, Input::FLARE] {
        let mut game = seaglow::Game::start(&level, &seaglow::Start::new().stock(stock)).unwrap();
        play(&mut game, Input::new(0, 0, button), 100);
        assert_eq!(game.bullet_count(), 9);
    }
}
