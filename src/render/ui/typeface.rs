//! The fonts that text is set in: a game's own, and the engine's for any letters that it lacks.

use std::sync::Arc;

use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::metrics::BoundingBox;
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};

static LATIN: &[u8] = include_bytes!("../../../assets/fonts/text.ttf");
pub static JAPANESE: &[u8] = include_bytes!("../../../assets/fonts/japanese.otf");

/// A glyph that is larger, in ems, is taken to be damaged.
const LARGEST_GLYPH: f32 = 6.0;
/// A game's font is made smaller if a line in it would be more than so much wider than in the engine's.
const MOST_WIDENING: f32 = 1.06;

/// The fonts are in the order in which they are tried.
#[derive(Clone)]
pub struct Typeface(pub(super) Vec<Font>);

#[derive(Clone)]
pub(super) struct Font {
    pub bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// This factor on its size makes its capitals as high as the engine's.
    pub scale: f32,
}

impl Default for Typeface {
    fn default() -> Self {
        Self(
            [(LATIN, 1.0), (JAPANESE, 0.95)]
                .map(|(bytes, scale)| Font { bytes: Arc::new(bytes), scale })
                .into(),
        )
    }
}

impl Typeface {
    /// From a TrueType or OpenType file.
    pub fn new(bytes: Arc<[u8]>) -> Result<Self, String> {
        FontRef::from_index(&bytes, 0)
            .map_err(|cause| format!("it is not a TrueType or OpenType font ({cause})"))?;
        let (mut own, Self(mut fonts)) = (Font { bytes: Arc::new(bytes), scale: 1.0 }, Self::default());
        let fitting = |measure: fn(&FontRef) -> Option<f32>| {
            Some(measure(&fonts[0].parsed())? / measure(&own.parsed())?)
        };
        let by_height = fitting(|font| Some(bounds(font, font.charmap().map('H')?)?.y_max));
        let by_width = fitting(|font| {
            let metrics = font.glyph_metrics(Size::new(1.0), LocationRef::default());
            "Sphinx of black quartz"
                .chars()
                .map(|letter| metrics.advance_width(font.charmap().map(letter)?))
                .sum()
        });
        let scale = by_height.map(|scale| scale.min(MOST_WIDENING * by_width.unwrap_or(f32::MAX)));
        own.scale = scale.filter(|scale| scale.is_normal()).map_or(1.0, |scale| scale.clamp(0.25, 2.0));
        fonts.insert(0, own);
        Ok(Self(fonts))
    }

    /// Returns the index of the first font that can draw a letter.
    pub(super) fn font_for(&self, letter: char) -> Option<usize> {
        self.0.iter().position(|font| {
            let font = font.parsed();
            let ink = font.charmap().map(letter).and_then(|glyph| bounds(&font, glyph));
            ink.is_some_and(|ink| ink.x_max > ink.x_min || letter.is_whitespace())
        })
    }
}

impl Font {
    fn parsed(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), 0).expect("it has been parsed before")
    }

    pub fn is_sound(&self, glyph: u16) -> bool {
        bounds(&self.parsed(), glyph.into()).is_some()
    }
}

/// The box is in ems. A damaged glyph has none.
fn bounds(font: &FontRef, glyph: GlyphId) -> Option<BoundingBox> {
    const SIZE: f32 = 1_000.0;
    let ink = font.glyph_metrics(Size::new(SIZE), LocationRef::default()).bounds(glyph)?.scale(1.0 / SIZE);
    ((ink.x_max - ink.x_min).max(ink.y_max - ink.y_min) < LARGEST_GLYPH).then_some(ink)
}
