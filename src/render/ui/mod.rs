//! Text, shapes and the theme: what every screen and overlay is drawn with.
//!
//! Everything is placed in units. A large, wide window shows a design of 1280×720 of them, scaled to fit. Any other is
//! compact: a unit is then at least a logical pixel. Either way, a screen fits [`Block`]s to [`Ui::page`].

mod block;
mod canvas;
mod fit;
mod glyphs;
mod images;
mod report;
mod shaper;
mod shapes;
#[cfg(test)]
mod survey;
mod text;
mod textures;

mod typeface;
mod widgets;

use std::cell::{Cell, RefCell};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::miniquad::window::dpi_scale;

pub use super::theme;
pub use block::{Block, column, label, picture, row, text};
pub use canvas::{DESIGN, LEAST_ROOMS, Spacing};
pub use images::Illustration;
pub use shaper::Shaper;
pub use text::Style;
pub use typeface::{JAPANESE, Typeface};
pub use widgets::{Hint, bar, hints, plate, rule};

use self::canvas::Canvas;
use self::glyphs::Glyphs;
use self::textures::Textures;
use super::screen;

/// The least height and width of what can be pressed on a compact screen.
pub const TARGET: f32 = 44.0;

/// Draws through macroquad's batches, with its default camera and material.
pub struct Ui {
    shaper: RefCell<Shaper>,
    glyphs: RefCell<Glyphs>,
    textures: RefCell<Textures>,
    canvas: Canvas,
    /// Physical pixels to one of macroquad's.
    dpi: f32,
    opacity: Cell<f32>,
    /// Where the hints of this frame are, each with the key that a click on it stands for.
    hint_areas: RefCell<Vec<(Rect, String)>>,
    /// Whether the screen is meant for fingers, which makes it compact at any size.
    pub is_for_fingers: bool,
    /// Hints name keys and buttons, so a player who is using a finger gets none.
    pub shows_hints: bool,
    #[cfg(test)]
    pub survey: RefCell<survey::Survey>,
}

impl Ui {
    /// Needs an open window.
    pub fn new() -> Self {
        let dpi = dpi_scale();
        Self {
            shaper: RefCell::new(Shaper::new(Typeface::default())),
            glyphs: RefCell::new(Glyphs::new()),
            textures: RefCell::default(),
            canvas: Canvas::new(screen::size(), dpi, false, &LEAST_ROOMS),
            dpi,
            opacity: Cell::new(1.0),
            hint_areas: RefCell::default(),
            is_for_fingers: false,
            shows_hints: true,
            #[cfg(test)]
            survey: RefCell::default(),
        }
    }

    pub fn set_typeface(&mut self, typeface: Typeface) {
        self.shaper.replace(Shaper::new(typeface));
        self.glyphs.get_mut().empty();
    }

    /// Follows the window's size, and leaves room for one of `least_rooms`. Call it before a frame's first drawing.
    pub fn begin(&mut self, least_rooms: &[Vec2]) {
        self.dpi = dpi_scale();
        self.canvas = Canvas::new(screen::size(), self.dpi, self.is_for_fingers, least_rooms);
        self.hint_areas.get_mut().clear();
    }

    pub fn window(&self) -> Rect {
        self.units(Rect::new(0.0, 0.0, screen::size().x, screen::size().y))
    }

    /// The room that a screen has: the design, or as much of a compact window as is no wider.
    pub fn page(&self) -> Rect {
        let window = self.window();
        if self.is_compact() {
            around(window.center(), vec2(window.w.min(DESIGN.w), window.h))
        } else {
            DESIGN
        }
    }

    pub fn is_compact(&self) -> bool {
        self.canvas.is_compact
    }

    pub fn spacing(&self) -> Spacing {
        if self.is_compact() { Spacing::COMPACT } else { Spacing::ROOMY }
    }

    /// Whether the page has room for only one column, as on an upright phone.
    pub fn is_narrow(&self) -> bool {
        self.page().w.round() < LEAST_ROOMS[1].x
    }

    /// Whether the page has more room to spare above and below a field than beside it.
    pub fn is_upright(&self) -> bool {
        self.page().w < 1.2 * self.page().h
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

    /// Whether the mouse or the last finger is on something that can be pressed.
    pub fn is_pointed_at(&self, target: Rect) -> bool {
        #[cfg(test)]
        self.survey.borrow_mut().targets.push(target);
        target.contains(self.pointer())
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

/// `rect` with `by` taken off its left and its right.
pub fn narrowed(rect: Rect, by: f32) -> Rect {
    Rect { x: rect.x + by, w: rect.w - 2.0 * by, ..rect }
}

/// The first `height` of `rect`, and the rest.
pub fn split_top(rect: Rect, height: f32) -> (Rect, Rect) {
    (Rect { h: height, ..rect }, Rect { y: rect.y + height, h: rect.h - height, ..rect })
}

/// The first `width` of `rect`, and the rest.
pub fn split_left(rect: Rect, width: f32) -> (Rect, Rect) {
    (Rect { w: width, ..rect }, Rect { x: rect.x + width, w: rect.w - width, ..rect })
}

/// `first`, and the rows of its size under it.
pub fn rows(first: Rect) -> impl Iterator<Item = Rect> {
    (0u16..).map(move |row| first.offset(vec2(0.0, first.h * f32::from(row))))
}

/// Place number `index`, row by row, where `area` is cut into so many columns and rows.
pub fn grid_cell(area: Rect, [columns, rows]: [usize; 2], index: usize) -> Rect {
    let size = area.size() / vec2(columns as f32, rows as f32);
    let corner = area.point() + size * vec2((index % columns) as f32, (index / columns) as f32);
    spanning(corner, corner + size)
}

/// Returns the largest rectangle of a shape that fits in the middle of `room`.
pub fn fitted(shape: Vec2, room: Rect) -> Rect {
    around(room.center(), shape * (room.size() / shape).min_element())
}
