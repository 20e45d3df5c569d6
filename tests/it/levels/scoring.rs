//! Glow, the Flare, the multiplier, and what does not pay.

use seaglow::EventKind::{ChainBroken, Flare, FlareEnded, FlareReady, FlareRefused};
use seaglow::{Difficulty, Game, Input, Level, Rules, ShipKind, Start, Status, solve};

use super::harness::{game, lines, play, ticks_of};

const STILL: Input = Input::new(0, 0, 0);
const FLARE: Input = Input::new(0, 0, Input::FLARE);

/// From tick 2 on, the ship grazes one bullet in each tick. `far` fires once, 200 units above the ship.
fn level(far: &str) -> String {
    format!(
        "spawn = [{{ emitter = 'near', x = 12, y = 240 }}, {{ emitter = 'far', y = 40 }}]; \
         emitter.near = {{ every = 1, speed = 0, life = 1, sound = 'none' }}; emitter.far = {{ speed = 0, {far} }}"
    )
}

fn under(rules: &str, level: &str) -> Game {
    let start = Start::new().rules(&Rules::parse(lines(rules)).unwrap());
    Game::start(&Level::parse("test.toml", lines(level)).unwrap(), &start).unwrap()
}

/// Only Flares pay, ten grazes fill the lantern, and any Flare raises the multiplier for good.
const FLARES_ONLY: &str = "scoring.graze = 0; glow = { full = 10, per_graze = 1, points = 1000, most_multiplier = 3, \
    catches = [0], drain_ticks = 0, refill_ticks = 0 }";

/// The ship grazes in each tick, and so many bullets wait above it. It flares once, in tick 12.
fn after_a_flare(glow: &str, far: &str) -> Game {
    let mut game = under(&format!("glow = {{ full = 10, per_graze = 1, {glow} }}"), &level(far));
    assert_eq!(ticks_of(Flare, &play(&mut game, FLARE, 12)), [12]);
    game
}

#[test]
fn the_multiplier_rises_with_the_size_of_the_catch() {
    for (far, multiplier) in [("count = 0", 1), ("count = 100", 2), ("count = 999, bombproof = true", 3)] {
        let mut game = after_a_flare("catches = [100, 500, 2000]", far);
        play(&mut game, STILL, 140);
        assert_eq!(game.stock().multiplier(), multiplier, "{far}");
    }
}

#[test]
fn the_multiplier_drains_a_step_at_a_time() {
    // The ring meets them in tick 61.
    let mut game = after_a_flare("catches = [100, 500], drain_ticks = 200", "count = 500");
    let multipliers = [260, 261, 460, 461, 900].map(|tick| {
        play(&mut game, STILL, tick);
        game.stock().multiplier()
    });
    assert_eq!(multipliers, [3, 2, 2, 1, 1]);
}

#[test]
fn no_grazing_refills_the_lantern_sooner_than_the_rules_say_and_an_early_press_is_answered_once() {
    let mut game = after_a_flare("refill_ticks = 500", "count = 0");
    play(&mut game, STILL, 200);
    let events = play(&mut game, FLARE, 600);
    assert_eq!([FlareRefused, FlareReady].map(|kind| ticks_of(kind, &events)), [[201], [512]]);
}

#[test]
fn grazes_fill_the_lantern_and_a_flare_pays_by_the_cube_root_with_the_raised_multiplier() {
    let mut game = under(
        FLARES_ONLY,
        "spawn = [{ emitter = 'near', x = 12, y = 240, until = 10 }, { emitter = 'far', y = 40 }]; \
        emitter.near = { every = 1, speed = 0, life = 1 }; emitter.far = { speed = 0, count = 1000 }",
    );
    let events = play(&mut game, FLARE, 200);
    assert_eq!((ticks_of(FlareReady, &events), ticks_of(Flare, &events)), (vec![11], vec![12]));
    assert_eq!(ticks_of(FlareEnded { bullets: 1000, points: 2 * 1000 * 10 }, &events), [12 + 119]);
    assert_eq!((game.score(), game.stock().multiplier(), game.stock().glow), (20_000, 2, 0));
}

#[test]
fn a_flare_takes_only_what_its_ring_meets() {
    // The ring grows by 4 a tick from tick 12, and so passes 200 units in tick 61.
    let left = |far: &str| {
        let mut game = under(FLARES_ONLY, &level(far));
        play(&mut game, FLARE, 131);
        game.scene().bullets().filter(|bullet| bullet.emitter() == "far").count()
    };
    assert_eq!([left("delay = 0"), left("delay = 62"), left("delay = 75"), left("dy = -281")], [0, 0, 1, 1]);
}

#[test]
fn the_multiplier_stops_at_its_most_and_a_bomb_or_a_hit_ends_it() {
    let mut game = under(FLARES_ONLY, &level("delay = 700, dy = 200"));
    assert_eq!((ticks_of(Flare, &play(&mut game, FLARE, 600)).len(), game.stock().multiplier()), (5, 3));
    let mut bombed = game.clone();
    assert_eq!(ticks_of(ChainBroken, &play(&mut bombed, Input::new(0, 0, Input::BOMB), 601)), [601]);
    assert_eq!(ticks_of(ChainBroken, &play(&mut game, STILL, 710)), [702]);
    assert_eq!([game.stock().multiplier(), bombed.stock().multiplier()], [1, 1]);
}

