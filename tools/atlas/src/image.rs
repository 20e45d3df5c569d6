//! A grid of RGBA pixels: drawn from SVG, trimmed, pasted and encoded.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};

pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];

/// Colour is premultiplied by alpha, except after [`Image::with_straight_alpha`].
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top; `width * height` of them.
    pub pixels: Vec<Pixel>,
}

pub fn read_svg(path: &Path) -> Result<usvg::Tree> {
    let options = usvg::Options::default();
    Ok(usvg::Tree::from_data(&fs::read(path)?, &options, &usvg::Resolvers::default())?)
}

impl Image {
    pub fn clear(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![CLEAR; width * height] }
    }

    /// Draws `svg` at `scale` pixels a unit, keeping `width` columns from column `left` on.
    pub fn render(svg: &usvg::Tree, scale: f32, left: u32, width: u32, height: u32) -> Result<Self> {
        let mut canvas = tiny_skia::Pixmap::new(width, height).context("the size is zero")?;
        let view = tiny_skia::Transform::from_scale(scale, scale).post_translate(-(left as f32), 0.0);
        resvg::render(svg, view, &mut canvas.as_mut());
        Ok(Self {
            width: width as usize,
            height: height as usize,
            pixels: canvas.data().as_chunks().0.to_vec(),
        })
    }

    /// Cuts equal margins from opposite sides, so that the centre stays the centre, and leaves one
    /// clear pixel all round for the sampler to fade into. `None` if nothing is drawn.
    pub fn trimmed(&self) -> Option<Self> {
        let drawn = || (0..self.pixels.len()).filter(|&at| self.pixels[at] != CLEAR);
        let margin = |at: usize, length: usize| at.min(length - 1 - at);
        let left = drawn().map(|at| margin(at % self.width, self.width)).min()?;
        let top = drawn().map(|at| margin(at / self.width, self.height)).min()?;
        let mut trimmed = Self::clear(self.width - 2 * left + 2, self.height - 2 * top + 2);
        for at in drawn() {
            let (x, y) = (at % self.width - left + 1, at / self.width - top + 1);
            trimmed.pixels[y * trimmed.width + x] = self.pixels[at];
        }
        Some(trimmed)
    }

    pub fn paste(&mut self, other: &Self, left: usize, top: usize) {
        for (y, row) in other.pixels.chunks(other.width).enumerate() {
            let start = (top + y) * self.width + left;
            self.pixels[start..start + other.width].copy_from_slice(row);
        }
    }

    pub fn with_straight_alpha(mut self) -> Self {
        for [red, green, blue, alpha] in self.pixels.iter_mut().filter(|pixel| pixel[3] > 0) {
            for channel in [red, green, blue] {
                *channel = (f32::from(*channel) * 255.0 / f32::from(*alpha)).round() as u8;
            }
        }
        self
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut info = png::Info::with_size(self.width as u32, self.height as u32);
        info.color_type = png::ColorType::Rgba;
        crate::encode::png(info, self.pixels.as_flattened())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_keeps_the_centre_and_a_clear_border() {
        let additive = [9, 0, 0, 0];
        let mut image = Image::clear(10, 8);
        image.pixels[3 * 10 + 7] = additive;
        let trimmed = image.trimmed().unwrap();
        assert_eq!((trimmed.width, trimmed.height), (8, 4));
        assert_eq!(trimmed.pixels[8 + 6], additive);
    }

    #[test]
    fn an_empty_image_has_nothing_to_keep() {
        assert!(Image::clear(4, 4).trimmed().is_none());
    }
}
