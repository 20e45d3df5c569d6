//! Small controls that are drawn and clicked in one call.

use macroquad::color::Color;
use macroquad::math::{DVec2, Rect, Vec2, vec2};

use crate::app::App;
use crate::app::menu::in_row;
use crate::math::Point;
use crate::render::ui::{Hint, Style, theme};

pub fn is_pointed_at(app: &App, rect: Rect) -> bool {
    rect.contains(app.ui.pointer())
}

/// The ground of something that can be clicked. Returns whether it was, and the colour for what is on it.
pub fn clickable(app: &App, rect: Rect, is_on: bool) -> (bool, Color) {
    let is_pointed_at = is_pointed_at(app, rect);
    let glow = 0.16 * f32::from(is_on) + 0.1 * f32::from(is_pointed_at);
    if glow > 0.0 {
        app.ui.rounded(rect, 6.0, theme::thinned(theme::ACCENT, glow));
    }
    (is_pointed_at && app.controls.clicked, if is_on { theme::ACCENT } else { theme::TEXT })
}

/// Returns whether it was clicked.
pub fn button(app: &App, rect: Rect, label: &str, is_on: bool) -> bool {
    let (is_clicked, color) = clickable(app, rect, is_on);
    app.ui.outline(rect, 6.0, if is_on { theme::thinned(theme::ACCENT, 0.6) } else { theme::EDGE });
    app.ui.text(label, rect.center(), Style::SMALL.color(color).centred());
    is_clicked
}

/// Place number `index` of `count` side by side in `row`.
pub fn cell(row: Rect, index: usize, count: usize) -> Rect {
    const GAP: f32 = 6.0;
    let stride = (row.w + GAP) / count as f32;
    Rect { x: row.x + stride * index as f32, w: stride - GAP, ..row }
}

/// `first`, and the rows of its size under it.
pub fn rows(first: Rect) -> impl Iterator<Item = Rect> {
    (0u16..).map(move |row| first.offset(vec2(0.0, first.h * f32::from(row))))
}

/// What some keys do on the left of `row`, and the keys on its right.
pub fn draw_hint(app: &App, row: Rect, (keys, does): Hint) {
    let width = app.ui.keycaps_width(keys);
    app.ui.keycaps(keys, in_row(row, row.w - width), theme::TEXT);
    app.ui.text_within(does, in_row(row, 0.0), row.w - width - 4.0, Style::SMALL.color(theme::MUTED));
}

/// A place in the field, as a camera and gizmos take it.
pub fn spot(point: Point) -> Vec2 {
    DVec2::from(point.units()).as_vec2()
}
