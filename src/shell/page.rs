//! The heading, panel and hints that menu screens share. Each takes its part of the page, and leaves the rest.

use macroquad::math::{Rect, Vec2, vec2};

use super::Frame;
use crate::render::ui::{DESIGN, Hint, Style, Ui, around, inset, narrowed, split_left, split_top, theme};

/// The middle of the page, from side to side.
pub const MIDDLE: f32 = DESIGN.w / 2.0;
/// The height of a compact page's heading, which is also the side of the button in its corner.
pub const HEADER: f32 = 48.0;

pub fn heading_area(ui: &Ui) -> Rect {
    match ui.is_compact() {
        true => narrowed(Rect { h: HEADER, ..ui.page() }, HEADER),
        false => around(vec2(MIDDLE, 62.0), vec2(1100.0, 80.0)),
    }
}

/// Returns the room between it and the hints.
pub fn draw_heading(frame: &Frame, heading: &str) -> Rect {
    let (ui, area) = (frame.ui, heading_area(frame.ui));
    let style = if ui.is_compact() { Style::LARGE } else { Style::HEADING.tracked(0.03) };
    ui.name_within(heading, area.center(), area.w, style.centred());
    ui.rule(vec2(MIDDLE, area.bottom() - 4.0), area.w.min(420.0), theme::with_opacity(theme::ACCENT, 0.7));
    match ui.is_compact() {
        true => {
            let (page, below) = (narrowed(ui.page(), 4.0), if ui.shows_hints { 36.0 } else { 4.0 });
            Rect { y: area.bottom(), h: page.h - HEADER - below, ..page }
        }
        false => Rect { y: 124.0, h: 540.0, ..DESIGN },
    }
}

/// Where a screen's hints go.
pub fn foot(ui: &Ui) -> Vec2 {
    vec2(MIDDLE, ui.page().bottom() - if ui.is_compact() { 18.0 } else { 28.0 })
}

/// A screen's heading, and its hints with one for going back. Returns the room between them.
pub fn draw_page(frame: &Frame, heading: &str, hints: &[Hint]) -> Rect {
    let back: Hint = (&[frame.menu_labels()[1]], "Back");
    frame.ui.hints(&[hints, &[back]].concat(), foot(frame.ui));
    draw_heading(frame, heading)
}

/// The same, for a page with nothing to choose.
pub fn draw_dismissable(frame: &Frame, heading: &str) -> Rect {
    let (ui, mut room) = (frame.ui, draw_heading(frame, heading));
    ui.hints(&[(&[frame.menu_labels()[0]], "Go on")], foot(ui));
    if !ui.shows_hints {
        ui.text("Tap to go on", foot(ui), Style::SMALL.color(theme::MUTED).centred());
        room.h -= 28.0;
    }
    room
}

/// An explanation, which takes the foot of `room`.
pub fn draw_footnote(frame: &Frame, room: &mut Rect, text: &str) {
    let (ui, style) = (frame.ui, Style::SMALL.color(theme::MUTED).centred());
    let (gap, lines) = match ui.is_compact() {
        true => (2.0, if ui.page().h < 480.0 { 1.0 } else { 2.0 }),
        false => (7.0, 2.0),
    };
    let height = lines * style.line_height() + 1.0;
    room.h -= gap + height;
    let width = (room.w - 8.0).min(900.0);
    ui.paragraph(text, Rect::new(MIDDLE - width / 2.0, room.bottom() + gap, width, height), style);
}

/// Draws a panel as high as `room` and at most `width` wide, and returns the room inside it.
pub fn draw_panel(frame: &Frame, room: Rect, width: f32) -> Rect {
    let panel = around(room.center(), vec2(width.min(room.w), room.h));
    frame.ui.panel(panel);
    around(panel.center(), panel.size() - 2.0 * padding(frame.ui))
}

/// The same, but no higher than contents of `height` need.
pub fn draw_short_panel(frame: &Frame, room: Rect, width: f32, height: f32) -> Rect {
    draw_panel(frame, Rect { h: room.h.min(height + 2.0 * padding(frame.ui).y + 0.5), ..room }, width)
}

fn padding(ui: &Ui) -> Vec2 {
    if ui.is_compact() { vec2(8.0, 4.0) } else { Vec2::splat(14.0) }
}

/// Shares a panel between a list and the picture of a field, which lies beside the list or else under it.
pub fn list_and_field(ui: &Ui, panel: Rect) -> (Rect, Rect) {
    const SHAPE: Vec2 = vec2(0.75, 1.0);
    let (list, rest) = match ui.is_narrow() {
        true => split_top(panel, 0.62 * panel.h),
        false => {
            let (list, rest) = split_left(panel, panel.w - (SHAPE.x * panel.h).min(0.45 * panel.w));
            (Rect { w: list.w - 21.0, ..list }, rest)
        }
    };
    (list, around(rest.center(), SHAPE * (inset(rest, 3.0).size() / SHAPE).min_element()))
}
