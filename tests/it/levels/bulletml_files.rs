//! BulletML files as people have them, alone and as a level's emitters.

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS};
use seaglow::{Difficulty, EventKind, Game, Input, Level, Sound};

use super::harness::{Folder, assert_same_places, emitter, firings, play, ticks_of};

/// Two shots to the right, three ticks apart, each of which speeds up from 1 to 2 after its first move.
const PATTERN: &str = "<bulletml>
<action label='top'><repeat><times>2</times><action><fireRef label='弾'/><wait>3</wait></action></repeat></action>
<fire label='弾'><direction type='absolute'>90</direction><bullet>
<action><changeSpeed><speed>2</speed><term>1</term></changeSpeed></action>
</bullet></fire>
</bulletml>";

#[track_caller]
fn check(file: impl AsRef<[u8]>) {
    let states = Folder::empty().with("弾幕.XML", file).run("sim 弾幕.XML --at 11 --positions").states();
    assert_same_places(&states[0].positions, &[[19.0, -200.0], [13.0, -200.0]]);
}

fn declared(encoding: &str) -> String {
    format!("<?xml version='1.0' encoding='{encoding}'?>\n<!-- 渦巻き -->\n{PATTERN}")
}

fn beside_the_pattern(level: &str) -> Folder {
    Folder::of(level).with("a.xml", PATTERN)
}

#[test]
fn a_bom_and_crlf_change_nothing() {
    check(PATTERN);
    check(format!("\u{feff}{}", declared("UTF-8").replace('\n', "\r\n")));
}

#[test]
fn the_declared_encoding_is_read() {
    for (name, encoding) in [("Shift_JIS", SHIFT_JIS), ("EUC-JP", EUC_JP)] {
        // One label is written as a character reference, so that the other must really be decoded.
        check(Encoding::encode(encoding, &declared(name).replacen('弾', "&#x5f3e;", 1)).0);
    }
}

#[test]
fn utf_16_is_read_in_either_byte_order() {
    for text in [format!("\u{feff}{}", declared("UTF-16")), format!("\u{feff}{PATTERN}")] {
        check(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        check(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    }
}

#[test]
fn a_doctype_is_passed_over() {
    check(format!("<!DOCTYPE bulletml SYSTEM 'no-such-file.dtd'>{PATTERN}"));
    check(format!("<!DOCTYPE bulletml [ <!ENTITY unused 'a > b'> ]>{PATTERN}"));
}

#[test]
fn a_namespace_and_unknown_attributes_change_nothing() {
    check(PATTERN.replace("<bulletml>", "<bulletml xmlns='urn:example' type='vertical' author='someone'>"));
    check(PATTERN.replace('<', "<b:").replace("<b:/", "</b:").replacen('>', " xmlns:b='urn:example'>", 1));
}

#[test]
fn a_byte_order_mark_overrules_a_stale_declaration() {
    check(format!("\u{feff}{}", declared("Shift_JIS").replacen('弾', "&#x5f3e;", 1)));
}

#[test]
fn elements_of_another_namespace_are_passed_over() {
    let notes = "<ed:layout xmlns:ed='urn:example:editor'><note>first try</note></ed:layout>";
    check(
        PATTERN
            .replacen("<action", &format!("{notes}<action"), 1)
            .replace("<wait>", "<wait xmlns='urn:other'>9</wait><wait>"),
    );
}

#[test]
fn children_may_come_in_any_order() {
    let moved =
        |text: &str, child: &str, end: &str| text.replace(child, "").replace(end, &format!("{child}{end}"));
    let text = moved(PATTERN, "<times>2</times>", "</repeat>");
    let text = moved(&text, "<direction type='absolute'>90</direction>", "</fire>");
    check(moved(&text, "<speed>2</speed>", "</changeSpeed>"));
}

#[test]
fn a_bare_pattern_starts_again_in_a_game_but_not_in_sim() {
    let mut game = Game::new(&Level::parse("a.xml", PATTERN).unwrap(), Difficulty::Normal, 0);
    let volleys = ticks_of(EventKind::Volley(Sound::Pop), &play(&mut game, Input::default(), 60));
    // Its last wait is over in tick 7, and the pause is 30.
    assert_eq!(volleys, [1, 4, 37, 40]);
    assert_eq!(Folder::empty().with("a.xml", PATTERN).run("sim a.xml").states()[0].fired, 2);
}

#[test]
fn an_emitter_gives_a_pattern_its_timing_and_its_look() {
    let folder = beside_the_pattern(&emitter(
        "bulletml = 'a.xml'; delay = 2; repeat = 20; repeats = 2; bullet = 'moon'",
    ));
    assert_eq!(firings(&folder), [3, 6, 23, 26]);
    // It is at 1 + 2 × 41 after 42 moves.
    assert_eq!(folder.sim("--player 101,0").first_hit, Some(3 + 42));
}

#[test]
fn a_pattern_rides_on_a_unit_and_ends_with_it() {
    let unit = |speed| {
        format!(
            "spawn = [{{ unit = 'u' }}]; [unit.u]; path = [{{ angle = 0, speed = {speed} }}]; emitters = ['a.xml']"
        )
    };
    assert_same_places(
        &beside_the_pattern(&unit(10)).sim("--at 11").positions,
        &[[19.0, 0.0], [13.0, -30.0]],
    );
    assert_eq!(firings(&beside_the_pattern(&unit(200))), [1]);
}

#[test]
fn a_pattern_is_a_boss_phase_or_a_steps_emit() {
    let boss = "spawn = [{ boss = 'b' }]; [[boss.b.phase]]; name = 'A'; emitters = ['a.xml']";
    let positions = beside_the_pattern(boss).sim(&format!("--at {}", 90 + 75 + 11)).positions;
    assert_same_places(&positions, &[[19.0, -170.0], [13.0, -170.0]]);
    assert_eq!(firings(&beside_the_pattern(&emitter("steps = [{ at = 5, emit = 'a.xml' }]"))), [1, 7, 10]);
}
