//! `when` on spawns and phases, and dialogue wherever it stands.

use seaglow::{EventKind, Game, Input, Start, Status};

use super::harness::{Folder, check_told, game, play, ticks_of};
use super::state::{FIRE, IDLE};

fn boss(keys: &str, phases: &str) -> String {
    format!("spawn = [{{ boss = 'b' }}]; state.a = 0; [boss.b]; {keys}; phase = [{phases}]")
}

/// Each line with the tick in which it is first shown.
fn lines_said(game: &mut Game, input: Input) -> Vec<(u32, String)> {
    let mut said = Vec::new();
    while game.status() == Status::Playing {
        game.step(input).unwrap();
        if game.events().iter().any(|event| event.kind == EventKind::Line) {
            said.push((game.tick(), game.scene().line().unwrap().to_owned()));
        }
    }
    said
}

#[test]
fn a_phase_that_is_passed_over_takes_no_time() {
    const SECRET: &str = "{ name = 'secret', when = 'a', position = [90, 0] }";
    for plain in ["{ name = 'won', timeout = 9 }", "{ name = 'lost', health = 1e6, timeout = 9 }"] {
        let mut with = game(&boss("", &format!("{SECRET}, {plain}, {SECRET}, {plain}, {SECRET}")));
        let mut without = game(&boss("", &format!("{plain}, {plain}")));
        while without.status() == Status::Playing {
            [&mut with, &mut without].into_iter().for_each(|game| game.step(FIRE).unwrap());
            assert_eq!(with.hash(), without.hash(), "tick {}", with.tick());
            assert_ne!(with.scene().boss().map(|boss| boss.phase), Some("secret"));
        }
    }
}

#[test]
fn a_phase_sees_what_the_last_one_has_set() {
    let level =
        boss("", "{ name = 'one', timeout = 9, set = { a = 1 } }, { name = 'two', when = 'a', timeout = 9 }");
    let events = play(&mut game(&level), IDLE, 600);
    assert_eq!(ticks_of(EventKind::PhaseBegan, &events), [166, 250]);
    assert_eq!(ticks_of(EventKind::BossDefeated, &events), [258]);
}

#[test]
fn a_spawn_that_is_passed_over_holds_nothing_and_a_run_may_still_start_from_it() {
    let mut game = game(
        "state.a = 0; emitter.e = { speed = 0 }; boss.b.phase = [{ name = 'hidden', when = 'a' }]; \
         spawn = [{ boss = 'b', when = 'a' }, { at = 2, emitter = 'e', when = 'not a' }, { at = 2, emitter = 'e', when = 'a' }]",
    );
    play(&mut game, IDLE, 3);
    assert_eq!((game.bullet_count(), game.scene().units().count()), (1, 0));
    let mut practice = Game::start(game.level(), &Start::new().phase("hidden")).unwrap();
    play(&mut practice, IDLE, 80);
    assert!(practice.scene().boss().is_some_and(|boss| boss.is_fighting));
}

#[test]
fn dialogue_comes_before_a_spawn_before_a_phase_and_after_the_last() {
    let line = |text: &str| format!("[{{ who = 'boss', text = '{text}' }}]");
    let [scene, spawn, hello, phase, last] = ["scene", "spawn", "hello", "phase", "last"].map(line);
    let mut game = game(&format!(
        "spawn = [{{ dialogue = {scene} }}, {{ boss = 'b', at = 5, dialogue = {spawn} }}]; \
         boss.b = {{ dialogue = {hello}, last_words = {last}, phase = [{{ name = 'p', timeout = 9, dialogue = {phase} }}] }}"
    ));
    let mut hurried = game.clone();
    let expected = |ticks: [u32; 5]| {
        Vec::from_iter(ticks.into_iter().zip(["scene", "spawn", "hello", "phase", "last"].map(String::from)))
    };
    assert_eq!(lines_said(&mut game, IDLE), expected([1, 96, 276, 366, 540]));
    assert_eq!(lines_said(&mut hurried, Input::new(0, 0, Input::SKIP)), expected([1, 7, 98, 99, 184]));
}

#[test]
fn nothing_hits_the_ship_during_a_spawns_dialogue_or_just_after() {
    let mut game = game(
        "emitter.e.speed = 0; spawn = [{ emitter = 'e', y = 240 }, { dialogue = [{ who = 'hero', text = '' }] }]",
    );
    assert_eq!(ticks_of(EventKind::ShipHit, &play(&mut game, FIRE, 160)), [151]);
}

#[test]
fn mistakes_are_told() {
    let cases = [
        ("spawn = [{ music = 'nnoe' }]", "unknown word `nnoe`"),
        ("spawn = [{ background = 'abyss', x = 3 }]", "takes no `x`"),
        ("spawn = [{ when = 1 }]", "a spawn needs just one of"),
        (
            "spawn = [{ dialogue = [{ who = 'boss', text = '', portrait = 'anglr' }] }]",
            "did you mean `angler`?",
        ),
        ("spawn = []; background = [{ file = 'a.png', speed = [1, 2, 3] }]", "a number, or two as [x, y]"),
    ];
    for (level, words) in cases {
        check_told(&Folder::of(level), 1, words);
    }
}
