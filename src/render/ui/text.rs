//! Plain text, rasterised at the size at which it is shown and set on whole pixels.

use std::borrow::Cow;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::runs::{Run, take_run};
use super::{Canvas, Ui, fit, theme};

/// The height of the typeface's capitals, as a share of its size.
const CAPITALS: f32 = 0.7;

/// How text looks. There are only a few sizes, since each has glyphs of its own in the font's texture.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    size: f32,
    color: Color,
    /// The share of the text's width that lies left of its position.
    pub(super) anchor: f32,
    /// Extra room after each character, as a share of the size.
    tracking: f32,
    has_shadow: bool,
}

impl Style {
    /// For a word or two in capitals, over a value.
    pub const LABEL: Self = Self::SMALL.color(theme::MUTED).tracked(0.14);
    pub const SMALL: Self = Self::sized(15.0);
    pub const BODY: Self = Self::sized(19.0);
    pub const LARGE: Self = Self::sized(26.0);
    pub const HEADING: Self = Self::sized(42.0);
    pub const LOGO: Self = Self::sized(104.0);

    const fn sized(size: f32) -> Self {
        Self { size, color: theme::TEXT, anchor: 0.0, tracking: 0.0, has_shadow: false }
    }

    /// Each new size takes room in the font's texture, so this is not for one that changes.
    pub const fn scaled(self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self }
    }

    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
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
            let shadow = style.color(theme::with_opacity(theme::DEEP, 0.85 * style.color.a));
            self.glyphs(text, start + vec2(1.0, 1.5), shadow);
        }
        self.glyphs(text, start, style);
        width
    }

    /// `style`, or the largest smaller one in which `text` fits `room`, or else the smallest.
    fn shrunk_to_fit(&self, text: &str, room: f32, style: Style) -> Style {
        let smaller =
            [Style::LARGE, Style::BODY, Style::SMALL].into_iter().filter(|other| other.size < style.size);
        let fits = |&style: &Style| {
            matches!(fit::cut(text, room, |letter| self.width_alone(letter, style)), Cow::Borrowed(_))
        };
        let mut styles = [style].into_iter().chain(smaller.map(|other| Style { size: other.size, ..style }));
        styles.find(fits).unwrap_or(Style { size: Style::SMALL.size, ..style })
    }

    /// As [`Self::text_within`], but smaller before it is cut. Use it for a name that matters to the player.
    pub fn name_within(&self, text: &str, at: Vec2, room: f32, style: Style) -> f32 {
        self.text_within(text, at, room, self.shrunk_to_fit(text, room, style))
    }

    /// As [`Self::text`], cut to `room`. Use it for whatever a user wrote.
    pub fn text_within(&self, text: &str, at: Vec2, room: f32, style: Style) -> f32 {
        self.text(&fit::cut(text, room, |letter| self.width_alone(letter, style)), at, style)
    }

    /// Wraps `text` into `area`, cuts what is left over, and returns the height that it took.
    pub fn paragraph(&self, text: &str, area: Rect, style: Style) -> f32 {
        let lines = self.lines(text, area, style);
        for (row, line) in lines.iter().enumerate() {
            let offset = vec2(area.w * style.anchor, (row as f32 + 0.5) * style.line_height());
            self.text(line, area.point() + offset, style);
        }
        lines.len() as f32 * style.line_height()
    }

    /// The lines that [`Self::paragraph`] would draw.
    pub fn lines<'a>(&self, text: &'a str, area: Rect, style: Style) -> Vec<Cow<'a, str>> {
        let most = (area.h / style.line_height()) as usize;
        fit::wrapped(text, area.w, most, |letter| self.width_alone(letter, style))
    }

    pub fn width(&self, text: &str, style: Style) -> f32 {
        let advances: f32 = self.runs(text).map(|run| self.advance(run, style)).sum();
        (advances - style.tracking * style.size).max(0.0)
    }

    /// Shaping a letter with its neighbours seldom makes it wider.
    fn width_alone(&self, letter: char, style: Style) -> f32 {
        self.runs(letter.encode_utf8(&mut [0; 4])).map(|run| self.advance(run, style)).sum()
    }

    /// Every digit is as wide as a zero, so that a changing number stands still.
    fn advance(&self, run: Run, style: Style) -> f32 {
        let run = if let Run::Letter('0'..='9') = run { Run::Letter('0') } else { run };
        self.own_width(run, style) + style.tracking * style.size
    }

    fn own_width(&self, run: Run, style: Style) -> f32 {
        self.glyphs.borrow_mut().advance(run, style.pixels(self.canvas)) / self.canvas.scale
    }

    fn glyphs(&self, text: &str, mut pen: Vec2, style: Style) {
        let (size, color) = (style.pixels(self.canvas), self.ink(style.color));
        for run in self.runs(text) {
            let advance = self.advance(run, style);
            if run != Run::Letter(' ') {
                let slack = advance - style.tracking * style.size - self.own_width(run, style);
                let at = self.canvas.to_pixels(pen + vec2(slack / 2.0, 0.0)).round();
                self.glyphs.borrow_mut().draw(run, size, at, self.dpi, color);
            }
            pen.x += advance;
        }
    }

    /// A control character is a space.
    fn runs<'a>(&self, mut text: &'a str) -> impl Iterator<Item = Run<'a>> {
        let is_own = |letter| self.glyphs.borrow().typeface.has(letter);
        std::iter::from_fn(move || take_run(&mut text, is_own)).map(|run| match run {
            Run::Letter(letter) if letter.is_control() => Run::Letter(' '),
            run => run,
        })
    }
}
