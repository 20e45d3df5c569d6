//! `[state]`, triggers and the player's names.

use seaglow::{Difficulty, EventKind, Game, Input, Item, Level, Start, Status};

use super::harness::{Folder, check_told, emitter, game, lines, play, ticks_of};

pub const FIRE: Input = Input::new(0, 0, Input::FIRE);
pub const SPECIAL: Input = Input::new(0, 0, Input::SPECIAL);
pub const IDLE: Input = Input::new(0, 0, 0);

/// This keeps a level from ending.
const WAITS: &str = "spawn = [{ emitter = 'never', at = 9999 }]; emitter.never = {}";

#[track_caller]
pub fn value(game: &Game, name: &str) -> f64 {
    game.state().find(|&(known, _)| known == name).unwrap().1
}

/// The value of `a` after each tick up to `last`.
pub fn course(game: &mut Game, input: Input, last: u32) -> Vec<f64> {
    let mut values = Vec::new();
    while game.tick() < last {
        game.step(input).unwrap();
        values.push(value(game, "a"));
    }
    values
}

fn triggered(state: &str, triggers: &str) -> Game {
    game(&format!("{WAITS}; state = {{ {state} }}; trigger = [{triggers}]"))
}

#[test]
fn the_greatest_set_wins_and_adds_follow_it() {
    let steps = "{ at = 0, add = { a = 2 } }, { at = 0, set = { a = 5 } }, { at = 0, set = { a = -7 }, add = { a = 0.5 } }";
    assert_eq!(
        course(&mut game(&emitter(&format!("steps = [{steps}]; [state]; a = 100"))), IDLE, 2),
        [100.0, 7.5]
    );
}

#[test]
fn each_run_of_a_trigger_sees_what_the_last_one_did() {
    let triggers = "{ when = 1, add = { a = 2 } }, { when = 'a == 3', set = { a = 'a * 10 + t' } }";
    assert_eq!(course(&mut triggered("a = 1", triggers), IDLE, 1), [30.0]);
    let mut six = game(
        "unit.u = { health = 1, score = 0 }; spawn = [{ unit = 'u', count = 6, y = 190 }]; state.a = 0; \
         trigger = [{ on = 'kill', set = { a = 'a * 2 + 1' } }]",
    );
    assert_eq!(course(&mut six, Input::new(0, 0, Input::BOMB), 20).last(), Some(&63.0));
}

#[test]
fn a_kill_counts_before_the_level_ends_or_chooses_what_is_next() {
    let level = "unit.u = { health = 1, score = 0 }; state.a = 0; trigger = [{ on = 'kill', add = { a = 1 }, score = 7 }]; \
                 boss.b.phase = [{ name = 'B' }]; spawn = [{ unit = 'u', y = 100, wait = true }";
    let mut alone = game(&format!("{level}]"));
    while alone.status() == Status::Playing {
        alone.step(FIRE).unwrap();
    }
    assert_eq!((value(&alone, "a"), alone.score()), (1.0, 7));
    let events = play(&mut game(&format!("{level}, {{ at = 1, when = 'a == 1', boss = 'b' }}]")), FIRE, 20);
    assert_eq!(ticks_of(EventKind::BossArrived, &events).len(), 1);
}

#[test]
fn check_plays_what_is_passed_over_and_pretends_to_be_hit_at_once() {
    let level = "state.k = 0; spawn = [{ boss = 'b' }]; \
                 boss.b.phase = [{ name = 'A', timeout = 20 }, { name = 'Q', when = 'k == 77', health = '1 / k' }]";
    check_told(&Folder::of(level), 1, "ticks count from the start of `Q`");
    let short = emitter("life = 5; [[trigger]]; on = 'hit'; when = 'player_hits > 0'; score = 1");
    assert_eq!(Folder::of(&short).run("check level.toml").stderr, "");
}

#[test]
fn a_change_is_seen_from_the_next_tick() {
    let mut game = triggered("a = 0, b = 1", "{ when = 1, every = 1, set = { a = 'b' }, add = { b = 1 } }");
    assert_eq!(course(&mut game, IDLE, 3), [1.0, 2.0, 3.0]);
}

