//! A game's own colours, sprites, sounds and words.

use super::game;

#[test]
fn each_mistake_in_a_look_is_told_with_its_place() {
    for (keys, place, words) in [
        ("theme.accent = 'orange'", "3:16", "six hexadecimal digits"),
        ("theme.acent = '#ff8800'", "3:7", "did you mean `accent`?"),
        ("sprite.perl = 'none'", "3:15", "did you mean `pearl`?"),
        ("sprite.pearl = 'coin.png'", "3:16", "write `pearl = { file = \"coin.png\" }`"),
        ("sprite.pearl = { file = 'coin.png' }", "3:25", "cannot read `coin.png`"),
        ("sound.bom = 'none'", "3:13", "did you mean `bomb`?"),
        ("sound.bomb = 'one.toml'", "3:14", "one.toml"),
        ("title_screen.logo = 'logo.png'", "3:21", "cannot read `logo.png`"),
    ] {
        game(keys).run("check game").assert_refused(&format!("game/game.toml:{place}"), words);
    }
}

#[test]
fn each_mistake_in_a_language_is_told_with_its_place() {
    let quotes = format!("-a = {}\nscore = {}", "x".repeat(99), "{ -a }".repeat(30));
    for (name, text, place, words) in [
        ("fr", "score = Points\nlives Vies", "2:7", "Expected a token starting with \"=\""),
        ("ja", "a = b\n\u{3000}.from = c", "2:1", "only plain spaces may stand here, and this is U+3000"),
        ("french", "score = Points", "1:1", "not the code of a language"),
        ("fr", "-score = Points", "1:2", "is the name of a message"),
        ("fr", "score =\n  .from = x", "1:1", "has no text"),
        ("fr", &format!("score = {}", "{".repeat(100_000)), "1:2009", "2000 opening brackets"),
        ("fr", &quotes, "2:1", "limited to 2000 letters"),
    ] {
        let path = format!("game/lang/{name}.ftl");
        game("").with(&path, text).run("check game").assert_refused(&format!("{path}:{place}"), words);
    }
}

#[test]
fn the_most_brackets_that_a_language_may_have_fit_on_the_stack() {
    let text = format!("score = {}1{}", "{".repeat(2_000), "}".repeat(2_000));
    assert_eq!(game("").with("game/lang/fr.ftl", text).run("check game").status, Some(0));
}

#[test]
fn words_that_nothing_would_show_are_warned_of() {
    let text = "scor = Points\nsecond = Deux\n  .from = Second\nthird = Trois\n  .from = Third";
    let told =
        game("").with("game/lang/fr.ftl", text).with("game/lang/._fr.ftl", [0xff]).run("check game").stderr;
    let has = |words| told.contains(words);
    assert!(
        has("did you mean `score`?") && has("fr.ftl:4:1") && !has("fr.ftl:2:1") && !has("error"),
        "{told}"
    );
}
