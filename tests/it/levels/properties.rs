//! Generated input, from a fixed seed: it is either refused with a place, or runs.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use seaglow::{Difficulty, Error, Game, Input, Level};

use super::harness::{emitter, lines};

fn config() -> Config {
    Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Also holds the run to a copy that was taken half-way.
fn check(file_name: &str, text: &str) -> Result<(), Error> {
    let input = Input::new(9, -40, Input::FIRE | Input::SKIP | Input::CONTINUE);
    let run = |game: &mut Game| {
        // A level that breeds is left to the tests of limits.
        (0..130).try_for_each(|_| if game.bullet_count() < 2_000 { game.step(input) } else { Ok(()) })
    };
    let outcome = Level::parse(file_name, text).and_then(|level| {
        let mut game = Game::new(&level, Difficulty::Hard, 1);
        run(&mut game)?;
        let mut copy = game.clone();
        assert_eq!((run(&mut copy), copy.hash()), (run(&mut game), game.hash()));
        game.step(input)
    });
    outcome.inspect_err(|error| assert!(error.to_string().contains(&format!("--> {file_name}:")), "{error}"))
}

fn is_loadable(outcome: &Result<(), Error>) -> bool {
    outcome.as_ref().err().is_none_or(|error| error.to_string().starts_with("error: in tick"))
}

/// An expression with no more brackets than it needs, how tightly it binds, and its value when `heading` is 180.
fn expression() -> impl Strategy<Value = (String, u8, f64)> {
    const ATOM: u8 = 5;
    fn operand((text, strength, _): &(String, u8, f64), least: u8) -> String {
        if *strength >= least { text.clone() } else { format!("({text})") }
    }
    let leaves =
        [("0", 0.0), ("1", 1.0), ("2", 2.0), ("3.", 3.0), (".25", 0.25), ("0.5s", 30.0), ("heading", 180.0)];
    let leaf = select(leaves.to_vec()).prop_map(|(text, value)| (text.to_owned(), ATOM, value));
    leaf.prop_recursive(5, 24, 2, |inner| {
        (inner.clone(), inner, 0..9).prop_map(|(a, b, form)| {
            let infix = |sign, strength, value| {
                (format!("{}{sign}{}", operand(&a, strength), operand(&b, strength + 1)), strength, value)
            };
            match form {
                0 => infix(" < ", 0, f64::from(a.2 < b.2)),
                1 => infix("+", 1, a.2 + b.2),
                2 => infix(" - ", 1, a.2 - b.2),
                3 => infix("*", 2, a.2 * b.2),
                4 => infix(" / ", 2, a.2 / b.2),
                5 => infix("%", 2, if a.2 % b.2 * b.2 < 0.0 { a.2 % b.2 + b.2 } else { a.2 % b.2 }),
                6 => (format!("-{}", operand(&a, 3)), 3, -a.2),
                7 => (format!("{}^{}", operand(&a, ATOM), operand(&b, 3)), 4, libm::pow(a.2, b.2)),
                _ => (format!("lerp({}, {}, 2)", a.0, b.0), ATOM, a.2 + (b.2 - a.2) * 2.0),
            }
        })
    })
}

/// Values at and around the edges of what keys allow.
fn number() -> impl Strategy<Value = &'static str> {
    select(vec![
        "0",
        "1",
        "2",
        "-1",
        "0.4",
        "7",
        "45",
        "-599",
        "1e-300",
        "'rand(-9, 9)'",
        "'time * 9'",
        "'x + y'",
        "'aim'",
    ])
}

/// Some of these keys, each with a number.
fn table(keys: &'static str, most: usize) -> impl Strategy<Value = String> {
    let keys: Vec<_> = keys.split(' ').collect();
    (subsequence(keys, 0..=most), vec(number(), most)).prop_map(|(keys, numbers)| {
        keys.iter().zip(numbers).map(|(key, number)| format!("{key} = {number}, ")).collect()
    })
}

fn emitter_table(child: &'static str) -> impl Strategy<Value = String> {
    let keys = "delay repeat repeats volleys every count spread when angle speed dx radius range margin scale hitbox pick \
                warn gravity gravity_angle homing orbit width";
    let kind = select(vec![
        "",
        "carrier = true,",
        "laser = 16000,",
        "trail = 9, wraps = 9,",
        "bounces = 99, follow = true,",
    ]);
    let step =
        (select(vec!["at", "at_time"]), number(), table("speed angle turn over gravity homing orbit", 3));
    let ending =
        select(vec!["", child, "vanish = true", "release = true", "bullet = 'moon'", "ease = 'in_out'"]);
    (table(keys, 7), kind, vec((step, ending), 0..4)).prop_map(|(keys, kind, steps)| {
        let steps =
            steps.iter().map(|((when, at, keys), ending)| format!("{{ {when} = {at}, {keys} {ending} }},"));
        format!("{{ {keys} {kind} steps = [{}] }}", steps.collect::<String>())
    })
}

