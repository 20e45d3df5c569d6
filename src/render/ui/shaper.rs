//! Turns a line of text into placed glyphs, and a glyph into pixels. All text goes this way, and none of it needs a window.

use std::collections::HashMap;
use std::rc::Rc;

use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source};
use cosmic_text::{
    Attrs, AttrsList, CacheKey, CacheKeyFlags, Family, FontSystem, Hinting, LayoutGlyph, ShapeLine, Shaping,
    SwashCache, SwashContent, Weight, Wrap,
};
use macroquad::math::{Vec2, vec2};

use super::typeface::{Font, Typeface};
use crate::platform::fonts::{self, Raster};
use crate::platform::host;

/// No screen has room for more of one line, so the rest is not shaped.
pub const MOST_BYTES: usize = 4_096;
/// The lines are forgotten once there are so many, since scores keep making new ones.
const MOST_LINES: usize = 2_048;

/// Lengths are in ems.
#[derive(Default)]
pub struct Line {
    /// From left to right.
    pub glyphs: Vec<Placed>,
    pub width: f32,
    /// Whether any of it reads from the right. Such letters may join, and so are never spaced out.
    pub is_joined: bool,
}

pub struct Placed {
    pub glyph: Glyph,
    /// The first byte of the text that it shows.
    pub start: usize,
    pub offset: Vec2,
    pub advance: f32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Glyph {
    InFont(ID, u16),
    /// Only the platform can draw these letters.
    Foreign(Rc<str>),
}

pub struct Shaper {
    typeface: Typeface,
    /// These stand for the typeface's fonts, in the same order. Each one's family is called by its index.
    ids: Vec<ID>,
    system: FontSystem,
    /// Finding them can take a second, so that waits until a letter is missing.
    has_system_fonts: bool,
    swash: SwashCache,
    fonts_of_letters: HashMap<char, Option<usize>>,
    lines: HashMap<String, Rc<Line>>,
}

impl Shaper {
    pub fn new(typeface: Typeface) -> Self {
        let mut all = Database::new();
        let add = |(index, font): (usize, &Font)| {
            all.push_face_info(FaceInfo {
                id: ID::dummy(),
                source: Source::Binary(font.bytes.clone()),
                index: 0,
                families: vec![(index.to_string(), Language::English_UnitedStates)],
                post_script_name: String::new(),
                style: Default::default(),
                // A variable font takes this weight, and the system's fonts are preferred in it.
                weight: Weight::NORMAL,
                stretch: Default::default(),
                monospaced: false,
            })
        };
        let ids = typeface.0.iter().enumerate().map(add).collect();
        // The languages that share the Han letters draw some of them differently, and this genre's is Japanese.
        let locale =
            host::languages().into_iter().next().filter(|code| code.starts_with("zh")).unwrap_or("ja".into());
        Self {
            typeface,
            ids,
            system: FontSystem::new_with_locale_and_db(locale, all),
            has_system_fonts: false,
            swash: SwashCache::new(),
            fonts_of_letters: HashMap::new(),
            lines: HashMap::new(),
        }
    }

    /// A control character is a space.
    pub fn line(&mut self, text: &str) -> Rc<Line> {
        let text = &text[..text.floor_char_boundary(MOST_BYTES)];
        if let Some(line) = self.lines.get(text) {
            return Rc::clone(line);
        } else if self.lines.len() == MOST_LINES {
            self.lines.clear();
        }
        // The shaper takes one paragraph, and every byte must keep its place.
        let breaks = |letter: char| letter.is_control() || letter == '\u{2029}';
        let plain = String::from_iter(text.chars().flat_map(|letter| match breaks(letter) {
            true => std::iter::repeat_n(' ', letter.len_utf8()),
            false => std::iter::repeat_n(letter, 1),
        }));
        let glyphs = self.shape(&plain);
        let line = Rc::new(self.place(&plain, &glyphs));
        self.lines.insert(text.into(), Rc::clone(&line));
        line
    }

    /// Returns the first letter of `text` that neither the typeface nor any font of the system has.
    pub fn first_missing_letter(&mut self, text: &str) -> Option<char> {
        let line = self.line(text);
        let missing = line.glyphs.iter().filter(|placed| matches!(placed.glyph, Glyph::InFont(_, 0)));
        text.get(missing.map(|placed| placed.start).min()?..)?.chars().next()
    }