#[test]
fn a_ticks_sum_is_exact_and_only_then_bounded() {
    let adds = "count = 3; steps = [{ at = 0, add = { a = 'if(i == 1, 0.1, 1e15 * (1 - i))' } }]; [state]; a = { most = 1 }";
    assert_eq!(course(&mut game(&emitter(adds)), IDLE, 2), [0.0, 0.1]);
    let swing = "{ when = 1, every = 1, add = { a = 'if(time < 2, 3, -4)' } }";
    assert_eq!(
        course(&mut triggered("a = { least = -1, most = 'diff(1, 5, 1, 1)' }", swing), IDLE, 4),
        [3.0, 5.0, 1.0, -1.0]
    );
}

#[test]
fn a_crowd_gives_one_state_on_any_number_of_threads() {
    let level = emitter(
        "count = 60000; speed = 'rand(0, 3)'; steps = [{ at = 'i % 3', add = { a = 'rand(-1, 1) * 10 ^ (i % 12)' }, \
         set = { b = 'rand(0, 1)' }, drops = { pearl = 'i % 20 == 0' }, score = 'i % 7' }]; [state]; a = 0; b = 0",
    );
    let folder = Folder::of(&level);
    let [one, many] = [1, 5].map(|threads| folder.run(&format!("sim level.toml --at 9 --threads {threads}")));
    assert!(one.stdout.contains("\"state\":{\"a\":") && !one.stdout.contains("\"b\":0}"), "{one:?}");
    assert_eq!(one.stdout, many.stdout);
}

#[test]
fn a_condition_runs_its_trigger_each_time_that_it_becomes_true() {
    let mut rises = triggered("a = 0", "{ when = 'time % 3 < 2', add = { a = 1 } }");
    assert_eq!(course(&mut rises, IDLE, 7), [1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 3.0]);
    let mut repeats = triggered("a = 0", "{ when = 'time != 3', every = 2, set = { a = 'n + 1' } }");
    assert_eq!(course(&mut repeats, IDLE, 7), [1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0]);
}

#[test]
fn special_runs_its_trigger_at_each_press() {
    let mut game = triggered("a = 0", "{ on = 'special', when = 'a < 2', add = { a = 1 } }");
    assert_eq!(course(&mut game, SPECIAL, 3), [1.0; 3]);
    for last in [5, 9, 13] {
        course(&mut game, IDLE, last);
        course(&mut game, SPECIAL, last + 2);
    }
    assert_eq!(value(&game, "a"), 2.0);
}

#[test]
fn each_event_runs_its_triggers_in_its_own_tick() {
    let cases = [
        ("hit", "emitter.e = { speed = 40 }; spawn = [{ emitter = 'e' }]", IDLE, 1.0),
        ("bomb", WAITS, Input::new(0, 0, Input::BOMB), 1.0),
        (
            "kill",
            "unit.u = { health = 1 }; spawn = [{ unit = 'u', count = 3, x = 'i * 30 - 30', y = 190 }]",
            Input::new(0, 0, Input::BOMB),
            3.0,
        ),
    ];
    for (event, level, input, times) in cases {
        let mut game =
            game(&format!("{level}; state.a = 0; trigger = [{{ on = '{event}', add = {{ a = 1 }} }}]"));
        let is_wanted = |kind| match event {
            "hit" => kind == EventKind::ShipHit,
            "bomb" => kind == EventKind::Bomb,
            _ => matches!(kind, EventKind::UnitDestroyed { .. }),
        };
        let mut seen = 0.0;
        while game.tick() < 20 {
            game.step(input).unwrap();
            seen += game.events().iter().filter(|event| is_wanted(event.kind)).count() as f64;
            assert_eq!(value(&game, "a"), seen, "{event}");
        }
        assert_eq!(seen, times, "{event}");
    }
}

#[test]
fn a_flare_runs_its_trigger() {
    let level = triggered("a = 0", "{ on = 'flare', add = { a = 1 } }").level().clone();
    let mut stock = Game::new(&level, Difficulty::Normal, 0).stock();
    stock.glow = u32::MAX;
    let mut game = Game::start(&level, &Start::new().stock(stock)).unwrap();
    assert_eq!(course(&mut game, Input::new(0, 0, Input::FLARE), 3), [1.0; 3]);
}

#[test]
fn score_and_drops_are_paid_for_each_volley_step_and_trigger() {
    let mut game = game(&emitter(
        "count = 3; speed = 0; volleys = 2; every = 1; score = 100; drops = { life = 1 }; \
         steps = [{ at = 1, score = 10, drops = { pearl = 2 } }]; [[trigger]]; when = 1; score = 1; drops = { bomb = 1 }",
    ));
    let events = play(&mut game, IDLE, 5);
    let count = |item| game.scene().pickups().filter(|pickup| pickup.item == item).count();
    assert_eq!((game.score(), count(Item::Life), count(Item::Pearl)), (261, 2, 12));
    assert_eq!(ticks_of(EventKind::Collected(Item::Bomb), &events), [2]);
}

