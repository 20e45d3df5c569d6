//! What a bullet can do besides hurting the ship: `harmless`, `damage`, `crater`, `layer`, and the steps that answer them.

use seaglow::{BulletField, Difficulty, EventKind, Game, Input, Level, Status};

use super::harness::{Folder, check_first_hit, check_told, emitter, game, play, spawned, ticks_of};
use super::state::{FIRE, IDLE, course, value};

fn healths(game: &Game) -> Vec<u32> {
    game.scene().units().map(|unit| unit.health.unwrap()).collect()
}

#[test]
fn harmless_is_looked_at_in_each_tick() {
    for shape in ["hitbox = 5", "laser = 50; warn = 0; life = 99"] {
        let on_ship =
            |harmless: &str| spawned("y = 240", &format!("speed = 0; {shape}; harmless = '{harmless}'"));
        check_first_hit(&on_ship("time < 9"), Some(10));
        check_first_hit(&on_ship("time > 0"), None);
    }
    check_first_hit(&spawned("y = 240", "speed = 0; warn = 5; harmless = 'time < 20'"), Some(21));
}

#[test]
fn a_harmless_bullet_gives_no_graze_and_is_no_threat() {
    let mut game = game(&spawned("y = 200", "harmless = 1"));
    play(&mut game, IDLE, 21);
    assert_eq!(game.stock().grazes, 0);
    assert!(
        !game.scene().is_touching([0.0, 240.0], 5.0) && !game.scene().bullets().next().unwrap().is_harmful
    );
}

#[test]
fn touch_runs_once_in_the_tick_after_the_first_touch() {
    for keys in
        ["harmless = 1", "harmless = 0", "harmless = 1; laser = 1; warn = 0; follow = false; width = 14"]
    {
        let level = spawned(
            "y = 230",
            &format!("speed = 2; {keys}; steps = [{{ on = 'touch', add = {{ a = 1 }} }}]; [state]; a = 0"),
        );
        let expected = if keys.contains("laser") {
            [0.0, 0.0, 0.0, 1.0, 1.0, 1.0]
        } else {
            [0.0, 0.0, 0.0, 0.0, 1.0, 1.0]
        };
        assert_eq!(course(&mut game(&level), IDLE, 6), expected, "{keys}");
    }
}

#[test]
fn a_players_bullet_is_spent_on_the_first_unit_in_its_way() {
    // The farther unit is the older, and one move passes through both.
    let units = "unit.u = { health = 50, hitbox = 5 }; spawn = [{ unit = 'u', y = 150 }, { unit = 'u', y = 190 }, { emitter = 'e', y = 240 }]";
    for keys in [
        "speed = 100",
        "speed = 100, trail = 3",
        "laser = 200, warn = 0",
        "speed = 3, steps = [{ at = 2, damage = 4 }]",
    ] {
        let mut game =
            game(&format!("{units}; emitter.e = {{ angle = 0, count = 3, spread = 0, damage = 4, {keys} }}"));
        let events = play(&mut game, IDLE, 30);
        assert_eq!((healths(&game), game.bullet_count()), (vec![50, 38], 0), "{keys}");
        assert!(ticks_of(EventKind::ShipHit, &events).is_empty() && game.stock().grazes == 0);
    }
}

#[test]
fn a_step_hands_a_bullet_to_the_player_and_back() {
    let steps = |damage: &str| {
        spawned("y = 200", &format!("steps = [{{ at = 5, damage = 1 }}, {{ at = 8, damage = {damage} }}]"))
    };
    check_first_hit(&steps("2"), None);
    check_first_hit(&steps("0"), Some(19));
}

#[test]
fn the_players_bullets_outlast_a_bomb_and_do_not_hold_the_level() {
    let mut game = game(&spawned("y = 200", "damage = 1; speed = 0; count = 9"));
    play(&mut game, Input::new(0, 0, Input::BOMB), 60);
    assert_eq!((game.bullet_count(), game.score(), game.status()), (9, 0, Status::Cleared));
}