    /// Returns the glyphs from left to right.
    fn shape(&mut self, text: &str) -> Vec<LayoutGlyph> {
        let of_font = |name| Attrs::new().family(Family::Name(name));
        let names = Vec::from_iter((0..self.ids.len()).map(|index| index.to_string()));
        let mut attributes = AttrsList::new(&of_font(&names[0]));
        for (start, letter) in text.char_indices() {
            let font = *self.fonts_of_letters.entry(letter).or_insert_with(|| self.typeface.font_for(letter));
            match font {
                Some(0) => {}
                Some(font) => attributes.add_span(start..start + letter.len_utf8(), &of_font(&names[font])),
                None if std::mem::replace(&mut self.has_system_fonts, true) => {}
                None => self.system.db_mut().load_system_fonts(),
            }
        }
        let shaped = ShapeLine::new(&mut self.system, text, &attributes, Shaping::Advanced, 1);
        let lines = shaped.layout(1.0, None, Wrap::None, None, None, Hinting::Disabled);
        let mut glyphs = lines.into_iter().next().map_or(Vec::new(), |line| line.glyphs);
        glyphs.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.w.total_cmp(&b.w)));
        glyphs
    }

    /// Every digit is as wide as a zero, so that a changing number stands still.
    fn place(&mut self, text: &str, glyphs: &[LayoutGlyph]) -> Line {
        let is_digit = |glyph: &LayoutGlyph| matches!(text.as_bytes()[glyph.start..glyph.end], [b'0'..=b'9']);
        let zero = (text != "0" && glyphs.iter().any(is_digit)).then(|| self.line("0").width);
        let mut line = Line { is_joined: glyphs.iter().any(|glyph| glyph.level.is_rtl()), ..Line::default() };
        for run in glyphs.chunk_by(|a, b| a.glyph_id == 0 && b.glyph_id == 0) {
            let bytes = run.iter().fold(run[0].start..run[0].end, |all, glyph| {
                all.start.min(glyph.start)..all.end.max(glyph.end)
            });
            if let Some(advance) =
                (run[0].glyph_id == 0).then(|| fonts::width(&text[bytes.clone()])).flatten()
            {
                let glyph = Glyph::Foreign(text[bytes.clone()].into());
                line.glyphs.push(Placed { glyph, start: bytes.start, offset: Vec2::ZERO, advance });
                continue;
            }
            for glyph in run {
                let scale = self.font(glyph.font_id).map_or(1.0, |font| font.scale);
                let advance = zero.filter(|_| is_digit(glyph)).unwrap_or(glyph.w * scale);
                let offset =
                    vec2(glyph.x_offset * scale + (advance - glyph.w * scale) / 2.0, -glyph.y_offset * scale);
                line.glyphs.push(Placed {
                    glyph: Glyph::InFont(glyph.font_id, glyph.glyph_id),
                    start: glyph.start,
                    offset,
                    advance,
                });
            }
        }
        line.width = line.glyphs.iter().map(|placed| placed.advance).sum();
        line
    }

    fn font(&self, id: ID) -> Option<&Font> {
        self.ids.iter().position(|&known| known == id).map(|index| &self.typeface.0[index])
    }

    /// An em has `size` pixels.
    pub fn rasterize(&mut self, glyph: &Glyph, size: u16) -> Raster {
        let (id, number) = match *glyph {
            Glyph::InFont(id, number) if self.font(id).is_none_or(|font| font.is_sound(number)) => {
                (id, number)
            }
            Glyph::InFont(..) => return Raster::default(),
            Glyph::Foreign(ref text) => return fonts::rasterize(text, size),
        };
        let size = f32::from(size) * self.font(id).map_or(1.0, |font| font.scale);
        let (key, ..) =
            CacheKey::new(id, number, size, (0.0, 0.0), Weight::NORMAL, CacheKeyFlags::DISABLE_HINTING);
        let Some(image) = self.swash.get_image_uncached(&mut self.system, key) else {
            return Raster::default();
        };
        let pixels = match image.content {
            SwashContent::Mask => image.data.iter().map(|&cover| [255, 255, 255, cover]).collect(),
            _ => image.data.as_chunks().0.to_vec(),
        };
        Raster {
            offset: [image.placement.left, -image.placement.top],
            width: image.placement.width as usize,
            pixels,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inks(shaper: &mut Shaper, text: &str) -> Vec<usize> {
        let line = shaper.line(text);
        let ink = |placed: &Placed| {
            shaper.rasterize(&placed.glyph, 40).pixels.iter().filter(|pixel| pixel[3] > 0).count()
        };
        line.glyphs.iter().map(ink).collect()
    }

    #[test]
    fn digits_that_a_games_font_leaves_blank_come_from_the_engines() {
        let blank =
            Typeface::new(include_bytes!("../../../tests/fonts/blank-digits.ttf")[..].into()).unwrap();
        let [own, usual] =
            [blank, Typeface::default()].map(|typeface| inks(&mut Shaper::new(typeface), "123"));
        assert!(own == usual && own.iter().all(|&ink| ink > 50), "{own:?}");
    }

    #[test]
    fn numbers_of_one_length_have_one_width() {
        let mut shaper = Shaper::new(Typeface::default());
        assert_eq!(shaper.line("1111").width, shaper.line("7408").width);
    }

    #[test]
    fn what_reads_from_the_right_is_placed_from_the_right() {
        let line = Shaper::new(Typeface::default()).line("a שני");
        assert_eq!(Vec::from_iter(line.glyphs.iter().map(|placed| placed.start)), [0, 1, 6, 4, 2]);
    }

    #[test]
    fn every_letter_of_the_engines_and_the_dives_words_is_bundled() {
        let files = [
            include_str!("../../../assets/lang/en.ftl"),
            include_str!("../../../assets/lang/ja.ftl"),
            include_str!("../../../levels/lang/ja.ftl"),
        ];
        let (typeface, letters) =
            (Typeface::default(), std::collections::BTreeSet::from_iter(files.concat().chars()));
        let missing =
            letters.into_iter().filter(|&letter| !letter.is_control() && typeface.font_for(letter).is_none());
        assert_eq!(String::from_iter(missing), "", "run tools/japanese-font");
    }
}
