//! `seaglow play`, by real keys.

use std::fs;

use super::harness::{Desktop, Picture, Pixel, Window, wait_for};

/// Nothing happens in it for ten minutes.
pub const CALM: &str = "name = ''\nemitter.late = {}\nspawn = [{ emitter = 'late', at = '600s' }]";

/// Starts `level` for a player who knows the controls.
fn play<'a>(desktop: &'a Desktop, level: &str, flags: &[&str]) -> Window<'a> {
    fs::create_dir_all(desktop.path("home")).unwrap();
    let progress = r#"{"format":1,"knows_controls":true,"records":[]}"#;
    fs::write(desktop.path("home/progress.json"), progress).unwrap();
    fs::write(desktop.path("level.toml"), level).unwrap();
    desktop.open(&[&["play", "level.toml"], flags].concat())
}

/// The ship and its shots are the only warm things in a calm field.
fn is_warm([red, _, blue]: Pixel) -> bool {
    red > 130 && red - 30 > blue
}

/// From the middle of the field, in pixels.
pub fn ship_x(picture: &Picture) -> Option<f64> {
    picture.crop(384..896, 600..640).centre_of(is_warm).map(|[x, _]| x - 256.0)
}

pub fn has_shots(picture: &Picture) -> bool {
    picture.crop(384..896, 300..540).count(is_warm) > 20
}

/// By the white heading of the menu.
pub fn is_paused(picture: &Picture) -> bool {
    picture.crop(560..720, 120..158).count(|[red, ..]| red > 220) > 400
}

pub fn verify(desktop: &Desktop, file: &str) -> serde_json::Value {
    let output =
        desktop.command(&["replay", file, "--verify", "--json"]).env_remove("DISPLAY").output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

pub fn quit(window: &mut Window) {
    window.press("Escape");
    window.wait_until("the pause menu", is_paused);
    ["Up", "Return"].into_iter().for_each(|key| window.press(key));
    assert!(window.wait_for_exit().success());
}

#[test]
#[ignore = "needs a display"]
fn the_ship_moves_shoots_and_pauses() {
    let desktop = Desktop::new();
    let window = play(&desktop, CALM, &[]);
    let start = window.wait_until("the ship", |picture| ship_x(picture).is_some_and(|x| x.abs() < 3.0));
    assert!(!has_shots(&start) && !is_paused(&start));

    window.hold("Left");
    window.wait_until("the ship at the left", |picture| ship_x(picture).is_some_and(|x| x < -230.0));
    window.release("Left");
    window.hold("z");
    window.wait_until("shots", has_shots);
    window.release("z");
    window.wait_until("no shots", |picture| !has_shots(picture));

    window.press("Escape");
    window.wait_until("the pause menu", is_paused);
    window.hold("Right");
    std::thread::sleep(std::time::Duration::from_secs(1));
    window.release("Right");
    window.press("Escape");
    let resumed =
        window.wait_until("the game again", |picture| !is_paused(picture) && ship_x(picture).is_some());
    assert!(ship_x(&resumed).unwrap() < -230.0, "the ship moved in the pause");
}

#[test]
#[ignore = "needs a display"]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    let desktop = Desktop::new();
    let window = play(&desktop, CALM, &[]);
    window.hold("space");
    window.wait_until("shots", has_shots);
    desktop.xdotool(&["windowunmap", "--sync", &window.id]);
    window.release("space");
    desktop.xdotool(&["windowmap", "--sync", &window.id, "windowfocus", "--sync", &window.id]);
    window.wait_until("the pause menu", is_paused);
    window.press("Escape");
    window.hold("Right");
    window.wait_until("a ship that moves and does not fire", |picture| {
        ship_x(picture).is_some_and(|x| x > 230.0) && !has_shots(picture)
    });
}

