//! Where the parts of the preview lie.

use macroquad::math::Rect;

use crate::render::ui::DESIGN;
use crate::studio::transport::TransportBar;

pub const LEFT: Rect = Rect { x: 12.0, y: 12.0, w: 360.0, h: TransportBar::TOP - 22.0 };
pub const RIGHT: Rect = Rect { x: DESIGN.w - 12.0 - LEFT.w, ..LEFT };
/// Between the panels.
pub const FIELD_AREA: Rect = Rect { x: LEFT.x + LEFT.w + 12.0, w: RIGHT.x - LEFT.x - LEFT.w - 24.0, ..LEFT };
