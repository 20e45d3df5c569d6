//! Where a field and its figures lie on the page.

use macroquad::math::{Rect, Vec2};

use super::{sidebars, summary};
use crate::render::ui::{Ui, around, narrowed};
use crate::shell::page::{HEADER, MIDDLE};
use crate::sim::Game;

/// What lies under a field, for the boss's marker.
const MARKER_HEIGHT: f32 = 20.0;
/// What the buttons for Bomb and Flare take of the foot of an upright page.
const THUMB_ROOM: f32 = 72.0;

#[derive(Clone, Copy)]
pub struct Layout {
    pub field: Rect,
    /// Where a compact page has its figures. The design has them in a column on each side of the field.
    pub summary: Option<Rect>,
    /// What cards and prompts over the field may cover. It is wider than a slim field.
    pub words: Rect,
}

impl Layout {
    /// For a field of `size`, in the part of the page above `bottom`.
    pub fn new(ui: &Ui, size: Vec2, bottom: f32) -> Self {
        let page = ui.page();
        let (side, top) = match (ui.is_compact(), ui.is_upright()) {
            (false, _) => (sidebars::COLUMN_WIDTH + sidebars::COLUMN_GAP + 14.0, 12.0),
            (true, true) => (4.0, summary::height(2) + 10.0),
            (true, false) => (summary::WIDTH + 16.0, 4.0),
        };
        let room = narrowed(Rect { y: page.y + top, h: bottom - page.y - top - MARKER_HEIGHT, ..page }, side);
        let mut field = around(room.center(), size * (room.size() / size).min_element());
        let width = (field.w - 24.0).clamp(440.0, 560.0).min(room.w);
        let summary = match (ui.is_compact(), ui.is_upright()) {
            (false, _) => None,
            (true, true) => {
                // What is left over goes under the field, where the thumbs are.
                field.y = room.y;
                let left = field.x.min(MIDDLE - 0.5 * page.w.min(400.0)).max(page.x) + 6.0;
                let right = (2.0 * MIDDLE - left).min(page.right() - HEADER);
                Some(Rect::new(left, page.y + 4.0, right - left, summary::height(2)))
            }
            (true, false) => Some(Rect::new(
                MIDDLE - width.max(field.w) / 2.0 - side + 6.0,
                page.y + 6.0,
                summary::WIDTH,
                summary::height(1),
            )),
        };
        let bottom = match ui.is_upright() {
            true => field.bottom().min(page.bottom() - THUMB_ROOM),
            false => room.bottom(),
        };
        let words = Rect::new(MIDDLE - width / 2.0, field.y, width, bottom - field.y);
        Self { field, summary, words }
    }
}

/// A plate over the field gets out of the way of a ship that comes near, since bullets pass behind it.
pub(super) fn plate_opacity(game: &Game, field: Rect, plate: Rect) -> f32 {
    let half_field = Vec2::from(game.level().program().half_field);
    let ship = field.center() + Vec2::from(game.view().ship().position) / half_field * field.size() / 2.0;
    let distance = ship.distance(ship.clamp(plate.point(), plate.point() + plate.size()));
    (0.25 + distance / 90.0).min(1.0)
}