#[test]
fn a_ship_that_cannot_be_hit_earns_nothing_from_bullets() {
    let mut game = game(&level("count = 500"));
    play(&mut game, Input::new(0, 0, Input::BOMB), 1);
    play(&mut game, STILL, 240);
    assert_eq!((game.score(), game.stock().glow, game.stock().grazes > 50), (0, 0, true));
    play(&mut game, STILL, 241);
    assert_eq!((game.score(), game.stock().glow), (100, 3));
}

#[test]
fn what_a_bomb_destroys_and_gathers_pays_nothing() {
    let score = |button| {
        let mut game = game(
            "spawn = [{ unit = 'u', y = 200 }, { unit = 'u', x = 99, at = 900 }]; unit.u = { health = 1, drops = { pearl = 1 } }",
        );
        play(&mut game, Input::new(0, 0, button), 1);
        play(&mut game, STILL, 200);
        game.score()
    };
    assert_eq!([Input::BOMB, Input::FIRE].map(score), [0, 2 * 500 + 2_000]);
}

#[test]
fn a_kill_gives_glow_only_from_close_by() {
    let glow = |y: i32| {
        let mut game = under(
            "glow = { per_close_kill = 7, close_reach = 100 }",
            &format!("spawn = [{{ unit = 'u', y = {y} }}]; unit.u.health = 1"),
        );
        play(&mut game, Input::new(0, 0, Input::FIRE), 20);
        game.stock().glow
    };
    assert_eq!([glow(140), glow(139)], [7, 0]);
}

#[test]
fn a_phase_that_times_out_pays_nothing_however_much_was_grazed() {
    let boss = |health: &str| {
        let phase = format!(
            "{{ name = 'A', {health} timeout = 300, bonus = 0, emitters = ['near'], position = [12, 140] }}"
        );
        let mut game = under(
            "glow.catches = [0]",
            &format!(
                "spawn = [{{ boss = 'b' }}]; boss.b.phase = [{phase}]; emitter.near = {{ every = 1, speed = 0, life = 1, dy = 100 }}"
            ),
        );
        play(&mut game, FLARE, 600);
        (game.score() > 0, game.stock().multiplier() > 1)
    };
    assert_eq!([boss(""), boss("health = 9,")], [(true, true), (false, false)]);
}

#[test]
fn a_phase_with_health_gives_glow_only_for_so_long() {
    let glow = |health: &str| {
        let phase = format!("{{ name = 'A', {health} emitters = ['near'], position = [12, 140] }}");
        let mut game = under(
            "glow = { full = 1000, per_graze = 1, phase_ticks = 50 }",
            &format!(
                "spawn = [{{ boss = 'b' }}]; boss.b.phase = [{phase}]; emitter.near = {{ every = 1, volleys = 200, speed = 0, life = 1, dy = 100 }}"
            ),
        );
        play(&mut game, STILL, 600);
        game.stock().glow
    };
    assert_eq!([glow(""), glow("health = 9,")], [200, 50]);
}

#[test]
fn a_game_can_turn_glow_off() {
    let mut game = under("glow.full = 0", &level("count = 9"));
    assert!(ticks_of(Flare, &play(&mut game, FLARE, 500)).is_empty() && game.stock().glow == 0);
}

#[test]
fn a_bomb_can_be_kept_to_a_column_or_go_along_with_the_ship() {
    let left = |bomb: &str| {
        let ship =
            ShipKind::from_files("a.toml", [("a.toml", format!("speed = 2\nbomb = {{ {bomb} }}"))]).unwrap();
        let text = "spawn = [{ emitter = 'row', y = 190 }]\nemitter.row = { count = 5, speed = 0, dx = 'i * 50 - 100' }";
        let mut game =
            Game::start(&Level::parse("test.toml", text).unwrap(), &Start::new().ship(&ship)).unwrap();
        play(&mut game, Input::new(0, 0, Input::BOMB), 20);
        play(&mut game, Input::new(Input::FULL, 0, 0), 70);
        Vec::from_iter(game.scene().bullets().map(|bullet| bullet.position[0] as i32))
    };
    assert_eq!(left("width = 110"), [-100, 100]);
    assert_eq!(left("reach = 60"), [-100, -50, 50, 100]);
    assert_eq!(left("reach = 60, follows = true"), [-100, -50]);
}

#[test]
fn standing_still_bombing_and_continuing_pays_under_a_tenth_of_a_plain_clear() {
    for stage in ["twilight", "midnight", "abyss"] {
        let level = Level::load(stage).unwrap();
        let (mut game, mut before_continues) = (Game::new(&level, Difficulty::Normal, 0), 0);
        while game.status() != Status::Cleared {
            before_continues += if game.status() == Status::GameOver { game.score() } else { 0 };
            game.step(Input::new(0, 0, Input::BOMB | Input::CONTINUE | Input::SKIP)).unwrap();
        }
        let (idle, plain) =
            (before_continues + game.score(), solve(&level, &Start::new(), None).unwrap().stock.score);
        println!("{stage}: {idle} against {plain}");
        assert!(idle < plain / 10, "{stage}: {idle} against {plain}");
    }
}

#[test]
fn most_of_the_power_lost_with_a_ship_can_be_caught_again() {
    let text = "spawn = [{ emitter = 'e', y = 240 }, { emitter = 'e', at = 900 }]; emitter.e = { speed = 0 }";
    let level = Level::parse("test.toml", lines(text)).unwrap();
    for (power, left, dropped) in [(50, 30, 15), (4, 0, 4), (0, 0, 0)] {
        let mut game = Game::start(&level, &Start::new().power(power)).unwrap();
        play(&mut game, STILL, 20);
        assert_eq!((game.stock().power, game.scene().pickups().count()), (left, dropped));
    }
}
