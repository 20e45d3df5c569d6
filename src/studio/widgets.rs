//! The small controls and the layout that the tools share. They only draw: clicks are found through hotspots.

use macroquad::color::Color;
use macroquad::math::Rect;

use crate::render::ui::{Style, theme};
use crate::shell::Frame;
use crate::shell::controls::Device;
use crate::shell::menu::in_row;

/// Draws the ground of something that can be clicked, and returns the colour for what is on it.
pub fn draw_clickable(frame: &Frame, rect: Rect, is_on: bool) -> Color {
    let glow = 0.16 * f32::from(is_on)
        + 0.1 * f32::from(frame.device != Device::Touch && rect.contains(frame.ui.pointer()));
    if glow > 0.0 {
        frame.ui.rounded(rect, 6.0, theme::with_opacity(theme::accent(), glow));
    }
    if is_on { theme::accent() } else { theme::text() }
}

/// The same with an outline, as a button has.
pub fn draw_ground(frame: &Frame, rect: Rect, is_on: bool) -> Color {
    frame.ui.outline(
        rect,
        6.0,
        if is_on { theme::with_opacity(theme::accent(), 0.6) } else { theme::edge() },
    );
    draw_clickable(frame, rect, is_on)
}

pub fn draw_button(frame: &Frame, rect: Rect, label: &str, is_on: bool) {
    let color = draw_ground(frame, rect, is_on);
    frame.ui.text(label, rect.center(), Style::SMALL.color(color).centred());
}

/// Place number `index` of `count` side by side in `row`.
pub fn cell(row: Rect, index: usize, count: usize) -> Rect {
    const GAP: f32 = 6.0;
    let stride = (row.w + GAP) / count as f32;
    Rect { x: row.x + stride * index as f32, w: stride - GAP, ..row }
}

/// What some keys do on the left of `row`, and the keys on its right.
pub fn draw_hint(frame: &Frame, row: Rect, (keys, does): (&[&str], &str)) {
    let width = frame.ui.keycaps_width(keys);
    frame.ui.keycaps(keys, in_row(row, row.w - width), theme::text());
    frame.ui.text_within(does, in_row(row, 0.0), row.w - width - 4.0, Style::SMALL.color(theme::dim()));
}
