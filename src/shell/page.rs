//! The heading, panel and hints that menu screens share.

use macroquad::math::{Rect, Vec2, vec2};

use super::Frame;
use crate::render::ui::{DESIGN, Hint, Style, around, inset, theme};

/// The middle of the design, from side to side.
pub const MIDDLE: f32 = DESIGN.w / 2.0;
/// Where a screen's hints go.
pub const HINTS: Vec2 = vec2(MIDDLE, 692.0);

pub fn draw_heading(frame: &Frame, heading: &str) {
    frame.ui.text_within(heading, vec2(MIDDLE, 62.0), 1100.0, Style::HEADING.centred().tracked(0.03));
    frame.ui.rule(vec2(MIDDLE, 98.0), 420.0, theme::with_opacity(theme::ACCENT, 0.7));
}

/// A screen's heading, and its hints with one for going back.
pub fn draw_page(frame: &Frame, heading: &str, hints: &[Hint]) {
    draw_heading(frame, heading);
    let back: Hint = (&[frame.menu_labels()[1]], "Back");
    frame.ui.hints(&[hints, &[back]].concat(), HINTS);
}

/// The whole height of the design, and room for a panel of `width`.
pub fn column(width: f32) -> Rect {
    around(DESIGN.center(), vec2(width + 32.0, DESIGN.h))
}

/// Draws a panel between two heights, and returns the room inside it.
pub fn draw_panel(frame: &Frame, width: f32, top: f32, bottom: f32) -> Rect {
    let panel = Rect::new(MIDDLE - width / 2.0, top, width, bottom - top);
    frame.ui.panel(panel);
    inset(panel, 14.0)
}

/// A line of explanation above the hints.
pub fn draw_footnote(frame: &Frame, text: &str) {
    frame.ui.paragraph(
        text,
        Rect::new(190.0, 624.0, 900.0, 44.0),
        Style::SMALL.color(theme::MUTED).centred(),
    );
}
