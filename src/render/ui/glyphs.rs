//! Keeps each glyph, from when it is first drawn, in one texture of a fixed size.
//!
//! macroquad's own cache is not used, since it doubles its texture whenever a row is filled to one pixel short of
//! the edge. By chance that can take gigabytes.

use std::collections::HashMap;

use etagere::{AtlasAllocator, size2};
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, ivec2, vec2};
use macroquad::texture::{DrawTextureParams, Image, Texture2D, draw_texture_ex};

use super::shaper::{Glyph, Shaper};
use crate::platform::fonts::Raster;
use crate::render::gpu;

/// Pixels along the texture's side: several times what one screen needs on a 4K display.
const SIDE: u16 = 2048;
/// A run that the platform has drawn may be long, and is stored in tiles of this many pixels across.
const TILE_WIDTH: usize = 256;

pub struct Glyphs {
    texture: Texture2D,
    /// By glyph and size in pixels.
    known: HashMap<(Glyph, u16), Vec<Tile>>,
    space: AtlasAllocator,
}

struct Tile {
    /// In the texture, with a clear border of one pixel.
    source: Rect,
    /// From the pen to the top left corner of that.
    offset: Vec2,
}

impl Glyphs {
    pub fn new() -> Self {
        Self {
            texture: Texture2D::from_rgba8(SIDE, SIDE, &vec![0; 4 * usize::from(SIDE).pow(2)]),
            known: HashMap::new(),
            space: AtlasAllocator::new(size2(SIDE.into(), SIDE.into())),
        }
    }

    pub fn empty(&mut self) {
        // Text that is still waiting to be drawn needs the old glyphs.
        gpu::submit();
        self.known.clear();
        self.space.clear();
    }

    /// `pen` is on the baseline, in physical pixels, of which `dpi` make one of macroquad's.
    pub fn draw(&mut self, shaper: &mut Shaper, key: (Glyph, u16), pen: Vec2, dpi: f32, color: Color) {
        if !self.known.contains_key(&key) {
            let tiles = self.store(&shaper.rasterize(&key.0, key.1));
            self.known.insert(key.clone(), tiles);
        }
        for &Tile { source, offset } in &self.known[&key] {
            let (at, dest_size) = ((pen + offset) / dpi, Some(source.size() / dpi));
            let params =
                DrawTextureParams { source: Some(source), dest_size, ..DrawTextureParams::default() };
            draw_texture_ex(&self.texture, at.x, at.y, color, params);
        }
    }

    /// Empties the texture if it is full. What is larger than all of it gets no tiles.
    fn store(&mut self, raster: &Raster) -> Vec<Tile> {
        let add_all = |glyphs: &mut Self| -> Option<Vec<_>> {
            let lefts = (0..raster.width).step_by(TILE_WIDTH);
            lefts.map(|left| glyphs.add_tile(raster, left, TILE_WIDTH.min(raster.width - left))).collect()
        };
        let tiles = add_all(self).or_else(|| {
            self.empty();
            add_all(self)
        });
        tiles.unwrap_or_default()
    }

    fn add_tile(&mut self, raster: &Raster, left: usize, width: usize) -> Option<Tile> {
        let extent = ivec2(width as i32, (raster.pixels.len() / raster.width) as i32) + 2;
        let corner = self.space.allocate(size2(extent.x, extent.y))?.rectangle.min;
        let mut pixels = vec![[255, 255, 255, 0]; (extent.x * extent.y) as usize];
        for (row, line) in pixels.chunks_mut(width + 2).skip(1).zip(raster.pixels.chunks(raster.width)) {
            row[1..=width].copy_from_slice(&line[left..left + width]);
        }
        let image = Image { bytes: pixels.into_flattened(), width: extent.x as u16, height: extent.y as u16 };
        self.texture.update_part(&image, corner.x, corner.y, extent.x, extent.y);
        Some(Tile {
            source: Rect::new(corner.x as f32, corner.y as f32, extent.x as f32, extent.y as f32),
            offset: vec2((raster.offset[0] + left as i32) as f32, raster.offset[1] as f32) - 1.0,
        })
    }
}
