//! A mistake gets status 1, its file, line and column, and its cause.

use super::harness::{Folder, emitter, lines, spawned};
use super::reuse::png;

/// `place` is `line:column`. An emitter's keys begin on line 3.
#[track_caller]
pub fn check(level: &str, place: &str, words: &str) {
    for command in ["check", "sim"] {
        Folder::of(level)
            .run(&format!("{command} level.toml"))
            .assert_refused(&format!("level.toml:{place}"), words);
    }
}

/// `top` begins on line 3.
#[track_caller]
pub fn check_bulletml(top: &str, place: &str, words: &str) {
    let file = format!("<bulletml>\n<action label='top'>\n{}\n</action>\n</bulletml>", lines(top));
    Folder::empty().with("a.xml", file).run("check a.xml").assert_refused(&format!("a.xml:{place}"), words);
}

#[test]
fn common_slips_in_toml_are_told_how_to_mend() {
    check(&emitter("speed = n*2"), "3:9", "put a formula or a time in quotes");
    let refusal = |level| Folder::of(level).run("check level.toml").stderr;
    assert!(refusal("[spawn]; emitter = 'a'").contains("`[[spawn]]`"));
    let nameless = refusal("spawn = [{ boss = 'b' }]; [[boss.b.phase]]; health = 1");
    assert!(nameless.contains("missing key `name`") && !nameless.contains("unknown"), "{nameless}");
}

