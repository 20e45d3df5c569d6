//! The whole game from its title, by real keys.

use std::fs;

use super::harness::{Desktop, Picture, Pixel, Window, wait_for};
use super::play::{is_paused, ship_x};

/// Something to shoot, and then a stream that takes every ship of a player who stands still.
const LEVEL: &str = "name = 'Trial'\nunit.prey = { health = 1, score = 7000 }\n\
                     emitter.stream = { every = 3, angle = 'aim', speed = 9, color = 'blue' }\n\
                     spawn = [{ unit = 'prey', y = -250, wait = true }, { emitter = 'stream', at = 1, y = -300 }]";

fn press(window: &Window, keys: &str) {
    keys.split(' ').for_each(|key| window.press(key));
}

fn is_gold([red, green, blue]: Pixel) -> bool {
    red > 230 && green > 190 && blue < 160
}

fn is_title(picture: &Picture) -> bool {
    picture.crop(380..500, 90..170).count(is_gold) > 300
}

fn has_best_score(picture: &Picture) -> bool {
    picture.crop(480..600, 176..214).count(is_gold) > 100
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
    // From Options round to Levels, and the first of them.
    press(&window, "Down Down Down Down Return Return");
    window.wait_until("the ship", |picture| !is_title(picture) && ship_x(picture).is_some());
    window.press("Escape");
    window.wait_until("the pause menu", is_paused);
    window.press("Return");
    window.hold("j");
    let is_pink = |[red, green, _]: Pixel| red > 240 && green < 150;
    window.wait_until("the game to be over", |picture| picture.crop(520..760, 165..205).count(is_pink) > 600);
    window.release("j");

    // The menu takes no keys at first. Its last row lights up once it does.
    window.wait_until("Finish to be chosen", |picture| {
        let is_chosen = picture.at(505, 527)[1] > 40;
        if !is_chosen {
            desktop.xdotool(&["key", "Up", "sleep", "0.5"]);
        }
        is_chosen
    });
    press(&window, "Return Return");
    window.wait_until("the name entry", |picture| picture.crop(500..780, 128..152).count(is_gold) > 200);
    press(&window, "A d a Return");
    window.wait_until("the high scores", has_best_score);
    press(&window, "Escape Escape Escape Return");
    assert!(window.wait_for_exit().success());

    let scores: serde_json::Value = serde_json::from_str(&saved("scores.json")).unwrap();
    let score = &scores["scores"][0];
    assert!(score["name"] == "Ada" && score["points"].as_u64() >= Some(7000), "{scores}");
    let window = desktop.open(&[]);
    window.wait_until("the title again", is_title);
    press(&window, "Down Down Down Down Return Tab");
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
