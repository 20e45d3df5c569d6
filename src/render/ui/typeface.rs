//! The letters that text is set in: a game's own, and Seaglow's for any that those lack.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::LazyLock;

use fontdue::Font;

use crate::platform::fonts::{self, TYPEFACE};

static BUILT_IN: LazyLock<Font> =
    LazyLock::new(|| Font::from_bytes(TYPEFACE, Default::default()).expect("the embedded font is valid"));

/// A glyph that is larger, in ems, is taken to be damaged.
const LARGEST_GLYPH: f32 = 3.0;
/// How much wider than Seaglow's a line may come out, which the screens have room for.
const MOST_WIDENING: f32 = 1.06;

#[derive(Clone, Default)]
pub struct Typeface {
    /// With the factor on its size that makes it fit screens laid out for the built-in one.
    own: Option<(Rc<Font>, f32)>,
}

impl Typeface {
    /// From a TrueType or OpenType file.
    pub fn new(bytes: &[u8]) -> Result<Self, String> {
        let font = Font::from_bytes(bytes, Default::default())
            .map_err(|cause| format!("it is not a TrueType or OpenType font ({cause})"))?;
        let height = |font: &Font| font.metrics('H', 1.0).bounds.height;
        let width = |font: &Font| -> f32 {
            "Sphinx of black quartz, 1,234"
                .chars()
                .map(|letter| font.metrics(letter, 1.0).advance_width)
                .sum()
        };
        let fitting =
            (height(&BUILT_IN) / height(&font)).min(MOST_WIDENING * width(&BUILT_IN) / width(&font));
        let scale = if font.has_glyph('H') && fitting.is_finite() { fitting.clamp(0.25, 2.0) } else { 1.0 };
        Ok(Self { own: Some((Rc::new(font), scale)) })
    }

    pub fn has(&self, letter: char) -> bool {
        self.font_for(letter, 1).0.has_glyph(letter)
    }

    /// The font that draws `letter`, and the size to ask of it.
    pub(super) fn font_for(&self, letter: char, pixels: u16) -> (&Font, f32) {
        let is_sound = |font: &Font| {
            let bounds = font.metrics(letter, 1.0).bounds;
            font.has_glyph(letter) && bounds.width.max(bounds.height) < LARGEST_GLYPH
        };
        match &self.own {
            Some((font, scale)) if is_sound(font) => (font, scale * f32::from(pixels)),
            _ => (&BUILT_IN, pixels.into()),
        }
    }

    /// The first letter of `text` that neither this nor any font of the system has.
    pub fn first_missing_letter(&self, text: &str) -> Option<char> {
        let mut tried = HashSet::new();
        text.chars().find(|&letter| {
            !letter.is_control() && !self.has(letter) && tried.insert(letter) && !fonts::has_letter(letter)
        })
    }
}
