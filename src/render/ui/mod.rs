//! Text, shapes and the theme: what every screen and overlay is drawn with.
//!
//! Everything is placed in the units of a 1280×720 design, which is scaled to fit the window and centred in it.

mod fit;
mod glyphs;
mod images;
mod runs;
mod shapes;
mod text;
mod textures;
pub mod theme;
mod typeface;
mod widgets;

use std::cell::{Cell, RefCell};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::miniquad::window::dpi_scale;

pub use images::Illustration;
pub use text::Style;
pub use typeface::Typeface;
pub use widgets::Hint;

use self::glyphs::Glyphs;
use self::textures::Textures;
use super::screen;

/// The part of the design that is in sight in a window of any shape, unless a screen asks for less.
pub const DESIGN: Rect = Rect { x: 0.0, y: 0.0, w: 1280.0, h: 720.0 };

/// Where the design lies in a window.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Canvas {
    /// Physical pixels to a unit. Never zero.
    scale: f32,
    /// The physical pixel at the design's top left corner.
    origin: Vec2,
}

impl Canvas {
    fn fitting(window: Vec2) -> Self {
        Self::showing(DESIGN, window)
    }

    fn showing(part: Rect, window: Vec2) -> Self {
        let window = window.max(Vec2::ONE);
        let scale = (window / part.size()).min_element();
        Self { scale, origin: (window / 2.0 - part.center() * scale).round() }
    }

    fn to_pixels(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    fn to_units(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }
}

/// Draws through macroquad's batches, with its default camera and material.
pub struct Ui {
    glyphs: RefCell<Glyphs>,
    textures: RefCell<Textures>,
    canvas: Canvas,
    /// Physical pixels to one of macroquad's.
    dpi: f32,
    opacity: Cell<f32>,
    /// Where the hints of this frame are, each with the key that a click on it stands for.
    hint_areas: RefCell<Vec<(Rect, String)>>,
}

impl Ui {
    /// Needs an open window.
    pub fn new() -> Self {
        let (canvas, dpi) = (Canvas::fitting(screen::size()), dpi_scale());
        Self {
            glyphs: RefCell::new(Glyphs::new(Typeface::default())),
            textures: RefCell::default(),
            canvas,
            dpi,
            opacity: Cell::new(1.0),
            hint_areas: RefCell::default(),
        }
    }

    pub fn set_typeface(&mut self, typeface: Typeface) {
        self.glyphs.get_mut().set_typeface(typeface);
    }

    /// Follows the window's size. Call it before a frame's first drawing.
    pub fn begin(&mut self) {
        self.begin_around(DESIGN);
    }

    /// As [`Self::begin`], but an upright window shows only `core` and what lies above and below it.
    pub fn begin_around(&mut self, core: Rect) {
        let window = screen::size();
        let canvas = Canvas::showing(if window.y > window.x { core } else { DESIGN }, window);
        (self.canvas, self.dpi) = (canvas, dpi_scale());
        self.hint_areas.get_mut().clear();
    }

    /// The whole window, which reaches past [`DESIGN`] on two sides unless it is 16:9.
    pub fn window(&self) -> Rect {
        self.units(Rect::new(0.0, 0.0, screen::size().x, screen::size().y))
    }

    /// Whether the sides of the design are out of sight.
    pub fn is_cropped(&self) -> bool {
        self.canvas.origin.x < 0.0
    }

    /// The whole physical pixels that `rect` covers, from the window's top left corner.
    pub fn pixels(&self, rect: Rect) -> Rect {
        let corner = |point| self.canvas.to_pixels(point).round();
        spanning(corner(rect.point()), corner(rect.point() + rect.size()))
    }

    /// The reverse of [`Self::pixels`].
    pub fn units(&self, pixels: Rect) -> Rect {
        spanning(self.canvas.to_units(pixels.point()), self.canvas.to_units(pixels.point() + pixels.size()))
    }

    /// As [`Self::pixels`], in macroquad's logical pixels, which a camera takes.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        let pixels = self.pixels(rect);
        spanning(pixels.point() / self.dpi, (pixels.point() + pixels.size()) / self.dpi)
    }

    /// What lies at a physical pixel of the window.
    pub fn point_at(&self, pixel: Vec2) -> Vec2 {
        self.canvas.to_units(screen::seen_at(pixel))
    }

    /// Where the mouse is.
    pub fn pointer(&self) -> Vec2 {
        self.point_at(Vec2::from(macroquad::input::mouse_position()) * self.dpi)
    }

    /// Multiplies the opacity of all that `draw` draws.
    pub fn faded(&self, opacity: f32, draw: impl FnOnce()) {
        if opacity > 0.0 {
            let outer = self.opacity.replace(self.opacity.get() * opacity.min(1.0));
            draw();
            self.opacity.set(outer);
        }
    }

    fn ink(&self, color: Color) -> Color {
        theme::with_opacity(color, self.opacity.get())
    }
}

fn spanning(top_left: Vec2, bottom_right: Vec2) -> Rect {
    Rect::new(top_left.x, top_left.y, bottom_right.x - top_left.x, bottom_right.y - top_left.y)
}

/// A rectangle of `size` about `centre`.
pub fn around(centre: Vec2, size: Vec2) -> Rect {
    spanning(centre - size / 2.0, centre + size / 2.0)
}

/// `rect` with `by` taken off each side.
pub fn inset(rect: Rect, by: f32) -> Rect {
    around(rect.center(), rect.size() - vec2(by, by) * 2.0)
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_design_is_centred_and_whole_in_a_window_of_any_size() {
        for window in [(1280, 720), (1920, 1080), (3440, 1440), (333, 777), (1, 5000), (1, 1), (0, 0)] {
            let window = vec2(window.0 as f32, window.1 as f32);
            let canvas = Canvas::fitting(window);
            assert!(canvas.scale > 0.0 && canvas.to_units(window).is_finite(), "{window}");
            assert!(canvas.to_pixels(DESIGN.center()).abs_diff_eq(window / 2.0, 1.0), "{window}");
            assert!(canvas.to_pixels(DESIGN.size()).cmple(window + 1.0).all(), "{window}");
        }
        assert_eq!(Canvas::fitting(vec2(1920.0, 1200.0)), Canvas { scale: 1.5, origin: vec2(0.0, 60.0) });
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 12_005_060].map(grouped), ["0", "999", "1,000", "12,005,060"]);
    }
}