#[test]
#[ignore = "needs a display"]
fn a_run_by_real_keys_verifies_with_no_window() {
    let desktop = Desktop::new();
    let level = "name = ''\nunit.prey = { health = 1, score = 7000 }\nemitter.late = {}\n\
                 spawn = [{ unit = 'prey', x = 230, y = -250 }, { emitter = 'late', at = '600s' }]";
    let mut window =
        play(&desktop, level, &["--record", "run.replay", "--seed", "-3", "--difficulty", "hard"]);
    window.hold("Right");
    window.wait_until("the ship at the right", |picture| ship_x(picture).is_some_and(|x| x > 230.0));
    window.hold("y");
    window
        .wait_until("a score", |picture| picture.crop(970..1100, 60..100).count(|[red, ..]| red > 220) > 100);
    ["y", "Right"].into_iter().for_each(|key| window.release(key));
    quit(&mut window);

    let verdict = verify(&desktop, "run.replay");
    assert!(verdict["ok"] == true && verdict["score"].as_u64() >= Some(7000), "{verdict}");
    let kept = fs::read_dir(desktop.path("home/replays")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(verify(&desktop, kept.to_str().unwrap()), verdict);
}

#[test]
#[ignore = "needs a display"]
fn a_killed_run_still_verifies() {
    let desktop = Desktop::new();
    let window = play(&desktop, CALM, &["--record", "run.replay"]);
    window.hold("Left");
    let ticks = || verify(&desktop, "run.replay")["ticks"].as_u64();
    let before = wait_for("two seconds of recording", || ticks().filter(|&ticks| ticks >= 120));
    drop(window);
    assert!(verify(&desktop, "run.replay")["ok"] == true && ticks() >= Some(before));
}

#[test]
#[ignore = "needs a display"]
fn the_game_survives_windows_of_any_size() {
    let desktop = Desktop::new();
    let mut window = play(&desktop, CALM, &[]);
    window.wait_until("the ship", |picture| ship_x(picture).is_some());
    // X has no window of 0×0. That size is in the tests of the layout and of the camera.
    for (width, height) in [("1", "1"), ("1", "700"), ("1279", "2"), ("333", "719")] {
        desktop.xdotool(&["windowsize", "--sync", &window.id, width, height, "sleep", "0.3"]);
    }
    window.wait_until("the ship, in a field as wide as the window", |picture| {
        picture.crop(150..183, 445..480).count(is_warm) > 3
    });
    desktop.xdotool(&["windowsize", "--sync", &window.id, "1280", "720"]);
    window.wait_until("the ship again", |picture| ship_x(picture).is_some_and(|x| x.abs() < 3.0));
    quit(&mut window);
}

#[test]
#[ignore = "needs a display"]
fn a_level_that_fails_in_play_shows_why() {
    let desktop = Desktop::new();
    let level = "emitter.bad = { every = 10, speed = '1 / (3 - n)' }\nspawn = [{ emitter = 'bad' }]";
    let mut window = play(&desktop, level, &[]);
    window.wait_until("the error", |picture| {
        picture.crop(160..380, 150..180).count(|[red, ..]| red > 200) > 100
    });
    window.press("Escape");
    assert_eq!(window.wait_for_exit().code(), Some(1));
}

#[test]
#[ignore = "needs a display"]
fn the_default_keys_work_under_layouts_without_latin_letters() {
    // By their X key codes, which are places.
    const Z: &str = "52";
    const A: &str = "38";
    const P: &str = "33";
    for layout in ["ru", "gr", "il"] {
        let desktop = Desktop::new();
        desktop.set_layout(layout);
        let window = play(&desktop, CALM, &[]);
        window.wait_until("the ship", |picture| ship_x(picture).is_some());
        [Z, A].into_iter().for_each(|key| window.hold(key));
        window
            .wait_until("shots on the left", |picture| has_shots(picture) && ship_x(picture) < Some(-100.0));
        window.release(Z);
        window.wait_until("no shots", |picture| !has_shots(picture));
        window.press(P);
        window.wait_until("the pause menu", is_paused);
    }
}

#[test]
#[ignore = "needs a display"]
fn other_scripts_are_drawn_with_the_systems_fonts() {
    // Boxes would all look alike.
    let title = |name: &str| {
        let desktop = Desktop::new();
        let window = play(&desktop, &CALM.replace("''", &format!("'{name}'")), &[]);
        let checked = desktop.command(&["check", "level.toml", "--difficulty", "easy"]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&checked.stderr), "");
        window.wait_until("the ship", |picture| ship_x(picture).is_some());
        window.press("Escape");
        let picture = window.wait_until("the pause menu", is_paused);
        picture.crop(0..380, 30..100).count(|[red, ..]| red > 150)
    };
    for [dense, sparse] in [["ЖЖЖЖ", "гггг"], ["ΨΨΨΨ", "ιιιι"], ["灘灘灘灘", "ノノノノ"]]
    {
        assert!(title(dense) > title(sparse) + 40, "{dense}");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_lost_run_and_its_name_outlast_a_game_that_is_killed() {
    let desktop = Desktop::new();
    let level = "emitter.stream = { every = 3, angle = 'aim', speed = 9 }\nspawn = [{ emitter = 'stream' }]";
    let window = play(&desktop, level, &["--record", "run.replay"]);
    let scores = || fs::read_to_string(desktop.path("home/scores.json")).unwrap_or_default();
    wait_for("the score", || scores().contains("Diver").then_some(()));
    let replay = seaglow::Replay::open(desktop.path("run.replay")).unwrap();
    assert!(
        !replay.is_interrupted()
            && scores().contains(&format!("\"points\": {},", verify(&desktop, "run.replay")["score"]))
    );

    // Retry, which asks for the name first.
    desktop.xdotool(&["sleep", "1", "key", "Down", "Return", "sleep", "0.5", "type", "Bo"]);
    wait_for("the name", || scores().contains("\"Bo\"").then_some(()));
    drop(window);
}

#[test]
#[ignore = "needs a display"]
fn a_mouse_alone_flies_the_ship_bombs_and_pauses() {
    let desktop = Desktop::new();
    let mouse = |commands: &str| desktop.xdotool(&Vec::from_iter(commands.split(' ')));
    let bombs = |picture: &Picture| {
        picture.crop(990..1170, 190..290).count(|[red, green, _]| green > 170 && red < 110)
    };
    let window = play(&desktop, CALM, &[]);
    let before = bombs(&window.wait_until("the ship", |picture| ship_x(picture).is_some()));
    mouse("mousemove 800 614 sleep 0.2 mousedown 1");
    window.wait_until("the ship at the pointer", |picture| {
        ship_x(picture).is_some_and(|x| (x - 160.0).abs() < 5.0)
    });
    window.wait_until("shots", has_shots);
    mouse("click 3");
    window.wait_until("a bomb spent", |picture| 4 * bombs(picture) < 3 * before);
    mouse("mouseup 1 click 3");
    window.wait_until("the pause menu", is_paused);
}
