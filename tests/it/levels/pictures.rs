//! Pictures made of bullets.

use super::harness::{Folder, assert_same_places, check_told, emitter, png};

fn folder(keys: &str, picture: Vec<u8>) -> Folder {
    Folder::of(&emitter(&format!("picture = 'p.png'; {keys}"))).with("p.png", picture)
}

fn small() -> Vec<u8> {
    png(3, &[255, 127, 128, 0, 200, 0])
}

#[test]
fn each_pixel_that_is_half_opaque_is_a_bullet_and_all_fly_together() {
    let places = folder("picture_scale = 10", small()).sim("--at 2").positions;
    assert_same_places(&places, &[[-10.0, -3.0], [10.0, -3.0], [0.0, 7.0]]);
}

#[test]
fn u_and_v_hold_the_offsets_and_bullets_are_numbered_row_by_row() {
    let places =
        folder("picture_scale = 2; each = { w = 'v' }; dx = 'i * 10 + u'; dy = 'count + w'", small())
            .sim("--at 1")
            .positions;
    assert_same_places(&places, &[[-2.0, 2.0], [12.0, 2.0], [20.0, 4.0]]);
}

#[test]
fn a_million_bullets_are_the_limit() {
    let full = folder("picture_scale = 0.1", png(1000, &vec![255; 1_000_000]));
    assert_eq!(full.run("sim level.toml --at 1").states()[0].bullets, 1_000_000);
    check_told(&folder("", png(1001, &vec![255; 1_001_000])), 1, "`p.png` has 1001000 opaque pixels");
}

#[test]
fn mistakes_are_told() {
    check_told(&folder("", b"not a picture".to_vec()), 1, "cannot use `p.png`");
    check_told(&folder("", png(1, &[0])), 0, "fires nothing");
    check_told(&folder("count = 4", small()), 0, "`count` does nothing beside `picture`");
    check_told(&Folder::of(&emitter("dx = 'u'")), 1, "`u` has no value");
}
