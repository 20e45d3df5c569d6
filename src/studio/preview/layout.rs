//! Where the parts of the preview lie.

use macroquad::math::{Rect, Vec2, vec2};

use crate::render::ui::{Ui, narrowed, split_left};
use crate::studio::transport::TransportBar;

/// What one panel and the field need together.
pub const ROOM_FOR_PANELS: [Vec2; 1] = [vec2(640.0, 690.0)];
/// What the field and the transport's bar need alone, as beside a phone's editor.
pub const ROOM_FOR_FIELD: [Vec2; 1] = [vec2(340.0, 240.0)];
const PANEL_WIDTH: f32 = 360.0;
const GAP: f32 = 12.0;

pub struct Layout {
    /// A page with room for only one panel has the right one.
    pub left: Option<Rect>,
    pub right: Option<Rect>,
    /// Between them.
    pub field: Rect,
}

impl Layout {
    pub fn new(ui: &Ui, has_panels: bool) -> Self {
        let top = ui.page().y + GAP;
        let mut field = Rect { y: top, h: TransportBar::top(ui) - 10.0 - top, ..narrowed(ui.page(), GAP) };
        let right = has_panels.then(|| {
            let (rest, panel) = split_left(field, field.w - PANEL_WIDTH);
            field.w = rest.w - GAP;
            panel
        });
        let left = (has_panels && field.w > 1.8 * PANEL_WIDTH).then(|| {
            let (panel, rest) = split_left(field, PANEL_WIDTH);
            field = split_left(rest, GAP).1;
            panel
        });
        Self { left, right, field }
    }
}
