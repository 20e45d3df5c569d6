//! Input that would take all the time or memory there is stops at a limit, and is named.

use super::errors::{check, check_bulletml};
use super::harness::{Folder, emitter};
use super::reuse::png;

const SCRIPTED: &str = "past its limit of 500000 live bullets with heavy scripts";
const WORK: &str = "past its limit of 50000000 operations in one tick";

#[test]
fn endless_emit_recursion() {
    check(&emitter("count = 3; steps = [{ at = 0, emit = 'main', vanish = true }]"), "2:1", SCRIPTED);
}

#[test]
fn absurd_counts() {
    check(&emitter("count = 1e12"), "3:9", "`count` comes to 1000000000000, past the limit");
    check(&emitter("count = 1e7; layers = 1e7; when = 0"), "2:1", WORK);
    check(
        &emitter("count = 1e6; every = 1"),
        "2:1",
        "`main` takes the level past its limit of 10000000 live bullets",
    );
    check("spawn = [{ unit = 'a', count = 1e7 }]; [unit.a]", "1:10", "100000 live units");
}

#[test]
fn long_scripts_weigh_more() {
    check(&emitter(&format!("count = 60000; steps = [{}]", "{ at = 99 },".repeat(256))), "2:1", SCRIPTED);
    check(&emitter("count = 30000; trail = 600"), "2:1", SCRIPTED);
    check(&emitter(&format!("steps = [{}]", "{ at = 99 },".repeat(257))), "3:9", "past the limit of 256");
}

#[test]
fn deep_and_long_expressions() {
    let dx = |expression: String| emitter(&format!("dx = '{expression}'"));
    check(&dx("(".repeat(900) + "1" + &")".repeat(900)), "3:71", "nested deeper than the limit of 64");
    check(&dx("-".repeat(1900) + "1"), "3:71", "nested deeper");
    check(&dx("(".repeat(100_000)), "3:7", "longer than the limit of 2000 characters");
    check(&dx("t+".repeat(100_000) + "1"), "3:7", "longer than the limit");
    assert_eq!(Folder::of(&dx("t+".repeat(999) + "7")).sim("--at 1").positions, [[7.0, 0.0]]);
}

#[test]
fn deep_toml_and_xml() {
    for opening in ["a = [", "a = { ", "a."] {
        let outcome = Folder::of(&opening.repeat(100_000)).run("check level.toml");
        assert!(outcome.status == Some(1) && outcome.stderr.contains("--> level.toml:1:"), "{outcome:?}");
    }
    check_bulletml(&"<action>; ".repeat(50_000), "65:1", "nested deeper than the limit of 64");
}

#[test]
fn huge_files() {
    let outcome = Folder::of(&"#".repeat((1 << 20) + 1)).run("check level.toml");
    assert!(
        outcome.status == Some(1) && outcome.stderr.contains("larger than the limit of 1 MiB"),
        "{outcome:?}"
    );
    let level = "sprite.a.file = 'a.png'; sprite.b.file = 'a.png'; sprite.c.file = 'a.png'";
    for (width, height, place, words) in
        [(4097, 9, "1:17", "the limit is 4096 a side"), (2048, 2048, "3:17", "8388608 pixels in all")]
    {
        let folder = Folder::of(level).with("a.png", png(width, height, ::png::ColorType::Grayscale));
        folder.run("check level.toml").assert_refused(&format!("level.toml:{place}"), words);
    }
}

#[test]
fn extends_cannot_multiply_a_file() {
    let heirs: String = (0..9_000).map(|number| format!("emitter.e{number}.extends = 'a'; ")).collect();
    let outcome = Folder::of(&format!("emitter.a.steps = [{}]; {heirs}", "{ at = 1 },".repeat(256)))
        .run("check level.toml");
    assert!(
        outcome.status == Some(1) && outcome.stderr.contains("`extends` copies more than"),
        "{outcome:?}"
    );
}

#[test]
fn bulletml_loops_that_never_wait() {
    check_bulletml(
        "<repeat><times>1e9</times><wait>0.9</wait></repeat>",
        "3:1",
        "look for a loop that never waits",
    );
    check_bulletml("<actionRef label='top'/>", "2:1", WORK);
    check_bulletml("<actionRef label='top'/><wait>1</wait>", "2:1", "4096 unfinished actions");
}

#[test]
fn bulletml_bullets_that_double() {
    let outcome = Folder::empty()
        .with(
            "a.xml",
            format!(
                "<bulletml><action label='top'>{}</action></bulletml>",
                "<fire><bullet><actionRef label='top'/></bullet></fire>".repeat(2)
            ),
        )
        .run("check a.xml");
    outcome.assert_refused("a.xml:1:31", SCRIPTED);
}

#[test]
fn thousands_of_bulletml_roots() {
    let parameters = "<param>1</param>".repeat(100);
    let deep = format!(
        "<action label='top'><wait>1</wait><actionRef label='top'>{parameters}</actionRef><vanish/></action>"
    );
    let many = "<action label='top'><wait>999</wait></action>".repeat(100);
    for actions in [deep, many] {
        let folder =
            Folder::of(&emitter("count = 1000; every = 1; speed = 0; steps = [{ at = 0, emit = 'a.xml' }]"));
        let outcome = folder.with("a.xml", format!("<bulletml>{actions}</bulletml>")).run("check level.toml");
        assert!(outcome.status == Some(1) && outcome.stderr.contains(SCRIPTED), "{outcome:?}");
    }
}