#[test]
fn a_crowd_deals_what_each_of_its_bullets_would_alone() {
    let level = |when: &str| {
        format!(
            "unit.u = {{ health = 1e6, hitbox = 'i % 5 * 4', path = [{{ angle = 'i * 50', speed = 'i % 3' }}] }}; \
             spawn = [{{ unit = 'u', count = 40, x = '150 * sin(i * 47)', y = '150 * cos(i * 31)' }}, {{ emitter = 'e' }}]; \
             emitter.e = {{ damage = 'i', count = 600, speed = '1 + if(i % 50, i % 4, 60)', bullet = ['mote', 'orb'], when = '{when}' }}"
        )
    };
    let dealt = |when: &str| {
        let mut game = game(&level(when));
        play(&mut game, IDLE, 70);
        Vec::from_iter(healths(&game).into_iter().map(|health| 1_000_000 - health))
    };
    let parts = (0..50).map(|part| dealt(&format!("i % 50 == {part}")));
    let sum = parts.reduce(|sum, part| sum.iter().zip(part).map(|(a, b)| a + b).collect()).unwrap();
    assert!(sum.iter().filter(|&&dealt| dealt > 0).count() > 10, "{sum:?}");
    assert_eq!(dealt("1"), sum);
}

#[test]
fn each_shot_touches_a_bullet_once_and_flies_on() {
    for keys in ["bullet = 'moon'", "laser = 60, warn = 0, angle = 90, dx = -30, width = 80"] {
        let mut game = game(&format!(
            "state.a = 0; unit.u = {{ health = 99 }}; spawn = [{{ emitter = 'e', y = 120 }}, {{ unit = 'u' }}]; \
             emitter.e = {{ {keys}, speed = 0, steps = [{{ on = 'shot', add = {{ a = 1 }} }}] }}"
        ));
        for last in [20, 40] {
            game.step(FIRE).unwrap();
            play(&mut game, IDLE, last);
        }
        assert_eq!(value(&game, "a"), 2.0, "{keys}");
        assert!(healths(&game)[0] < 99);
    }
}

#[test]
fn a_shot_stops_at_the_first_grain_and_blows_a_crater_there() {
    let mut game = game(
        "unit.u = { health = 99 }; spawn = [{ emitter = 'sand' }, { unit = 'u', y = -150 }]; [emitter.sand]; bullet = 'mote'; \
         layers = 50; count = 101; dx = 'i * 2 - 100'; dy = '-j * 2'; speed = 0; crater = 20; steps = [{ on = 'shot', vanish = true }]",
    );
    game.step(FIRE).unwrap();
    play(&mut game, IDLE, 40);
    let middle = game.scene().bullets().filter(|grain| grain.position[0] == 0.0);
    let depth = middle.map(|grain| -grain.position[1]).fold(f32::MAX, f32::min);
    assert!((18.0..=22.0).contains(&depth), "{depth}");
    assert!((200..600).contains(&(50 * 101 - game.bullet_count())), "{}", game.bullet_count());
    assert_eq!((healths(&game), game.scene().shots().count()), (vec![99], 0));
}

#[test]
fn a_higher_layer_is_drawn_later_whatever_its_size() {
    let mut game = game(
        "spawn = [{ emitter = 'over' }, { emitter = 'small' }, { emitter = 'large' }, { emitter = 'under' }]; [emitter]; \
         over = { bullet = 'moon', layer = 4, steps = [{ at = 1, bullet = 'orb' }] }; small = { bullet = 'pellet' }; \
         large = { bullet = 'moon' }; under = { bullet = 'mote', layer = -4 }",
    );
    play(&mut game, IDLE, 5);
    let hitboxes = |game: &Game| Vec::from_iter(game.scene().bullets().map(|bullet| bullet.hitbox));
    assert_eq!(hitboxes(&game), [1.0, 16.0, 2.0, 8.0]);
    assert_eq!(hitboxes(&game.clone()), hitboxes(&game));
}

