//! Turns one entry of `sprites.toml` into trimmed frames.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::image::{self, Image, Pixel};
use crate::rounding;

/// The keys that decide a sprite's pixels. The game reads, and checks, the rest.
#[derive(Deserialize)]
pub struct Sprite {
    pub name: String,
    role: String,
    /// Of one frame, in field units.
    size: [f32; 2],
    #[serde(default = "one_frame")]
    pub frames: u32,
    #[serde(default)]
    tinted: bool,
    #[serde(default)]
    glow: bool,
    /// Atlas pixels a field unit.
    #[serde(default = "usual_density")]
    density: f32,
}

fn one_frame() -> u32 {
    1
}

fn usual_density() -> f32 {
    2.0
}

pub fn read_list(path: &Path) -> Result<Vec<Sprite>> {
    #[derive(Deserialize)]
    struct List {
        sprite: Vec<Sprite>,
    }
    Ok(toml::from_str::<List>(&fs::read_to_string(path)?)?.sprite)
}

impl Sprite {
    /// The path of the SVG, from `assets/`.
    pub fn source(&self) -> String {
        format!("sprites/{}s/{}.svg", self.role, self.name)
    }

    pub fn draw_frames(&self, assets: &Path) -> Result<Vec<Image>> {
        let svg = image::read_svg(&assets.join(self.source()))?;
        let (strip_width, strip_height) = (self.size[0] * self.frames as f32, self.size[1]);
        ensure!(
            (svg.size().width(), svg.size().height()) == (strip_width, strip_height),
            "by sprites.toml the viewBox must be \"0 0 {strip_width} {strip_height}\""
        );
        let pixels = self.size.map(|units| units * self.density);
        ensure!(
            pixels.iter().all(|length| length.fract() == 0.0),
            "size times density must be a whole number of pixels, not {pixels:?}"
        );
        let [width, height] = pixels.map(|length| length as u32);
        (0..self.frames)
            .map(|index| {
                let frame = Image::render(&svg, self.density, index * width, width, height)?;
                self.finish(frame).with_context(|| format!("frame {}", index + 1))
            })
            .collect()
    }

    fn finish(&self, mut frame: Image) -> Result<Image> {
        // Effects are drawn much enlarged, where rounding would show.
        if self.role != "effect" {
            frame = rounding::rounded(&frame);
        }
        for pixel in &mut frame.pixels {
            ensure!(
                !self.tinted || is_tintable(*pixel),
                "a tinted sprite may only mix red, white and black, but has the pixel {pixel:?}"
            );
            if self.glow {
                pixel[3] = 0;
            }
        }
        frame.trimmed().context("nothing is drawn")
    }
}

fn is_tintable([red, green, blue, _]: Pixel) -> bool {
    green == blue && green <= red
}