fn level() -> impl Strategy<Value = String> {
    let leg = (number(), number(), number(), 0..3usize).prop_map(|(a, b, over, form)| {
        let forms = [
            format!("by = [{a}, {b}]"),
            format!("to = [{a}, 0], via = [0, {b}]"),
            format!("speed = {a}, turn = {b}"),
        ];
        format!("{{ {}, over = {over} }},", forms[form])
    });
    let tables = (emitter_table("emit = 'b'"), emitter_table(""), table("health scale hitbox score", 2));
    (tables, vec(leg, 1..4), table("at until", 2), table("timeout health bonus", 3)).prop_map(|((a, b, unit), legs, mount, phase)| {
        let routine = format!("path = [{}], loop_from = 0, emitters = [{{ {mount} emitter = 'a' }}]", legs.concat());
        format!(
            "spawn = [{{ unit = 'u', mirror = true }}, {{ boss = 'b', at = 20 }}, {{ emitter = 'b', until = 99 }}]\n\
             emitter.a = {a}\nemitter.b = {b}\nunit.u = {{ {unit} {routine} }}\nboss.b.phase = [{{ name = 'A', {phase} {routine} }}]"
        )
    })
}

fn pattern() -> impl Strategy<Value = String> {
    let value = || select(vec!["0", "1", "-2", "3.5", "999", "$1", "$2 * 9", "$rand * 20", "1 / $rank"]);
    let amount = move |element| {
        (select(vec!["aim", "absolute", "relative", "sequence"]), value())
            .prop_map(move |(basis, value)| format!("<{element} type='{basis}'>{value}</{element}>"))
    };
    let change = move |command, quantity| {
        (amount(quantity), value())
            .prop_map(move |(to, term)| format!("<{command}>{to}<term>{term}</term></{command}>"))
    };
    let simple = prop_oneof![
        value().prop_map(|ticks| format!("<wait>{ticks}</wait>")),
        value().prop_map(|value| format!(
            "<wait>30</wait><actionRef label='top'><param>{value}</param></actionRef>"
        )),
        change("changeSpeed", "speed"),
        change("changeDirection", "direction"),
        change("accel", "vertical"),
        Just("<vanish/>".to_owned()),
    ];
    let command = simple.prop_recursive(3, 24, 4, move |inner| {
        let action = vec(inner, 0..4).prop_map(|commands| format!("<action>{}</action>", commands.concat()));
        prop_oneof![
            (-1..4, action.clone())
                .prop_map(|(times, body)| format!("<repeat><times>{times}</times>{body}</repeat>")),
            (amount("direction"), amount("speed"), vec(action, 0..3)).prop_map(
                |(direction, speed, actions)| format!(
                    "<fire>{direction}<bullet>{speed}{}</bullet></fire>",
                    actions.concat()
                )
            ),
        ]
    });
    vec(command, 0..6).prop_map(|commands| {
        format!("<bulletml><action label='top'>{}</action></bulletml>", commands.concat())
    })
}

/// Replaces a few short stretches of a text with pieces of syntax.
fn damaged(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let piece = select(vec![
        "", "", "\n", "'", "\"", "[", "]", "{", "}", "<", ">", "/", "&", "=", ".", "é", "\0", "\r", "e9",
    ]);
    (text, vec((any::<Index>(), 0..6usize, piece), 1..4)).prop_map(|(mut text, cuts)| {
        for (place, length, piece) in cuts {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        text
    })
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_expression_has_the_value_of_its_tree((text, _, value) in expression()) {
        let level = Level::parse("a.toml", lines(&emitter(&format!("vars.v = '{text}'; when = 'v == {value:?}'"))));
        let fired = level.and_then(|level| {
            let mut game = Game::new(&level, Difficulty::Normal, 0);
            game.step(Input::default()).map(|()| game.bullet_count())
        });
        prop_assert_eq!(fired.ok(), value.is_finite().then_some(1));
    }

    #[test]
    fn any_text_as_an_expression_is_refused_or_runs(text in "([-+*/%^<>=!(), .$_0-9esné角]|min\\(|if\\(|aim){0,12}") {
        check("a.toml", &lines(&emitter(&format!("angle = '{text}'")))).ok();
    }

    #[test]
    fn a_well_formed_level_loads_and_runs(text in level()) {
        let outcome = check("a.toml", &text);
        prop_assert!(is_loadable(&outcome), "{outcome:?}");
    }

    #[test]
    fn a_well_formed_pattern_loads_and_runs(text in pattern()) {
        let outcome = check("a.xml", &text);
        prop_assert!(is_loadable(&outcome), "{outcome:?}");
    }

    #[test]
    fn a_damaged_level_is_refused_or_runs(text in damaged(level())) {
        check("a.toml", &text).ok();
    }

    #[test]
    fn a_damaged_pattern_is_refused_or_runs(text in damaged(pattern())) {
        check("a.xml", &text).ok();
    }
}
