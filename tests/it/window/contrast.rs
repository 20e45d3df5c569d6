//! Bullets stand out from the water in greyscale, however it is lit.

use super::drawing::{render, write_level, write_sheet};
use super::harness::{Desktop, Picture, luma};
use crate::games::stages::crowds;
use crate::levels::harness::Folder;

const ZONES: [&str; 4] = ["twilight", "midnight", "abyss", "hadal"];
const PALETTES: [&[&str]; 2] = [&[], &["--color-blind"]];
/// The luma that no light may raise the water above.
const MOST_LIT_WATER: f64 = 0.37;

/// Lumas, from the darkest, at three times. A boss, out of sight, turns the water after the first.
fn water(desktop: &Desktop, zone: &str, emitters: &str, palette: &[&str]) -> Vec<f64> {
    let phase = format!("{{ name = 'p', position = [900, 0], emitters = [{emitters}] }}");
    // It takes a tint, and so gives light, but it is not seen: black adds nothing.
    write_sheet(desktop, "black.png", 4, &[[0; 3]]);
    let lamps = "sprite.unseen = { file = 'black.png', width = 20, tinted = true, glow = true }\n\
                 emitter.lamps = { bullet = 'unseen', count = 6000, speed = 0, margin = 999, \
                 color = ['white', 'yellow', 'green', 'cyan', 'red', 'blue'], pick = 'i', \
                 dx = 'rand(-240, 240) - x', dy = '(i % 6 + rand(0, 1)) * 107 - 320 - y' }";
    let spawns = if emitters.is_empty() { "" } else { "{ emitter = 'lamps' }, " };
    let boss = format!(
        "boss.b = {{ scale = 0.1, phase = [{phase}] }}\nspawn = [{spawns}{{ boss = 'b', at = 30, x = 900 }}]"
    );
    write_level(desktop, &format!("background = '{zone}'\n{lamps}\n{boss}"));
    sorted(render(desktop, &[&["--at", "20,400,1500"], palette].concat()).pixels.into_iter().map(luma))
}

fn sorted(lumas: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut lumas = Vec::from_iter(lumas);
    lumas.sort_by(f64::total_cmp);
    lumas
}

fn brightest_thousandth(sorted: &[f64]) -> f64 {
    sorted[sorted.len() * 999 / 1000]
}

fn median(sorted: &[f64]) -> f64 {
    sorted[sorted.len() / 2]
}

#[test]
#[ignore = "needs a display"]
fn every_bullet_stands_out_from_every_background_in_greyscale() {
    let catalogue: toml::Table = include_str!("../../../assets/sprites.toml").parse().unwrap();
    let sprites = catalogue["sprite"].as_array().unwrap().iter();
    let bullets: Vec<_> = sprites.filter(|sprite| sprite["role"].as_str() == Some("bullet")).collect();
    let colors = "['pink', 'red', 'orange', 'yellow', 'green', 'cyan', 'blue', 'violet', 'white']";
    let rows = bullets.iter().enumerate().map(|(row, bullet)| {
        let (name, y) = (&bullet["name"], row as i32 * 46 - 290);
        let keys = format!(
            "bullet = {name}\ncolor = {colors}\npick = 'i'\ncount = 9\nspeed = 0\ndx = 'i * 50 - 200'"
        );
        format!("[emitter.row{row}]\n{keys}\n[[spawn]]\nemitter = 'row{row}'\ny = {y}\n")
    });
    let rows: String = rows.collect();

    let desktop = Desktop::new();
    for zone in ZONES {
        let bright_water = brightest_thousandth(&water(&desktop, zone, "", &[]));
        assert!(bright_water < 0.25, "{zone} reaches {bright_water}");

        write_level(&desktop, &format!("background = '{zone}'\n{rows}"));
        for palette in [&[][..], &["--color-blind"]] {
            let picture = render(&desktop, &[&["--at", "20", "--width", "960"], palette].concat());
            for (row, bullet) in bullets.iter().enumerate() {
                let reach = (2.0 * bullet["hitbox"].as_float().unwrap()) as usize;
                for (x, y) in (0..9).map(|column| (80 + column * 100, 60 + row * 92)) {
                    let body = picture.crop(x - reach..x + reach, y - reach..y + reach).pixels;
                    let mean = body.iter().copied().map(luma).sum::<f64>() / body.len() as f64;
                    let peak = body.into_iter().map(luma).fold(0.0, f64::max);
                    let place = format!("{} at x = {x} in {zone}", bullet["name"]);
                    assert!(mean > bright_water + 0.15, "{place} has a mean of {mean}");
                    assert!(peak > (bright_water + 0.6).max(MOST_LIT_WATER + 0.5), "{place} peaks at {peak}");
                }
            }
        }
    }
}

#[test]
#[ignore = "needs a display"]
fn a_crowd_of_any_colour_lights_every_zone_and_leaves_it_dark_enough() {
    let desktop = Desktop::new();
    for zone in ZONES {
        let unlit = median(&water(&desktop, zone, "", &[]));
        for palette in PALETTES {
            let lit = water(&desktop, zone, "'lamps'", palette);
            let (usual, most) = (median(&lit), brightest_thousandth(&lit));
            assert!(
                usual > unlit + 0.03 && most < MOST_LIT_WATER,
                "{zone}: from {unlit} to {usual}, and up to {most}"
            );
        }
    }
}

#[test]
#[ignore = "needs a display"]
fn every_crowd_stands_out_from_the_water_that_it_lights() {
    let desktop = Desktop::new();
    for (stage, name, tick) in crowds() {
        let state = &Folder::empty()
            .run_args(&["sim", stage, "--phase", name, "--at", tick, "--positions"])
            .states()[0];
        // The picture has two pixels to a unit, and the water is judged in squares of 8 units.
        let places = state.positions.iter().map(|[x, y]| [2.0 * (x + 240.0), 2.0 * (y + 320.0)]);
        let places = places.filter(|[x, y]| (0.0..960.0).contains(x) && (0.0..1280.0).contains(y));
        let places = Vec::from_iter(places.map(|place| place.map(|side| side as usize)));
        let mut is_taken = vec![[false; 60]; 80];
        places.iter().for_each(|[x, y]| is_taken[y / 16][x / 16] = true);
        let open = (0..80)
            .flat_map(|row| (0..60).map(move |column| [column, row]))
            .filter(|&[column, row]| !is_taken[row][column]);
        let open = Vec::from_iter(open.map(|square| square.map(|side| 16 * side + 8)));
        for palette in PALETTES {
            let args = [
                "render",
                stage,
                "--phase",
                name,
                "--at",
                tick,
                "--width",
                "960",
                "--no-ship",
                "-o",
                "out.png",
            ];
            assert!(desktop.command(&args).args(palette).status().unwrap().success());
            let picture = Picture::load(&desktop.path("out.png"));
            let [crowd, water] =
                [&places, &open].map(|places| sorted(places.iter().map(|&[x, y]| luma(picture.at(x, y)))));
            let (crowd, water) = (median(&crowd), water[water.len() * 9 / 10]);
            assert!(crowd > water + 0.2, "{name} has a luma of {crowd} against {water}, with {palette:?}");
        }
    }
}
