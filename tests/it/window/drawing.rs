//! What is drawn, checked by its pixels.

use std::fs;

use super::harness::{Desktop, Picture, Pixel, wait_for};

const MAGENTA: Pixel = [255, 0, 255];
const GREEN: Pixel = [0, 255, 0];
const RED: Pixel = [255, 0, 0];

pub fn write_level(desktop: &Desktop, body: &str) {
    fs::write(desktop.path("level.toml"), format!("format = 1\n{body}")).unwrap();
}

/// Square frames, each of one colour.
pub fn write_sheet(desktop: &Desktop, name: &str, side: usize, frames: &[Pixel]) {
    let row: Vec<_> = frames.iter().flat_map(|&color| vec![color; side]).collect();
    Picture { width: row.len(), height: side, pixels: row.repeat(side) }.save(&desktop.path(name));
}

fn render_to(desktop: &Desktop, file: &str, args: &[&str]) {
    let output =
        desktop.command(&["render", "level.toml", "--no-ship", "-o", file]).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

pub fn render(desktop: &Desktop, args: &[&str]) -> Picture {
    render_to(desktop, "out.png", args);
    Picture::load(&desktop.path("out.png"))
}

/// A level of one volley of bullets that stand still. `keys` are the emitter's.
fn standing(before: &str, keys: &str) -> String {
    format!("{before}\nspawn = [{{ emitter = 'all' }}]\n[emitter.all]\nspeed = 0\nangle = 0\n{keys}")
}

#[test]
#[ignore = "needs a display"]
fn a_levels_own_sheet_shows_at_its_place_and_size_frame_by_frame() {
    let desktop = Desktop::new();
    write_sheet(&desktop, "tile.png", 10, &[MAGENTA, GREEN]);
    let sheet = "sprite.tile = { file = 'tile.png', frames = 2, width = 20 }";
    write_level(&desktop, &standing(sheet, "bullet = 'tile'\ndx = 100\ndy = -200"));
    let shown = ["20", "36"].map(|tick| {
        let picture = render(&desktop, &["--at", tick]);
        let color = picture.at(340, 120);
        assert_eq!((picture.width, picture.height), (480, 640));
        assert_eq!(picture.centre_of(|pixel| pixel == color), Some([340.0, 120.0]));
        // Smoothing blends the outermost pixels with the water.
        assert_eq!(picture.count(|pixel| pixel == color), 18 * 18);
        color
    });
    assert!(shown == [MAGENTA, GREEN] || shown == [GREEN, MAGENTA], "{shown:?}");
}

#[test]
#[ignore = "needs a display"]
fn every_live_bullet_is_drawn_on_both_sides_of_each_growth_of_the_buffer() {
    let desktop = Desktop::new();
    write_sheet(&desktop, "dot.png", 2, &[MAGENTA]);
    // One run, so that the same buffer grows: every 10 ticks the count rises to the next of these.
    let counts = [1023, 1024, 1025, 2048, 2049, 4096, 4097, 8192, 8193, 16384, 16385];
    let spawns = counts.iter().enumerate().map(|(index, count)| {
        let (at, first) = (index * 10 + 1, index.checked_sub(1).map_or(0, |index| counts[index]));
        format!("{{ emitter = 'all', at = {at}, with = {{ first = {first}, more = {} }} }},", count - first)
    });
    let grid = "dx = '(first + i) % 150 * 3 - 225'\ndy = 'floor((first + i) / 150) * 3 - 300'";
    let head = format!("sprite.dot = {{ file = 'dot.png' }}\nspawn = [{}]", spawns.collect::<String>());
    write_level(
        &desktop,
        &format!("{head}\n[emitter.all]\nbullet = 'dot'\nspeed = 0\ncount = 'more'\n{grid}"),
    );

    let ticks: Vec<_> = (1..=counts.len()).map(|step| (step * 10 - 1).to_string()).collect();
    let sheet = render(&desktop, &["--at", &ticks.join(",")]);
    for (index, count) in counts.into_iter().enumerate() {
        let (left, top) = (index % 4 * 484, index / 4 * 644);
        assert_eq!(sheet.crop(left..left + 480, top..top + 640).count(|pixel| pixel == MAGENTA), 4 * count);
    }
}

#[test]
#[ignore = "needs a display"]
fn no_foreign_pixel_shows_at_fractional_scales() {
    let desktop = Desktop::new();
    // In the atlas, the green frame has red ones on both sides.
    write_sheet(&desktop, "red.png", 37, &[RED; 3]);
    write_sheet(&desktop, "green.png", 37, &[GREEN]);
    let sheets = "sprite.a = { file = 'red.png' }\nsprite.c = { file = 'red.png' }\n\
                  sprite.b = { file = 'green.png', facing = 'spin' }";
    let places = "count = 120\ndx = 'i % 10 * 46.37 - 210'\ndy = 'floor(i / 10) * 51.13 - 280'";
    for (width, scale) in [("173", 0.93), ("480", 0.07), ("480", 0.19), ("701", 0.37), ("701", 1.13)] {
        write_level(&desktop, "");
        let water = render(&desktop, &["--at", "20", "--width", width]);
        write_level(&desktop, &standing(sheets, &format!("bullet = 'b'\nscale = {scale}\n{places}")));
        let picture = render(&desktop, &["--at", "20", "--width", width]);
        assert!(picture.count(|[_, green, _]| green > 200) >= 120);
        let redder =
            picture.pixels.iter().zip(&water.pixels).filter(|(drawn, water)| drawn[0] > water[0] + 1);
        assert_eq!(redder.count(), 0, "at a width of {width} and a scale of {scale}");
    }
}

#[test]
#[ignore = "needs a display"]
fn the_overlay_outlines_the_true_hitbox() {
    let desktop = Desktop::new();
    write_level(&desktop, &standing("", "bullet = 'mote'\nhitbox = 50.5"));
    let is_outline = |[red, green, blue]: Pixel| green > 200 && red < 120 && blue < 120;
    let picture = render(&desktop, &["--at", "20", "--hitboxes"]);
    let crossings: Vec<_> = (0..480).filter(|&x| is_outline(picture.at(x, 320))).collect();
    assert_eq!(crossings, [189, 290]);
    assert_eq!(render(&desktop, &["--at", "20"]).count(is_outline), 0);
}

#[test]
#[ignore = "needs a display"]
fn a_gif_loops_and_follows_the_level_at_its_true_speed() {
    let desktop = Desktop::new();
    write_sheet(&desktop, "tile.png", 8, &[MAGENTA]);
    let emitter = "emitter.one = { bullet = 'tile', angle = 90, speed = 2 }";
    write_level(
        &desktop,
        &format!("sprite.tile.file = 'tile.png'\n{emitter}\nspawn = [{{ emitter = 'one' }}]"),
    );
    render_to(&desktop, "out.gif", &["--from", "11", "--to", "71"]);

    let bytes = fs::read(desktop.path("out.gif")).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(&bytes[..]).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (30, 100));
    let mut screen = Picture { width: 480, height: 640, pixels: vec![RED; 480 * 640] };
    for (moves, frame) in (10..).step_by(2).zip(frames) {
        for (pixel, &[red, green, blue, alpha]) in screen.pixels.iter_mut().zip(frame.buffer.as_chunks().0) {
            *pixel = if alpha > 0 { [red, green, blue] } else { *pixel };
        }
        assert_eq!(screen.centre_of(|[red, ..]| red > 200), Some([240.0 + 2.0 * f64::from(moves), 320.0]));
    }
    assert!(bytes.len() < 200_000, "{} bytes, though only one bullet moves", bytes.len());
}

