//! The system's fonts, through cosmic-text. They are looked for only when they are first needed.

use std::cell::RefCell;
use std::sync::Arc;

use cosmic_text::{Attrs, Buffer, Color, Family, FontSystem, Metrics, Shaping, SwashCache, fontdb};

use super::{Raster, TYPEFACE};

struct Fonts {
    system: FontSystem,
    /// That of the game's typeface, which is tried first.
    family: String,
}

thread_local! {
    static FONTS: RefCell<Fonts> = RefCell::new(Fonts::find());
}

impl Fonts {
    fn find() -> Self {
        let (locale, mut all) = FontSystem::new().into_locale_and_db();
        let own = all.load_font_source(fontdb::Source::Binary(Arc::new(TYPEFACE)))[0];
        // Fallback prefers fonts of the very weight that is asked for, and most have only the normal one.
        let face = fontdb::FaceInfo {
            weight: fontdb::Weight::NORMAL,
            ..all.face(own).expect("it has just been added").clone()
        };
        let family = face.families[0].0.clone();
        all.remove_face(own);
        all.push_face_info(face);
        // The languages that share the Han letters draw some of them differently, and this genre's is Japanese.
        let locale = if locale.starts_with("zh") { locale } else { "ja".into() };
        Self { system: FontSystem::new_with_locale_and_db(locale, all), family }
    }

    fn shape(&mut self, text: &str, size: u16) -> Buffer {
        let mut line = Buffer::new_empty(Metrics::relative(size.into(), 1.0));
        let attributes = Attrs::new().family(Family::Name(&self.family));
        line.set_text(text, &attributes, Shaping::Advanced, None);
        line.shape_until_scroll(&mut self.system, false);
        line
    }
}

/// In pixels, as `size` is.
pub fn width(text: &str, size: u16) -> f32 {
    FONTS.with_borrow_mut(|fonts| fonts.shape(text, size).layout_runs().next().map_or(0.0, |run| run.line_w))
}

pub fn has_letter(letter: char) -> bool {
    let line = FONTS.with_borrow_mut(|fonts| fonts.shape(&letter.to_string(), 16));
    line.layout_runs().flat_map(|run| run.glyphs).all(|glyph| glyph.glyph_id != 0)
}

pub fn rasterize(text: &str, size: u16) -> Raster {
    let mut dots = Vec::new();
    FONTS.with_borrow_mut(|fonts| {
        let (line, mut cache) = (fonts.shape(text, size), SwashCache::new());
        for glyph in
            line.layout_runs().take(1).flat_map(|run| run.glyphs).map(|glyph| glyph.physical((0.0, 0.0), 1.0))
        {
            cache.with_pixels(
                &mut fonts.system,
                glyph.cache_key,
                Color::rgb(255, 255, 255),
                |x, y, color| {
                    dots.push(([glyph.x + x, glyph.y + y], color.as_rgba()));
                },
            );
        }
    });
    let along = |axis: usize| dots.iter().map(move |(place, _)| place[axis]);
    let offset = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let [width, height] = [0, 1].map(|axis| (along(axis).max().unwrap_or(0) + 1 - offset[axis]) as usize);
    let mut pixels = vec![[255, 255, 255, 0]; width * height];
    for ([x, y], color) in dots {
        let pixel = &mut pixels[(y - offset[1]) as usize * width + (x - offset[0]) as usize];
        *pixel = std::cmp::max_by_key(*pixel, color, |color| color[3]);
    }
    Raster { offset, width, pixels }
}
