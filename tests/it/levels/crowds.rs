//! Great numbers of bullets and units: what is done in batches, on many threads, or up to a raised limit.

use seaglow::{EventKind, Input};

use super::errors::check;
use super::harness::{Folder, emitter, game, lines, play, sim};

const WEAVER: &str = "<bulletml><action label='top'><repeat><times>9000</times><action><fire>
    <direction type='absolute'>$rand * 360</direction><bulletRef label='weaver'><param>$rand * 4</param></bulletRef>
    </fire></action></repeat></action>
    <bullet label='weaver'><actionRef label='weave'><param>$1</param></actionRef></bullet>
    <action label='weave'><changeDirection><direction type='relative'>$1 * $rand</direction><term>2</term></changeDirection>
    <accel><horizontal>$rand</horizontal><term>3</term></accel><wait>3</wait>
    <actionRef label='weave'><param>0 - $1</param></actionRef>LAST</action></bulletml>";

#[test]
fn every_kind_runs_the_same_on_any_number_of_threads() {
    let kinds = [
        "gravity = 'rand(0, 0.1)'; homing = 1; bounces = 2; warn = 'i % 9'",
        "orbit = 2; steps = [{ at = 'i % 20', turn = 'rand(0, 90)', over = 9 }, { at = 30, vanish = true }]",
        "trail = 5; wraps = 1",
    ];
    for keys in kinds {
        let folder =
            Folder::of(&emitter(&format!("count = 5000; every = 10; speed = 'rand(2, 12)'; {keys}")));
        let [one, five] = [1, 5].map(|threads| folder.sim(&format!("--at 45 --threads {threads}")));
        assert!(one.bullets > 9_000, "{keys}: {}", one.bullets);
        assert_eq!(one, five, "{keys}");
    }
}

#[test]
fn bulletml_runs_the_same_in_a_row_as_in_a_script_of_its_own() {
    // The call before it never returns, so the `<fire>` only keeps the thread out of its row.
    let [in_rows, apart] = ["", "<fire><bullet/></fire>"].map(|last| {
        let folder = Folder::of(&emitter("bulletml = 'a.xml'")).with("a.xml", WEAVER.replace("LAST", last));
        folder.sim("--at 40 --threads 3")
    });
    assert_eq!((in_rows.bullets, &in_rows), (9_000, &apart));
}

#[test]
fn a_batch_gives_what_its_bullets_give_one_by_one() {
    let keys = "count = 53; layers = 2; each = { a = 'rand(1, 2)', b = 'sin(angle)^2' }; when = 'i % 5 != 2'
        angle = 'j * 9 + clamp(i, 3, 30)'; speed = 'lerp(a, b, 0.3)'; radius = 'if(i > 9, a, max(i, 4))'";
    // A draw that depends on a branch rules batches out, and this one is never taken.
    let [batched, single] =
        ["0", "if(i < 0, rand(0, 1), 0)"].map(|dx| sim(&emitter(&format!("{keys}; dx = '{dx}'")), "--at 9"));
    assert_eq!((batched.bullets, &batched), (84, &single));
}

#[test]
fn a_layer_that_is_shared_among_threads_gives_what_its_bullets_give_one_by_one() {
    let keys = "count = 40000; speed = 'rand(1, 2)'; bullet = ['mote', 'orb']; steps = [{ at = 2, turn = 'rand(0, i)' }]";
    let [shared, single] = ["0", "if(i < 0, rand(0, 1), 0)"]
        .map(|dx| Folder::of(&emitter(&format!("{keys}; dx = '{dx}'"))).sim("--at 9 --threads 3"));
    assert_eq!((shared.bullets, &shared), (40_000, &single));
    check(
        &emitter("count = 40000; speed = 'if(i == 9000, 1e4, if(i == 5000, 2e3, 1))'"),
        "4:9",
        "comes to 2000",
    );
}

#[test]
fn a_bad_value_in_a_batch_is_an_error_only_if_its_bullet_is_fired() {
    check(&emitter("count = 40; speed = '1 / (i - 21)'"), "4:9", "`speed` comes to inf");
    assert_eq!(sim(&emitter("count = 40; speed = '1 / (i - 21)'; when = 'i != 21'"), "--at 1").bullets, 39);
}

#[test]
fn more_than_half_a_million_bullets_may_fall_and_run_steps() {
    let level = emitter("count = 600000; gravity = 0.1; steps = [{ at = 1, turn = 9 }]");
    assert_eq!(Folder::of(&level).run("sim level.toml --at 4").states()[0].bullets, 600_000);
}

#[test]
fn among_thousands_of_units_a_shot_hits_the_one_in_its_way() {
    let level = "spawn = [{ unit = 'a', count = 5000, every = 0, x = '100 + i % 100', y = '-i / 20' }, { unit = 'b', y = 100 }]
        unit.a = { health = 1, hitbox = 4 }; unit.b = { health = 1, score = 70 }";
    let events = play(&mut game(&lines(level)), Input::new(0, 0, Input::FIRE), 60);
    let destroyed = events.iter().filter(|(_, event)| matches!(event, EventKind::UnitDestroyed { .. }));
    assert_eq!(Vec::from_iter(destroyed.map(|(_, event)| *event)), [EventKind::UnitDestroyed { score: 140 }]);
}
