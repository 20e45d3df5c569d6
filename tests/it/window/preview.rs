//! `seaglow preview`, by real saves, keys and clicks.

use std::fs;

use super::harness::{Desktop, Picture, Pixel, Window};

/// Its one bullet flies from the centre at half a unit a tick, and so tells the time.
fn level(color: &str, angle: u32) -> String {
    format!(
        "emitter.dot = {{ bullet = 'orb', color = '{color}', angle = {angle}, speed = 0.5 }}\nspawn = [{{ emitter = 'dot' }}]"
    )
}

fn is_red([red, green, blue]: Pixel) -> bool {
    red > 170 && green < 90 && blue < 100
}

fn is_green([red, green, blue]: Pixel) -> bool {
    green > 160 && red < 110 && blue < 130
}

/// How far right of the field's centre, in its units, the bullet of that colour is.
fn bullet(picture: &Picture, is_color: fn(Pixel) -> bool) -> Option<f64> {
    picture.crop(410..870, 290..350).centre_of(is_color).map(|[x, _]| (x - 230.0) * 640.0 / 618.0)
}

fn wait_for_bullet(window: &Window, is_color: fn(Pixel) -> bool, x: f64) -> Picture {
    window.wait_until(&format!("a bullet at {x}"), |picture| {
        bullet(picture, is_color).is_some_and(|found| (found - x).abs() < 3.0)
    })
}

fn has_error(picture: &Picture) -> bool {
    picture.crop(410..870, 20..70).count(|[red, green, _]| red > 220 && green < 160) > 300
}

/// Paused at tick 300, with a red bullet 150 units to the right.
fn paused(desktop: &Desktop) -> Window<'_> {
    fs::write(desktop.path("level.toml"), level("red", 90)).unwrap();
    let window = desktop.open(&["preview", "level.toml"]);
    window.wait_until("the bullet", |picture| bullet(picture, is_red).is_some());
    ["space", "Home", "l"].into_iter().for_each(|key| window.press(key));
    wait_for_bullet(&window, is_red, 150.0);
    window
}

#[test]
#[ignore = "needs a display"]
fn an_edit_shows_at_the_same_tick_and_a_broken_one_keeps_the_picture() {
    let desktop = Desktop::new();
    let window = paused(&desktop);
    fs::write(desktop.path("level.toml"), level("green", 270)).unwrap();
    wait_for_bullet(&window, is_green, -150.0);
    // That screenshot may have caught the frame half drawn.
    let edited = window.wait_until("the red one to go, with no error", |picture| {
        bullet(picture, is_red).is_none() && !has_error(picture)
    });

    fs::write(desktop.path("level.toml"), level("purpel", 90)).unwrap();
    let broken = window.wait_until("the error", has_error);
    assert!(broken.crop(410..870, 260..620) == edited.crop(410..870, 260..620));

    fs::write(desktop.path("draft"), level("red", 270)).unwrap();
    fs::rename(desktop.path("draft"), desktop.path("level.toml")).unwrap();
    wait_for_bullet(&window, is_red, -150.0);
    window.wait_until("the error to go", |picture| !has_error(picture));
}

#[test]
#[ignore = "needs a display"]
fn the_mouse_inspects_a_bullet_and_drags_the_timeline() {
    let desktop = Desktop::new();
    let window = paused(&desktop);
    let shows_a_line = |picture: &Picture| {
        picture.crop(920..1100, 458..478).count(|[red, _, blue]| red > 200 && blue < 160) > 30
    };
    assert!(!shows_a_line(&desktop.screenshot()));
    desktop.xdotool(&["mousemove", "785", "321", "click", "1"]);
    window.wait_until("the emitter's file and line", shows_a_line);

    desktop.xdotool(&["mousemove", "500", "690", "mousedown", "1"]);
    wait_for_bullet(&window, is_red, 75.0);
    desktop.xdotool(&["mousemove", "296", "690"]);
    window.wait_until("the start", |picture| bullet(picture, is_red).is_some_and(|x| x < 20.0));
}
