//! The whole game from its title, by real keys.

use std::fs;

use super::harness::{Desktop, Picture, Pixel, Window, wait_for};
use super::play::{is_paused, ship_x};

/// Something to shoot, and then a stream that takes every ship of a player who stands still.
const LEVEL: &str = "name = 'Trial'\nunit.prey = { health = 1, score = 7000 }\n\
                     emitter.stream = { every = 3, angle = 'aim', speed = 9, color = 'blue' }\n\
                     spawn = [{ unit = 'prey', y = -250, wait = true }, { emitter = 'stream', at = 1, y = -300 }]";

pub fn press(window: &Window, keys: &str) {
    keys.split(' ').for_each(|key| window.press(key));
}

fn is_gold([red, green, blue]: Pixel) -> bool {
    red > 230 && green > 190 && blue < 160
}

pub fn is_title(picture: &Picture) -> bool {
    picture.crop(400..480, 80..150).count(is_gold) > 250
}

fn has_best_score(picture: &Picture) -> bool {
    picture.crop(960..1130, 170..230).count(is_gold) > 100
}

#[test]
#[ignore = "needs a display"]
fn a_score_made_with_a_rebound_key_is_there_after_a_restart() {
    let desktop = Desktop::new();
    fs::create_dir_all(desktop.path("home/levels")).unwrap();
    fs::write(desktop.path("home/levels/trial.toml"), LEVEL).unwrap();
    let saved = |name: &str| fs::read_to_string(desktop.path("home").join(name)).unwrap_or_default();
    let mut window = desktop.open(&[]);
    window.wait_until("the title", is_title);

    // Options, Controls, Fire, and then J.
    press(&window, "Up Up Return Return Down Down Down Down Return j Escape Escape");
    wait_for("the new key", || {
        saved("settings.toml").contains(r#"fire = ["J", "Space", "Y"]"#).then_some(())
    });
    // From Options to Extras, its Levels, and the first of them.
    press(&window, "Up Return Up Up Return Return");
    window.wait_until("the ship", |picture| !is_title(picture) && ship_x(picture).is_some());
    window.press("Escape");
    window.wait_until("the pause menu", is_paused);
    window.press("Return");
    window.hold("j");
    let is_pink = |[red, green, _]: Pixel| red > 240 && green < 150;
    window.wait_until("the game to be over", |picture| picture.crop(520..760, 140..185).count(is_pink) > 600);
    window.release("j");

    // The menu takes no keys at first. Its last row lights up once it does.
    window.wait_until("Finish to be chosen", |picture| {
        let is_chosen = picture.at(512, 509)[1] > 40;
        if !is_chosen {
            desktop.xdotool(&["key", "Up", "sleep", "0.5"]);
        }
        is_chosen
    });
    press(&window, "Return Return Return");
    window.wait_until("the name entry", |picture| {
        picture.crop(855..925, 380..400).count(|[red, ..]| red > 220) > 100
    });
    press(&window, "A d a Return");
    window.wait_until("the high scores", has_best_score);
    press(&window, "Escape Escape Escape Escape Return");
    assert!(window.wait_for_exit().success());

    let scores: serde_json::Value = serde_json::from_str(&saved("scores.json")).unwrap();
    let score = &scores["scores"][0];
    assert!(score["name"] == "Ada" && score["points"].as_u64() >= Some(7000), "{scores}");
    let window = desktop.open(&[]);
    window.wait_until("the title again", is_title);
    press(&window, "Down Down Down Down Down Down Return Tab");
    window.wait_until("the saved score", has_best_score);
}

#[test]
#[ignore = "needs a display"]
fn a_damaged_file_is_set_aside_with_a_message_on_screen() {
    let desktop = Desktop::new();
    fs::create_dir_all(desktop.path("home")).unwrap();
    fs::write(desktop.path("home/scores.json"), "{\"format\": 1, \"sco").unwrap();
    let window = desktop.open(&[]);
    window.wait_until("a message", |picture| {
        is_title(picture) && picture.crop(940..1260, 12..13).count(is_gold) > 300
    });
    assert_eq!(
        fs::read_to_string(desktop.path("home/scores.json.aside-1")).unwrap(),
        "{\"format\": 1, \"sco"
    );
}

#[test]
#[ignore = "needs a display"]
fn a_mouse_alone_sets_a_slider_scrolls_a_list_and_goes_back() {
    let desktop = Desktop::new();
    let mouse = |commands: &str| desktop.xdotool(&Vec::from_iter(commands.split(' ')));
    let wait_for_music = |percent: u32| {
        let settings = || fs::read_to_string(desktop.path("home/settings.toml")).unwrap_or_default();
        wait_for("the volume", || settings().contains(&format!("music_volume = {percent}\n")).then_some(()));
    };
    let window = desktop.open(&[]);
    window.wait_until("the title", is_title);
    press(&window, "Up Up Return");
    window.wait_until("the options", |picture| !is_title(picture));
    // The track of Music runs from 692 to 872.
    mouse("mousemove 800 170 sleep 0.5 mousedown 1");
    wait_for_music(60);
    mouse("mousemove 728 300");
    wait_for_music(20);
    mouse("mouseup 1 mousemove 790 692 sleep 0.5 click 1");
    window.wait_until("the title again", is_title);

    press(&window, "Up Return Up Up Return");
    let bar_is_at = |y: usize| move |picture: &Picture| !is_title(picture) && picture.at(685, y)[2] > 90;
    window.wait_until("the list of levels", bar_is_at(190));
    mouse("mousemove 600 400 sleep 0.5 click --repeat 60 5");
    window.wait_until("the end of the list", bar_is_at(590));
    mouse("mousemove 685 560 mousedown 1 sleep 0.5 mousemove 685 100");
    window.wait_until("the top of the list", bar_is_at(190));
}

#[cfg(target_os = "linux")]
#[test]
fn a_damaged_file_is_set_aside_with_a_message_even_if_no_window_opens() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("scores.json"), "{").unwrap();
    let mut game = std::process::Command::new(env!("CARGO_BIN_EXE_seaglow"));
    let output = game.env("SEAGLOW_HOME", home.path()).env("DISPLAY", ":none").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("scores.json.aside-1"), "{output:?}");
}

#[test]
#[ignore = "needs a display"]
fn a_score_that_a_second_game_saves_shows_in_the_first() {
    let desktop = Desktop::new();
    let window = desktop.open(&[]);
    window.wait_until("the title", is_title);
    press(&window, "Down Down Down Down Down Down Return");
    window.wait_until("an empty board", |picture| !is_title(picture) && !has_best_score(picture));
    let score = r#"{"board": {"level": null, "difficulty": "normal", "scoring": 3}, "name": "Ada",
        "points": 7000, "stage": "", "cleared": true, "continues": 0, "speed": 100, "time": 0, "replay": null}"#;
    fs::create_dir_all(desktop.path("home")).unwrap();
    fs::write(desktop.path("home/scores.json"), format!(r#"{{"format": 2, "scores": [{score}]}}"#)).unwrap();
    window.wait_until("the other game's score", has_best_score);
}
