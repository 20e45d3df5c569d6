//! The ship: moving, grazing, being hit, bombing and collecting.

use seaglow::EventKind::{
    Bomb, BulletCleared, Collected, Continued, ExtraLife, GameOver, Grazed, PowerUp, ShipHit, ShipLost, Shot,
};
use seaglow::{Game, Input, Item, Status};

use super::harness::{Point, assert_same_places, emitter, game, play, polar, spawned, ticks_of};

const STILL: Input = Input::new(0, 0, 0);
const FIRE: Input = Input::new(0, 0, Input::FIRE);
const BOMB: Input = Input::new(0, 0, Input::BOMB);
const RIGHT: Input = Input::new(Input::FULL, 0, 0);

/// It fires nothing, and never ends.
fn open_sea() -> Game {
    game(&emitter("count = 0; every = 999"))
}

/// Silent bullets, fired at the ship's starting place.
fn ambush(keys: &str) -> Game {
    let mut game = game(&spawned("y = 240", &format!("sound = 'none'; repeat = 9999; {keys}")));
    play(&mut game, STILL, 1);
    game
}

/// Where the ship is after so many moves, as its next shot tells.
#[track_caller]
fn check_flight(input: Input, moves: u32, [dx, dy]: Point) {
    let mut game = open_sea();
    play(&mut game, input, moves);
    assert_eq!(play(&mut game, FIRE, moves + 1), [(moves + 1, Shot)]);
    assert_same_places(&[game.events()[0].position.map(f64::from)], &[[dx, 240.0 + dy]]);
}

#[test]
fn the_ship_is_as_fast_in_every_direction_and_has_no_inertia() {
    let directions = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    for (eighths, (dx, dy)) in (0..).zip(directions) {
        for (buttons, speed) in [(0, 5.5), (Input::FOCUS, 2.4)] {
            let input = Input::new(dx * Input::FULL, dy * Input::FULL, buttons);
            check_flight(input, 10, polar(f64::from(eighths) * 45.0, 10.0 * speed));
        }
    }
}

#[test]
fn a_stick_gives_a_share_of_full_speed_and_never_more() {
    check_flight(Input::new(-50, 0, 0), 10, [-55.0 * 50.0 / 127.0, 0.0]);
    check_flight(Input::new(i8::MIN, 0, 0), 10, [-55.0, 0.0]);
}

#[test]
fn the_ship_stays_in_the_field() {
    check_flight(Input::new(Input::FULL, Input::FULL, 0), 200, [230.0, 70.0]);
}

#[test]
fn the_ship_fires_every_fourth_tick() {
    assert_eq!(ticks_of(Shot, &play(&mut open_sea(), FIRE, 12)), [1, 5, 9]);
}

#[test]
fn a_bullet_is_grazed_once_however_long_it_stays() {
    let mut game = ambush("count = 3; hitbox = 4; speed = 0; dx = 'if(i, 20, 20.1)'");
    assert_eq!(play(&mut game, STILL, 99), [(2, Grazed { bullets: 2 })]);
    // Two together pay the cube root of 2 times as much as one.
    assert_eq!(game.score(), 126);
}

#[test]
fn no_bullet_tunnels_through_a_ship_that_is_still_or_moving() {
    let hits = |keys, input| ticks_of(ShipHit, &play(&mut ambush(keys), input, 30));
    assert_eq!(hits("hitbox = 0; dy = -333; speed = 999", STILL), [2]);
    // In tick 2 the ship goes from 0 to 5.5, and is at 2.75 as the bullet passes it.
    assert_eq!(hits("hitbox = 0; dx = 2.75; dy = -300; speed = 600", RIGHT), [2]);
    assert_eq!(hits("hitbox = 0; dx = 2.75; speed = 0", RIGHT), [2]);
    // Their ways cross, but the bullet is gone before the ship comes.
    assert_eq!(hits("hitbox = 0; dx = 5.5; dy = -10; speed = 600", RIGHT), [0; 0]);
}

#[test]
fn a_hit_costs_the_ship_after_twelve_ticks_and_clears_bullets_for_no_score() {
    let mut game = ambush("speed = 0");
    let expected = [(2, Grazed { bullets: 1 }), (2, ShipHit), (15, ShipLost), (15, BulletCleared)];
    assert_eq!(play(&mut game, STILL, 99), expected);
    assert_eq!(game.score(), 100);
}

#[test]
fn a_bomb_saves_the_ship_within_twelve_ticks_and_no_later() {
    for (bombed, losses) in [(3, 0), (14, 0), (15, 1)] {
        let mut game = ambush("speed = 0");
        let events =
            [play(&mut game, STILL, bombed - 1), play(&mut game, BOMB, bombed), play(&mut game, STILL, 99)];
        assert_eq!(ticks_of(ShipLost, &events.concat()).len(), losses, "{bombed}");
    }
}

#[test]
fn the_ship_is_safe_for_210_ticks_after_a_loss_and_240_after_a_bomb() {
    let mut game = ambush("every = 1; life = 1");
    assert_eq!(ticks_of(ShipHit, &play(&mut game, STILL, 230)), [2, 15 + 210]);
    let mut game = ambush("every = 1; life = 1");
    play(&mut game, BOMB, 2);
    assert_eq!(ticks_of(ShipHit, &play(&mut game, STILL, 250)), [2 + 240]);
}