#[test]
fn a_bullets_end_and_a_units_defeat_change_the_state() {
    let ending = emitter("life = 2; steps = [{ on = 'end', set = { a = 'y' } }]; [state]; a = 0");
    assert_eq!(course(&mut game(&ending), IDLE, 4), [0.0, 0.0, 0.0, 4.0]);
    let mut game = game(
        "unit.u = { health = 1, add = { a = 'y + t' } }; spawn = [{ unit = 'u', y = 200 }]; state.a = 0",
    );
    let events = play(&mut game, FIRE, 20);
    let (tick, _) = events.iter().find(|(_, kind)| matches!(kind, EventKind::UnitDestroyed { .. })).unwrap();
    assert_eq!(value(&game, "a"), f64::from(200 + tick - 1));
}

#[test]
fn the_players_names_are_as_they_stand() {
    let names = "player_focused + 2 * player_firing + 4 * player_special + 10 * player_lives + 100 * player_bombs \
                 + 1000 * player_power + 1e5 * player_score + 1e9 * player_hits";
    let level =
        triggered("a = 0", &format!("{{ when = 1, every = 1, score = 7, set = {{ a = '{names}' }} }}"))
            .level()
            .clone();
    let mut game = Game::start(&level, &Start::new().power(12)).unwrap();
    let stock = f64::from(10 * game.stock().lives + 100 * game.stock().bombs + 12_000);
    assert_eq!(course(&mut game, Input::new(0, 0, Input::FOCUS | Input::SPECIAL), 1), [stock + 5.0]);
    assert_eq!(course(&mut game, FIRE, 2), [stock + 700_002.0]);
}

#[test]
fn the_enemy_is_the_nearest_that_can_be_hurt() {
    let units =
        "unit.u = {}; spawn = [{ unit = 'u', at = 1, x = 50, y = -300 }, { unit = 'u', at = 3, x = -70 }]";
    let mut game = game(&format!(
        "{units}; state.a = 0; trigger = [{{ when = 1, every = 2, set = {{ a = 'enemy_x + enemy_y' }} }}]"
    ));
    assert_eq!(course(&mut game, IDLE, 5), [-760.0, -760.0, -250.0, -250.0, -70.0]);
}

#[test]
fn a_levels_own_name_wins_over_a_new_built_in_one() {
    let mut game =
        game(&emitter("count = 'player_lives + enemy_x'; vars = { enemy_x = 1 }; [vars]; player_lives = 6"));
    play(&mut game, IDLE, 1);
    assert_eq!(game.bullet_count(), 7);
}

#[test]
fn a_trigger_starts_its_emitters_on_the_ship_by_turns() {
    let mut game = game(
        "spawn = []; trigger = [{ when = 'time < 3', every = 1, emit = ['one', 'two'], with = { k = 'n' } }]; \
         emitter.one = { damage = 1, speed = 0, dy = '-k' }; emitter.two = { extends = 'one', count = 2 }",
    );
    play(&mut game, Input::new(Input::FULL, 0, 0), 4);
    let mut places = Vec::from_iter(game.scene().bullets().map(|bullet| bullet.position));
    places.sort_by(|a, b| a[0].total_cmp(&b[0]));
    assert_eq!(places, [[11.0, 240.0], [16.5, 239.0], [16.5, 239.0], [22.0, 238.0]]);
}

#[test]
fn keep_carries_a_value_past_stages_that_do_not_know_it() {
    let next = |game: &Game, state: &str| {
        let level = Level::parse("next.toml", lines(&format!("{WAITS}; state = {{ {state} }}"))).unwrap();
        Game::start(&level, &Start::new().stock(game.stock())).unwrap()
    };
    let mut first = triggered("a = { keep = true }, b = 0", "{ when = 1, add = { a = 8, b = 8 } }");
    play(&mut first, IDLE, 1);
    let third = next(&next(&first, "c = 0"), "a = { most = 5 }, b = 1");
    assert_eq!(Vec::from_iter(third.state()), [("a", 5.0), ("b", 1.0)]);
    assert_eq!(value(&next(&third, "a = 2"), "a"), 2.0, "the third stage does not keep it");
}

