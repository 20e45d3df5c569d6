//! The typeface's glyphs, each rasterised when it is first drawn, in one texture of a fixed size.
//!
//! macroquad's own cache is not used, since it doubles its texture whenever a row is filled to one pixel short of
//! the edge. By chance that can take gigabytes.

use std::collections::HashMap;

use etagere::{AtlasAllocator, size2};
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, ivec2, vec2};
use macroquad::texture::{DrawTextureParams, Image, Texture2D, draw_texture_ex};

use crate::render::gpu;

/// Pixels along the texture's side: several times what one screen needs on a 4K display.
const SIDE: u16 = 2048;

pub struct Glyphs {
    font: fontdue::Font,
    texture: Texture2D,
    /// By letter and size in pixels.
    known: HashMap<(char, u16), Glyph>,
    space: AtlasAllocator,
}

#[derive(Clone, Copy)]
struct Glyph {
    /// In the texture, with a clear border of one pixel.
    source: Rect,
    /// From the pen to the top left corner of that.
    offset: Vec2,
}

impl Glyphs {
    pub fn new() -> Self {
        let typeface = &include_bytes!("../../../assets/fonts/text.ttf")[..];
        Self {
            font: fontdue::Font::from_bytes(typeface, Default::default())
                .expect("the embedded font is valid"),
            texture: Texture2D::from_rgba8(SIDE, SIDE, &vec![0; 4 * usize::from(SIDE).pow(2)]),
            known: HashMap::new(),
            space: AtlasAllocator::new(size2(SIDE.into(), SIDE.into())),
        }
    }

    /// In pixels, as `size` is.
    pub fn advance(&self, letter: char, size: u16) -> f32 {
        self.font.metrics(letter, size.into()).advance_width
    }

    /// `pen` is on the baseline, in physical pixels, of which `dpi` make one of macroquad's.
    pub fn draw(&mut self, letter: char, size: u16, pen: Vec2, dpi: f32, color: Color) {
        let known = self.known.get(&(letter, size)).copied();
        let Some(Glyph { source, offset }) = known.or_else(|| self.add(letter, size)) else { return };
        let (at, dest_size) = ((pen + offset) / dpi, Some(source.size() / dpi));
        let params = DrawTextureParams { source: Some(source), dest_size, ..DrawTextureParams::default() };
        draw_texture_ex(&self.texture, at.x, at.y, color, params);
    }

    /// Gives `None` for a glyph that is larger than the whole texture.
    fn add(&mut self, letter: char, size: u16) -> Option<Glyph> {
        let (metrics, coverage) = self.font.rasterize(letter, size.into());
        let extent = ivec2(metrics.width as i32, metrics.height as i32) + 2;
        let place = self.space.allocate(size2(extent.x, extent.y)).or_else(|| {
            // Text that is still waiting to be drawn needs the old glyphs.
            gpu::submit();
            self.known.clear();
            self.space.clear();
            self.space.allocate(size2(extent.x, extent.y))
        })?;
        let (corner, width) = (place.rectangle.min, extent.x as usize);
        let mut pixels = vec![[255, 255, 255, 0]; width * extent.y as usize];
        for (index, cover) in coverage.into_iter().enumerate() {
            pixels[(1 + index / metrics.width) * width + 1 + index % metrics.width][3] = cover;
        }
        let image = Image { bytes: pixels.into_flattened(), width: extent.x as u16, height: extent.y as u16 };
        self.texture.update_part(&image, corner.x, corner.y, extent.x, extent.y);
        let glyph = Glyph {
            source: Rect::new(corner.x as f32, corner.y as f32, extent.x as f32, extent.y as f32),
            offset: vec2(metrics.xmin as f32, -(metrics.height as f32 + metrics.ymin as f32)) - 1.0,
        };
        self.known.insert((letter, size), glyph);
        Some(glyph)
    }
}