#[test]
fn a_newcomers_mistakes_get_a_hint() {
    check(&emitter("angle = 'atan2(1, 2)'"), "3:10", "`angle_of(dx, dy)`");
    check(&emitter("vars = { turn = 'turn + 5' }"), "3:18", "no running total");
    check(r#"include = ["parts\boss.toml"]"#, "1:12", "in a path write `/`");
    check(r#"include = ["parts\waves.toml"]"#, "1:19", "in a path write `/`");
    check(r#"include = ["parts\units.toml"]"#, "1:20", "in a path write `/`");
}

#[test]
fn check_tries_every_difficulty_and_every_spawn() {
    let folder = Folder::of(&emitter("speed = 'diff(1, 2, 3, 3000)'"));
    folder.run("check level.toml").assert_refused("level.toml:3:9", "this is on lunatic");
    assert_eq!(folder.run("check level.toml --difficulty hard").status, Some(0));
    let late = "spawn = [{ emitter = 'a', name = 'A' }, { emitter = 'b', at = '12s' }]; \
                emitter.a = {}; [emitter.b]; speed = '2 / n'";
    Folder::of(late).run("check level.toml").assert_refused("level.toml:4:9", "in tick 721");
}

#[test]
fn an_error_shows_its_line() {
    let expected = "\
error: unknown name `ami`
 --> level.toml:3:14
  |
3 | angle = '1 + ami'
  |              ^^^ did you mean `aim`?

";
    assert_eq!(Folder::of(&emitter("angle = '1 + ami'")).run("check level.toml").stderr, expected);
}

#[test]
fn a_misspelt_word_gets_the_nearest_one() {
    check(&emitter("sped = 1"), "3:1", "did you mean `speed`?");
    check(&emitter("steps = [{ at = 1, vansh = true }]"), "3:20", "did you mean `vanish`?");
    check(&emitter("bullet = ['ball', 'rise']"), "3:19", "did you mean `rice`?");
    check(&emitter("color = 'pnik'"), "3:9", "did you mean `pink`?");
    check(&emitter("sound = 'bel'"), "3:9", "did you mean `bell`?");
    check(&emitter("dx = 'sine(1)'"), "3:7", "did you mean `sin`?");
    check(&emitter("steps = [{ at = 1, emit = 'mian' }]"), "3:27", "did you mean `main`?");
    check(&emitter("[emitter.b]; extends = 'man'"), "4:11", "did you mean `main`?");
    check("[emiter.a]", "1:2", "did you mean `emitter`?");
    check("[unit.a]; sprite = 'jely'", "2:10", "did you mean `jelly`?");
}

#[test]
fn every_error_is_reported_once() {
    let misshapen = "sped = 1; count = true; angle = 'amm'; [emitter.b]; extends = 'main'; dx = '1 +'";
    let senseless =
        "angle = 'amm'; steps = [{ speed = 1 }]; [[boss.b.phase]]; name = 'A'; emitters = ['nothing']";
    for (keys, errors) in [(misshapen, 4), (senseless, 3)] {
        let report = Folder::of(&emitter(keys)).run("check level.toml").stderr;
        assert_eq!(report.matches("error: ").count(), errors, "{report}");
    }
}

#[test]
fn a_place_is_the_same_with_a_bom_crlf_and_accents() {
    let folder = Folder::empty().with("é.toml", "\u{feff}emitter.'é' = { sped = 1 }\r\n\r\nnmae = 'é'\r\n");
    folder.run("check é.toml").assert_refused("é.toml:1:17", "`sped`");
    folder.run("check é.toml").assert_refused("é.toml:3:1", "`nmae`");
}

#[test]
fn bad_syntax_and_shapes() {
    check("name = 'a'; name = 'b'", "2:1", "duplicate key");
    check(&emitter("angle = aim"), "3:9", "quoted");
    check(&emitter("count = [1]"), "3:9", "`count`: invalid type");
    check(&emitter("bullet = []"), "3:10", "at least one name");
    check("field = [1, 2, 3]", "1:9", "two values");
    check("field = [480, nan]", "1:9", "must be from 32");
}

#[test]
fn bad_expressions() {
    check(&emitter("dx = ''"), "3:6", "the expression ends");
    check(&emitter("dx = '(1 + 2'"), "3:13", "expected `)`");
    check(&emitter("dx = '2 n'"), "3:9", "expected an operator");
    check(&emitter("dx = '2n'"), "3:7", "`2n` is not a number");
    check(&emitter("dx = 'rand(1)'"), "3:7", "`rand` takes 2 values, not 1");
    check(&emitter("vars = { a = 'b', b = 'a' }"), "3:14", "cycle: a, b");
}

#[test]
fn a_name_is_refused_before_it_has_a_value() {
    for key in ["count = 'i'", "layers= 'j'", "angle = 'angle'", "speed = 'speed'", "delay = 'count'"] {
        check(&emitter(key), "3:10", "has no value when this key is evaluated");
    }
    check(&emitter("count = 'k'; each = { k = 1 }"), "3:10", "has no value");
}

#[test]
fn an_emitter_sees_only_what_it_is_handed() {
    check(
        &spawned("with = { k = 1 }", "steps = [{ at = 1, emit = 'b' }]; [emitter.b]; dx = 'k'"),
        "5:7",
        "unknown name `k`",
    );
}

#[test]
fn a_value_that_cannot_be_stored_names_its_key() {
    check(&emitter("speed = '1 / 0'"), "3:9", "`speed` comes to inf, which is not a finite number");
    check(&emitter("angle = nan"), "3:9", "`angle` comes to NaN");
    check(&emitter("every = 1; dx = '1 / (n - 5)'"), "4:6", "in tick 6, `dx` comes to inf");
    check(&emitter("each = { k = 'i % i' }"), "3:14", "`k` comes to NaN");
    check(&emitter("speed = -1000.5"), "3:9", "past the limit of 1000");
    check(
        &emitter("steps = [{ at = 3, speed = 'speed * 501' }]"),
        "3:28",
        "in tick 5, `speed` comes to 1002",
    );
    check(&spawned("x = 16001", ""), "1:34", "`x` comes to 16001, past the limit of 16000");
    check(&spawned("x = 15000", "dx = 1001"), "3:6", "`dx` comes to 16001");
}

#[test]
fn keys_that_do_not_go_together() {
    check(&emitter("bullet = 'none'"), "2:1", "only a `carrier`");
    check(&emitter("laser = 9; trail = 9"), "2:1", "either straight");
    check(&emitter("steps = [{ at = 1, at_time = 1 }]"), "3:10", "either `at` or `at_time`");
    check(&spawned("count = 2", ""), "1:38", "takes no `count`");
    check("spawn = [{ at = 1 }]", "1:10", "just one of `emitter`, `unit` or `boss`");
    check("[unit.a]; path = [{ speed = 1 }, { wait = 1 }]", "2:9", "needs an `over`");
    check("[unit.a]; path = [{ wait = 1 }]; loop_from = 1", "3:13", "`loop_from`");
    check("[boss.a]; phase = []", "1:1", "at least one phase");
}

#[test]
fn a_newer_format_is_refused_whatever_else_it_holds() {
    let outcome = Folder::of("novelty = 1; format = 2").run("check level.toml");
    outcome.assert_refused("level.toml:2:10", "this file is format 2");
    assert!(!outcome.stderr.contains("unknown"));
}

#[test]
fn what_is_no_level_is_refused() {
    let picture = png(4, 4, ::png::ColorType::Rgb);
    let folder = Folder::empty().with("a.toml", &picture).with("a.xml", &picture).with("folder/a", "");
    folder.run("check a.toml").assert_refused("a.toml:1:1", "not UTF-8");
    folder.run("check a.xml").assert_refused("a.xml:1:1", "not UTF-8");
    for (name, words) in
        [("folder", "cannot read folder"), ("b.toml", "cannot read b.toml"), ("twilite", "`twilight`?")]
    {
        let outcome = folder.run(&format!("sim {name}"));
        assert!(outcome.status == Some(1) && outcome.stderr.contains(words), "{outcome:?}");
    }
}

#[test]
fn an_error_in_another_file_names_that_file() {
    let alone = || Folder::of("include = ['parts/a.toml']; [emitter.twice]");
    let check = |part: &str, place, words| {
        let folder = alone().with("parts/a.toml", lines(part));
        folder.run("check level.toml").assert_refused(place, words);
    };
    alone().run("check level.toml").assert_refused("level.toml:1:12", "cannot read `parts/a.toml`");
    check("[emitter.a]; sped = 1", "parts/a.toml:2:1", "`sped`");
    check("[emitter.twice]", "level.toml:2:10", "the other is at parts/a.toml:1:10");
    check("include = ['../level.toml']", "parts/a.toml:1:12", "level.toml -> parts/a.toml -> level.toml");
}

#[test]
fn extends_may_not_go_round() {
    check("[emitter.a]; extends = 'b'; [emitter.b]; extends = 'a'", "4:11", "`a` extends itself");
}

#[test]
fn no_path_leaves_the_levels_folder() {
    for (level, place) in [
        ("include = ['../secret.toml']", "1:12"),
        ("include = ['a/../../secret.toml']", "1:12"),
        ("spawn = [{ emitter = '../secret.xml' }]", "1:22"),
        ("sprite.a.file = '/secret.png'", "1:17"),
    ] {
        let folder = Folder::empty().with("secret.toml", "").with("mine/level.toml", level);
        folder
            .run("check mine/level.toml")
            .assert_refused(&format!("mine/level.toml:{place}"), "leaves the level's folder");
    }
}

#[cfg(unix)]
#[test]
fn nor_does_a_link() {
    let folder =
        Folder::empty().with("secret.toml", "").with("mine/level.toml", "include = ['link/secret.toml']");
    std::os::unix::fs::symlink("..", folder.path().join("mine/link")).unwrap();
    folder.run("check mine/level.toml").assert_refused("mine/level.toml:1:12", "leaves the level's folder");
}

#[test]
fn bad_sheets() {
    let whole = png(30, 8, ::png::ColorType::Rgba);
    for (picture, frames, place, words) in
        [(&whole[..], 4, "3:10", "does not divide into 4"), (&whole[..45], 3, "2:8", "cannot use `a.png`")]
    {
        let level = format!("[sprite.a]; file = 'a.png'; frames = {frames}");
        let folder = Folder::of(&level).with("a.png", picture);
        folder.run("check level.toml").assert_refused(&format!("level.toml:{place}"), words);
    }
}

#[test]
fn bad_bulletml() {
    check_bulletml("<wiat>1</wiat>", "3:1", "did you mean `wait`?");
    check_bulletml("<speed>1</speed>", "3:1", "unknown element `speed` in <action>");
    check_bulletml("<wait>9999</wait>; <actionRef label='tpo'/>", "4:1", "did you mean `top`?");
    check_bulletml("<fire><bulletRef label='top'/></fire>", "3:7", "unknown bullet label `top`");
    check_bulletml("<fire/>", "3:1", "<fire> needs a <bullet>");
    check_bulletml(
        "<fire><speed type='relativ'>1</speed><bullet/></fire>",
        "3:7",
        "did you mean `relative`?",
    );
    check_bulletml("<wait>1 +</wait>", "3:10", "the expression ends");
    check_bulletml("<wait>$loop.count</wait>", "3:7", "extension of another implementation");
    check_bulletml("<notify/>", "3:1", "extension of another implementation");
    check_bulletml("<wait>1 + $rnak</wait>", "3:11", "did you mean `$rank`?");
    check_bulletml("<fire><speed>1 / ($1 - 1)</speed><bullet/></fire>", "3:14", "not a finite number");
    check_bulletml("<wait>1</fire>", "3:8", "expected `</wait>`");
}

#[test]
fn no_entity_is_expanded() {
    for entity in ["'&a;&a;&a;'", "SYSTEM 'secret.txt'"] {
        let file = format!(
            "<!DOCTYPE b [<!ENTITY a '1'><!ENTITY b {entity}>]>\n<bulletml><action><wait>&b;</wait></action></bulletml>"
        );
        let folder = Folder::empty().with("secret.txt", "1").with("a.xml", file);
        folder.run("check a.xml").assert_refused("a.xml:2:25", "`&b;` is not expanded");
    }
}