#[test]
fn params_stand_in_for_names_that_are_not_given() {
    const FAN: &str = "emitter.fan = { params = { ways = 3, more = 'ways * 10' }, count = 'ways + more' }";
    for (with, bullets) in [("", 33), ("with = { ways = 2 }", 22), ("with = { more = 1 }", 4)] {
        let mut game = game(&format!("{FAN}; spawn = [{{ emitter = 'fan', {with} }}]"));
        play(&mut game, IDLE, 1);
        assert_eq!(game.bullet_count(), bullets);
    }
    let mut game = game(
        "unit.u = { params = { tough = 'i + 5' }, health = 'tough' }; spawn = [{ unit = 'u', count = 2 }, { unit = 'u', with = { tough = 1 } }]",
    );
    play(&mut game, IDLE, 1);
    assert_eq!(healths(&game), [5, 6, 1]);
    let mut field = BulletField::new(&Level::parse("fan.toml", FAN).unwrap(), Difficulty::Normal, 0);
    field.start("fan", [0.0; 2]).unwrap();
    field.start_with("fan", [0.0; 2], &[("ways", 1.0)]).unwrap();
    assert!(field.start_with("fan", [0.0; 2], &[("wyas", 1.0)]).is_err());
    field.step().unwrap();
    assert_eq!(field.bullet_count(), 44);
}

#[test]
fn a_list_of_emitters_is_picked_from() {
    const CHILDREN: &str =
        "[emitter.one]; count = 1; [emitter.ten]; count = 10; [emitter.hundred]; count = 100";
    let fired = |level: String| {
        let mut game = game(&level);
        play(&mut game, IDLE, 4);
        game.bullet_count()
    };
    let step = |emitter_pick: &str, pick: &str| {
        emitter(&format!(
            "count = 4; {emitter_pick}; steps = [{{ at = 0, emit = ['one', 'ten', 'hundred'], vanish = true, {pick} }}]; {CHILDREN}"
        ))
    };
    assert_eq!(fired(step("", "")), 112);
    assert_eq!(fired(step("pick = 1", "")), 40);
    assert_eq!(fired(step("pick = 1", "pick = '-i'")), 112);
    let leg = |pick: &str| {
        format!(
            "spawn = [{{ unit = 'u', count = 2 }}]; unit.u.path = [{{ wait = 9, emit = ['one', 'ten', 'hundred'], {pick} }}]; {CHILDREN}"
        )
    };
    assert_eq!([fired(leg("")), fired(leg("pick = 'i + 1'"))], [11, 110]);
}

#[test]
fn mistakes_are_told() {
    let names = String::from_iter((0..17).map(|index| format!("p{index} = 1, ")));
    let cases = [
        (1, "layer = 5", "past the limit of 4"),
        (1, "harmless = 'i'", "`i` has no value when this key is evaluated"),
        (1, "laser = 9; crater = 9", "takes no `crater`"),
        (1, "steps = [{ at = 0, emit = [] }]", "needs at least one name"),
        (1, "steps = [{ at = 0, emit = ['main', 'mian'] }]", "did you mean `main`?"),
        (1, "params = { a = 'b', b = 'a' }", "in a cycle"),
        (1, &format!("params = {{ {names} }}"), "limited to 16 names together"),
        (0, "params = { ways = 3 }", "nothing in `main` reads `ways`"),
        (0, "carrier = true; life = 9; damage = 3", "`damage` does nothing for a `carrier`"),
        (0, "steps = [{ at = 0, speed = 1, pick = 1 }]", "`pick` does nothing"),
    ];
    for (status, keys, words) in cases {
        check_told(&Folder::of(&emitter(keys)), status, words);
    }
}