#[test]
fn a_bomb_clears_bullets_for_no_score_as_its_wave_reaches_them_but_spares_carriers() {
    let mut game = ambush("count = 2; speed = 0; dy = '-60 - 300 * i'");
    // The wave grows by 12 a tick.
    assert_eq!(play(&mut game, BOMB, 99), [(2, Bomb), (1 + 5, BulletCleared), (1 + 30, BulletCleared)]);
    assert_eq!(game.score(), 0);
    let mut game = ambush("carrier = true; speed = 0; steps = [{ at = 200, emit = 'a' }]; [emitter.a]");
    play(&mut game, BOMB, 2);
    play(&mut game, STILL, 202);
    assert_eq!(game.bullet_count(), 1);
}

#[test]
fn each_life_has_three_bombs() {
    let mut game = ambush("delay = 600; speed = 0");
    assert_eq!(ticks_of(Bomb, &play(&mut game, BOMB, 600)), [2, 152, 302]);
    assert_eq!(ticks_of(ShipLost, &play(&mut game, STILL, 700)), [602 + 13]);
    assert_eq!(ticks_of(Bomb, &play(&mut game, BOMB, 1500)), [701, 851, 1001]);
}

#[test]
fn the_third_loss_ends_the_game_and_a_continue_starts_the_score_again() {
    const A_LIFE: u32 = 210 + 13;
    let mut game = ambush("every = 1; life = 1");
    let events = play(&mut game, STILL, 650);
    assert_eq!(ticks_of(ShipLost, &events), [15, 15 + A_LIFE, 15 + 2 * A_LIFE]);
    assert_eq!(ticks_of(GameOver, &events), [15 + 2 * A_LIFE]);
    assert_eq!(play(&mut game, Input::new(0, 0, Input::FIRE | Input::BOMB), 700), []);
    assert_eq!(game.status(), Status::GameOver);
    assert_eq!(ticks_of(Continued, &play(&mut game, Input::new(0, 0, Input::CONTINUE), 701)), [701]);
    assert_eq!((game.status(), game.score()), (Status::Playing, 0));
    assert_eq!(ticks_of(ShipLost, &play(&mut game, STILL, 2000)).len(), 3);
}

#[test]
fn a_units_body_hits_with_three_fifths_of_its_hitbox() {
    let mut game = game("spawn = [{ unit = 'u' }]; [unit.u]; hitbox = 50; path = [{ speed = 1 }]");
    assert_eq!(ticks_of(ShipHit, &play(&mut game, STILL, 220)), [240 - 30 - 2]);
}

/// A game in which one burst has destroyed a wide unit at this place, by tick 30.
fn after_a_kill(place: &str, keys: &str) -> Game {
    let spawns = format!("spawn = [{{ unit = 'u', {place} }}, {{ unit = 'u', at = 9999 }}]");
    let mut game = game(&format!("{spawns}; [unit.u]; health = 1; hitbox = 150; {keys}"));
    play(&mut game, FIRE, 1);
    play(&mut game, STILL, 30);
    game
}

#[test]
fn an_item_falls_and_is_drawn_in_by_focus_or_from_the_top_quarter() {
    let is_collected = |place, input| {
        let events = play(&mut after_a_kill(place, "drops = { pearl = 1 }"), input, 400);
        ticks_of(Collected(Item::Pearl), &events).len() == 1
    };
    let (focus, up) = (Input::new(0, 0, Input::FOCUS), Input::new(0, -Input::FULL, 0));
    assert!(is_collected("x = 25", STILL) && !is_collected("x = 27", STILL));
    assert!(is_collected("x = 89", focus) && !is_collected("x = 91", focus));
    assert!(is_collected("x = 140", up));
}

#[test]
fn a_pearl_is_worth_the_same_after_grazes() {
    let keys = "score = 0; drops = { pearl = 1 }; emitters = ['near']; [emitter.near]; count = 8; speed = 0; dx = 15; dy = 240";
    let mut game = after_a_kill("", keys);
    play(&mut game, STILL, 400);
    assert_eq!(game.score(), 2 * 100 + 2000);
}

#[test]
fn every_25_power_adds_a_drone_and_the_rest_is_score() {
    let mut game = after_a_kill("y = -200", "score = 0; drops = { power = 103 }");
    let events = play(&mut game, Input::new(0, -Input::FULL, 0), 200);
    assert_eq!((ticks_of(PowerUp, &events).len(), game.score()), (4, 3 * 2000));
}

#[test]
fn lives_come_by_score_and_by_item() {
    let losses = |keys: &str| {
        let spawns = "spawn = [{ unit = 'u' }, { emitter = 'doom', at = 400, y = 240 }]";
        let mut game = game(&format!("{spawns}; [emitter.doom]; every = 1; life = 1; [unit.u]; {keys}"));
        let events = play(&mut game, FIRE, 2000);
        [ExtraLife, ShipLost].map(|kind| ticks_of(kind, &events).len())
    };
    // A quick kill pays double.
    assert_eq!(losses("score = 400_000"), [0, 3]);
    assert_eq!(losses("score = 4_000_000"), [2, 5]);
    assert_eq!(losses("drops = { life = 1 }"), [0, 4]);
}
