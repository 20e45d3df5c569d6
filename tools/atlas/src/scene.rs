//! Turns a full-screen illustration into a palette PNG.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, ensure};

use crate::dither::Blend;
use crate::image::{self, Image, Pixel};
use crate::palette::{self, Colour};

/// The scenes of the ending.
pub const NAMES: [&str; 5] = ["floor", "angler", "bells", "surface", "morning"];

/// Of the source's viewBox.
const VIEW: (f32, f32) = (1280.0, 720.0);
/// Fewer pixels than the view has units, because the browser's download must hold every scene.
const WIDTH: u32 = 1024;
const HEIGHT: u32 = 576;
const COLOURS: usize = 192;

pub fn draw(source: &Path) -> Result<Vec<u8>> {
    let svg = image::read_svg(source)?;
    ensure!(
        (svg.size().width(), svg.size().height()) == VIEW,
        "the viewBox must be \"0 0 {} {}\"",
        VIEW.0,
        VIEW.1
    );
    let picture = Image::render(&svg, WIDTH as f32 / VIEW.0, 0, WIDTH, HEIGHT)?;
    let over_black = |&[red, green, blue, _]: &Pixel| [red, green, blue];
    let mut counts = BTreeMap::<Colour, u32>::new();
    for pixel in &picture.pixels {
        *counts.entry(over_black(pixel)).or_default() += 1;
    }
    let palette = palette::choose(counts.iter().map(|(&colour, &count)| (colour, count)), COLOURS);
    let blends: BTreeMap<_, _> =
        counts.into_keys().map(|colour| (colour, Blend::nearest(colour, &palette))).collect();
    let place = |(at, pixel)| blends[&over_black(pixel)].at(at % picture.width, at / picture.width);
    encode(&palette, &picture.pixels.iter().enumerate().map(place).collect::<Vec<_>>())
}

fn encode(palette: &[Colour], places: &[u8]) -> Result<Vec<u8>> {
    let mut info = png::Info::with_size(WIDTH, HEIGHT);
    (info.color_type, info.palette) = (png::ColorType::Indexed, Some(palette.as_flattened().into()));
    crate::encode::png(info, places)
}