#[test]
#[ignore = "needs a display"]
fn a_level_that_fails_half_way_leaves_the_old_file_alone() {
    const OLD: &[u8] = b"Exported by Seaglow";
    let desktop = Desktop::new();
    write_level(
        &desktop,
        "emitter.bad = { every = 10, speed = '1 / (3 - n)' }\nspawn = [{ emitter = 'bad' }]",
    );
    fs::write(desktop.path("out.gif"), OLD).unwrap();
    let output = desktop.command(&["render", "level.toml", "-o", "out.gif"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("level.toml:2"));
    assert_eq!(fs::read(desktop.path("out.gif")).unwrap(), OLD);
}

#[test]
#[ignore = "needs a display"]
fn the_field_covers_the_same_pixels_at_every_dpi_scale() {
    let desktop = Desktop::new();
    // One tile, which is larger than the field, and so shows just where the field is.
    write_sheet(&desktop, "tile.png", 64, &[MAGENTA]);
    write_level(
        &desktop,
        &standing("sprite.tile = { file = 'tile.png', width = 900, hitbox = 0 }", "bullet = 'tile'"),
    );
    let extent = |picture: &Picture| {
        let columns: Vec<_> = (0..picture.width).filter(|&x| picture.at(x, 660) == MAGENTA).collect();
        let rows: Vec<_> = (0..picture.height).filter(|&y| picture.at(420, y) == MAGENTA).collect();
        [columns.first(), columns.last(), rows.first(), rows.last()].map(|edge| edge.copied())
    };
    // At the two higher densities the window is small, and has the margins of a compact page.
    for (dpi, edges) in [(96, [382, 897, 12, 699]), (144, [384, 896, 6, 689]), (192, [388, 891, 8, 679])] {
        desktop.set_dpi(dpi);
        let window = desktop.open(&["play", "level.toml"]);
        window.wait_until(&format!("the whole field at {dpi} dpi"), |picture| {
            extent(picture) == edges.map(Some)
        });
        drop(window);
        wait_for("the window to go", || (desktop.screenshot().at(420, 660) != MAGENTA).then_some(()));
    }
}

#[test]
#[ignore = "needs a display"]
fn no_visual_setting_changes_the_run() {
    let desktop = Desktop::new();
    write_level(
        &desktop,
        "emitter.rain = { every = 3, count = 9, angle = 'n * 7' }\nspawn = [{ emitter = 'rain' }]",
    );
    fs::create_dir(desktop.path("home")).unwrap();
    let others = "color_blind = true\nbackground_dimming = 60\nflashes = false\nshake = false\nalways_show_hitbox = true";
    for (file, settings) in [("usual.replay", ""), ("other.replay", others)] {
        fs::write(desktop.path("home/settings.toml"), format!("format = 1\n{settings}")).unwrap();
        let window = desktop.open(&["play", "level.toml", "--record", file]);
        // Each tick's hash was recorded with the picture being drawn, and is checked here with no window.
        wait_for("three seconds of play", || {
            window.press("x");
            let output = desktop.command(&["replay", file, "--verify", "--json"]).output().unwrap();
            let verdict: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
            assert_eq!(verdict["ok"], true);
            (verdict["ticks"].as_u64()? >= 180).then_some(())
        });
    }
    // Drawing a replay checks each tick as well.
    let draw = |args: &[&str]| desktop.command(&["render", "usual.replay"]).args(args).output().unwrap();
    assert!(draw(&["-o", "out.gif", "--to", "180", "--width", "60", "--hitboxes"]).status.success());
    assert_eq!(draw(&["-o", "out.png", "--at", "100000"]).status.code(), Some(2));
    assert_eq!(draw(&["-o", "out.png", "--fire"]).status.code(), Some(2));
}

#[test]
#[ignore = "needs a display"]
fn all_sprites_take_one_draw_call_however_many_there_are() {
    let desktop = Desktop::new();
    for count in ["100", "70000"] {
        let args = ["stress", "--count", count, "--size", "1", "--frames", "2", "--json"];
        let report: serde_json::Value =
            serde_json::from_slice(&desktop.command(&args).output().unwrap().stdout).unwrap();
        assert_eq!(report["sprite_draw_calls"].as_f64(), Some(1.0));
    }
}

#[test]
#[ignore = "needs a display"]
fn frame_ticks_sets_the_pace_of_a_sheet() {
    let desktop = Desktop::new();
    write_sheet(&desktop, "tile.png", 10, &[MAGENTA, GREEN, RED]);
    write_level(
        &desktop,
        &standing("sprite.tile = { file = 'tile.png', frames = 3, frame_ticks = 10 }", "bullet = 'tile'"),
    );
    let shown = ["19", "20", "29", "30"].map(|tick| render(&desktop, &["--at", tick]).at(240, 320));
    assert_eq!(shown, [GREEN, RED, RED, MAGENTA]);
}

#[test]
#[ignore = "needs a display"]
fn a_colour_of_the_levels_own_is_exact_before_and_after_a_step() {
    let desktop = Desktop::new();
    write_sheet(&desktop, "tile.png", 10, &[RED]);
    let keys = "bullet = 'tile'\ncolor = '#ff8800'\nsteps = [{ at = 20, color = '#1234ab' }]";
    write_level(&desktop, &standing("sprite.tile = { file = 'tile.png', tinted = true }", keys));
    let shown = ["15", "30"].map(|tick| render(&desktop, &["--at", tick]).at(240, 320));
    assert_eq!(shown, [[0xff, 0x88, 0x00], [0x12, 0x34, 0xab]]);
}

#[test]
#[ignore = "needs a display"]
fn a_background_of_the_levels_own_repeats_and_scrolls_down() {
    let desktop = Desktop::new();
    let pixels = [vec![RED; 480 * 100], vec![GREEN; 480 * 100]].concat();
    Picture { width: 480, height: 200, pixels }.save(&desktop.path("sea.png"));
    write_level(&desktop, &standing("background = [{ file = 'sea.png', speed = 2 }]", ""));
    let picture = render(&desktop, &["--at", "20"]);
    assert_eq!([35, 45, 135, 145, 245].map(|y| picture.at(20, y)), [GREEN, RED, RED, GREEN, RED]);
}
