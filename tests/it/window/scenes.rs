//! The stress scenes, checked by their pixels. The first unit is a yellow tang, and the second a green puffer.

use super::harness::{Desktop, Picture, Pixel, Window, luma};

fn is_tang([red, green, blue]: Pixel) -> bool {
    red > 200 && red > green && blue < 100
}

fn is_puffer([red, green, blue]: Pixel) -> bool {
    green > 150 && green > red && green - 20 > blue
}

/// The tang's stripe and eye, which are near its front.
fn is_white(pixel: Pixel) -> bool {
    pixel.iter().all(|&channel| channel > 205)
}

/// With the overlay hidden.
fn open<'a>(desktop: &'a Desktop, options: &str) -> Window<'a> {
    let window = desktop.open(&["stress"].into_iter().chain(options.split(' ')).collect::<Vec<_>>());
    let has_title = |picture: &Picture| picture.crop(30..110, 55..90).count(is_white) > 20;
    window.wait_until("the overlay", has_title);
    window.press("h");
    window.wait_until("the overlay to go", |picture| !has_title(picture));
    window
}

#[test]
#[ignore = "needs a display"]
fn a_unit_faces_the_way_that_it_moves() {
    let desktop = Desktop::new();
    let window = open(&desktop, "--scene units --count 1 --size 120");
    // Where it was and whether it faced right; and how many strides it has made to the left and to the right.
    let (mut last, mut strides) = (None, [0, 0]);
    window.wait_until("strides both ways", |picture| {
        let (Some([x, _]), Some([front, _])) = (picture.centre_of(is_tang), picture.centre_of(is_white))
        else {
            return false;
        };
        let faces_right = front > x;
        match last {
            Some((before, faced_right)) if faced_right == faces_right => {
                if f64::abs(x - before) < 25.0 {
                    return false;
                }
                assert_eq!(x > before, faces_right, "it swims backwards");
                strides[usize::from(faces_right)] += 1;
            }
            _ => {}
        }
        last = Some((x, faces_right));
        strides.iter().all(|&count| count >= 2)
    });
}

/// How many pixels of the tang and of the puffer show while they overlap, with the puffer nearer or further.
fn overlapping(seed: u32, is_puffer_nearer: bool) -> [f64; 2] {
    let desktop = Desktop::new();
    let window = open(&desktop, &format!("--scene units --count 2 --size 400 --seed {seed}"));
    let picture = window.wait_until("the units to overlap", |picture| {
        picture.centre_of(is_tang).zip(picture.centre_of(is_puffer)).is_some_and(|(tang, puffer)| {
            let [right, down] = [puffer[0] - tang[0], puffer[1] - tang[1]];
            // What is nearer stands lower in the picture.
            right.hypot(down) < 220.0 && down.abs() > 55.0 && (down > 0.0) == is_puffer_nearer
        })
    });
    [picture.count(is_tang) as f64, picture.count(is_puffer) as f64]
}

#[test]
#[ignore = "needs a display"]
fn the_nearer_unit_hides_the_further_whichever_is_drawn_first() {
    // Any seeds would do in the end; with these, the two start close together.
    let [near_tang, far_puffer] = overlapping(12, false);
    let [far_tang, near_puffer] = overlapping(3, true);
    assert!(far_tang < 0.9 * near_tang && far_puffer < 0.9 * near_puffer);
}

#[test]
#[ignore = "needs a display"]
fn while_paused_a_click_centres_its_place_and_keys_move_the_camera() {
    let desktop = Desktop::new();
    let window = open(&desktop, "--scene units --count 1 --size 40");
    let tang_where = |what, test: &dyn Fn([f64; 2]) -> bool| {
        let picture = window.wait_until(what, |picture| picture.centre_of(is_tang).is_some_and(test));
        picture.centre_of(is_tang).unwrap()
    };
    tang_where("the tang to leave the middle", &|[x, _]| (x - 640.0).abs() > 80.0);
    window.press("space");
    // Keys are obeyed in order, so it has paused by the time that the overlay is back.
    window.press("h");
    window.wait_until("the overlay", |picture| picture.crop(0..1280, 680..720).count(is_white) > 20);
    window.press("h");
    window.wait_until("the overlay to go", |picture| picture.crop(0..1280, 680..720).count(is_white) == 0);

    let [x, y] = tang_where("the tang", &|_| true).map(|length| length.round().to_string());
    desktop.xdotool(&["mousemove", &x, &y, "click", "1"]);
    tang_where("the camera to turn", &|[x, y]| (x - 640.0).hypot(y - 360.0) < 3.0);
    window.hold("d");
    tang_where("the camera to move right", &|[x, _]| x < 620.0);
}

#[test]
#[ignore = "needs a display"]
fn particles_come_from_the_pointer() {
    let desktop = Desktop::new();
    let window = open(&desktop, "--scene particles --count 4096");
    for (x, y) in [(1180, 90), (90, 640)] {
        desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
        window.wait_until("a glow at the pointer", |picture| {
            picture.crop(x - 20..x + 20, y - 20..y + 20).count(|pixel| luma(pixel) > 0.4) > 500
        });
    }
}

#[test]
#[ignore = "needs a display"]
fn every_scene_holds_its_count_in_one_draw_call() {
    let desktop = Desktop::new();
    for scene in ["fountain", "units", "flock", "particles", "water"] {
        let args = ["stress", "--scene", scene, "--count", "1024", "--frames", "3", "--json"];
        let report: serde_json::Value =
            serde_json::from_slice(&desktop.command(&args).output().unwrap().stdout).unwrap();
        // The water feeds in what its spoons stir out, which takes a moment.
        let slack = if scene == "water" { 20.0 } else { 0.0 };
        assert!((report["live"].as_f64().unwrap() - 1024.0).abs() <= slack, "{report}");
        assert_eq!(report["sprite_draw_calls"].as_f64(), Some(1.0), "{scene}");
    }
}
