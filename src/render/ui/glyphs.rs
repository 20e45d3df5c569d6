//! The typeface's glyphs and runs of other scripts, each rasterised when it is first drawn, in one texture of a fixed size.
//!
//! macroquad's own cache is not used, since it doubles its texture whenever a row is filled to one pixel short of
//! the edge. By chance that can take gigabytes.

use std::collections::HashMap;

use etagere::{AtlasAllocator, size2};
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, ivec2, vec2};
use macroquad::texture::{DrawTextureParams, Image, Texture2D, draw_texture_ex};

use super::runs::Run;
use super::typeface::Typeface;
use crate::platform::fonts::{self, Raster};
use crate::render::gpu;

/// Pixels along the texture's side: several times what one screen needs on a 4K display.
const SIDE: u16 = 2048;
/// A long run is stored in tiles of this many pixels across.
const TILE_WIDTH: usize = 256;
/// The widths of runs are forgotten once there are this many.
const MOST_WIDTHS: usize = 8_192;

pub struct Glyphs {
    pub typeface: Typeface,
    texture: Texture2D,
    /// By letter and size in pixels.
    known: HashMap<(char, u16), Glyph>,
    known_runs: HashMap<(String, u16), Vec<Glyph>>,
    run_widths: HashMap<(String, u16), f32>,
    space: AtlasAllocator,
}

#[derive(Clone, Copy, Default)]
struct Glyph {
    /// In the texture, with a clear border of one pixel.
    source: Rect,
    /// From the pen to the top left corner of that.
    offset: Vec2,
}

impl Glyphs {
    pub fn new(typeface: Typeface) -> Self {
        let (known, known_runs, run_widths) = Default::default();
        Self {
            typeface,
            texture: Texture2D::from_rgba8(SIDE, SIDE, &vec![0; 4 * usize::from(SIDE).pow(2)]),
            known,
            known_runs,
            run_widths,
            space: AtlasAllocator::new(size2(SIDE.into(), SIDE.into())),
        }
    }

    pub fn set_typeface(&mut self, typeface: Typeface) {
        self.typeface = typeface;
        self.empty();
    }

    fn empty(&mut self) {
        // Text that is still waiting to be drawn needs the old glyphs.
        gpu::submit();
        self.known.clear();
        self.known_runs.clear();
        self.space.clear();
    }

    /// In pixels, as `size` is.
    pub fn advance(&mut self, run: Run, size: u16) -> f32 {
        match run {
            Run::Letter(letter) => {
                let (font, size) = self.typeface.font_for(letter, size);
                font.metrics(letter, size).advance_width
            }
            Run::Shaped(text) => {
                if self.run_widths.len() == MOST_WIDTHS {
                    self.run_widths.clear();
                }
                *self.run_widths.entry((text.into(), size)).or_insert_with(|| fonts::width(text, size))
            }
        }
    }

    /// `pen` is on the baseline, in physical pixels, of which `dpi` make one of macroquad's.
    pub fn draw(&mut self, run: Run, size: u16, pen: Vec2, dpi: f32, color: Color) {
        let tiles = match run {
            Run::Letter(letter) => &[self.letter(letter, size)][..],
            Run::Shaped(text) => &self.run(text, size),
        };
        for &Glyph { source, offset } in tiles {
            let (at, dest_size) = ((pen + offset) / dpi, Some(source.size() / dpi));
            let params =
                DrawTextureParams { source: Some(source), dest_size, ..DrawTextureParams::default() };
            draw_texture_ex(&self.texture, at.x, at.y, color, params);
        }
    }

    fn letter(&mut self, letter: char, size: u16) -> Glyph {
        if let Some(&glyph) = self.known.get(&(letter, size)) {
            return glyph;
        }
        let (font, font_size) = self.typeface.font_for(letter, size);
        let (metrics, coverage) = font.rasterize(letter, font_size);
        let pixels = coverage.into_iter().map(|cover| [255, 255, 255, cover]).collect();
        let offset = [metrics.xmin, -(metrics.height as i32 + metrics.ymin)];
        let glyph = self
            .store(&Raster { offset, width: metrics.width, pixels }, usize::MAX)
            .pop()
            .unwrap_or_default();
        *self.known.entry((letter, size)).or_insert(glyph)
    }

    fn run(&mut self, text: &str, size: u16) -> Vec<Glyph> {
        let key = (text.to_owned(), size);
        self.known_runs.get(&key).cloned().unwrap_or_else(|| {
            let tiles = self.store(&fonts::rasterize(text, size), TILE_WIDTH);
            self.known_runs.entry(key).or_insert(tiles).clone()
        })
    }

    /// Empties the texture if it is full. What is larger than all of it gets no tiles.
    fn store(&mut self, raster: &Raster, tile_width: usize) -> Vec<Glyph> {
        let add_all = |glyphs: &mut Self| -> Option<Vec<_>> {
            let lefts = (0..raster.width).step_by(tile_width);
            lefts.map(|left| glyphs.add_tile(raster, left, tile_width.min(raster.width - left))).collect()
        };
        let tiles = add_all(self).or_else(|| {
            self.empty();
            add_all(self)
        });
        tiles.unwrap_or_default()
    }

    fn add_tile(&mut self, raster: &Raster, left: usize, width: usize) -> Option<Glyph> {
        let extent = ivec2(width as i32, (raster.pixels.len() / raster.width) as i32) + 2;
        let corner = self.space.allocate(size2(extent.x, extent.y))?.rectangle.min;
        let mut pixels = vec![[255, 255, 255, 0]; (extent.x * extent.y) as usize];
        for (row, line) in pixels.chunks_mut(width + 2).skip(1).zip(raster.pixels.chunks(raster.width)) {
            row[1..=width].copy_from_slice(&line[left..left + width]);
        }
        let image = Image { bytes: pixels.into_flattened(), width: extent.x as u16, height: extent.y as u16 };
        self.texture.update_part(&image, corner.x, corner.y, extent.x, extent.y);
        Some(Glyph {
            source: Rect::new(corner.x as f32, corner.y as f32, extent.x as f32, extent.y as f32),
            offset: vec2((raster.offset[0] + left as i32) as f32, raster.offset[1] as f32) - 1.0,
        })
    }
}