#[test]
fn a_snapshot_holds_the_state_and_the_hash_covers_it() {
    let mut game = triggered("a = 0", "{ on = 'special', add = { a = 1 } }");
    let mut untouched = game.clone();
    game.step(SPECIAL).unwrap();
    let snapshot = game.snapshot();
    let first = course(&mut game, IDLE, 3);
    game.restore(&snapshot);
    assert_eq!(course(&mut game, IDLE, 3), first);
    play(&mut untouched, IDLE, 3);
    assert_ne!(game.hash(), untouched.hash());
}

#[test]
fn sim_prints_the_state_and_takes_special() {
    let folder = Folder::of(&format!(
        "{WAITS}; state = {{ a = 0, half = 0.5 }}; trigger = [{{ when = 'player_special', add = {{ a = 3 }} }}]"
    ));
    assert!(folder.run("sim level.toml").stdout.contains(r#""state":{"a":0,"half":0.5}"#));
    assert!(
        folder
            .run_with_input("sim level.toml --stdin", b"{\"special\": true}\n")
            .stdout
            .contains(r#""state":{"a":3,"#)
    );
}

#[test]
fn mistakes_are_told() {
    let many = |count: usize, keys: &str| {
        String::from_iter((0..count).map(|index| format!("state.s{index} = {{ {keys} }}; ")))
    };
    let cases = [
        (1, "state.kills = 0; trigger = [{ when = 1, add = { kils = 1 } }]".into(), "did you mean `kills`?"),
        (
            1,
            "trigger = [{ when = 1, set = { player_lives = 9 } }]".into(),
            "`drops` gives power, lives and bombs",
        ),
        (1, "state.health = 3".into(), "`health` is a built-in name"),
        (1, "state.'two words' = 3".into(), "cannot stand in an expression"),
        (1, "state.a = 3; vars.a = 1".into(), "is in `[vars]` already"),
        (1, "state.a = { least = 2, most = 1 }".into(), "is more than its `most`"),
        (1, "state.a = { least = '2 + rank', most = 1 }".into(), "more than the `most` of 1"),
        (1, "state = { a = 0, b = 'a' }".into(), "`a` has no value when this key is evaluated"),
        (1, "state.a = { shw = 'A' }".into(), "did you mean `show`?"),
        (1, "state.a = []".into(), "a number, or a table"),
        (1, "state.a = true".into(), "write 1 in place of `true`"),
        (1, "trigger = [{ when = false, score = 1 }]".into(), "write 0 in place of `false`"),
        (1, "trigger = [{ when = 'time = 1', score = 1 }]".into(), "write `==`"),
        (1, "trigger = [{ when = 1, set = { new = 1 } }]".into(), "only a name in `[state]` can change"),
        (0, "trigger = [{ when = 1, score = -5 }]".into(), "`score` does nothing below 0"),
        (0, "trigger = [{ when = 1, emit = 'e' }]; emitter.e = {}".into(), "which its bullets hit at once"),
        (1, "state.a = 0; trigger = [{ when = 1, add = { a = '1 / a' } }]".into(), "not a finite number"),
        (1, "state.a = 0; trigger = [{ on = 'bomb', add = { a = '1e16 + a' } }]".into(), "past the limit"),
        (1, "trigger = [{ score = 1 }]".into(), "needs `on`, `when` or both"),
        (1, "trigger = [{ on = 'hit', every = 2, score = 1 }]".into(), "takes no `every`"),
        (
            1,
            "trigger = [{ when = 1, every = 1, emit = 'e' }]; emitter.e = { delay = 9000 }".into(),
            "4096 emitters on the ship",
        ),
        (1, format!("trigger = [{}]", "{ when = 1, score = 1 },".repeat(257)), "limited to 256 triggers"),
        (1, many(65, ""), "limited to 64 names"),
        (1, many(7, "show = 'S'"), "at most 6 names may have `show`"),
        (1, many(17, "keep = true"), "at most 16 names may have `keep`"),
        (0, "state.a = 0".into(), "nothing reads or changes `a`"),
        (0, "state.a = { start = 9, most = 1, show = 'A' }".into(), "`start` is out of bounds"),
        (0, "trigger = [{ on = 'hit' }]".into(), "this trigger does nothing"),
        (0, "trigger = [{ when = 'time < 0', score = 1 }]".into(), "this trigger never ran"),
        (0, "trigger = [{ on = 'hit', emit = 'e' }]; emitter.e = { every = 99 }".into(), "which never stops"),
    ];
    for (status, level, words) in cases {
        let level: String = level;
        check_told(&Folder::of(&format!("{WAITS}; {level}")), status, words);
    }
}
