//! `seaglow replay`, by real keys.

use std::fs;

use super::harness::{Desktop, Picture};
use super::play::is_paused;
use crate::replay::golden;

/// By the gold caption over the field.
fn shows_a_hit(picture: &Picture) -> bool {
    picture.crop(520..760, 70..90).count(|pixel| pixel == [0xff, 0xd5, 0x8a]) > 60
}

/// By the card over the field, which is also where a difference from the recording would be told, in red.
fn shows_the_end(picture: &Picture) -> bool {
    picture.crop(570..710, 120..142).count(|pixel| pixel == [0xea, 0xf6, 0xfb]) > 40
}

#[test]
#[ignore = "needs a display"]
fn a_hit_can_be_studied_and_taken_over() {
    let desktop = Desktop::new();
    let mut window = desktop.open(&["replay", golden("dive.replay").to_str().unwrap()]);
    ["space", "End"].into_iter().for_each(|key| window.press(key));
    window.wait_until("the end", shows_the_end);
    window.press("n");
    window.wait_until("the run-up to a hit", shows_a_hit);
    window.press("t");
    let is_gold = |[red, green, blue]: [u8; 3]| red > 200 && green > 150 && blue < 130;
    window.wait_until("the countdown", |picture| picture.crop(600..680, 230..320).count(is_gold) > 500);
    window.press("Escape");
    window.wait_until("the game, paused", is_paused);
    ["Up", "Return"].into_iter().for_each(|key| window.press(key));
    window.wait_until("the replay again", |picture| shows_a_hit(picture) && !is_paused(picture));
    window.press("Escape");
    assert!(window.wait_for_exit().success());
}

/// The viewer checks each tick that it plays against the recording, which was made with no window.
#[test]
#[ignore = "needs a display"]
fn drawing_and_visual_settings_change_no_tick() {
    for settings in ["", "flashes = false\nshake = false\ncolor_blind = true\nalways_show_hitbox = true"] {
        let desktop = Desktop::new();
        fs::create_dir(desktop.path("home")).unwrap();
        fs::write(desktop.path("home/settings.toml"), format!("format = 1\n{settings}")).unwrap();
        let window = desktop.open(&["replay", golden("bulletml.replay").to_str().unwrap()]);
        ["Up", "Up"].into_iter().for_each(|key| window.press(key));
        window.wait_until("the end, with no difference", shows_the_end);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_timedemo_plays_every_tick_with_one_draw_call_for_the_sprites() {
    let desktop = Desktop::new();
    let mut command =
        desktop.command(&["replay", golden("crowd.replay").to_str().unwrap(), "--timedemo", "--json"]);
    let report: serde_json::Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    assert_eq!([&report["frames"], &report["sprite_draw_calls"]], [200, 1], "{report}");
    assert!(report["frame_ms"].is_f64() && report["frame_p99_ms"].is_f64(), "{report}");
}
