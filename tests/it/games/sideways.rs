//! `forward = "right"`.

use serde_json::{Value, json};

use super::played;
use crate::levels::harness::{Folder, lines};

fn turned_game(forward: &str, level: &str) -> Folder {
    Folder::empty()
        .with(
            "game/game.toml",
            lines("title = 'Tiny'; stages = ['one.toml']; rules = 'rules.toml'; ships = ['marlin']"),
        )
        .with("game/rules.toml", format!("forward = '{forward}'"))
        .with("game/one.toml", lines(level))
}

/// Returns the places of the ship, the units and the items, and then the figures that hits would change.
fn seen(state: &Value, turn: fn([f64; 2]) -> [f64; 2]) -> (Vec<[f64; 2]>, Value) {
    let things = ["units", "items"]
        .into_iter()
        .flat_map(|list| state[list].as_array().unwrap())
        .chain([&state["ship"]]);
    let places = things.map(|thing| turn(serde_json::from_value(thing["position"].clone()).unwrap()));
    (places.collect(), json!([state["score"], state["power"], state["bullets"], state["boss"]["health"]]))
}

#[test]
fn a_sideways_game_is_an_upright_one_turned_by_a_quarter() {
    let level = |field: &str, place: &str, [path, ring]: [u32; 2]| {
        format!(
            "field = {field}; unit.fish = {{ health = 4, drops = {{ power = 6 }}, path = [{{ angle = {path}, speed = 1, over = 30 }}, {{ angle = 'aim', speed = 0.5 }}] }}; \
             emitter.ring = {{ count = 12, angle = {ring}, radius = 150, speed = 0, hitbox = 0 }}; \
             boss.b = {{ phase = [{{ name = 'p', health = 9000, timeout = 100 }}] }}; \
             spawn = [{{ unit = 'fish', {place}, mirror = true }}, {{ emitter = 'ring' }}, {{ boss = 'b', at = 400 }}]"
        )
    };
    let inputs = |[across, along]: [&str; 2], sign: i32| {
        let input = |tick| match tick {
            0..8 => format!("{{\"{across}\": 1, \"fire\": true}}\n"),
            200 => "{\"bomb\": true}\n".into(),
            230..320 => format!("{{\"{along}\": {sign}}}\n"),
            320..400 => format!("{{\"{along}\": {}}}\n", -sign),
            400..408 => format!("{{\"{across}\": -1}}\n"),
            _ => "{\"fire\": true}\n".into(),
        };
        String::from_iter((0..760).map(input))
    };
    let upright = played(
        &turned_game("up", &level("[480, 640]", "x = 60, y = -200", [200, 10])),
        "game",
        &inputs(["dx", "dy"], -1),
    );
    let sideways = played(
        &turned_game("right", &level("[640, 480]", "x = 200, y = 60", [290, 100])),
        "game",
        &inputs(["dy", "dx"], 1),
    );
    for (up, right) in upright.iter().zip(&sideways) {
        let ((expected, figures), (found, own_figures)) =
            (seen(up, |[x, y]| [-y, x]), seen(right, |place| place));
        let is_near = |(a, b): (&[f64; 2], &[f64; 2])| (a[0] - b[0]).hypot(a[1] - b[1]) < 0.1;
        let is_same = found.len() == expected.len() && found.iter().zip(&expected).all(is_near);
        assert!(
            is_same && figures == own_figures,
            "in tick {}: {found:?} and {own_figures}, not {expected:?} and {figures}",
            up["tick"]
        );
    }
    let has = |is_so: fn(&Value) -> bool| sideways.iter().any(is_so);
    assert!(
        has(|state| state["power"].as_u64() > Some(0))
            && has(|state| state["boss"]["health"].as_f64().is_some_and(|left| left < 1.0))
    );
}

#[test]
fn a_start_that_is_written_is_not_turned_and_another_way_is_refused() {
    let game = turned_game("right", "").with("game/rules.toml", "forward = 'right'\nplayer.start = [0, 240]");
    assert_eq!(played(&game, "game", "\n")[0]["ship"]["position"], json!([0.0, 240.0]));
    turned_game("left", "").run("check game").assert_refused("game/rules.toml:1:11", "\"up\" or \"right\"");
}

#[test]
fn the_pilot_clears_a_sideways_game_and_its_replay_verifies() {
    let (folder, dunes) = (Folder::empty(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games/dunes"));
    let packed = folder.run_args(&["pack", dunes, "-o", "game.zip"]);
    assert_eq!((packed.status, packed.stderr.contains("warning")), (Some(0), false), "{packed:?}");
    for command in ["solve game.zip -o run.replay", "replay run.replay --verify"] {
        assert_eq!(folder.run(command).status, Some(0), "{command}");
    }
}
