//! Plain text, rasterised at the size at which it is shown and set on whole pixels.

use std::borrow::Cow;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::shaper::{Line, MOST_BYTES};
use super::{Canvas, Ui, fit, theme};

/// The height of the typeface's capitals, as a share of its size.
const CAPITALS: f32 = 0.7;

/// How text looks. There are only a few sizes, since each has glyphs of its own in the font's texture.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    size: f32,
    /// Without one, it has the theme's colour for text, or that for labels.
    color: Option<Color>,
    is_dim: bool,
    /// The share of the text's width that lies left of its position.
    pub(super) anchor: f32,
    /// Extra room after each character, as a share of the size.
    tracking: f32,
    has_shadow: bool,
}

impl Style {
    /// For a word or two in capitals, over a value.
    pub const LABEL: Self = Self::SMALL.dim().tracked(0.1);
    pub const SMALL: Self = Self::sized(15.0);
    pub const BODY: Self = Self::sized(19.0);
    pub const LARGE: Self = Self::sized(26.0);
    pub const HEADING: Self = Self::sized(42.0);
    pub const LOGO: Self = Self::sized(104.0);

    const fn sized(size: f32) -> Self {
        Self { size, color: None, is_dim: false, anchor: 0.0, tracking: 0.0, has_shadow: false }
    }

    /// Each new size takes room in the font's texture, so this is not for one that changes.
    pub const fn scaled(self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self }
    }

    pub const fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    pub const fn dim(self) -> Self {
        Self { is_dim: true, ..self }
    }

    /// Gives it a colour, unless it has one.
    pub fn or_color(self, color: Color) -> Self {
        self.color(self.color.unwrap_or(color))
    }

    /// Returns it a step smaller, as a compact page has it.
    fn compact(self) -> Self {
        let steps = [
            (Self::HEADING.size, Self::LARGE.size),
            (Self::LARGE.size, Self::BODY.size),
            (Self::BODY.size, 16.0),
        ];
        Self {
            size: steps.into_iter().find(|step| step.0 == self.size).map_or(self.size, |step| step.1),
            ..self
        }
    }

    fn ink(self) -> Color {
        self.color.unwrap_or_else(if self.is_dim { theme::dim } else { theme::text })
    }

    /// Returns the room after each of a line's glyphs, in ems.
    fn tracking_in(self, line: &Line) -> f32 {
        if line.is_joined { 0.0 } else { self.tracking }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub const fn right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }

    pub const fn tracked(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    /// For text that lies over the field.
    pub const fn shadowed(self) -> Self {
        Self { has_shadow: true, ..self }
    }

    pub const fn line_height(self) -> f32 {
        self.size * 1.4
    }

    fn pixels(self, canvas: Canvas) -> u16 {
        (self.size * canvas.scale).round().max(1.0) as u16
    }
}

impl Ui {
    /// Returns the style in which a block sets text that is meant to have `style`.
    pub fn sized(&self, style: Style) -> Style {
        if self.is_compact() { style.compact() } else { style }
    }

    /// Draws one line, with the middle of its capitals at `at.y`, and returns its width.
    pub fn text(&self, text: &str, at: Vec2, style: Style) -> f32 {
        let width = self.width(text, style);
        let start = at + vec2(-width * style.anchor, style.size * CAPITALS / 2.0);
        #[cfg(test)]
        if width > 0.0 {
            let capitals = Rect::new(start.x, start.y - style.size * CAPITALS, width, style.size * CAPITALS);
            self.survey.borrow_mut().texts.push((text.into(), style.size, capitals));
        }
        if style.has_shadow {
            let shadow = style.color(theme::with_opacity(theme::deep(), 0.85 * style.ink().a));
            self.glyphs(text, start + vec2(1.0, 1.5), shadow);
        }
        self.glyphs(text, start, style);
        width
    }

    /// Returns `style`, or the largest smaller one in which `text` fits `room`, or else the smallest.
    pub(super) fn shrunk_to_fit(&self, text: &str, room: f32, style: Style) -> Style {
        let smaller =
            [Style::LARGE, Style::BODY, Style::SMALL].into_iter().filter(|other| other.size < style.size);
        let mut styles = [style].into_iter().chain(smaller.map(|other| Style { size: other.size, ..style }));
        styles
            .find(|&style| self.width(text, style) <= room + 0.01)
            .unwrap_or(Style { size: Style::SMALL.size, ..style })
    }

    /// As [`Self::text`], cut to `room`. Use it for whatever a user wrote.
    pub fn text_within(&self, text: &str, at: Vec2, room: f32, style: Style) -> f32 {
        self.shown_lines(text, room, 1, style).first().map_or(0.0, |line| self.text(line, at, style))
    }

    /// Wraps `text` into `area`, cuts what is left over, and returns the height that it took.
    pub fn paragraph(&self, text: &str, area: Rect, style: Style) -> f32 {
        let lines = self.shown_lines(text, area.w, (area.h / style.line_height() + 0.01) as usize, style);
        for (row, line) in lines.iter().enumerate() {
            let offset = vec2(area.w * style.anchor, (row as f32 + 0.5) * style.line_height());
            self.text(line, area.point() + offset, style);
        }
        lines.len() as f32 * style.line_height()
    }

    /// Returns the lines into which `text` is wrapped, of which there are at `most` so many.
    pub fn lines<'a>(&self, text: &'a str, room: f32, most: usize, style: Style) -> Vec<Cow<'a, str>> {
        let text = &text[..text.floor_char_boundary(MOST_BYTES)];
        if self.width(text, style) <= room && !text.contains('\n') {
            return Vec::from_iter([text.into()].into_iter().take(most.min(text.len())));
        }
        let line = self.shaper.borrow_mut().line(text);
        let (em, tracking) = (self.em(style), style.tracking_in(&line));
        let mut advances =
            Vec::from_iter(line.glyphs.iter().map(|placed| (placed.start, em * (placed.advance + tracking))));
        advances.sort_by_key(|&(start, _)| start);
        fit::wrapped(text, &advances, self.width("…", style), room + em * tracking, most)
    }

    /// The same, for lines that are about to be drawn.
    pub fn shown_lines<'a>(&self, text: &'a str, room: f32, most: usize, style: Style) -> Vec<Cow<'a, str>> {
        let lines = self.lines(text, room, most, style);
        #[cfg(test)]
        if lines.last().map_or(!text.is_empty(), |last| matches!(last, Cow::Owned(_))) {
            self.survey.borrow_mut().cut.push(text.into());
        }
        lines
    }

    pub fn width(&self, text: &str, style: Style) -> f32 {
        let line = self.shaper.borrow_mut().line(text);
        self.em(style) * (line.width + style.tracking_in(&line) * line.glyphs.len().saturating_sub(1) as f32)
    }

    /// Returns the size in units, once it has been rounded to whole pixels.
    fn em(&self, style: Style) -> f32 {
        f32::from(style.pixels(self.canvas)) / self.canvas.scale
    }

    fn glyphs(&self, text: &str, mut pen: Vec2, style: Style) {
        let (shaper, glyphs) = (&mut *self.shaper.borrow_mut(), &mut *self.glyphs.borrow_mut());
        let (line, em, color) = (shaper.line(text), self.em(style), self.ink(style.ink()));
        for placed in &line.glyphs {
            let at = self.canvas.to_pixels(pen + placed.offset * em).round();
            glyphs.draw(shaper, (placed.glyph.clone(), style.pixels(self.canvas)), at, self.dpi, color);
            pen.x += em * (placed.advance + style.tracking_in(&line));
        }
    }
}
